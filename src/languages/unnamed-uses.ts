// What several languages share of code that counts without being named: decorators, effects and numbered members.
import { serverFor } from "../code/server-link.ts";
import { type Place, textOf } from "../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf, symbolNamedAt } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Graph } from "../refactor/imports/graph.ts";
import { declaring, moduleOf } from "../refactor/imports/modules.ts";
import { type PureNames, Purity } from "../refactor/move-symbol/purity.ts";
import type { UnnamedUses } from "../refactor/unnamed-uses.ts";

export interface Decorator {
	/** As written: `app.route`. */
	callee: string;
	/** Its last identifier. */
	name: Place;
	/** With its arguments. */
	text: string;
}

export function decoratorsOf(symbol: CodeSymbol): Decorator[] {
	const [{ source }, { start, headStart }] = [symbol, firstPart(symbol)];
	const head = source.text.slice(start, headStart);
	return [...head.matchAll(/(?<=^|\s)@((?:[\w$]+\.)*([\w$]+))/g)].map(
		({ index, 1: callee = "", 2: last = "" }, at, all) => {
			const end = start + index + 1 + callee.length;
			return { callee, name: { source, start: end - last.length, end }, text: head.slice(index, all[at + 1]?.index) };
		},
	);
}

/** A decorator is harmless if the language says so, or if it is a function of ours that stores nothing outside itself. */
export async function registration(view: View, symbol: CodeSymbol, harmless?: RegExp): Promise<string | undefined> {
	for (const { callee, name } of decoratorsOf(symbol)) {
		if (!harmless?.test(callee) && !(await onlyWraps(view, name)))
			return `may be registered by its decorator @${callee}`;
	}
	return undefined;
}

async function onlyWraps(view: View, name: Place): Promise<boolean> {
	const [place] = (await (await serverFor(view, name.source))?.definitions(name))?.places ?? [];
	const symbol = place && view.isOurs(place.source.path) ? await symbolNamedAt(view, place) : undefined;
	const system = symbol && view.languageOf(symbol.source).modules;
	if (!system || symbol.kind !== "function" || symbol.container.length > 0) return false;
	const uses = declaring(await moduleOf(view, system, symbol.source), symbol.name).flatMap((each) => each.uses);
	const stores = /regist|subscri|connect|listen|define|route|^setattr$/i;
	return !uses.some(
		(use) => use.isMutated || use.isWrite || [symbol.name, use.name, ...use.path].some((word) => stores.test(word)),
	);
}

/** A variable that nothing reads may be there for what its value does, as in `const server = app.listen()`. */
export async function loadEffect(view: View, symbol: CodeSymbol, pure: PureNames): Promise<string | undefined> {
	const { source, name, kind, container } = symbol;
	const system = view.languageOf(source).modules;
	if (!system || container.length > 0 || !["variable", "constant"].includes(kind)) return undefined;
	const statements = declaring(await moduleOf(view, system, source), name);
	if (!statements.some(({ uses }) => uses.some(({ isEager, runs }) => isEager && runs))) return undefined;
	const graph = await new Graph(view, system).load([source.path]);
	const [module, purity] = [graph.modules.get(source.path), new Purity(graph, pure, (origin) => origin.name === name)];
	const acts = module && statements.some((statement) => purity.hasEffect(module, statement));
	return acts ? "gets its value from a call that may do something as its module loads" : undefined;
}

/** The symbol that holds this one, and the members that follow it there. */
export async function placeAmongMembers(view: View, symbol: CodeSymbol) {
	const { symbols } = await outlineOf(view, symbol.source);
	const container = symbol.container.join(".");
	const later = symbols.slice(symbols.indexOf(symbol) + 1).filter((other) => other.container.join(".") === container);
	return {
		owner: symbols.findLast(
			(other) => other.qualifiedName === container && firstPart(other).start <= firstPart(symbol).start,
		),
		later,
	};
}

export const numbers = (next: CodeSymbol): string => `gives \`${next.name}\`, which follows it, its number`;

/** For enums in which a member with no value is one more than the last. */
export async function numbering(view: View, symbol: CodeSymbol): Promise<string | undefined> {
	const {
		owner,
		later: [next],
	} = await placeAmongMembers(view, symbol);
	const isCounted = owner?.kind === "enum" && next && ![symbol.kind, next.kind].includes("method");
	return isCounted && !/[=({]/.test(textOf(extentOf(next))) ? numbers(next) : undefined;
}

export const countedEnums: UnnamedUses = { ofSymbol: numbering };
