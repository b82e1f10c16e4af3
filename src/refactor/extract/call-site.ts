// What takes the place of the selected code.
import { withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { WriteRefusal } from "../../refusal.ts";
import { ancestorsOf, type Step } from "../flow/flow.ts";
import { startsLine } from "../layout/blocks.ts";
import type { Extraction, Signature } from "./signature.ts";
import { isDeclaredIn } from "./variables.ts";

export function callSiteOf(extraction: Extraction, signature: Signature): Splice {
	const { flow, selected, writer } = extraction;
	const { span, expression } = selected;
	const { lines } = flow.source;
	const call = writer.call(signature.made);
	if (expression) return { start: span.start, end: span.end, text: inPlaceOf(extraction, expression, call) };
	const line = lines.lineAt(span.start);
	const statements = [...keptDeclarations(extraction), ...signature.outcome.around(call)];
	const text = inPlaceOfStatements(extraction, statements).join(`\n${lines.indentOf(line)}`);
	return { start: span.start, end: span.end, text: withLineBreak(text, lines.breakOf(line)) };
}

/** The code after it may assign a variable that the selected code declared, without reading what that gave it. */
function keptDeclarations({ flow, selected: { region }, crossing, rules, writer }: Extraction): string[] {
	const kept = region.variables.filter(
		(variable) =>
			isDeclaredIn(region, variable, rules) &&
			!crossing.results.includes(variable) &&
			variable.mentions.some((mention) => !region.has(mention)),
	);
	return kept.map(({ name, annotation, leavesBlocks }) => {
		const type = annotation && flow.source.text.slice(annotation.start, annotation.end);
		return writer.assignment({ name, type, declaration: leavesBlocks ? "hoisted" : "variable" });
	});
}

function inPlaceOfStatements({ flow, selected, writer, unit }: Extraction, statements: string[]): string[] {
	const first = selected.region.roots[0] as Step;
	if (statements.length === 1) return statements;
	if (writer.block) return first.parent?.isBlock ? statements : writer.block(statements, unit);
	if (startsLine(flow.source, selected.span.start)) return statements;
	throw new WriteRefusal("the call needs several lines, and the code shares its line with other code.");
}

function inPlaceOf({ selected, writer }: Extraction, expression: Step, call: string): string {
	const special = writer.inPlaceOf?.(expression, call);
	if (special) return special;
	const parent = expression.parent as Step;
	const waits = selected.region.running.some(({ kind }) => kind === "await");
	const yields = selected.region.running.some(({ kind }) => kind === "yield");
	const isHead = expression.index === 0 && ["load", "call", "store"].includes(parent.kind) && !parent.isImplicit;
	const borrowsParentheses = parent.kind === "call" && expression.index > 0 && expression.end === parent.end;
	const isOperand = parent.kind === "compute" && parent.name === "**";
	const needsGroup = borrowsParentheses || (isHead && (waits || parent.isNew)) || (waits && isOperand);
	if (!needsGroup && (!yields || parent.kind === "group")) return call;
	const startsStatement = ancestorsOf(expression).find(({ role }) => role === "statement")?.start === expression.start;
	return `${(startsStatement && writer.beforeBracket) || ""}(${call})`;
}
