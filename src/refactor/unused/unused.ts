// The declarations that nothing alive uses, from one pass over the files and with no request for references.
//
// Whatever a delete would call a use, a gap or a hidden caller has to keep a declaration alive here, so that all that is
// found can be deleted together. Where this cannot tell, the declaration is alive.
import { lookupsFitting } from "../../code/built-names.ts";
import { comparePlaces, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, namesOf } from "../../code/symbols.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../imports/graph.ts";
import { moduleOf } from "../imports/modules.ts";
import { openTypes } from "./hierarchy.ts";
import { loadedFiles } from "./loaded-files.ts";
import { ModuleUses } from "./module-uses.ts";
import { addNameUses, addQualifiedUses } from "./name-uses.ts";
import { isInseparable, outsideUsersOf } from "./rules.ts";
import { samplesAmong } from "./samples.ts";
import { keepReadersOfStaying } from "./unread.ts";
import { type Root, UsageGraph } from "./usage-graph.ts";

export interface Question {
	/** The files that may hold a use. */
	sources: readonly Source[];
	/** What is declared elsewhere stays, and so keeps what it uses. */
	files: ReadonlySet<string>;
	/** So does what is not among these, if they are given. */
	among?: ReadonlySet<CodeSymbol>;
	/** What is taken to be gone already. */
	removed?: readonly CodeSymbol[];
}

/** Both are in the order of their files, and leave out the members of what they hold. */
export interface Unused {
	symbols: CodeSymbol[];
	onlyInTests: CodeSymbol[];
}

const PRODUCT: Root[] = ["outsiders", "program"];
const ALL: Root[] = [...PRODUCT, "tests"];

/** The files that can use a declaration. */
export function readUsers(view: View, paths: readonly string[]): Source[] {
	return paths.filter((path) => textKindOf(view, { path }) !== "record").flatMap((path) => view.tryRead(path) ?? []);
}

export async function findUnused(view: View, question: Question): Promise<Unused> {
	const { sources, files, among } = question;
	const removed = new Set(question.removed);
	const mayGo = (symbol: CodeSymbol) => files.has(symbol.source.path) && (among?.has(symbol) ?? true);
	const usage = new UsageGraph(view);
	const graphs = await readDeclarations(usage, question);
	for (const graph of graphs) {
		const loaded = await loadedFiles(graph, sources);
		const uses = new ModuleUses(usage, graph);
		for (const [path, module] of graph.modules) {
			const { unnamedUses } = view.languageOf(module.source);
			const isLoadedForPath = await unnamedUses?.ofFile?.(view, module.source, path);
			await uses.add(module, isLoadedForPath ? "outsiders" : loaded.get(path));
		}
		for (const type of await openTypes(usage, graph)) for (const each of usage.membersOf(type)) usage.keep(each);
	}
	for (const source of samplesAmong(usage, graphs, sources))
		for (const symbol of usage.symbolsIn(source)) usage.keep(symbol);
	const unreached = (roots: Root[]) => {
		const reached = usage.reachedFrom(roots, removed);
		return usage.symbols.filter((symbol) => !reached.has(symbol) && !removed.has(symbol));
	};
	const outermost = (symbols: CodeSymbol[]) => {
		const gone = new Set<CodeSymbol | undefined>([...symbols, ...removed]);
		return symbols.filter((symbol) => !gone.has(usage.ownerOf(symbol)));
	};

	// Each step costs more for a declaration than the one before it, and is spent only on what is left.
	for (const symbol of usage.symbols) await addOutsideUse(usage, symbol);
	addQualifiedUses(
		usage,
		sources,
		usage.symbols.filter(({ container }) => container.length > 0),
	);
	const doubtful = unreached(PRODUCT);
	// A class that is alive may still be looked up by its name, and its methods with it.
	const owners = doubtful.flatMap((symbol) => usage.ownerOf(symbol) ?? []);
	await addNameUses(usage, graphs, sources, [...new Set([...doubtful, ...owners])]);
	for (const symbol of unreached(ALL)) if (!mayGo(symbol)) usage.keep(symbol);
	for (const symbol of unreached(PRODUCT).filter(mayGo)) await addUnnamedUses(usage, sources, symbol);
	while (keepReadersOfStaying(usage, graphs, new Set(unreached(ALL))));

	const unused = new Set(unreached(ALL));
	const tested = unreached(PRODUCT).filter((each) => !unused.has(each) && usage.rootOf(each.source) !== "tests");
	const inOrder = (symbols: CodeSymbol[]) => symbols.sort((a, b) => comparePlaces(extentOf(a), extentOf(b)));
	return { symbols: inOrder(outermost([...unused])), onlyInTests: inOrder(outermost(tested).filter(mayGo)) };
}

/** Outlines the files for `usage`, and returns those that are modules, in one graph for each module system. */
async function readDeclarations(usage: UsageGraph, { sources, files }: Question): Promise<Graph[]> {
	const { view } = usage;
	const systemOf = (source: Source) => view.languageOf(source).modules;
	const judgedSystems = new Set(sources.filter(({ path }) => files.has(path)).map(systemOf));
	const graphs = new Map([...judgedSystems].flatMap((system) => (system ? [[system, new Graph(view, system)]] : [])));
	const read = async (source: Source) => {
		const system = systemOf(source);
		const graph = system && graphs.get(system);
		// Code in another language can use a declaration only by its spelling.
		if (system && !graph) return;
		// A test that stays needs no outline, as it makes no difference which part of it holds a use.
		const staysWhole = !files.has(source.path) && usage.rootOf(source) === "tests";
		// The two are asked for together, so that the parser still has the file's tree for the second.
		const [module] = await Promise.all([
			graph && moduleOf(view, graph.system, source),
			staysWhole || usage.declare(source),
		]);
		if (module) graph?.modules.set(source.path, module);
	};
	await Promise.all(sources.map(read));
	return [...graphs.values()];
}

async function addOutsideUse(usage: UsageGraph, symbol: CodeSymbol): Promise<void> {
	const { view } = usage;
	const { source, name, container } = symbol;
	const outside = outsideUsersOf(view, source);
	if (await outside?.isPublished?.(view, symbol)) usage.addUse("outsiders", symbol);
	const isSpecial = container.length > 0 && view.languageOf(source).names.isCalledByRuntime?.(name);
	// What has a computed name, or none, cannot be sought by it.
	const isNameless = !/^#?[\p{ID_Continue}$]+$/u.test(name) || !namesOf(symbol).some((each) => textOf(each) === name);
	if (isSpecial || isNameless || isInseparable(view, symbol) || outside?.isFoundByConvention(view, symbol))
		usage.keep(symbol);
}

async function addUnnamedUses(usage: UsageGraph, sources: readonly Source[], symbol: CodeSymbol): Promise<void> {
	const { view } = usage;
	const { source, name } = symbol;
	view.signal?.throwIfAborted();
	const { unnamedUses, syntax } = view.languageOf(source);
	if (await unnamedUses?.ofSymbol(view, symbol)) return usage.keep(symbol);
	const lookingUp = view.memo(`looking up ${view.languageId(source)}`, () =>
		sources.filter((each) => syntax.lookups && view.languageOf(each).syntax.lookups === syntax.lookups),
	);
	for (const lookup of await lookupsFitting(view, lookingUp, name)) usage.addUse(usage.userAt(lookup), symbol);
}
