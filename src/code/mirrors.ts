// Declaration files that stand in for a source file. Their users resolve to them, and so look unrelated to the source.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { foldersAbove, isInside, readIfPresent } from "../../system/paths.ts";
import { declarationFilesIn, outputFolders } from "../../system/typescript-layout.ts";
import { mentionsOf } from "./hits.ts";
import type { Place, Source } from "./source.ts";
import { type CodeSymbol, namesOf, outlineOf } from "./symbols.ts";
import type { View } from "./view.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;

export interface Mirrors {
	/** The symbol's name in each file that mirrors it. */
	places: Place[];
	/** The package whose build writes `outputs`. */
	packageFolder?: string;
	/** Folders of build output: never edited, and stale until the package is built again. */
	outputs: string[];
	/** Output that declares the name, where nothing tells whether it came from this symbol or from a namesake. */
	doubtful: Set<string>;
}

export const isOutput = ({ outputs }: Mirrors, { source }: Place): boolean =>
	outputs.some((folder) => isInside(folder, source.path));

export function packageOf(view: View, path: string): string | undefined {
	return foldersAbove(path, view.workspace.root).find((folder) => existsSync(join(folder, "package.json")));
}

/** The source that a declaration in build output was made from. Any other symbol is its own origin. */
export async function originOf(view: View, symbol: CodeSymbol): Promise<CodeSymbol> {
	const { path } = symbol.source;
	const packageFolder = DECLARATIONS.test(path) ? packageOf(view, path) : undefined;
	if (!packageFolder || !outputFolders(packageFolder).some((folder) => isInside(folder, path))) return symbol;
	for (const source of (await mentionsOf(view, symbol.name)).sources) {
		if (!isInside(packageFolder, source.path) || DECLARATIONS.test(source.path) || !SCRIPT.test(source.path)) continue;
		const candidate = (await outlineOf(view, source)).symbols.find(
			({ qualifiedName }) => qualifiedName === symbol.qualifiedName,
		);
		const mirrors = await mirrorsOf(view, candidate);
		if (candidate && mirrors.places.some((place) => place.source.path === path && isOutput(mirrors, place)))
			return candidate;
	}
	return symbol;
}

export async function mirrorsOf(view: View, symbol: CodeSymbol | undefined): Promise<Mirrors> {
	const mirrors: Mirrors = { places: [], outputs: [], doubtful: new Set() };
	if (!symbol || !SCRIPT.test(symbol.source.path)) return mirrors;
	const { path } = symbol.source;
	const twins = async (file: string) => {
		const source = view.tryRead(file);
		if (!source?.text.includes(symbol.name)) return [];
		return (await outlineOf(view, source)).symbols.filter(
			({ qualifiedName }) => qualifiedName === symbol.qualifiedName,
		);
	};

	// JavaScript with declarations written by hand beside it: both are source.
	const sibling = DECLARATIONS.test(path)
		? path.replace(/\.d\.([cm]?)ts$/, ".$1js")
		: path.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
	if (sibling !== path) mirrors.places.push(...(await twins(sibling)).flatMap(namesOf));

	const packageFolder = packageOf(view, path);
	if (packageFolder === undefined) return mirrors;
	const outputs = outputFolders(packageFolder).filter((folder) => !isInside(folder, path) && existsSync(folder));
	const built = outputs.map((folder) => ({ folder, files: declarationFilesIn(folder) }));
	for (const { folder, files } of built) {
		for (const file of files) {
			const found = await twins(file);
			if (found.length === 0) continue;
			const origin = await comesFrom(view, symbol, file, folder, packageFolder);
			if (origin === undefined) mirrors.doubtful.add(file);
			if (origin) mirrors.places.push(...found.flatMap(namesOf));
			if (origin !== false && !mirrors.outputs.includes(folder)) mirrors.outputs.push(folder);
		}
	}
	return { ...mirrors, packageFolder };
}

/** By the declaration map, else by being the only declaration of its name, else by the file's place in the output. */
async function comesFrom(view: View, symbol: CodeSymbol, file: string, output: string, packageFolder: string) {
	const { path } = symbol.source;
	const mapped = mappedSources(file);
	if (mapped.length === 1 && existsSync(mapped[0] as string)) return mapped[0] === path;

	const isNamesake = async (source: Source) =>
		source.path !== path &&
		isInside(packageFolder, source.path) &&
		!isInside(output, source.path) &&
		SCRIPT.test(source.path) &&
		!DECLARATIONS.test(source.path) &&
		(await outlineOf(view, source)).symbols.some(({ qualifiedName }) => qualifiedName === symbol.qualifiedName);
	const namesakes: string[] = [];
	for (const source of (await mentionsOf(view, symbol.name)).sources) {
		if (await isNamesake(source)) namesakes.push(source.path);
	}
	if (namesakes.length === 0) return true;

	const pieces = (name: string) =>
		relative(packageFolder, name).replace(DECLARATIONS, "").replace(SCRIPT, "").split(/[\\/]/).reverse();
	const sharedTail = (name: string) => {
		const [ours, theirs] = [pieces(file), pieces(name)];
		const differs = ours.findIndex((piece, index) => piece !== theirs[index]);
		return differs < 0 ? ours.length : differs;
	};
	const [own, best] = [sharedTail(path), Math.max(...namesakes.map(sharedTail))];
	return own === best ? undefined : own > best;
}

export function mappedSources(file: string): string[] {
	try {
		const map = JSON.parse(readIfPresent(`${file}.map`) ?? "{}") as { sourceRoot?: string; sources?: string[] };
		return (map.sources ?? []).map((source) => resolve(dirname(file), map.sourceRoot ?? "", source));
	} catch {
		return [];
	}
}
