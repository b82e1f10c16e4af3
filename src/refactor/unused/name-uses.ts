// The uses that only a name's spelling shows: of members, in strings and config, and in languages without module facts.
import { holds } from "../../../text/spans.ts";
import { classify, type Hit, isForReaders } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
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
	const byWord = Map.groupBy(
		symbols.filter((symbol) => !isSettled(symbol)),
		wordOf,
	);
	const addIn = async (source: Source) => {
		const kind = textKindOf(view, source);
		const words = [...wordIndexOf(view, source).keys()].filter((word) => byWord.has(word));
		const reachable = new Map(
			words.map((word) => [word, (byWord.get(word) ?? []).filter((each) => mayName(view, graphs, source, each))]),
		);
		const isOthers = (place: Place) => reachable.get(textOf(place))?.some((each) => isOpen(usage, place, each));
		const places = words.flatMap((word) => placesOfWord(view, source, word)).filter(isOthers);
		const isForeign = (symbol: CodeSymbol) => view.languageOf(symbol.source).references.isForeignFile?.(source.path);
		const hits: Hit[] =
			kind === "code"
				? await classifyOnce(view, source, places)
				: places.map((each) => ({ ...each, role: "string", isCall: false }));
		for (const hit of hits) {
			for (const symbol of reachable.get(textOf(hit)) ?? []) {
				if (!isForeign(symbol) && !mayMean(view, graphs, hit, symbol)) continue;
				const user = kind === "docs" ? "outsiders" : usage.userAt(hit);
				if (hit.role === "string" && !hit.isQuotedType) usage.addLookup(user, symbol);
				else usage.addUse(user, symbol);
			}
		}
	};
	await Promise.all(sources.map(addIn));
}

// A source lives on, from call to call, for as long as its file stays the same.
const knownHits = new WeakMap<Source, Map<number, Hit>>();

async function classifyOnce(view: View, source: Source, places: readonly Place[]): Promise<Hit[]> {
	const known = knownHits.get(source) ?? new Map<number, Hit>();
	knownHits.set(source, known);
	const fresh = places.filter(({ start }) => !known.has(start));
	for (const hit of await classify(view, fresh)) known.set(hit.start, hit);
	return places.flatMap(({ start }) => known.get(start) ?? []);
}

function moduleIn(graphs: readonly Graph[], { path }: Source): { graph: Graph; module: Module } | undefined {
	const graph = graphs.find(({ modules }) => modules.has(path));
	return graph && { graph, module: graph.modules.get(path) as Module };
}

/** False where the place could add nothing to what is known. Only a string can add to a known use, by looking up members. */
function isOpen(usage: UsageGraph, place: Place, symbol: CodeSymbol): boolean {
	const user = usage.userAt(place);
	const mayLookUp = () => usage.membersOf(symbol).length > 0 && /["'`]/.test(place.source.text.charAt(place.end));
	return user !== symbol && (!usage.uses(user, symbol) || mayLookUp());
}

/** False where the module keeps the name to itself, so that facts show all of its uses. */
function mayName(view: View, graphs: readonly Graph[], source: Source, symbol: CodeSymbol): boolean {
	const home = moduleIn(graphs, symbol.source)?.module;
	if (!home || symbol.container.length > 0 || source === symbol.source) return true;
	const isClosed = () => home.facts.format === "esm" && exportedNames(home, symbol.name).length === 0;
	return !view.memo(`closed ${symbol.name} ${symbol.source.path}`, isClosed);
}

function mayMean(view: View, graphs: readonly Graph[], hit: Hit, symbol: CodeSymbol): boolean {
	const { source, role } = hit;
	if (isForReaders(view, hit)) return role !== "comment" && LOOKED_UP_IN_DOCS.test(lineBefore(hit));
	const home = moduleIn(graphs, symbol.source);
	if (!home) return true;
	const isInCode = textKindOf(view, source) === "code";
	const isLookedUp = role === "string" && (hit.isQuoted || QUALIFIED.test(lineBefore(hit)));
	if (symbol.container.length > 0) return role === "string" || !hit.binding || hit.isDestructured === true;
	const isScript = view.languageOf(symbol.source).names.hasExportLists && !home.module.facts.format;
	if (isScript) return true;
	if (!isInCode) return true;
	const user = moduleIn(graphs, source);
	if (user?.graph !== home.graph) return isLookedUp === true;

	const { graph, module } = user;
	if (role === "import") return isUnfollowed(graph, module, hit);
	if (role === "declaration") return false;
	if (role === "plain") return isUnbound(graph, module, symbol.name);
	if (role === "string" && !isLookedUp) return hit.isQuotedType === true;
	return mayHoldModule(view, source, symbol) && !hit.hasOwnReceiver;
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
