// The library that is behind an object, a field or a class of the project.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import type { Statement } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import { textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import { type DottedName, hasTrait, type Resolution, resolve, statementsAt } from "./resolution.ts";
import type { Trait } from "./table.ts";

/** `app.command` counts as `Typer.command` where `app = Typer()`, and as `group.command` where `@group()` decorates `app`. */
function throughMakers(graph: Graph, resolution: Resolution, open: readonly Statement[] = []): Resolution[] {
	if (resolution.kind !== "project" || resolution.members.length === 0) return [resolution];
	return statementsAt(resolution).flatMap((statement) => {
		const [maker] = statement.uses.filter(
			({ runs, isDecorator }) => runs === "call" && (isDecorator || statement.value),
		);
		if (!maker || open.includes(statement)) return [resolution];
		const made = resolve(graph, resolution.module, { name: maker.name, path: [...maker.path, ...resolution.members] });
		return made.flatMap((each) => throughMakers(graph, each, [...open, statement]));
	});
}

/** Whether each is a library's, or a member of what a library made, and has the trait there. */
export function comesWith(graph: Graph, resolutions: readonly Resolution[], trait: Trait): boolean {
	const behind = resolutions.flatMap((each) => throughMakers(graph, each));
	return behind.length > 0 && behind.every((each) => hasTrait(graph, each, trait));
}

/** The call that gives a class's own variable its value, as `models.CharField()` does. `text` begins at the callee. */
export async function makerOfField(view: View, field: CodeSymbol) {
	const { source, kind, container } = field;
	const system = view.languageOf(source).modules;
	const code = textOf(extentOf(field));
	if (!system || container.length === 0 || isFunctionKind(kind) || kind === "class" || !code.includes("("))
		return undefined;
	const statement = (await moduleOf(view, system, source)).facts.statements.find((each) =>
		holds(each, firstPart(field)),
	);
	const calleeOf = ({ name, path }: DottedName) => [name, ...path].join(".");
	const value = code.slice(code.indexOf("=") + 1).trimStart();
	const use = statement?.uses.find(
		(each) => each.isEager && each.runs === "call" && value.startsWith(`${calleeOf(each)}(`),
	);
	if (!use) return undefined;
	const graph = await new Graph(view, system).load([source.path]);
	const resolutions = resolve(graph, graph.modules.get(source.path) as Module, use);
	return { callee: calleeOf(use), text: value, has: (trait: Trait) => comesWith(graph, resolutions, trait) };
}

/** Whether a top-level class extends a library's that has the trait, directly or through the project's. */
export async function hasBase(
	view: View,
	{ source, name, container, bases }: CodeSymbol,
	trait: Trait,
): Promise<boolean> {
	const system = view.languageOf(source).modules;
	if (!system?.effects.lists(trait) || container.length > 0 || !bases?.length) return false;
	const graph = await new Graph(view, system).load([source.path]);
	const module = graph.modules.get(source.path);
	const classes = new Map<Statement, Module>(
		module ? statementsAt({ module, name }).map((each) => [each, module]) : [],
	);
	for (const [{ uses }, home] of classes)
		for (const base of uses.filter(({ runs }) => runs === "base").flatMap((use) => resolve(graph, home, use))) {
			if (comesWith(graph, [base], trait)) return true;
			if (base.kind === "project") for (const statement of statementsAt(base)) classes.set(statement, base.module);
		}
	return false;
}
