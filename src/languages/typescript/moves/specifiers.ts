// What a specifier in TypeScript or JavaScript becomes. It keeps its manner: alias or path, and its ending.
import { basename, dirname, extname, join, posix } from "node:path";
import { pathFrom, stemOf } from "../../../../system/paths.ts";
import { stringsIn } from "../../../../system/typescript-layout.ts";
import { beforeMoves } from "../../../changes/store/paths.ts";
import type { Source } from "../../../code/source.ts";
import type { View } from "../../../code/view.ts";
import type { Module, ResolvedSpecifier } from "../../../refactor/imports/module-system.ts";
import type { Naming, Relocation } from "../../../refactor/move-file/file-moves.ts";
import { starIn } from "../outputs.ts";
import { manifestOf, packageOf } from "../packages.ts";
import { isRelative, resolveAll } from "../resolve.ts";
import { byPackageName, dotted, fileNameLike, packageNameOf, unspellable } from "../specifiers.ts";
import { aliasedName } from "./aliases.ts";
import { outputName } from "./outputs.ts";

/** With the file that it means now. */
export async function scriptName(relocation: Relocation, source: Source, written: string) {
	const [path] = await resolveAll(relocation.before, source.path, [written]);
	const resolved = new Map(path ? [[written, path]] : []);
	return { ...(await namingOf(relocation, { source, resolved }, written)), path };
}

async function namingOf(
	relocation: Relocation,
	{ source, resolved }: Pick<Module, "source" | "resolved">,
	written: string,
): Promise<Naming> {
	const { before, after, map } = relocation;
	const [, specifier = "", query = ""] = /^([^?]*)(.*)$/s.exec(written) ?? [];
	const here = map(source.path);
	const path = resolved.get(written);
	const ofOutput = outputName(relocation, { source, resolved }, written);
	if (ofOutput) return ofOutput;
	if (path === undefined && !isRelative(specifier)) {
		const { text, problem } = await aliasedName(relocation, source.path, specifier);
		return { text: text + query, problem };
	}
	if (path === undefined) return { text: unresolvedName(relocation, source.path, specifier) + query };
	if (!before.isOurs(path) && !isRelative(specifier)) return { text: written };

	const to = map(path);
	const leadsThere = async (name: string) => (await resolveAll(after, here, [name]))[0] === to;
	const model = { specifier, path };
	const homeBefore = packageOf(before, path);
	const home = packageAfter(relocation, to);
	const packageName = home && packageNameOf(before, home);
	// A package that moves whole keeps its name, although its link in node_modules is yet to be renewed.
	const isByName = packageName && home === homeBefore && namesPackage(before, source, specifier, packageName);
	if (isByName && map(home) !== home) return { text: written };
	const keepsEnding = !/\.[cm]?jsx?$/.test(specifier) || /\.[cm]?jsx?$/.test(fileNameLike(to, model, false));
	// The compiler finds `a.tsx` by `./a.ts` too, but nothing that runs the code does.
	const isMisspelt =
		/\.[cm]?tsx?$/.test(specifier) && extname(specifier) === extname(path) && extname(path) !== extname(to);
	if (keepsEnding && !isMisspelt && (await leadsThere(specifier))) return { text: written };

	if (pathFrom(dirname(here), to).includes("?"))
		return { text: written, problem: { reason: unspellable("?"), breaks: true } };

	const names = [fileNameLike(to, model, false), fileNameLike(to, { path, specifier: "./index" }, false), basename(to)];
	if (to.endsWith(".json") && !specifier.endsWith(".json")) names.unshift(stemOf(to));
	const firstIn = async (folder: string, spell = (name: string) => name) => {
		for (const name of names) {
			const candidate = spell(posix.join(folder, name).replace(/^\.$|\/$/, ""));
			if (await leadsThere(candidate)) return candidate;
		}
		return undefined;
	};
	const folder = isRelative(specifier) ? undefined : aliasFolder(model, to);
	const alias = folder === undefined ? undefined : await firstIn(folder);
	if (alias) return { text: alias + query };

	const byPath = (await firstIn(pathFrom(dirname(here), dirname(to)), dotted)) ?? specifier;
	const didCross = isRelative(specifier) && packageOf(before, source.path) !== homeBefore;
	const own = packageAfter(relocation, here);
	if (didCross || own === home || !packageName || home === before.workspace.root) return { text: byPath + query };
	const byName = await byPackageName(after, here, to);
	if (byName) return { text: byName + query };
	const reason = `it would reach into the package ${packageName}, which does not offer ${before.display(to)} to it`;
	return { text: byPath + query, problem: { reason, breaks: true } };
}

/** Whether a specifier begins with the package's name, or its own package's `imports` put that name in its place. */
function namesPackage(view: View, importer: Source, specifier: string, packageName: string): boolean {
	const own = specifier.startsWith("#") ? packageOf(view, importer.path) : undefined;
	const imports = Object.entries((own && manifestOf(view, own).imports) || {});
	const targets = imports
		.filter(([key]) => key === specifier || starIn(key, specifier))
		.flatMap(([, target]) => stringsIn(target));
	return [specifier, ...targets].some((name) => `${name}/`.startsWith(`${packageName}/`));
}

/** The package that a new path is in, by the folder that the package has now. */
function packageAfter({ after, moves }: Relocation, path: string): string | undefined {
	const folder = packageOf(after, path);
	return folder && beforeMoves(folder, moves);
}

function aliasFolder({ specifier, path }: ResolvedSpecifier, to: string): string | undefined {
	const namesFolder = stemOf(path) === "index" && !/\/index(\.\w+)?$/.test(specifier);
	const steps = pathFrom(dirname(path), dirname(to));
	const folder = posix.join(namesFolder ? specifier : posix.dirname(specifier), steps);
	return folder.startsWith("..") ? undefined : folder;
}

/** What is not there yet, such as generated code, is still meant to be where it was. */
function unresolvedName({ map }: Relocation, from: string, specifier: string): string {
	const target = map(join(dirname(from), specifier));
	if (join(dirname(map(from)), specifier) === target) return specifier;
	return dotted(pathFrom(dirname(map(from)), target));
}
