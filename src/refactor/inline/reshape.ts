// Rewrites the code around a use that cannot be inlined as it stands, so that the next round can.
//     rows.map(double)          →   rows.map((row) => double(row))
//     return ok ? load() : 0;   →   if (ok) { return load(); } else { return 0; }
import type { Splice } from "../../../text/splices.ts";
import { behaviourOf, hasEffect, isCallee } from "../flow/behaviour.ts";
import { ancestorsOf, contains, type Step, stepsIn } from "../flow/flow.ts";
import { freeMentionsIn, variableAt } from "../flow/substitution.ts";
import { removalOf, startsLine } from "../layout/blocks.ts";
import { grouped, replacing } from "./code.ts";
import { isDiscarded } from "./collections.ts";
import type { FunctionDefinition } from "./definition.ts";
import { freeName } from "./outer-names.ts";
import { anchorOf, canHoist, editsAround, whyNoRoom } from "./room.ts";
import type { Expansion, Site } from "./site.ts";
import { expandValue, whyNotAt } from "./value.ts";
import { canBeExpression, isPlainCall } from "./whole-function.ts";

function expansionOf({ code }: Site, claim: Step, edits: Splice[], declared: string[] = []): Expansion {
	return { edits: edits.map((edit) => code.paste(edit)), claim, declared };
}

export function asCallback(definition: FunctionDefinition, site: Site): Expansion | undefined {
	const { facts, parameters, code, whyOnlyWhole } = definition;
	const { use, rules, writer } = site;
	const isFixed = parameters.every((each) => each.kind === "plain" && !(each.default && rules.sharesDefaults));
	// A function of the project may not say which types the parameters of its callback have, so that one keeps its own.
	const { callbacks } = site.judge;
	const isTaken = rules.hasFunctionExpressions ? callbacks.goesToLibrary(use) : callbacks.has(use);
	if (!isTaken || !isFixed || use.kind !== "read" || facts.isAsync || whyOnlyWhole) return undefined;
	const names: string[] = [];
	for (const { name } of parameters)
		names.push(freeName(name ? code.textOf(name) : "item", (each) => !names.includes(each)));
	const call = `${site.code.textOf(use)}(${names.join(", ")})`;
	return expansionOf(site, use, [replacing(use, writer.lambda(names, call), writer)]);
}

/**
 * Writes the function itself at the use: where its promise is not awaited, and where it is handed on. The latter has to make
 * one function for each that the declaration made, unless it is only called, since code may compare them.
 */
export function asFunctionExpression(
	{ code, root, facts, receiver, judge }: FunctionDefinition,
	site: Site,
	isHandedOnOnce: boolean,
): Expansion | undefined {
	const { use, rules } = site;
	if (!canBeExpression(facts, rules) || use.kind !== "read" || use.isType) return undefined;
	const depthOf = (step: Step) => ancestorsOf(step).filter(({ kind }) => kind === "function" || kind === "loop").length;
	const isOwner = use.index === 0 && ["load", "store"].includes(use.parent?.kind ?? "");
	// The objects that a generator gives are instances of that very function.
	const isTested = facts.isGenerator && use.parent?.kind === "compute";
	const fits = isCallee(use)
		? facts.isAsync && isPlainCall(use, receiver) && use.parent?.parent?.kind !== "await"
		: site.judge.callbacks.has(use) || (isHandedOnOnce && !isOwner && !isTested && depthOf(use) === depthOf(root));
	return fits ? expandValue({ code, root, judge, annotation: undefined }, site) : undefined;
}

/** A statement that does nothing but name the function goes with it. */
export function withoutIdleUse(site: Site): Expansion | undefined {
	const { use, code, layout } = site;
	const block = use.parent?.parent;
	if (use.kind !== "read" || !isDiscarded(use) || !block?.isBlock) return undefined;
	// Two neighbours that both go could leave their block empty.
	return expansionOf(site, block, removalOf(code.source, use.parent as Step, layout));
}

/** `while (a) { b }` becomes `while (true) { if (!a) break; b }`, where the loop has no `else`. */
export function withTestInLoop(site: Site): Expansion | undefined {
	const { code, use, writer } = site;
	const statement = anchorOf(use);
	const loop = ancestorsOf(use).findLast(
		(step) => step.kind === "loop" && statement && ancestorsOf(step).includes(statement),
	);
	const [test, choice] = loop?.parts[0]?.parts ?? [];
	const block = loop?.parts[1]?.parts[0];
	const first = block?.isBlock ? block.parts[0] : undefined;
	if (!statement || !block || !first || test?.role !== "expression" || choice?.test !== "falsy") return undefined;
	const isHidden = ({ name = "", variable, isType }: Step) => variableAt(code.flow, name, first, isType) !== variable;
	const isPlain = contains(test, use) && test.end <= block.start && block.end === statement.end;
	if (!isPlain || !startsLine(code.source, first.start) || freeMentionsIn(test).some(isHidden)) return undefined;
	const exit = writer.when(writer.not + grouped(code.cut(code.bare(test))), writer.statement("break"));
	return expansionOf(site, statement, [
		{ start: test.start, end: test.end, text: writer.always },
		{ start: first.start, end: first.start, text: `${exit}\n` },
	]);
}

/** `show(a.b, load())` becomes `const value = a.b; show(value, load())`, so that statements can go between the two. */
export function withEarlierValue(site: Site): Expansion | undefined {
	const { use, judge, rules } = site;
	const anchor = anchorOf(use);
	if (!anchor) return undefined;
	// A call under a condition gets its statements from where that condition stands.
	const inStatement = ancestorsOf(use).filter((step) => step.owner === anchor.owner && contains(anchor, step));
	const place = inStatement.findLast(({ kind }) => kind === "choice")?.parent ?? use;
	if (place.role !== "expression" || whyNoRoom(place, site)) return undefined;
	const steps = stepsIn([anchor], false);
	const matters = (step: Step) => {
		const behaviour = behaviourOf([step], judge);
		return hasEffect(behaviour) || behaviour.readsState || behaviour.mayFail;
	};
	// A method has to stay with its receiver, and what is assigned has to stay a place.
	const isValue = (step: Step) =>
		step.role === "expression" &&
		!step.isImplicit &&
		!isCallee(step) &&
		!steps.some(
			({ kind, start, end }) => ["store", "write"].includes(kind) && start === step.start && end === step.end,
		);
	const earlier = steps.slice(0, steps.indexOf(use)).filter((step) => step.end <= place.start && isValue(step));
	const value = earlier.find((step) => matters(step) && !ancestorsOf(step).some((around) => earlier.includes(around)));
	if (!value || whyNoRoom(value, site) || whyNotAt(value, value, rules)) return undefined;
	const isInChain = ancestorsOf(value).some((step) => step.isOptional && contains(anchor, step));
	if (isInChain || !canHoist(value, [behaviourOf([value], judge)], site)) return undefined;
	return inVariable(site, anchor, value);
}

/** `f"{show(a)}"` becomes `value = show(a); f"{value}"`, for code that cannot be written inside a string. */
export function withCallInVariable(site: Site): Expansion | undefined {
	const call = isCallee(site.use) ? site.use.parent : undefined;
	const anchor = call && anchorOf(call);
	const isOperand = call && ancestorsOf(call).some((step) => step.kind === "compute" && step.owner === call.owner);
	if (!call || !anchor || !isOperand || whyNoRoom(call, site)) return undefined;
	const canGoFirst = canHoist(call, [behaviourOf([call], site.judge)], site);
	return canGoFirst ? inVariable(site, anchor, call) : withEarlierValue(site);
}

function inVariable(site: Site, anchor: Step, value: Step): Expansion {
	const { code, writer, taken } = site;
	const name = freeName("value", (each) => !taken.has(each));
	const line = writer.declaration(name, grouped(code.cut(code.bare(value))), false) as string;
	return expansionOf(site, anchor, editsAround(anchor, [line], [replacing(value, name, writer)], site), [name]);
}

/** Makes statements of the outermost condition between a call and its statement. */
export function withConditionAsStatement(site: Site): Expansion | undefined {
	const anchor = anchorOf(site.use);
	const isBetween = (step: Step) =>
		anchor !== undefined && step.owner === anchor.owner && ancestorsOf(step).includes(anchor);
	const choice = ancestorsOf(site.use).findLast((step) => step.kind === "choice" && isBetween(step));
	const holder = choice?.parent;
	if (!anchor || !choice || !holder) return undefined;
	if (holder === anchor && anchor.role === "statement") return withNestedTest(site, anchor);
	if (holder.role !== "expression" || holder.parts.length !== 2 || site.code.hasComment(holder)) return undefined;
	if (whyNoRoom(holder, site)) return undefined;
	const [consequence, alternative] = choice.parts.map(({ parts }) => parts[0]);
	const test = holder.parts[0] as Step;
	if (consequence && alternative) return withBranches(site, anchor, holder, [test, consequence, alternative]);
	if (!consequence) return undefined;
	return (
		withSecondTest(site, anchor, holder, [test, consequence]) ??
		withSecondValue(site, anchor, holder, [test, consequence])
	);
}

/** A later test of an `if` statement becomes a statement of its own, inside an `else`. */
function withNestedTest(site: Site, statement: Step): Expansion | undefined {
	const { code, use, writer } = site;
	const chain = ancestorsOf(use).filter(({ parent }) => parent?.kind === "choice" && contains(statement, parent));
	const test = chain.find(({ parts }) => parts[1]?.kind === "choice" && parts[0]?.role === "expression")?.parts[0];
	if (!test || !contains(test, use) || !writer.nestedElse || !startsLine(code.source, statement.start))
		return undefined;
	const { lines } = code.source;
	const line = lines.lineAt(test.start);
	const span = { start: lines.startOf(line) + lines.indentOf(line).length, end: statement.end };
	const text = writer.nestedElse(code.cut(span));
	return text === undefined ? undefined : expansionOf(site, statement, [{ ...span, text }]);
}

function withBranches(site: Site, anchor: Step, whole: Step, parts: [Step, Step, Step]): Expansion | undefined {
	const { code, writer, judge, taken } = site;
	if (!canHoist(whole, [behaviourOf([whole], judge)], site)) return undefined;
	const [test, consequence, alternative] = parts.map((part) => grouped(code.cut(code.bare(part))));
	const branches = (head: string) =>
		writer.withElse(
			writer.when(test as string, writer.statement(head + consequence)),
			writer.statement(head + alternative),
			false,
		);
	if (whole === anchor || (whole.parent === anchor && anchor.jump === "return"))
		return expansionOf(site, anchor, editsAround(anchor, [branches("return ")], undefined, site));
	const outer = whole.parent && code.bare(whole.parent) === whole ? whole.parent : whole;
	const name = freeName("value", (each) => !taken.has(each));
	const lines = [writer.declaration(name, undefined, true) ?? [], branches(`${name} = `)].flat();
	return expansionOf(site, anchor, editsAround(anchor, lines, [replacing(outer, name, writer)], site), [name]);
}

/** `use(a || b)` becomes `let value = a; if (!value) value = b; use(value)`, and `a && b;` becomes `if (a) b;`. */
function withSecondValue(site: Site, anchor: Step, whole: Step, [first, second]: [Step, Step]): Expansion | undefined {
	const { code, writer, judge, taken } = site;
	const kind = whole.parts[1]?.test;
	if (!kind || !canHoist(whole, [behaviourOf([whole], judge)], site)) return undefined;
	if (isDiscarded(whole) && kind !== "nullish") {
		const test = (kind === "falsy" ? writer.not : "") + grouped(code.cut(code.bare(first)));
		const statement = writer.when(test, writer.statement(grouped(code.cut(code.bare(second)))));
		return expansionOf(site, anchor, editsAround(anchor, [statement], undefined, site));
	}
	const name = freeName("value", (each) => !taken.has(each));
	const test = { truthy: name, falsy: writer.not + name, nullish: writer.isAbsent?.(name) }[kind];
	if (!test) return undefined;
	const assigning = (part: Step) => writer.statement(`${name} = ${grouped(code.cut(code.bare(part)))}`);
	// A variable that is declared with a value would take only others of that type.
	const opening = writer.types
		? [writer.declaration(name, undefined, true), assigning(first)]
		: [writer.declaration(name, grouped(code.cut(code.bare(first))), true)];
	const lines = [...opening, writer.when(test, assigning(second))];
	const edits = editsAround(
		anchor,
		lines.filter((line) => line !== undefined),
		[replacing(whole, name, writer)],
		site,
	);
	return expansionOf(site, anchor, edits, [name]);
}

/** `if (a && b) c` becomes `if (a) { if (b) c }`, where there is no `else`. */
function withSecondTest(
	site: Site,
	statement: Step,
	whole: Step,
	[first, second]: [Step, Step],
): Expansion | undefined {
	const { code, writer } = site;
	const choice = whole.parent === statement && whole.index === 0 ? statement.parts[1] : undefined;
	const isPlainIf =
		choice?.kind === "choice" && choice.parts[1]?.parts.length === 0 && !choice.parts[0]?.parts[0]?.jump;
	if (!isPlainIf || whole.parts[1]?.test !== "truthy") return undefined;
	const inner = code.cut(statement, [
		{ start: whole.start, end: whole.end, text: grouped(code.cut(code.bare(second))) },
	]);
	const text = writer.when(grouped(code.cut(code.bare(first))), inner);
	return expansionOf(site, statement, editsAround(statement, [text], undefined, site));
}
