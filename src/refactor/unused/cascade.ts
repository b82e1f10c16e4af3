// What only some declarations keep alive, and so is unused once they are deleted.
import { dirname } from "node:path";
import { holds } from "../../../text/spans.ts";
import type { Source } from "../../code/source.ts";
import { type CodeSymbol, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../imports/graph.ts";
import { exportedNames, moduleOf } from "../imports/modules.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import { outsideUsersOf } from "./rules.ts";
import { isInSampleFolder } from "./samples.ts";
import { findUnused, readUsers } from "./unused.ts";
import { wordIndexOf } from "./words.ts";

/** The declarations that the symbol's code may name: by its imports, in its own file, or else in its folder. */
async function namedBy(view: View, symbol: CodeSymbol): Promise<CodeSymbol[]> {
	const { source, parts } = symbol;
	const isInside = (start: number) => parts.some((part) => holds(part, { start }));
	const system = view.languageOf(source).modules;
	const names = new Map<Source, Set<string>>([[source, new Set()]]);
	if (system) {
		const graph = await view.memo(`import graph ${source.path}`, () => new Graph(view, system).load([source.path]));
		const module = graph.modules.get(source.path);
		const statements = module?.facts.statements.filter((each) => parts.some((part) => holds(each, part.name))) ?? [];
		for (const { name, path } of statements.flatMap(({ uses }) => uses)) {
			const origin =
				module && wordIndexOf(view, source).get(name)?.some(isInside) && graph.originOf(module, name, path);
			if (origin) names.set(origin.module.source, (names.get(origin.module.source) ?? new Set()).add(origin.name));
		}
	} else {
		const beside = (await view.files()).filter((path) => dirname(path) === dirname(source.path));
		for (const other of readUsers(view, beside))
			if (view.languageOf(other) === view.languageOf(source)) names.set(other, new Set());
	}
	const isSpelt = ({ name }: CodeSymbol) => wordIndexOf(view, source).get(name.replace(/^#/, ""))?.some(isInside);
	const inFile = async ([file, resolved]: [Source, Set<string>]) =>
		(await outlineOf(view, file)).symbols.filter(
			(each) => !each.isLocal && (system && each.container.length === 0 ? resolved.has(each.name) : isSpelt(each)),
		);
	return (await Promise.all([...names].map(inFile))).flat();
}

/** `staying` have to stay whatever uses them. */
export async function keptAliveBy(
	view: View,
	removed: readonly CodeSymbol[],
	staying: ReadonlySet<CodeSymbol> = new Set(),
): Promise<CodeSymbol[]> {
	if (!removed.every(({ source }) => outsideUsersOf(view, source))) return [];
	const found = new Set<CodeSymbol>();
	// Each round goes one use further, so that code which stays alive is never followed.
	for (let last = removed; last.length > 0; ) {
		const suspects = new Set(found);
		const reach = (await Promise.all(last.map((each) => namedBy(view, each)))).flat();
		for (const each of reach) suspects.add(each);
		// Declarations that use each other can only go together.
		const files = new Set(reach.map(({ source }) => source));
		for (const each of suspects)
			for (const next of await namedBy(view, each)) if (files.has(next.source)) suspects.add(next);
		const unused = await unusedAmong(view, suspects.difference(staying).difference(new Set(removed)), removed);
		last = unused.filter((each) => !found.has(each));
		for (const each of last) found.add(each);
	}
	return [...found];
}

/** No other project, loader or subclass can get at a top-level name that its module keeps to itself, unless it spells it. */
async function areAllPrivate(view: View, symbols: readonly CodeSymbol[]): Promise<boolean> {
	for (const symbol of symbols) {
		const { source, name, container } = symbol;
		const { modules, names } = view.languageOf(source);
		if (container.length > 0) return false;
		const isUnexported =
			modules && names.hasExportLists && exportedNames(await moduleOf(view, modules, source), name).length === 0;
		if (!isUnexported && !outsideUsersOf(view, source)?.isPrivate(symbol)) return false;
	}
	return true;
}

/** More files can only show more uses, so the search widens only while something still looks unused. */
async function unusedAmong(view: View, all: ReadonlySet<CodeSymbol>, removed: readonly CodeSymbol[]) {
	let suspects = [...all];
	const own = [...all, ...removed].map(({ source }) => source.path);
	const read = new Set(own);
	const searches = [
		async () => ({ paths: [], incomplete: undefined }),
		() => view.containing([...new Set(suspects.map(({ name }) => name))]),
		async () => {
			const { paths, incomplete } = await view.listing();
			return { paths: paths.filter((path) => !isInSampleFolder(view, path)), incomplete };
		},
	];
	for (const search of searches) {
		if (suspects.length === 0) break;
		if (search === searches.at(-1) && (await areAllPrivate(view, suspects))) break;
		const { paths, incomplete } = await search();
		refuseIncompleteSearch(incomplete);
		for (const path of paths) read.add(path);
		const sources = readUsers(view, [...read]);
		suspects = (await findUnused(view, { sources, files: new Set(own), among: all, removed })).symbols;
	}
	return suspects;
}
