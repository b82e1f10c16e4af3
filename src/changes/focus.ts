// The parts of a file that a check has to look at: where a draft can have added an error, and where that may have been before.
import type { Span } from "../../text/lines.ts";
import { countWhile } from "../../text/spans.ts";
import { wordOffsets, wordsOf } from "../../text/words.ts";
import type { CodeError } from "../code/errors.ts";
import { serverFor } from "../code/server-link.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { rewritesOf } from "./added-errors.ts";
import type { Draft } from "./draft.ts";

/** The draft changes how these names are spelt or where they come from, and no type. */
export interface Focus {
	names: string[];
	/** Files in which it does more. */
	except?: string[];
	/** For a draft of one file: the parts of its new text in which types may change after all. */
	parts?: Span[];
	/** Words that it may no longer use, besides those that it takes out. */
	lost?: string[];
}

/** In a file of the result. Undefined for all of it. */
export function spansInFocus(draft: Draft, focus: Focus | undefined, { path, text }: Source): Span[] | undefined {
	if (!focus || focus.except?.includes(path)) return undefined;
	const file = draft.changeTo(path);
	const written = (file ? rewritesOf(file) : []).map((rewrite) => rewrite.written);
	return [...written, ...spansOf(focus.names, text), ...(focus.parts ?? [])];
}

const spansOf = (names: readonly string[], text: string): Span[] =>
	names.flatMap((name) => wordOffsets(text, name).map((start) => ({ start, end: start + name.length })));

/** Has a server read what it will need to check these names in these files, while the planner is busy with its parser. */
export async function readAhead(view: View, sources: readonly Source[], names: readonly string[]): Promise<void> {
	const links = await Promise.all(sources.map((source) => serverFor(view, source)));
	const [link] = links;
	if (!link?.profile.checksParts) return;
	const own = sources.filter((_, index) => links[index] === link);
	link.prepareCheck(own);
	const read = async () => {
		// File by file, so that the check need not wait for the rest.
		for (const source of own)
			if (link.isShown) await link.server.errors(link.document(source), view.signal, spansOf(names, source.text));
	};
	// The check itself meets any failure.
	read().catch(() => {});
}

/** With no type changed, a new error stands on a name or an edit, or speaks of one. */
export function mayBeAdded(draft: Draft, focus: Focus | undefined, errors: readonly CodeError[]): CodeError[] {
	return [...Map.groupBy(errors, ({ source }) => source)].flatMap(([source, own]) => {
		const spans = spansInFocus(draft, focus, source);
		if (!focus || !spans) return own;
		const { before, splices = [] } = draft.changeTo(source.path) ?? {};
		const written = new Set(splices.flatMap(({ text }) => wordsOf(text)));
		const replaced = splices.flatMap(({ start, end }) => wordsOf(before?.text.slice(start, end) ?? ""));
		// A word that goes may leave an import unused.
		const lost = new Set([...replaced.filter((word) => !written.has(word)), ...(focus.lost ?? [])]);
		// A type can make `getName` out of `name`.
		const speaksOfChange = ({ message }: CodeError) =>
			focus.names.some((name) => message.toLowerCase().includes(name.toLowerCase())) ||
			wordsOf(message).some((word) => lost.has(word));
		return own.filter(
			(error) =>
				error.isSyntax ||
				spans.some(({ start, end }) => start <= error.end && error.start <= end) ||
				speaksOfChange(error),
		);
	});
}

/** In a file of the base: the text that is replaced, and the places that the errors of its result have there. */
export function formerSpans(draft: Draft, { path }: Source, errors: readonly CodeError[]): Span[] | undefined {
	const file = draft.changeOf(path);
	if (file && !file.to) return undefined;
	const rewrites = file ? rewritesOf(file) : [];
	const placeBefore = ({ start }: Span): Span => {
		const above = rewrites[countWhile(rewrites, ({ written }) => written.end <= start) - 1];
		const at = above ? start - above.written.end + above.replaced.end : start;
		return { start: at, end: at };
	};
	return [...rewrites.map(({ replaced }) => replaced), ...errors.map(placeBefore)];
}
