// Some code compiles only where it stands. It is rewritten in place first, in a way that keeps what it does, and then extracted.
import type { Span } from "../../../text/lines.ts";
import { applySplices, type Splice, sortSplices } from "../../../text/splices.ts";
import { wordsOf } from "../../../text/words.ts";
import type { Draft } from "../../changes/draft.ts";
import { Refusal } from "../../refusal.ts";
import { contains, type Step, stepsIn } from "../flow/flow.ts";
import { planInline } from "../inline/inline.ts";
import { startsLine } from "../layout/blocks.ts";
import { topLevelOf } from "./selection.ts";
import type { Extraction } from "./signature.ts";

export interface Rewrite {
	/** The statements that go above and below the selected code, and stay with the caller. */
	above: string[];
	below: string[];
	/** The edits of the selected code itself. */
	splices: Splice[];
	/** The edits of the code that follows it. */
	later: Splice[];
	/** The variables that `above` declares, and whose values are better written in the call itself. */
	temporaries: string[];
}

/** Whether statements can be put above and below the selected code. */
export function hasRoomAround({ flow, selected: { region, span, expression } }: Extraction): boolean {
	return !expression && Boolean(region.roots[0]?.parent?.isBlock) && startsLine(flow.source, span.start);
}

/** What goes between two statements at the place of the selected code. */
export function lineBreakAt({ flow, selected }: Extraction): string {
	const { lines } = flow.source;
	const line = lines.lineAt(selected.span.start);
	return lines.breakOf(line) + lines.indentOf(line);
}

/** A name for a new variable that holds a member. It is added to `taken`. */
export function nameForMember({ view, flow }: Extraction, member: string, taken: Set<string>): string {
	const { invalidName } = view.languageOf(flow.source).names;
	const [word = "value"] = wordsOf(member);
	const isFree = (name: string) => !taken.has(name) && !invalidName?.(name, false);
	let name = isFree(word) ? word : `${word}Value`;
	for (let number = 2; !isFree(name); number++) name = `${word}${number}`;
	taken.add(name);
	return name;
}

/** The names that a new variable beside the selected code would hide or clash with. */
export function namesAround({ flow, selected: { region } }: Extraction): Set<string> {
	const topLevel = topLevelOf(region.roots[0] as Step);
	const scope = region.owner.kind === "function" ? region.owner : flow.root;
	const mentions = stepsIn([scope]).filter(({ kind }) => kind === "read" || kind === "write");
	const visible = flow.variables.filter((variable) => contains(variable.scope, topLevel));
	return new Set([...mentions, ...visible].map(({ name = "" }) => name));
}

/** Makes the edits, and returns where the selected code then stands. */
export function applyRewrite(draft: Draft, extraction: Extraction, { above, below, splices, later }: Rewrite): Span {
	const { flow, selected } = extraction;
	const { start, end } = selected.span;
	const lineBreak = lineBreakAt(extraction);
	const shifted = splices.map((splice) => ({ ...splice, start: splice.start - start, end: splice.end - start }));
	const code = applySplices(flow.source.text.slice(start, end), sortSplices(shifted));
	const head = above.map((statement) => statement + lineBreak).join("");
	const tail = below.map((statement) => lineBreak + statement).join("");
	draft.edit(flow.source.path, [{ start, end, text: head + code + tail }, ...later]);
	return { start: start + head.length, end: start + head.length + code.length };
}

/** `start` is where their declarations begin in the draft. One that cannot be inlined stays. */
export async function inlineTemporaries(draft: Draft, path: string, start: number, names: readonly string[]) {
	const line = draft.read(path).lines.lineAt(start);
	for (const symbol of names) {
		try {
			draft.append((await planInline(draft.view, { file: path, symbol, line })).draft);
		} catch (error) {
			if (error instanceof Refusal) return;
			throw error;
		}
	}
}
