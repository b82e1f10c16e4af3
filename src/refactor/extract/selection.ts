// The code that is to become a function: whole statements that follow each other, or one expression.

import { isAboutNextLine } from "../../../fallback/heuristics/directives.ts";
import type { Span } from "../../../text/lines.ts";
import { lineOf, type Source, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import {
	ancestorsOf,
	contains,
	expressionAt,
	type Flow,
	isPrinted,
	overlaps,
	type Step,
	stepsAt,
} from "../flow/flow.ts";
import { Region } from "../flow/region.ts";
import { startsLine } from "../layout/blocks.ts";
import type { ExtractionRules } from "./rules.ts";

export interface Selected {
	region: Region;
	/** The text that moves: the region, with the comments that the lines hold around it. */
	span: Span;
	/** Set if the region is an expression. */
	expression: Step | undefined;
}

export const placeOf = (view: View, source: Source, span: Span): string =>
	`${view.display(source.path)}:${lineOf({ source, ...span })}`;

export function selectCode(view: View, flow: Flow, asked: Span, rules: ExtractionRules): Selected {
	const span = bodyOnLine(flow, asked) ?? asked;
	const selected = statementsIn(flow, span) ?? expressionIn(flow, span);
	if (!selected) throw partialSelection(view, flow, span);
	const { region, expression } = selected;
	const topLevel = topLevelOf(region.roots[0] as Step);
	const unread = flow.unread.find((each) => contains(topLevel, each) || overlaps(each, span));
	if (unread) throw new WriteRefusal(`the code at ${placeOf(view, flow.source, unread)} could not be parsed.`);
	const obstacle = expression ? whyNoValue(expression, rules) : undefined;
	if (obstacle) throw new WriteRefusal(`that expression ${obstacle}.`);
	refuseWhatIsTied(view, flow, selected);
	return selected;
}

/** The statement of the file that holds a step. */
export const topLevelOf = (step: Step): Step => [step, ...ancestorsOf(step)].at(-2) as Step;

/** A method or an exported function cannot move into a function. So a line that holds all of one stands for its statements. */
function bodyOnLine(flow: Flow, span: Span): Span | undefined {
	const { lines } = flow.source;
	const inside = stepsAt(flow, span).filter((step) => contains(span, step));
	const made = inside.find(({ kind }) => kind === "function");
	if (!made?.function || made.function.isExpression || lines.lineAt(span.start) !== lines.lastLineOf(span))
		return undefined;
	const around = ancestorsOf(made).filter((step) => step.parent && contains(span, step));
	const isMember = ["method", "constructor", "accessor"].includes(made.function.form);
	const isExported = made.function.form === "function" && around.some(({ staysInPlace }) => staysInPlace);
	const isAlone = inside.every(({ end }) => end <= made.end);
	const statements = made.parts[0]?.parts.at(-1)?.parts ?? [];
	return (isMember || isExported) && isAlone && statements.length > 0 ? new Region(statements) : undefined;
}

/** The outermost statements in the span, if the span cuts no other and they are neighbours. */
function statementsIn(flow: Flow, span: Span): Selected | undefined {
	const first = stepsAt(flow, span).find((step) => step.role === "statement" && contains(span, step));
	const roots = first?.parent?.parts.filter((step) => step.role === "statement" && contains(span, step));
	if (!roots) return undefined;
	const region = new Region(roots);
	return hasCodeAround(flow, span, region)
		? undefined
		: { region, span: withSuppressions(flow, span), expression: undefined };
}

/** A comment that silences a checker for the first line goes along with that line. */
function withSuppressions(flow: Flow, span: Span): Span {
	const { source, comments } = flow;
	const above = comments.findLast(({ end }) => end <= span.start);
	if (!above || !isAboutNextLine(textOf({ source, ...above })) || !startsLine(source, above.start)) return span;
	const isAdjacent = source.text.slice(above.end, span.start).trim() === "";
	return isAdjacent ? withSuppressions(flow, { start: above.start, end: span.end }) : span;
}

/** Whether the span holds more than the region and comments, such as a brace or an `else`. */
function hasCodeAround({ source, comments }: Flow, span: Span, region: Span): boolean {
	const margins = [
		{ start: span.start, end: region.start },
		{ start: region.end, end: span.end },
	];
	const isCode = (offset: number) =>
		!/[\s;]/.test(source.text.charAt(offset)) && !comments.some(({ start, end }) => start <= offset && offset < end);
	const cutsComment = comments.some((comment) => overlaps(comment, span) && !contains(span, comment));
	const offsetsIn = ({ start, end }: Span) => Array.from({ length: end - start }, (_, index) => start + index);
	return cutsComment || margins.flatMap(offsetsIn).some(isCode);
}

function expressionIn(flow: Flow, { start, end }: Span): Selected | undefined {
	const spans = [
		{ start, end },
		// An item on a line of its own ends in a comma, and a generator may borrow the parentheses of its call.
		...(flow.source.text[end - 1] === "," ? [{ start, end: end - 1 }] : []),
		...(flow.source.text[start - 1] === "(" && flow.source.text[end] === ")"
			? [{ start: start - 1, end: end + 1 }]
			: []),
	];
	const expression = spans.map((span) => expressionAt(flow, span)).find(Boolean);
	return expression && { region: new Region([expression]), span: expression, expression };
}

function partialSelection(view: View, flow: Flow, span: Span): WriteRefusal {
	const { source } = flow;
	const statements = stepsAt(flow, span).filter(({ role }) => role === "statement");
	const isCut = (step: Step) => !contains(span, step) && (step.start >= span.start || step.end <= span.end);
	const cut = statements.find(isCut) ?? statements.findLast((step) => contains(step, span));
	if (!cut) return new WriteRefusal(`${placeOf(view, source, span)} holds no statement.`);
	const lines = `lines ${source.lines.lineAt(cut.start)} to ${source.lines.lastLineOf(cut)}`;
	return new WriteRefusal(
		`the selection holds only part of the statement on ${lines}. Select whole statements of one block, or one expression by \`text\`.`,
	);
}

/** Why a call cannot take the place of the expression. */
function whyNoValue(expression: Step, rules: ExtractionRules): string | undefined {
	const { parent, index, kind, isOptional, needsClass, isImplicit } = expression;
	const isHead = index === 0;
	if (isHead && parent?.kind === "call" && kind === "load" && !parent.isNew && rules.losesReceiver)
		return "is a method that is called there, and would lose its object. Select the whole call";
	if (isHead && isOptional && parent?.isOptional) return "is part of an optional chain. Select the whole chain";
	if (isPrinted(expression)) return "is printed as it is written";
	return needsClass && isImplicit ? "is no value of its own" : undefined;
}

function refuseWhatIsTied(view: View, flow: Flow, { region, expression }: Selected): void {
	const at = (step: Span) => placeOf(view, flow.source, step);
	const opaque = region.running.find(({ kind }) => kind === "opaque");
	if (opaque) throw new WriteRefusal(`\`${opaque.name}\` at ${at(opaque)} depends on the function that it stands in.`);
	const fixed = region.running.find(({ staysInPlace }) => staysInPlace);
	if (fixed) throw new WriteRefusal(`the statement at ${at(fixed)} means something else inside another function.`);
	const block = region.roots[0]?.parent as Step;
	const deferred = region.running.find((step) => step.kind === "defer" && ancestorsOf(step).find(isBlock) === block);
	if (deferred && block.parts.at(-1) !== region.roots.at(-1))
		throw new WriteRefusal(`\`${deferred.name}\` at ${at(deferred)} would release its value before the block ends.`);
	const holder = ancestorsOf(region.roots[0] as Step).find(({ kind }) => kind === "class" || kind === "function");
	if (!expression && holder?.kind === "class")
		throw new WriteRefusal(`the statements at ${at(region)} declare the members of a class.`);
}

const isBlock = (step: Step) => step.isBlock;
