// The uses that only a name's spelling shows: of members, in strings and config, and in languages without module facts.
import { holds } from "../../../text/spans.ts";
import { classify, type Hit, isForReaders } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import type { Language } from "../../language.ts";
import { type Graph, scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { exportedNames } from "../imports/modules.ts";
import { outsideUsersOf } from "./rules.ts";
import type { UsageGraph } from "./usage-graph.ts";
import { placesOfWord, wordIndexOf } from "./words.ts";

/** What stands before a name that docs give in full, or in a directive or an example that a tool runs. */
const LOOKED_UP_IN_DOCS = /\w[.#]$|\w:: +$|^\s*(>>>|\.\.\.) /;
const QUALIFIED = /[\w)][.:#]$/;

const lineBefore = ({ source, start }: Place) =>
	source.text.slice(Math.max(start - 200, source.lines.startOf(source.lines.lineAt(start))), start);

/** A private name's `#` is no part of a word. */
const wordOf = ({ name }: CodeSymbol) => name.replace(/^#/, "");

/** A member's name after a dot counts unless its line shows a comment. That settles most members with no parse. */
export function addQualifiedUses(usage: UsageGraph, sources: readonly Source[], members: readonly CodeSymbol[]): void {
	const { view } = usage;
	const byWord = Map.groupBy(members, wordOf);
	for (const source of sources) {
		const { quickOccurrence } = view.languageOf(source).syntax;
		if (!quickOccurrence) continue;
		for (const [word, offsets] of wordIndexOf(view, source)) {
			const namesakes = byWord.get(word);
			if (!namesakes) continue;
			const isUse = (start: number) =>
				source.text[start - 1] === "." &&
				quickOccurrence(source.text, start, start + word.length, false)?.role !== "comment";
			for (const start of offsets.filter(isUse)) usage.addUseOfAny(usage.userAt({ source, start }), namesakes);
		}
	}
}

export async function addNameUses(
	usage: UsageGraph,
	graphs: readonly Graph[],
	sources: readonly Source[],
	symbols: readonly CodeSymbol[],
): Promise<void> {
	const { view } = usage;
	// A member that its owner keeps lives and dies with that, whatever else names it.
	const isSettled = (symbol: CodeSymbol) => {
		const owner = usage.ownerOf(symbol);
		return owner !== undefined && usage.uses(owner, symbol);
	};
	const unsettled = symbols.filter((symbol) => !isSettled(symbol));
	const byWord = new Map(
		[...Map.groupBy(unsettled, wordOf)].map(([word, alike]) => [word, namesakesOf(view, graphs, alike)]),
	);
	const languages = [...new Set(unsettled.map(({ source }) => view.languageOf(source)))];
	const addIn = async (source: Source) => {
		const kind = textKindOf(view, source);
		const isForeignTo = ({ references }: Language) => references.isForeignFile?.(source.path);
		const isForeignToAny = languages.some(isForeignTo);
		const listsAt = (place: Place, hasExports: boolean) => {
			const { kept, exported, others } = byWord.get(textOf(place)) as Namesakes;
			return [kept.get(source) ?? [], others, hasExports ? exported : []];
		};
		const isOthers = (place: Place) =>
			listsAt(place, true).some((list) => list.some((each) => isOpen(usage, place, each)));
		const words = [...wordIndexOf(view, source).keys()].filter((word) => byWord.has(word));
		const places = words.flatMap((word) => placesOfWord(view, source, word)).filter(isOthers);
		const hits: Hit[] =
			kind === "code"
				? await classifyOnce(view, source, places)
				: places.map((each) => ({ ...each, role: "string", isCall: false }));
		const own = moduleIn(graphs, source);
		for (const hit of hits) {
			// Thousands of modules may export one name. A place that means none of them must not cost a look at each.
			const mayMeanExport = isForeignToAny || !own || mayMeanByRole(own, hit) !== false;
			for (const symbol of listsAt(hit, mayMeanExport).flat()) {
				if (!isForeignTo(view.languageOf(symbol.source)) && !mayMean(view, graphs, hit, symbol)) continue;
				const user = kind === "docs" ? "outsiders" : usage.userAt(hit);
				if (hit.role === "string" && !hit.isQuotedType) usage.addLookup(user, symbol);
				else usage.addUse(user, symbol);
			}
		}
	};
	await Promise.all(sources.map(addIn));
}

/** The declarations of one name, by where it can be used. */
interface Namesakes {
	/** Those that their module keeps to itself, by its file. */
	kept: Map<Source, CodeSymbol[]>;
	/** Those that another module has to import, or take from a value that holds theirs. */
	exported: CodeSymbol[];
	/** Members, and what is global or in no module. */
	others: CodeSymbol[];
}

function namesakesOf(view: View, graphs: readonly Graph[], symbols: readonly CodeSymbol[]): Namesakes {
	const reachOf = ({ source, container, name }: CodeSymbol) => {
		const home = moduleIn(graphs, source)?.module;
		if (!home || container.length > 0 || isScript(view, home)) return "others";
		return home.facts.format === "esm" && exportedNames(home, name).length === 0 ? "kept" : "exported";
	};
	const { kept = [], exported = [], others = [] } = Object.groupBy(symbols, reachOf);
	return { kept: Map.groupBy(kept, ({ source }) => source), exported, others };
}

/** All that it declares is global. */
const isScript = (view: View, { source, facts }: Module) =>
	view.languageOf(source).names.hasExportLists && !facts.format;

// A source lives on, from call to call, for as long as its file stays the same.
const knownHits = new WeakMap<Source, Map<number, Hit>>();

async function classifyOnce(view: View, source: Source, places: readonly Place[]): Promise<Hit[]> {
	const known = knownHits.get(source) ?? new Map<number, Hit>();
	knownHits.set(source, known);
	const fresh = places.filter(({ start }) => !known.has(start));
	for (const hit of await classify(view, fresh)) known.set(hit.start, hit);
	return places.flatMap(({ start }) => known.get(start) ?? []);
}

interface InGraph {
	graph: Graph;
	module: Module;
}

function moduleIn(graphs: readonly Graph[], { path }: Source): InGraph | undefined {
	const graph = graphs.find(({ modules }) => modules.has(path));
	return graph && { graph, module: graph.modules.get(path) as Module };
}

/** False where the place could add nothing to what is known. Only a string can add to a known use, by looking up members. */
function isOpen(usage: UsageGraph, place: Place, symbol: CodeSymbol): boolean {
	const user = usage.userAt(place);
	const mayLookUp = () => usage.membersOf(symbol).length > 0 && /["'`]/.test(place.source.text.charAt(place.end));
	return user !== symbol && (!usage.uses(user, symbol) || mayLookUp());
}

function mayMean(view: View, graphs: readonly Graph[], hit: Hit, symbol: CodeSymbol): boolean {
	const { source, role } = hit;
	if (isForReaders(view, hit)) return role !== "comment" && LOOKED_UP_IN_DOCS.test(lineBefore(hit));
	const home = moduleIn(graphs, symbol.source);
	if (!home) return true;
	const isInCode = textKindOf(view, source) === "code";
	const isLookedUp = role === "string" && (hit.isQuoted || QUALIFIED.test(lineBefore(hit)));
	if (symbol.container.length > 0) return role === "string" || !hit.binding || hit.isDestructured === true;
	if (isScript(view, home.module) || !isInCode) return true;
	const user = moduleIn(graphs, source);
	if (user?.graph !== home.graph) return isLookedUp === true;

	const byRole = mayMeanByRole(user, hit);
	if (byRole !== undefined) return byRole;
	if (role === "string" && !isLookedUp) return hit.isQuotedType === true;
	return mayHoldModule(view, source, symbol) && !hit.hasOwnReceiver;
}

/** Whether a place in a module may mean a top-level declaration unseen. Undefined where that depends on which one it is. */
function mayMeanByRole({ graph, module }: InGraph, hit: Hit): boolean | undefined {
	if (hit.role === "import") return isUnfollowed(graph, module, hit);
	if (hit.role === "plain") return isUnbound(graph, module, textOf(hit));
	return hit.role === "declaration" ? false : undefined;
}

/** An import that leads to no module here, such as one of build output, may lead to any. */
function isUnfollowed(graph: Graph, module: Module, { module: specifier, start }: Hit): boolean {
	if (specifier === undefined) return false;
	const entry = module.facts.imports.find((each) => each.module === specifier && holds(each, { start }));
	const binding = entry?.bindings.find((each) => holds(each, { start }));
	if (entry && binding && graph.through(module, entry, binding, [])) return false;
	const path = module.resolved.get(specifier);
	return path === undefined ? !graph.system.isStandard?.(specifier) : graph.view.isOurs(path);
}

/** The module reads the name, and neither declares it nor is known to import it. */
function isUnbound(graph: Graph, module: Module, name: string): boolean {
	const isRead = module.facts.statements.some(({ uses }) => uses.some((use) => use.name === name));
	return isRead && !scopeOf(module).imported.has(name) && !graph.originOf(module, name);
}

function mayHoldModule(view: View, source: Source, { source: home }: CodeSymbol): boolean {
	const holdsAny = () => outsideUsersOf(view, home)?.holdsModules?.test(source.text);
	const moduleName = moduleNameOf(view, home.path);
	return (
		source === home || source.text.includes(moduleName) || view.memo(`holds any ${source.path}`, holdsAny) === true
	);
}
