// Files that one import leads to by turns: on another platform, or under another condition of the package.
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { outputFolders, stringsIn } from "../../../system/typescript-layout.ts";
import type { Move } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../../refactor/imports/graph.ts";
import { moduleAt, ownExports, usesOfName } from "../../refactor/imports/modules.ts";
import { isOneFolder, type Relocation } from "../../refactor/move-file/file-moves.ts";
import { type ModuleMove, Obstacle } from "../../refactor/move-symbol/modules/move.ts";
import { modules } from "./modules.ts";
import { manifestOf, packageOf } from "./packages.ts";
import { EXTENSIONS } from "./resolve.ts";
import { sharedPath, suffixOf } from "./specifiers.ts";

const isCode = (path: string) => modules.isModulePath(path) && !/\.d\.[cm]?ts$/.test(path);

function platformVariants(view: View, path: string): string[] {
	if (!modules.isModulePath(path) || !view.isOurs(path)) return [];
	const folder = dirname(path);
	const groups = view.memo(`platform files ${folder}`, () => {
		const files = view.entriesOf(folder).map(({ name }) => join(folder, name));
		return Map.groupBy(files.filter(isCode), (file) => sharedPath(view, file));
	});
	return (groups.get(sharedPath(view, path)) ?? []).filter(
		(variant) => suffixOf(view, variant) !== suffixOf(view, path),
	);
}

/** The lists of paths among which a manifest chooses. */
function choicesIn({ imports, exports, main, browser }: Record<string, unknown>): string[][] {
	const branches = (value: unknown): string[][] =>
		Object.keys(Object(value)).some((key) => /^[.#]/.test(key))
			? Object.values(Object(value)).map(stringsIn)
			: [stringsIn(value)];
	const swaps = typeof browser === "string" ? [[main, browser]] : Object.entries(Object(browser));
	return [...branches(imports), ...branches(exports), ...swaps.map(stringsIn)].filter(({ length }) => length > 1);
}

function conditionVariants(view: View, path: string): string[] {
	const folder = packageOf(view, path);
	if (folder === undefined) return [];
	const withEnding = (file: string) => [file, ...EXTENSIONS.map((each) => file + each)].find((at) => view.isFile(at));
	const variants = view
		.memo(`choices ${folder}`, () => choicesIn(manifestOf(view, folder)))
		.flatMap((choice) => {
			const patterns = choice.map((each) => resolve(folder, each));
			const star = patterns.flatMap((pattern) => {
				const [head = "", tail] = pattern.split("*");
				const fits = tail !== undefined && path.startsWith(head) && path.endsWith(tail);
				return fits ? path.slice(head.length, path.length - tail.length) : [];
			});
			const files = patterns.flatMap((pattern) => withEnding(pattern.replaceAll("*", () => star[0] ?? "*")) ?? []);
			return files.includes(path) ? files : [];
		});
	const isBuilt = (variant: string) => outputFolders(folder).some((output) => isInside(output, variant));
	return variants.filter((variant) => variant !== path && isCode(variant) && view.isOurs(variant) && !isBuilt(variant));
}

const variantsOf = (view: View, path: string): string[] => [
	...new Set([...platformVariants(view, path), ...conditionVariants(view, path)]),
];

/** The variants that export the name, as the file does, each with the file that declares it. */
export async function variantsOffering(view: View, path: string, name: string) {
	const variants = variantsOf(view, path);
	if (variants.length === 0) return [];
	const graph = await new Graph(view, modules).load([path, ...variants]);
	const declarerFor = async (file: string) => {
		const module = await moduleAt(view, modules, file);
		return module && (graph.exported(module, name)?.module.source.path ?? (ownExports(module).has(name) && file));
	};
	if (!(await declarerFor(path))) return [];
	const declarers = await Promise.all(variants.map(declarerFor));
	return variants.flatMap((variant, index) => (declarers[index] ? { variant, declarer: declarers[index] } : []));
}

/** A variant of the symbol's file, or of a barrel that passes it on, offers something else by its name. */
export async function variantGaps({ view, claims, target, isLocal, isMember }: Search): Promise<Gap[]> {
	if (isLocal || isMember) return [];
	const gaps: Gap[] = [];
	for (const path of new Set(claims.all().map(({ source }) => source.path))) {
		for (const { variant, declarer } of await variantsOffering(view, path, target.name)) {
			if (claims.touches(declarer)) continue;
			const { text, lines } = view.read(variant);
			const reason = `it stands in for ${view.display(path)} elsewhere, with another \`${target.name}\``;
			gaps.push({ path: variant, line: lines.lineAt(Math.max(0, text.indexOf(target.name))), reason });
		}
	}
	return gaps;
}

/** The platforms' files go together, unless the move is meant to change this one's platform. */
export function variantMoves(view: View, { from, to }: Move): Move[] {
	if (!modules.isModulePath(to) || suffixOf(view, from) !== suffixOf(view, to)) return [];
	const old = sharedPath(view, from);
	const fresh = sharedPath(view, to);
	if (old === fresh) return [];
	return platformVariants(view, from).map((variant) => ({ from: variant, to: fresh + variant.slice(old.length) }));
}

/** Why an import that leads to the file and its variants would no longer reach them all. */
export function partedVariant(relocation: Relocation, specifier: string, path: string) {
	if (isOneFolder(relocation)) return undefined;
	const { before: view, map } = relocation;
	const suffix = suffixOf(view, path);
	if (suffix !== "" && basename(specifier).includes(suffix)) return undefined;
	const parted = platformVariants(view, path).find(
		(variant) => sharedPath(view, map(variant)) !== sharedPath(view, map(path)),
	);
	return parted && `it leads to ${view.display(path)} or ${view.display(parted)}, by platform`;
}

/** Importers would follow the moved code on every platform, though it is only one's. */
export async function refuseVariants({ view, source, target, exports, names, staying }: ModuleMove): Promise<void> {
	const obstacle = (variant: string, { source: { path } }: typeof source, rest: string) =>
		new Obstacle(
			`${view.display(variant)} stands in for ${view.display(path)} on another platform or condition, ${rest}`,
		);
	for (const name of exports.keys()) {
		const offers = await variantsOffering(view, source.source.path, name);
		const other = offers.find(({ declarer }) => declarer !== source.source.path);
		if (other) throw obstacle(other.variant, source, `with its own \`${name}\`. Use move_file, which takes both`);
	}
	const [variant] = platformVariants(view, target.source.path);
	const isImported = exports.size > 0 || [...names].some((name) => usesOfName(staying, name).length > 0);
	if (
		variant &&
		isImported &&
		!variantsOf(view, source.source.path).includes(variant) &&
		variant !== source.source.path
	)
		throw obstacle(variant, target, "and would lack the moved code. Choose a file that all of them share");
}
