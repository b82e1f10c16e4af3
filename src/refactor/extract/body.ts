// The text of the new function's body: the old code at its new depth, with its jumps turned into returns.
import { splitLines } from "../../../text/indentation.ts";
import type { Span } from "../../../text/lines.ts";
import { applySplices, type Splice } from "../../../text/splices.ts";
import { WriteRefusal } from "../../refusal.ts";
import { ancestorsOf, contains, expressionAt, type Flow, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import type { Region } from "../flow/region.ts";
import type { Exits } from "./exits.ts";
import { OLD_VALUE, type Outcome } from "./outcome.ts";
import type { Entry, Returned, Target, Writer } from "./rules.ts";
import type { Selected } from "./selection.ts";

export interface BodyParts {
	/** The new function does not declare the type of its result. */
	isResultInferred: boolean;
	flow: Flow;
	selected: Selected;
	exits: Exits;
	outcome: Outcome;
	writer: Writer;
	/** The statements that come first. */
	opening: string[];
	/** The variables that the new function has to declare. */
	locals: (Target & { variable: Variable })[];
	omitted: Span | undefined;
	/** The edits that bring the code's lines to `indent`. */
	shifts: Splice[];
	indent: string;
}

export function bodyOf(parts: BodyParts): string {
	const { flow, selected, indent, shifts } = parts;
	const { span, expression } = selected;
	const { opening, splices, closing } = expression ? returning(parts, expression) : statementEdits(parts);
	if (parts.omitted) splices.push({ ...parts.omitted, text: "" });
	const isOverwritten = (shift: Splice) => splices.some(({ start, end }) => start < shift.end && shift.start < end);
	const edits = [...splices, ...shifts.filter((shift) => !isOverwritten(shift))];
	const relative = edits.map((edit) => ({ ...edit, start: edit.start - span.start, end: edit.end - span.start }));
	const code = applySplices(flow.source.text.slice(span.start, span.end), relative);
	const lines = [...parts.opening, ...opening, splitLines(code).join("\n"), ...closing];
	return lines.map((line) => indent + line).join("\n");
}

interface Edits {
	opening: string[];
	splices: Splice[];
	closing: string[];
}

/** The text of a `return` before and after its value. */
function returnAround(writer: Writer, code: string): [string, string] {
	const [head = "", tail = ""] = writer.statement(`return ${code}`).split(OLD_VALUE);
	return [head, tail];
}

function returning({ flow, writer, selected, locals }: BodyParts, expression: Step): Edits {
	const { lines } = flow.source;
	const [first] = expression.parts;
	const inner = expression.kind === "group" && first && first.start !== expression.start ? first : expression;
	const hasParentheses = inner !== expression;
	const startsOnNextLine = lines.lineAt(inner.start) > lines.lineAt(expression.start);
	const needsParentheses = startsOnNextLine || !canFollowReturn(flow, selected.region, inner);
	const kept = needsParentheses ? expression : inner;
	const [head, tail] = returnAround(writer, needsParentheses && !hasParentheses ? `(${OLD_VALUE})` : OLD_VALUE);
	const splices = [
		{ start: expression.start, end: kept.start, text: head },
		{ start: kept.end, end: expression.end, text: tail },
	];
	return { opening: locals.map((local) => writer.assignment(local)), splices, closing: [] };
}

/** Not so an assignment, a `yield`, or code that breaks its line outside brackets of its own. */
function canFollowReturn({ source: { lines } }: Flow, region: Region, value: Step): boolean {
	const isAssignment = region.running.some((step) => step.kind === "write" && step.value?.end === value.end);
	if (isAssignment || value.kind === "yield") return false;
	if (value.kind === "make") return true;
	const unbracketed = (value.kind === "call" && value.parts[0]) || value;
	return value.function?.isExpression === false || lines.lastLineOf(unbracketed) === lines.lineAt(unbracketed.start);
}

function statementEdits(parts: BodyParts): Edits {
	const { selected, exits, outcome, writer } = parts;
	const { region } = selected;
	const last = region.roots.at(-1) as Step;
	const returnOf = (returned: Returned) => writer.statement(`return ${codeOf(writer, returned) ?? writer.absent}`);
	const returnsValues = [outcome.onward, outcome.jumping].some((each) => each && each.entries.length > 0);
	const rewrite = (jump: Step, returned: Returned | undefined): Splice[] => {
		if (!returned) return [];
		refuseLateWrite(region, jump, returned);
		if (jump === last && !returnsValues) return [removalOfLast(parts, jump)];
		if (returned.entries.some(({ code }) => code === OLD_VALUE)) return aroundValue(parts, jump, returned);
		return [
			{ start: jump.start, end: jump.end, text: returnsValues ? returnOf(returned) : writer.statement("return") },
		];
	};
	const jumps = [
		...exits.skips.flatMap((jump) => rewrite(jump, outcome.onward)),
		...exits.jumps.flatMap((jump) => rewrite(jump, outcome.jumping)),
	];
	const folded = foldedResult(parts);
	const locals = parts.locals.filter(({ variable }) => variable !== folded?.variable);
	const declared = declarationsOf({ ...parts, locals });
	const closes = outcome.onward && returnsValues && region.canComplete && !folded;
	return {
		opening: declared.opening,
		splices: [...removalsOfIdleDeclarations(parts), ...declared.splices, ...jumps, ...(folded ? [folded.splice] : [])],
		closing: closes ? [returnOf(outcome.onward as Returned)] : [],
	};
}

/** A variable that the code only declares is declared by the caller, and would be unused here. */
function removalsOfIdleDeclarations({ flow, selected: { region } }: BodyParts): Splice[] {
	const isIdle = (write: Step) =>
		write.declares && write.isEmpty && write.variable?.mentions.every((each) => each === write || !region.has(each));
	return region.roots.flatMap((statement, index) => {
		const acting = stepsIn([statement]).filter(({ kind, isType }) => kind !== "sequence" && !isType);
		const start = region.roots[index - 1]?.end;
		if (start === undefined || acting.length === 0 || !acting.every(isIdle)) return [];
		const removal = { start, end: statement.end, text: "" };
		return flow.comments.some((comment) => contains(removal, comment)) ? [] : removal;
	});
}

function codeOf(writer: Writer, { entries, isRecord }: Returned): string | undefined {
	return isRecord ? writer.record(entries) : entries[0]?.code;
}

/** A jump that ends the code has nothing left to skip. A body may not be empty. */
function removalOfLast({ flow, selected, writer }: BodyParts, jump: Step): Splice {
	const previous = selected.region.roots.at(-2);
	const isBare =
		previous && flow.source.text.slice(previous.end, jump.start).trim() === "" && jump.end === selected.span.end;
	if (isBare) return { start: previous.end, end: jump.end, text: "" };
	return { start: jump.start, end: jump.end, text: writer.statement("return") };
}

function aroundValue({ flow, writer, isResultInferred }: BodyParts, jump: Step, returned: Returned): Splice[] {
	if (!returned.isRecord) return [];
	const code = writer.record(returned.entries);
	const { start, end, value } = jump;
	if (!value) return [{ start, end, text: writer.statement(`return ${code.replace(OLD_VALUE, writer.absent)}`) }];
	// Values with commas between them are one entry.
	const step = expressionAt(flow, value);
	const isList =
		step?.kind === "compute" &&
		step.parts[0]?.start === step.start &&
		/^\s*,/.test(flow.source.text.slice(step.parts[0].end, end));
	// A literal took its type from what the old function returns.
	const { type } = returned.entries.find((entry) => entry.code === OLD_VALUE) as Entry;
	const isLiteral = step?.kind === "make" || step?.kind === "literal";
	const typed = isResultInferred && isLiteral && type ? writer.inContextOf?.(OLD_VALUE, type) : undefined;
	const entry = isList ? `(${OLD_VALUE})` : (typed ?? OLD_VALUE);
	const [head, tail] = returnAround(writer, code.split(OLD_VALUE).join(entry));
	return [
		{ start, end: value.start, text: head },
		{ start: value.end, end, text: tail },
	];
}

/** A `return` takes its values before a `finally` around it runs. */
function refuseLateWrite(region: Region, jump: Step, { entries }: Returned): void {
	const finalizers = ancestorsOf(jump).flatMap((step) =>
		step.kind === "finally" && region.has(step) ? step.parts.slice(1) : [],
	);
	const isReturned = ({ kind, name }: Step) => kind === "write" && entries.some(({ code }) => code === name);
	const write = stepsIn(finalizers).find(isReturned);
	if (write) throw new WriteRefusal(`a \`finally\` assigns \`${write.name}\` after the code has jumped.`);
}

/** The write, if the statement does nothing but give one variable a value. */
function soleAssignment({ source }: Flow, statement: Step): (Step & { value: Span }) | undefined {
	const write = stepsIn([statement], false).findLast(({ kind }) => kind === "write");
	const value = write?.value;
	if (!write || !value || !/^;?$/.test(source.text.slice(value.end, statement.end))) return undefined;
	const isPlain = (step: Step) => contains(value, step) || step === write || step.isType || step.kind === "sequence";
	return stepsIn([statement]).every(isPlain) ? (write as Step & { value: Span }) : undefined;
}

/** `net = n * 2` and `return net` are one statement. */
function foldedResult({ flow, selected: { region }, outcome }: BodyParts) {
	const last = region.roots.at(-1) as Step;
	const write = soleAssignment(flow, last);
	const { entries = [], isRecord } = outcome.onward ?? {};
	if (!write?.variable || isRecord || entries[0]?.code !== write.name) return undefined;
	const isAlone = write.variable.mentions.every((each) => each === write || !region.has(each));
	const { lines } = flow.source;
	const startsOnSameLine = lines.lineAt(write.value.start) === lines.lineAt(last.start);
	// Without its annotation, the value may get another type.
	const losesType = contains(last, write.variable.annotation ?? { start: -1, end: -1 }) && !entries[0]?.type;
	if (!isAlone || !startsOnSameLine || losesType) return undefined;
	return { variable: write.variable, splice: { start: last.start, end: write.value.start, text: "return " } };
}

/** A local is declared by its first assignment, if that is one of the code's own statements. */
function declarationsOf({ flow, selected: { region }, writer, locals }: BodyParts): Omit<Edits, "closing"> {
	const opening: string[] = [];
	const splices: Splice[] = [];
	for (const local of locals) {
		const mentions = local.variable.mentions.filter((each) => region.has(each));
		const statement = region.roots.find((root) => mentions.some((mention) => contains(root, mention))) as Step;
		const write = soleAssignment(flow, statement);
		const isFirst =
			write?.variable === local.variable && mentions.filter((each) => contains(statement, each)).length === 1;
		if (!isFirst) {
			opening.push(writer.assignment(local));
			continue;
		}
		const isConstant = mentions.every((each) => each === write || each.kind === "read");
		const [head = ""] = writer
			.assignment({ ...local, declaration: isConstant ? "constant" : "variable" }, OLD_VALUE)
			.split(OLD_VALUE);
		splices.push({ start: statement.start, end: write.value.start, text: head });
	}
	return { opening, splices };
}
