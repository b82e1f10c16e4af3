// What the decorators of a declaration do with it. A library's are looked up, and the project's own are read.
import type { Statement } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import type { Place } from "../../code/source.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { Effects } from "./effects.ts";
import { type DottedName, hasTrait, type Resolution, resolve, statementsAt } from "./resolution.ts";
import type { Trait } from "./table.ts";

export interface Decorator {
	/** As written: `app.route`. */
	callee: string;
	/** Its last identifier. */
	name: Place;
	/** With its arguments. */
	text: string;
}

export interface ResolvedDecorator extends Decorator {
	/** It is known to be declared in the project. */
	isOwn: boolean;
	/** Whether it is a library's, and has this trait there. */
	has(trait: Trait): boolean;
	/** Whether it may hand the declaration to code that then uses it without its name. */
	mayRegister(): boolean;
	/** Whether it may rely on the order, the names or the number of the function's parameters. */
	dependsOnParameters(): boolean;
	/** Whether it is known to work on an async function. */
	takesAsync(): boolean;
}

export function decoratorsOf(symbol: CodeSymbol, { start, headStart } = firstPart(symbol)): Decorator[] {
	const { source } = symbol;
	const head = source.text.slice(start, headStart);
	return [...head.matchAll(/(?<=^|\s)@((?:[\w$]+\.)*([\w$]+))/g)].map(
		({ index, 1: callee = "", 2: last = "" }, at, all) => {
			const end = start + index + 1 + callee.length;
			return { callee, name: { source, start: end - last.length, end }, text: head.slice(index, all[at + 1]?.index) };
		},
	);
}

/** Those of all its parts, without the ones that only tie an accessor to its property. */
export async function resolvedDecoratorsOf(view: View, symbol: CodeSymbol): Promise<ResolvedDecorator[]> {
	const system = view.languageOf(symbol.source).modules;
	const written = symbol.parts.flatMap((part) => decoratorsOf(symbol, part));
	if (!system || written.length === 0) return [];
	const graph = await new Graph(view, system).load([symbol.source.path]);
	const module = graph.modules.get(symbol.source.path);
	const isAccessor = ({ callee }: Decorator) => {
		const [property, member = ""] = callee.split(".").slice(-2);
		return property === symbol.name && system.effects.accessors.has(member);
	};
	return written.filter((each) => !isAccessor(each)).map((each) => resolveDecorator(graph, module, each));
}

function resolveDecorator(graph: Graph, module: Module | undefined, decorator: Decorator): ResolvedDecorator {
	const { callee, name, text } = decorator;
	const uses = module?.facts.statements.find((statement) => holds(statement, name))?.uses ?? [];
	// A name that a class or a function binds is no use of the module's scope, and stays unknown.
	const use = uses.find((each) => each.runs === "call" && [each.name, ...each.path].join(".") === callee);
	if (!module || !use || use.further)
		return {
			...decorator,
			isOwn: false,
			has: () => false,
			mayRegister: () => true,
			dependsOnParameters: () => true,
			takesAsync: () => false,
		};
	const resolutions = resolve(graph, module, use).flatMap((each) => withoutOptions(graph, each));
	const isFactory = name.source.text.charAt(name.end) === "(";
	const words = new Set(text.slice(callee.length + 1).split(/[^\w$]+/));
	const given = isFactory ? uses.filter((each) => each.isEager && !each.runs && words.has(each.name)) : [];
	const registers = (resolution: Resolution) => {
		if (resolution.kind !== "project") return !hasTrait(graph, resolution, "inert");
		const effects = new Effects(graph, () => false);
		return effects.decoratingHasEffect(resolution, isFactory) || given.some((each) => effects.isState(module, each));
	};
	return {
		...decorator,
		isOwn: resolutions.some(({ kind }) => kind === "project"),
		has: (trait) => resolutions.every((each) => hasTrait(graph, each, trait)),
		mayRegister: () => resolutions.some(registers),
		dependsOnParameters: () => !resolutions.every((each) => forwardsCalls(graph, each, isFactory, [])),
		takesAsync: () => resolutions.every((each) => takesAsync(graph, each)),
	};
}

/** A variable such as `memo = lru_cache(maxsize=8)` is the library's decorator with its options given. */
function withoutOptions(graph: Graph, resolution: Resolution): Resolution[] {
	if (resolution.kind !== "project" || resolution.members.length > 0) return [resolution];
	return statementsAt(resolution).flatMap(({ value, uses: [maker] }) => {
		const isMade = value === "state" && maker?.runs === "call" && !maker.further;
		const makers = isMade ? resolve(graph, resolution.module, maker) : [];
		return isMade && makers.every(({ kind }) => kind === "library") ? makers : [resolution];
	});
}

/** A method of a library's object, as in `@app.get`, counts under the name of what made the object. */
function takesAsync(graph: Graph, resolution: Resolution): boolean {
	const makers = resolution.kind === "project" ? withoutOptions(graph, { ...resolution, members: [] }) : [resolution];
	return makers.length > 0 && makers.every((each) => hasTrait(graph, each, "awaits"));
}

function forwardsCalls(graph: Graph, resolution: Resolution, isFactory: boolean, open: readonly Statement[]): boolean {
	if (resolution.kind !== "project") return hasTrait(graph, resolution, "transparent");
	if (resolution.members.length > 0) return false;
	return statementsAt(resolution).every((statement) => {
		if (open.includes(statement)) return true;
		const forwardsToo = (taker: DottedName) =>
			resolve(graph, resolution.module, taker).every((each) => forwardsCalls(graph, each, false, [...open, statement]));
		return statement.forwarding?.[isFactory ? "asFactory" : "asDecorator"]?.every(forwardsToo) ?? false;
	});
}
