// Code on its way from one place to another: without its indentation, and with parentheses that may yet go.
import { indentUnit, splitLines } from "../../../text/indentation.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import { applySplices, offsetMapper, type Splice, sortSplices } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { ancestorsOf, contains, type Flow, overlaps, type Step } from "../flow/flow.ts";
import { UNIQUE } from "../redirect/marks.ts";
import type { InliningRules, Writer } from "./rules.ts";

const OPEN = `<${UNIQUE}(`;
const CLOSE = `<${UNIQUE})`;
const SEPARATOR = `<${UNIQUE};`;
/** A line break inside a string, after which no indentation may change. */
const STRING_BREAK = `<${UNIQUE}n`;
const MARKS = new RegExp(`<${UNIQUE}[();]`, "g");

/** What would let a use be inlined: a function that is one expression, type arguments in its call, or a variable for its result. */
export type Remedy = "expression" | "type arguments" | "variable";

/** Why one use cannot be inlined. The message is a clause. */
export class Uninlinable extends Error {
	readonly remedy: Remedy | undefined;

	constructor(reason: string, remedy?: Remedy) {
		super(reason);
		this.remedy = remedy;
	}
}

/** The use needs statements before it, and they cannot go there. */
export class NoRoom extends Uninlinable {
	constructor(reason: string) {
		super(reason, "expression");
	}
}

export const grouped = (code: string): string => OPEN + code + CLOSE;

export const indented = (code: string, indent: string): string => code.replace(/^(?=.)/gm, indent);

const hanging = (code: string, indent: string) => code.replace(/\n(?=.)/g, `\n${indent}`);

export const unitOf = ({ text }: Source): string => indentUnit(splitLines(text.slice(0, 200_000))) ?? "    ";

export const statementOf = (step: Step): Step | undefined =>
	[step, ...ancestorsOf(step)].find(({ role, owner }) => role === "statement" && owner === step.owner);

/** The edit that writes an expression in place of another. */
export function replacing(step: Step, code: string, writer: Writer): Splice {
	const { start, end, isShorthand, name } = step;
	if (isShorthand) return { start, end, text: code === name ? code : `${name}: ${grouped(code)}` };
	const statement = statementOf(step);
	const opensLine = writer.separator && statement?.start === start && statement.parent?.isBlock;
	return { start, end, text: (opensLine ? SEPARATOR : "") + grouped(code) };
}

export class Code {
	readonly flow: Flow;
	readonly source: Source;
	readonly #stringBreaks: Splice[];

	private constructor(flow: Flow, strings: readonly Span[]) {
		this.flow = flow;
		this.source = flow.source;
		this.#stringBreaks = strings.flatMap((string) =>
			[...this.textOf(string).matchAll(/\r\n?|\n/g)].map(({ 0: lineBreak, index }) => {
				const start = string.start + index;
				return { start, end: start + lineBreak.length, text: STRING_BREAK };
			}),
		);
	}

	static async of(view: View, flow: Flow): Promise<Code> {
		const { source } = flow;
		const strings = await byGrammar(view, source, (language) =>
			view.workspace.analyzer.multilineStrings(language, source.text, view.signal),
		);
		return new Code(flow, strings?.filter(({ isDoc }) => !isDoc) ?? []);
	}

	textOf({ start, end }: Span): string {
		return this.source.text.slice(start, end);
	}

	hasComment(span: Span): boolean {
		return this.flow.comments.some((comment) => overlaps(comment, span));
	}

	isOneLine(span: Span): boolean {
		return this.source.lines.lineAt(span.start) === this.source.lines.lastLineOf(span);
	}

	/** Without parentheses that only its old place needed. Those around several lines may hold comments. */
	bare(step: Step): Step {
		const [inner] = step.parts;
		const isParentheses = step.kind === "group" && inner?.start === step.start + 1 && inner.end === step.end - 1;
		return isParentheses && this.isOneLine(step) ? this.bare(inner) : step;
	}

	/** The text of a span with those of the edits that lie in it. An edit hides the edits inside it. */
	cut(span: Span, edits: readonly Splice[] = []): string {
		const inside = [...edits, ...this.#stringBreaks].filter((edit) => contains(span, edit));
		const outermost: Splice[] = [];
		for (const edit of inside.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
			const last = outermost.at(-1);
			if (!last || !overlaps(last, edit)) outermost.push(edit);
		}
		const shifted = outermost.map(({ start, end, text }) => ({
			start: start - span.start,
			end: end - span.start,
			text: hanging(text, this.#indentAt(start)),
		}));
		const indent = this.#indentAt(span.start);
		const dedent = (line: string) => (line.startsWith(indent) ? line.slice(indent.length) : line.trimStart());
		const [first, ...rest] = splitLines(applySplices(this.textOf(span), shifted));
		return [first, ...rest.map(dedent)].join("\n");
	}

	/** Gives an edit of this file the indentation and the line breaks of its place. */
	paste({ start, end, text }: Splice): Splice {
		const { lines } = this.source;
		const indent = this.#indentAt(start);
		const placed = hanging(text, indent) + (text.endsWith("\n") ? indent : "");
		return {
			start,
			end,
			text: withLineBreak(placed.replaceAll(STRING_BREAK, "\n"), lines.breakOf(lines.lineAt(start))),
		};
	}

	#indentAt(offset: number): string {
		return this.source.lines.indentOf(this.source.lines.lineAt(offset));
	}
}

/** Makes the edits, and keeps only the parentheses that are needed. Returns the lines that the language cannot write. */
export async function applyAndTidy(draft: Draft, path: string, edits: readonly Splice[], rules: InliningRules) {
	const groups: Span[] = [];
	const separators: number[] = [];
	const { separator = "" } = rules.writerFor(draft.read(path));
	let growth = 0;
	const written = sortSplices(edits).map((edit) => {
		const opened: number[] = [];
		let shrinkage = 0;
		const text = edit.text.replace(MARKS, (mark, index: number) => {
			const at = edit.start + growth + index - shrinkage;
			shrinkage += mark.length - 1;
			if (mark === OPEN) opened.push(at);
			else if (mark === CLOSE) groups.push({ start: opened.pop() as number, end: at + 1 });
			else separators.push(at);
			return mark === SEPARATOR ? separator : (mark.at(-1) as string);
		});
		growth += text.length - (edit.end - edit.start);
		return { ...edit, text };
	});
	draft.edit(path, written);
	const { splices, problems } = await rules.tidy(draft.view, draft.read(path), groups);
	draft.edit(path, splices);
	const map = offsetMapper(splices);
	const { text } = draft.read(path);
	const needless = separators.map(map).filter((at) => !"([`".includes(text.charAt(at + 1)));
	const mapAgain = draft.edit(
		path,
		needless.map((start) => ({ start, end: start + 1, text: "" })),
	);
	return problems.map(({ start, reason }) => ({ start: mapAgain(map(start)), reason }));
}

export const classOf = (step: Step): Step | undefined => ancestorsOf(step).find(({ kind }) => kind === "class");
