// The examples in docs, each read as a module of its own that stands beside its document.
import { extname } from "node:path";
import { codeBlocksIn } from "../../../fallback/heuristics/examples.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { createSource, type Source } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import type { Replacement } from "../server-edits.ts";

export interface Example {
	document: Source;
	tag: string;
	/** Where each line of the module's text stands in the document. */
	lines: Span[];
	module: Module;
}

/** The examples that hold one of the names, in order, read in the language of `like`. */
export function examplesIn(view: View, system: ModuleSystem, document: Source, names: string[], like: Source) {
	const kind = textKindOf(view, document);
	const hasExamples = kind === "docs" || (kind === "code" && document.text.includes(">>> "));
	const blocks = hasExamples ? codeBlocksIn(document.lines, kind === "code") : [];
	const examples = blocks.map(async ({ tag, lines }, index): Promise<Example[]> => {
		const text = lines.map(({ start, end }) => `${document.text.slice(start, end)}\n`).join("");
		if (!names.some((name) => text.includes(name))) return [];
		const source = createSource(`${document.path}.example${index}${extname(like.path)}`, text, "utf8", true);
		return [{ document, tag, lines, module: await moduleOf(view, system, source) }];
	});
	return Promise.all(examples).then((found) => found.flat());
}

/** Turns an edit of the example's module into the edit of its document. */
export function inDocument({ document, lines, module }: Example, splice: Splice): Replacement {
	const own = module.source.lines;
	const { start, end, text } = withinLines(splice, module.source.text);
	const spanAt = (offset: number) => lines[own.lineAt(offset) - 1] as Span;
	const place = (offset: number) => spanAt(offset).start + offset - own.startOf(own.lineAt(offset));
	const lineStart = (offset: number) => document.lines.startOf(document.lines.lineAt(place(offset)));
	if (text === "" && module.source.text[end - 1] === "\n") {
		const after = document.lines.startOf(document.lines.lineAt(place(end - 1)) + 1);
		return { source: document, start: lineStart(start), end: after, text };
	}
	const [firstLine = spanAt(start)] = lines.filter((line) => line.end > line.start);
	const margin = document.text.slice(document.lines.startOf(document.lines.lineAt(firstLine.start)), firstLine.start);
	const continuation = margin.replace(">>>", "...");
	const indented = text.replace(/\n(?=([ \t)}]?))/g, (_, goesOn) => `\n${goesOn ? continuation : margin}`);
	const spelt = withLineBreak(indented, document.lines.breakOf(document.lines.lineAt(place(start))));
	return { source: document, start: place(start), end: place(end), text: spelt };
}

/** The same edit, ending before a line break and not after one: what follows in the document may be no code. */
function withinLines({ start, end, text }: Splice, code: string): Splice {
	if (!text.endsWith("\n") || code[end - 1] !== "\n") return { start, end, text };
	const body = text.slice(0, -1);
	return start < end ? { start, end: end - 1, text: body } : { start: start - 1, end: end - 1, text: `\n${body}` };
}
