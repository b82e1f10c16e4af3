// Finds the declaration that a call names, and the edits that take it out.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Target } from "../../code/locate.ts";
import { sitesAt } from "../../code/sites.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { removalOfSymbol } from "../delete/delete.ts";
import { isCallee } from "../flow/behaviour.ts";
import { contains, overlaps, type Step, stepsAt, stepsIn, type Variable } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import { endsLine, inlineRemoval, removalOf } from "../layout/blocks.ts";
import { layoutOf } from "../layout/layout.ts";
import { assignmentOf } from "./assignment.ts";
import { functionHeldBy, namesItself } from "./callees.ts";
import { Code, statementOf, Uninlinable } from "./code.ts";
import { type Definition, functionDefinition } from "./definition.ts";
import { requiredFlow } from "./expand.ts";
import { FileJudge } from "./judge.ts";
import type { InliningRules } from "./rules.ts";

export interface Declared {
	view: View;
	target: Target;
	code: Code;
	judge: FileJudge;
	rules: InliningRules;
	graph: Graph;
	home: Module;
	/** Absent for a method. */
	variable: Variable | undefined;
}

export async function declarationOf(view: View, target: Target): Promise<Declared> {
	const { source } = target.places[0] as Place;
	const { functions, modules: system } = view.languageOf(source);
	const rules = functions?.inlining;
	if (!rules || !system) throw new Uninlinable("its language is not supported");
	const code = await Code.of(view, await requiredFlow(view, source));
	const home = await moduleOf(view, system, source);
	const graph = new Graph(view, system);
	const judge = new FileJudge(code.flow, graph, home, rules);
	return { view, target, code, judge, rules, graph, home, variable: variableOf(code, target) };
}

/** The variable that a declaration's name, or a use of it, stands for. Those of a class's body are members. */
function variableOf({ flow }: Code, { places }: Target): Variable | undefined {
	const steps = places.flatMap((place) => stepsAt(flow, place).filter((step) => contains(place, step)));
	const variable = steps.find((step) => step.variable)?.variable;
	if (!variable || variable.isTopLevel) return variable;
	const { scope } = variable;
	const isMember = stepsAt(flow, scope).some(
		(step) => step.kind === "class" && contains(step, scope) && contains(scope, step),
	);
	return isMember ? undefined : variable;
}

export async function definitionOf({ view, target, code, judge, rules, variable }: Declared): Promise<Definition> {
	const { flow, source } = code;
	const isNamed = (step: Step) =>
		step.kind === "function" && step.name === target.name && step.function?.form !== "field";
	const named = target.places.flatMap((place) => stepsAt(flow, place).findLast(isNamed) ?? []);
	if (named.length > 1) throw new Uninlinable("it has several definitions");
	const assignment = variable && soleAssignmentOf(flow, variable);
	const isOnlyCalled = variable?.mentions.every(
		(each) => each.kind === "write" || isCallee(each) || isExportEntry(each),
	);
	const isCalledToo = variable && !variable.annotation && (variable.mentions.some(isCallee) || isExported(variable));
	const held = variable && (isOnlyCalled || isCalledToo) && assignment ? functionHeldBy(flow, variable) : undefined;
	const made = named[0] ?? held;
	const root = made ?? assignment?.value;
	if (root && flow.unread.some((span) => overlaps(span, root))) throw new Uninlinable("its code could not be read");
	if (made && variable && variable.mentions.filter(({ kind }) => kind === "write").length > 1)
		throw new Uninlinable("it is assigned more than once");
	if (made && held && namesItself(flow, made)) throw new Uninlinable("it uses itself");
	const name = held && assignment ? assignment.write : target.places.find((place) => made && contains(made, place));
	const [site] = name ? await sitesAt(view, [{ source, start: name.start, end: name.end }]) : [];
	if (made && site?.signature) return functionDefinition({ code, judge, root: made }, site.signature, rules);
	if (!variable || !["variable", "constant", "parameter"].includes(variable.kind))
		throw new Uninlinable("it is no function, method or variable with code of its own");
	const chosen = assignmentOf(flow, variable, target.places[0]);
	return { kind: "value", code, judge, root: chosen.value, annotation: variable.annotation, assignment: chosen };
}

const isExportEntry = (read: Step) => !read.role && !read.isShorthand && statementOf(read)?.staysInPlace;

/** The comments of a local variable stay, as they are about code that stays. */
export function removalOfDeclaration({ view, target, code, variable }: Declared, definition: Definition): Splice[] {
	const { source } = code;
	const layout = layoutOf(view, source);
	const write =
		definition.kind === "value" ? definition.assignment.write : variable?.mentions.find(({ kind }) => kind === "write");
	const isAssigned = write?.value !== undefined;
	const statement = write && statementOf(write);
	const holder = write?.parent;
	const isOutermost = holder?.parent === statement || (statement?.staysInPlace && write?.declares);
	// The head of a loop and the test of an `if` are parts of their statements too.
	const isSimple =
		statement &&
		!statement.jump &&
		stepsIn(statement.parts, false).every(({ role, isBlock }) => role !== "statement" && !isBlock);
	const isWhole =
		isOutermost && isSimple && statement.parent?.isBlock && (write?.declares || statement.start === write?.start);
	if (isAssigned && !isWhole) throw new Uninlinable("it is assigned inside other code");
	if (
		target.symbol &&
		(!isAssigned || variable?.isTopLevel || statement?.staysInPlace || definition.kind === "function")
	)
		return removalOfSymbol(view, target.symbol);
	if (!statement || !holder) throw new Uninlinable("its declaration could not be found");
	if (isAssigned && statement.parts.length > 1) return [inlineRemoval(source, holder)];
	const rest: Span = { start: statement.end, end: source.lines.endOf(source.lines.lastLineOf(statement)) };
	const remark = endsLine(source, statement) ? code.textOf(rest).trimStart() : "";
	const isAlone = statement.parent?.parts.length === 1;
	if (remark !== "" && !isAlone) return [{ start: statement.start, end: rest.end - remark.length, text: "" }];
	return removalOf(source, statement, layout);
}

/** A namespace exports variables that are not at the top level. */
export function isExported({ mentions }: Variable): boolean {
	const write = mentions.find(({ kind }) => kind === "write");
	return Boolean(write && statementOf(write)?.staysInPlace);
}
