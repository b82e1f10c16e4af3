// What several languages share of code that counts without being named: decorators, effects and numbered members.
import type { NameUse } from "../../fallback/syntax/modules/facts.ts";
import { holds } from "../../text/spans.ts";
import { textOf } from "../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import type { ResolvedDecorator } from "../refactor/effects/decorators.ts";
import { Effects } from "../refactor/effects/effects.ts";
import { Graph } from "../refactor/imports/graph.ts";
import { declaring, moduleOf } from "../refactor/imports/modules.ts";
import type { UnnamedUses } from "../refactor/unnamed-uses.ts";

export function registration(decorators: readonly ResolvedDecorator[]): string | undefined {
	const decorator = decorators.find((each) => each.mayRegister());
	return decorator && `may be registered by its decorator @${decorator.callee}`;
}

/** A variable that nothing reads may be there for what its value does, as in `const server = app.listen()`. */
export async function loadEffect(view: View, symbol: CodeSymbol): Promise<string | undefined> {
	const { source, name, kind, container } = symbol;
	const system = view.languageOf(source).modules;
	if (!system || container.length > 0 || !["variable", "constant"].includes(kind)) return undefined;
	const statements = declaring(await moduleOf(view, system, source), name);
	if (!statements.some(({ uses }) => uses.some(({ isEager, runs, path }) => isEager && (runs || path.length > 0))))
		return undefined;
	const graph = await new Graph(view, system).load([source.path]);
	const module = graph.modules.get(source.path);
	const effects = new Effects(graph, (origin) => origin.module === module && origin.name === name);
	const acts = module && statements.some((statement) => effects.hasEffect(module, statement));
	return acts ? "gets its value from a call that may do something as its module loads" : undefined;
}

/** A class that nothing names may be there for what its static code does, as in `static { registry.add(this); }`. */
export async function staticEffect(view: View, symbol: CodeSymbol): Promise<string | undefined> {
	const { source, name, kind, container } = symbol;
	const system = view.languageOf(source).modules;
	if (!system || container.length > 0 || kind !== "class") return undefined;
	const isStatic = ({ isEager, runs, isDecorator, isBase, start }: NameUse) =>
		isEager && !isDecorator && !isBase && runs !== "base" && holds(firstPart(symbol).body, { start });
	const statements = declaring(await moduleOf(view, system, source), name).map((statement) => ({
		...statement,
		hasEffect: false,
		uses: statement.uses.filter(isStatic),
	}));
	// A decorator of a member is no code of the class's own.
	const isRun = ({ runs, isMutated, start }: NameUse) => (runs || isMutated) && source.text[start - 1] !== "@";
	if (!statements.some(({ uses }) => uses.some(isRun))) return undefined;
	const graph = await new Graph(view, system).load([source.path]);
	const module = graph.modules.get(source.path);
	const effects = new Effects(graph, (origin) => origin.module === module && origin.name === name);
	const acts = module && statements.some((statement) => effects.hasEffect(module, statement));
	return acts ? "has static code that may do something as its module loads" : undefined;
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
