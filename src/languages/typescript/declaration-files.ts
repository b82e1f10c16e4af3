// Declaration files that stand in for a source file. Their users resolve to them, and so look unrelated to the source.

import { dirname, relative, resolve } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { declarationFilesIn, outputFolders, parseJson } from "../../../system/typescript-layout.ts";
import { hitsIn, isCode, mentionsOf } from "../../code/hits.ts";
import type { Place, Source } from "../../code/source.ts";
import { type CodeSymbol, namesOf, outlineOf, symbolIn, symbolNamedAt } from "../../code/symbols.ts";
import { type DeclarationFiles, isOutput } from "../../code/uses/search.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { mockFilesOffering } from "./mocks.ts";
import { packageOf } from "./packages.ts";
import { variantsOffering } from "./variants.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;

export async function originOf(view: View, symbol: CodeSymbol): Promise<CodeSymbol | undefined> {
	const { path } = symbol.source;
	const packageFolder = DECLARATIONS.test(path) ? packageOf(view, path) : undefined;
	if (!packageFolder || !outputFolders(packageFolder).some((folder) => isInside(folder, path))) return undefined;
	for (const candidate of await namesakesInSource(view, symbol, packageFolder)) {
		const declarationFiles = await declarationFilesOf(view, candidate);
		if (declarationFiles.places.some((place) => place.source.path === path && isOutput(declarationFiles, place)))
			return candidate;
	}
	return undefined;
}

/** The declarations of the symbol's qualified name in the package's other scripts. */
async function namesakesInSource(view: View, { name, qualifiedName, source: home }: CodeSymbol, packageFolder: string) {
	const isOther = ({ path }: Source) =>
		path !== home.path && isInside(packageFolder, path) && SCRIPT.test(path) && !DECLARATIONS.test(path);
	const sources = (await mentionsOf(view, name)).sources.filter(isOther);
	const found = await Promise.all(sources.map((source) => symbolIn(view, source, qualifiedName)));
	return found.filter((symbol) => symbol !== undefined);
}

export async function declarationFilesOf(view: View, symbol: CodeSymbol): Promise<DeclarationFiles> {
	const declarationFiles: DeclarationFiles = { places: [], outputs: [], doubtful: new Set() };
	const { path } = symbol.source;
	const variants = async (file: string) => {
		const source = view.tryRead(file);
		if (!source?.text.includes(symbol.name)) return [];
		const { symbols } = await outlineOf(view, source);
		return symbols.filter(({ qualifiedName }) => qualifiedName === symbol.qualifiedName);
	};

	// JavaScript with declarations written by hand beside it: both are source.
	const sibling = DECLARATIONS.test(path)
		? path.replace(/\.d\.([cm]?)ts$/, ".$1js")
		: path.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
	if (sibling !== path) declarationFiles.places.push(...(await variants(sibling)).flatMap(namesOf));
	for (const mock of await mockFilesOffering(view, symbol))
		declarationFiles.places.push(...(await variants(mock)).flatMap(namesOf));
	for (const { variant } of await variantsOffering(view, path, symbol.container[0] ?? symbol.name))
		declarationFiles.places.push(...(await variants(variant)).flatMap(namesOf));

	const packageFolder = packageOf(view, path);
	if (packageFolder === undefined) return declarationFiles;
	const outputs = outputFolders(packageFolder).filter((folder) => !isInside(folder, path) && view.isFolder(folder));
	for (const folder of outputs) {
		for (const file of declarationFilesIn(folder)) {
			const found = await variants(file);
			if (found.length === 0) continue;
			const origin = await comesFrom(view, symbol, file, folder, packageFolder);
			if (origin === undefined) declarationFiles.doubtful.add(file);
			if (origin) declarationFiles.places.push(...found.flatMap(namesOf));
			if (origin !== false && !declarationFiles.outputs.includes(folder)) declarationFiles.outputs.push(folder);
		}
	}
	return { ...declarationFiles, packageFolder };
}

/** By the declaration map, else by being the only declaration of its name, else by the file's place in the output. */
async function comesFrom(view: View, symbol: CodeSymbol, file: string, output: string, packageFolder: string) {
	const { path } = symbol.source;
	const mapped = mappedSources(view, file);
	if (mapped.length === 1 && view.isFile(mapped[0] as string)) return mapped[0] === path;

	const paths = (await namesakesInSource(view, symbol, packageFolder)).map(({ source }) => source.path);
	const namesakes = paths.filter((other) => !isInside(output, other));
	if (namesakes.length === 0) return true;

	const pieces = (name: string) =>
		relative(packageFolder, name).replace(DECLARATIONS, "").replace(SCRIPT, "").split(/[\\/]/).reverse();
	const sharedTail = (name: string) => {
		const ours = pieces(file);
		const theirs = pieces(name);
		const differs = ours.findIndex((piece, index) => piece !== theirs[index]);
		return differs < 0 ? ours.length : differs;
	};
	const own = sharedTail(path);
	const best = Math.max(...namesakes.map(sharedTail));
	return own === best ? undefined : own > best;
}

function mappedSources(view: View, file: string): string[] {
	const { sources, sourceRoot } = parseJson<Record<string, unknown>>(view.tryRead(`${file}.map`)?.text) ?? {};
	const paths = Array.isArray(sources) ? sources : [];
	return paths.map((source) => resolve(dirname(file), `${sourceRoot ?? ""}`, `${source}`));
}

export const isMapped = (view: View, path: string): boolean => mappedSources(view, path).length > 0;

export async function renamedInOutput(view: View, uses: Uses, written: readonly Place[]): Promise<Place[]> {
	const { declarationFiles, target, isMember } = uses;
	const places: Place[] = [];
	for (const path of declarationFiles.outputs.flatMap(declarationFilesIn)) {
		const output = view.tryRead(path);
		if (!output?.text.includes(target.name)) continue;
		const origins = mappedSources(view, path);
		const inOrigin = written.filter(({ source }) => origins.includes(source.path));
		if (inOrigin.length === 0) continue;
		const renamed = await Promise.all(inOrigin.map(async (place) => (await symbolNamedAt(view, place))?.qualifiedName));
		for (const hit of (await hitsIn(view, [output], target.name)).filter(isCode)) {
			const declared = await symbolNamedAt(view, hit);
			if (declared ? renamed.includes(declared.qualifiedName) : !isMember) places.push(hit);
		}
	}
	return places;
}
