// Finds the declaration that a call names, its uses, and the edits that take it out.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Gap } from "../../code/gaps.ts";
import { classify, isForReaders } from "../../code/hits.ts";
import type { Target } from "../../code/locate.ts";
import { referenceServerFor } from "../../code/server-link.ts";
import { sitesAt } from "../../code/sites.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { gapsOf, placesOutside, removalOfSymbol } from "../delete.ts";
import { contains, overlaps, type Step, stepsAt, stepsIn, type Variable } from "../flow/flow.ts";
import { homeOf } from "../flow/region.ts";
import { behaviourOf, isCallee, isTimeless, soleAssignmentOf, whyNotSubstitutable } from "../flow/substitution.ts";
import { endsLine, inlineRemoval, removalOf } from "../layout/blocks.ts";
import { layoutOf } from "../layout/layout.ts";
import { KEY_MARK, MARK, type Marks, markUses } from "../redirect/marks.ts";
import { refuseOverridden } from "../redirect/use-instead.ts";
import { refuseHiddenUses, refuseStillUsed } from "../refusals.ts";
import type { Replacement } from "../server-edits.ts";
import { refuseUnnamedUse } from "../unnamed-uses.ts";
import { assignmentOf } from "./assignment.ts";
import { type Code, statementOf, Uninlinable } from "./code.ts";
import { type Definition, functionDefinition } from "./definition.ts";
import type { Stuck } from "./expand.ts";
import { type FileJudge, functionHeldBy } from "./judge.ts";
import type { InliningRules } from "./rules.ts";

export interface Declared {
	view: View;
	target: Target;
	code: Code;
	judge: FileJudge;
	rules: InliningRules;
	/** Absent for a method. */
	variable: Variable | undefined;
}

export interface Usage extends Pick<Marks, "replacements" | "users" | "described"> {
	stuck: Stuck[];
	gaps: Gap[];
}

export const stuckAt = ({ source, start }: Place, reason: string): Stuck => ({
	source,
	line: source.lines.lineAt(start),
	reason,
});

/** The variable that a declaration's name, or a use of it, stands for. Those of a class's body are members. */
export function variableOf({ flow }: Code, { places }: Target): Variable | undefined {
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
	const held = variable && isOnlyCalled && assignment ? functionHeldBy(flow, variable) : undefined;
	const made = named[0] ?? held;
	const root = made ?? assignment?.value;
	if (root && flow.unread.some((span) => overlaps(span, root))) throw new Uninlinable("its code could not be read");
	if (made && variable && variable.mentions.filter(({ kind }) => kind === "write").length > 1)
		throw new Uninlinable("it is assigned more than once");
	const name = held && assignment ? assignment.write : target.places.find((place) => made && contains(made, place));
	const [site] = name ? await sitesAt(view, [{ source, start: name.start, end: name.end }]) : [];
	if (made && site?.signature) return functionDefinition({ code, judge, root: made }, site.signature, rules);
	if (!variable || !["variable", "constant", "parameter"].includes(variable.kind))
		throw new Uninlinable("it is no function, method or variable with code of its own");
	const chosen = assignmentOf(flow, variable, target.places[0]);
	return { kind: "value", code, judge, root: chosen.value, annotation: variable.annotation, assignment: chosen };
}

const isExportEntry = (read: Step) => !read.role && !read.isShorthand && statementOf(read)?.staysInPlace;

/** The flow knows each use of a local, so no server is asked. */
export function usageOfLocal({ code }: Declared, variable: Variable, definition: Definition): Usage {
	const { source, flow } = code;
	const reads =
		definition.kind === "value" ? definition.assignment.reads : variable.mentions.filter(({ kind }) => kind === "read");
	const home = homeOf(variable, variable.mentions[0] as Step);
	const opaque = stepsIn([home]).filter(
		({ kind, name }) => kind === "opaque" && !["super", "stacklevel"].includes(name ?? ""),
	);
	const redirected = stepsIn([home]).filter(
		(step) =>
			step.staysInPlace &&
			step.parts.length === 0 &&
			code
				.textOf(step)
				.split(/[\s,]+/)
				.includes(variable.name),
	);
	if (flow.unread.some((span) => overlaps(span, variable.scope)))
		throw new Uninlinable("the code around it could not be read");
	return {
		replacements: reads.map(({ start, end, isShorthand, name }) => ({
			source,
			start,
			end,
			text: isShorthand ? `${name}: ${MARK}` : MARK,
		})),
		users: new Map([[source.path, []]]),
		described: [],
		stuck: [...opaque, ...redirected].map((step) => stuckAt({ source, ...step }, "this may reach it by its name")),
		gaps: [],
	};
}

export async function usageOfSymbol(declared: Declared, symbol: CodeSymbol, force: boolean): Promise<Usage> {
	const { view, target, variable } = declared;
	const link = await referenceServerFor(view, symbol.source);
	if (!link) throw new WriteRefusal("finding the uses needs a language server, and this file has none.");
	const uses = await usesOf(view, link, target);
	refuseHiddenUses(uses, "inlining it", force);
	const gaps = await gapsOf(uses, symbol, [symbol]);
	refuseStillUsed(view, symbol.qualifiedName, [], { complete: gaps.length === 0, gaps }, force);
	if (!force) await refuseUnnamedUse(view, symbol);
	const places = placesOutside([symbol], uses.places);
	const inside = await classify(
		view,
		uses.places.filter((place) => !places.includes(place)),
	);
	if (
		inside.some(
			(hit) =>
				hit.role !== "declaration" &&
				!isForReaders(view, hit) &&
				!target.places.some(({ start }) => start === hit.start),
		)
	)
		throw new Uninlinable("it uses itself");
	if (!variable) await refuseOverridden(uses, places);
	// A method keeps its receiver, so only its own name gives way to the mark.
	const members = variable
		? []
		: (await classify(view, places)).filter(
				(hit) =>
					hit.role === "member" &&
					!hit.isDocLink &&
					!hit.isAssigned &&
					!hit.isDestructured &&
					!uses.foreign.some((each) => each.source === hit.source),
			);
	const marks = await markUses(
		uses,
		places.filter((place) => !members.some((hit) => hit.source === place.source && hit.start === place.start)),
	);
	for (const { source } of members) marks.users.set(source.path, marks.users.get(source.path) ?? []);
	const isFullName = ({ text }: Replacement) =>
		marks.fullNames.length > 0 && text.endsWith("Mark") && !text.endsWith(MARK);
	const named = [...marks.stuck, ...marks.replacements.filter(isFullName)];
	return {
		replacements: [
			...marks.replacements.map((each) => ({ ...each, text: each.text.replace(KEY_MARK, ": ") })),
			...members.map(({ source, start, end }) => ({ source, start, end, text: MARK })),
		],
		users: marks.users,
		described: [...marks.described, ...uses.prose],
		stuck: named.map((place) => stuckAt(place, `no code can stand in place of this \`${textOf(place)}\``)),
		gaps,
	};
}

/** The uses at which a variable's value would not be the same. */
export function hazardsOf({ code, judge, variable }: Declared, definition: Definition, usage: Usage): Stuck[] {
	const { source, flow } = code;
	const marked = usage.replacements.filter(({ text }) => text.endsWith(MARK));
	const { here = [], elsewhere = [] } = Object.groupBy(marked, (each) =>
		each.source.path === source.path ? "here" : "elsewhere",
	);
	if (definition.kind === "function") {
		if (here.some((use) => contains(definition.root, use))) throw new Uninlinable("it calls itself");
		return [];
	}
	const reads =
		variable?.mentions.filter((read) => read.kind === "read" && here.some((use) => contains(use, read))) ?? [];
	const { assignment } = definition;
	const hazard = variable && whyNotSubstitutable(flow, variable, { judge, reads, assignment, ignoresCapture: true });
	if (hazard) return [stuckAt({ source, ...hazard.step }, hazard.reason)];
	const value = behaviourOf([definition.root], judge);
	if (isTimeless(value) && !value.makes) return [];
	const reason = "its value is worked out once, as its module loads, and may not be the same again";
	return [...elsewhere, ...here.filter((use) => !reads.some((read) => contains(use, read)))].map((use) =>
		stuckAt(use, reason),
	);
}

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
	if (target.symbol && (!isAssigned || variable?.isTopLevel || definition.kind === "function"))
		return removalOfSymbol(view, target.symbol);
	if (!statement || !holder) throw new Uninlinable("its declaration could not be found");
	if (isAssigned && statement.parts.length > 1) return [inlineRemoval(source, holder)];
	const rest: Span = { start: statement.end, end: source.lines.endOf(source.lines.lastLineOf(statement)) };
	const remark = endsLine(source, statement) ? code.textOf(rest).trimStart() : "";
	const isAlone = statement.parent?.parts.length === 1;
	if (remark !== "" && !isAlone) return [{ start: statement.start, end: rest.end - remark.length, text: "" }];
	return removalOf(source, statement, layout);
}
