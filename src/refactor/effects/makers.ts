// The library that is behind a decorator, a field, a key or a class of the project.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import type { Statement } from "../../../fallback/syntax/modules/facts.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { flowOf, type Step, stepsAt } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import { followFrom } from "../imports/lazy-graph.ts";
import type { Module } from "../imports/module-system.ts";
import { type Decorator, decoratorsOf } from "./decorators.ts";
import { hasTrait, type Resolution, resolve, statementsAt } from "./resolution.ts";
import type { Trait } from "./table.ts";

/** Something that is called. */
export interface Maker {
	/** As written, without the arguments of the calls on the way. */
	callee: string;
	/** Whether it is a library's, or a member of what a library made, and has this trait there. */
	has(trait: Trait): boolean;
}

/** `app.command` counts as `Typer.command` where `app = Typer()`, and as `group.command` where `@group()` decorates `app`. */
function throughMakers(graph: Graph, resolution: Resolution, open: readonly Statement[] = []): Resolution[] {
	if (resolution.kind !== "project" || resolution.members.length === 0) return [resolution];
	return statementsAt(resolution).flatMap((statement) => {
		const maker = statement.uses.find(({ runs, isDecorator }) => runs === "call" && (isDecorator || statement.value));
		if (!maker || open.includes(statement)) return [resolution];
		const made = resolve(graph, resolution.module, { name: maker.name, path: [...maker.path, ...resolution.members] });
		return made.flatMap((each) => throughMakers(graph, each, [...open, statement]));
	});
}

async function makerNamed(view: View, source: Source, names: readonly string[]): Promise<Maker | undefined> {
	const [name, ...path] = names;
	if (!name) return undefined;
	return followFrom(view, source, (graph, module) => {
		const behind = resolve(graph, module, { name, path }).flatMap((each) => throughMakers(graph, each));
		const has = (trait: Trait) => behind.length > 0 && behind.every((each) => hasTrait(graph, each, trait));
		return { callee: names.join("."), has };
	});
}

/** The names in a chain of members and calls: `z.object({}).extend` gives `z`, `object` and `extend`. */
function namesIn(step: Step | undefined): string[] {
	if (step?.kind === "read") return step.name && step.variable?.isTopLevel !== false ? [step.name] : [];
	const before = step?.kind === "call" || step?.kind === "load" ? namesIn(step.parts[0]) : [];
	return before.length > 0 && step?.kind === "load" ? [...before, step.name ?? ""] : before;
}

/** This reads only the modules that the names lead through, where `resolvedDecoratorsOf` reads all that the file loads. */
export async function decoratorMakersOf(view: View, symbol: CodeSymbol): Promise<(Decorator & Maker)[]> {
	const decorators = symbol.parts.flatMap((part) => decoratorsOf(symbol, part));
	const makers = await Promise.all(decorators.map(({ callee }) => makerNamed(view, symbol.source, callee.split("."))));
	return decorators.flatMap((decorator, index) => (makers[index] ? { ...decorator, ...makers[index] } : []));
}

/** The call that gives a class's own variable its value, as `models.CharField()` does. */
export async function makerOfField(view: View, field: CodeSymbol): Promise<Maker | undefined> {
	const { source, kind, container } = field;
	const extent = extentOf(field);
	const mayHaveOne = container.length > 0 && !isFunctionKind(kind) && kind !== "class" && textOf(extent).includes("(");
	const flow = mayHaveOne ? await flowOf(view, source) : undefined;
	const steps = flow ? stepsAt(flow, extent) : [];
	const call = steps.find((step) => step.kind === "call" && step.end === extent.end && step.owner === flow?.root);
	return makerNamed(view, source, namesIn(call));
}

/** The call that is given the object in which a key stands, at any depth, as `z.object({ key })` is. */
export async function takerOfKey(view: View, key: Place): Promise<Maker | undefined> {
	const flow = await flowOf(view, key.source);
	const around = flow && stepsAt(flow, key).findLast(({ kind }) => kind === "call" || kind === "function");
	return makerNamed(view, key.source, namesIn(around));
}

/** Whether a top-level class extends a library's that has the trait, directly or through the project's. */
export async function hasBase(view: View, type: CodeSymbol, trait: Trait): Promise<boolean> {
	const { source, name, container, bases } = type;
	if (container.length > 0 || !bases?.length || !view.languageOf(source).modules?.effects.lists(trait)) return false;
	const search = (graph: Graph, module: Module) => {
		const classes = new Map(statementsAt({ module, name }).map((each) => [each, module]));
		for (const [{ uses, value }, home] of classes) {
			// A base may be what a call gave, as in `Base = declarative_base()`.
			const named = uses.filter(({ runs }) => runs === (value ? "call" : "base"));
			for (const base of named.flatMap((use) => resolve(graph, home, use))) {
				if (throughMakers(graph, base).some((each) => hasTrait(graph, each, trait))) return true;
				if (base.kind === "project") for (const statement of statementsAt(base)) classes.set(statement, base.module);
			}
		}
		return false;
	};
	return (await followFrom(view, source, search)) ?? false;
}
