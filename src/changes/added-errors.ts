// Which errors an edit adds. Messages quote names and so change with them: errors are matched by code and position.
import { stemOf } from "../../system/paths.ts";
import type { Span } from "../../text/lines.ts";
import { holds } from "../../text/spans.ts";
import { sortSplices } from "../../text/splices.ts";
import type { CodeError } from "../code/errors.ts";
import { lineOf, type Place, textOf } from "../code/source.ts";
import type { View } from "../code/view.ts";
import type { ChangedFile, Draft, EditedFile } from "./draft.ts";
import { type NamePair, withOldNames } from "./name-pairs.ts";
import type { Plan } from "./plan.ts";

/** Each old error excuses one new error at most. */
function withoutMatches(old: Set<CodeError>, fresh: readonly CodeError[], keyOf: Keys): CodeError[] {
	const waiting = Map.groupBy(old, (error) => keyOf.old(error));
	return fresh.filter((error) => {
		const key = keyOf.fresh(error);
		const match = key === undefined ? undefined : waiting.get(key)?.pop();
		return !(match && old.delete(match));
	});
}

interface Keys {
	old(error: CodeError): string | undefined;
	fresh(error: CodeError): string | undefined;
}

interface Rewrite {
	replaced: Span;
	written: Span;
}

/** Each splice's span in the old text and in the new, in order. */
export function rewritesOf({ splices }: ChangedFile): Rewrite[] {
	let shift = 0;
	return sortSplices(splices).map(({ start, end, text }) => {
		const written = { start: start + shift, end: start + shift + text.length };
		shift += text.length - (end - start);
		return { replaced: { start, end }, written };
	});
}

/** Where an offset of the new text stood in the old, if no rewrite holds it. */
export function oldOffsetOf(offset: number, rewrites: readonly Rewrite[]): number {
	const previous = rewrites.findLast(({ written }) => written.end <= offset);
	return previous ? offset - previous.written.end + previous.replaced.end : offset;
}

/** Whether code may have been taken from the file. */
export const givesCode = (file: ChangedFile | undefined): boolean =>
	file !== undefined && (!file.to || file.splices.some(({ start, end, text }) => text.length < end - start));

export function isInNewText(draft: Draft, error: CodeError): boolean {
	const file = draft.changeTo(error.source.path);
	return file !== undefined && rewritesOf(file).some(({ written }) => holds(written, error));
}

/** A formatter that wraps a line adds blanks, brackets and trailing commas. */
const withoutLayout = (code: string): string => code.replace(/[\s,()]/g, "");

async function isInImport(view: View, error: CodeError): Promise<boolean> {
	const scopes = (await view.languageOf(error.source).imports?.scopesOf(view, error.source)) ?? [];
	const line = lineOf(error);
	const { lines } = error.source;
	const statements = scopes.flatMap(({ section }) => section.statements);
	return statements.some((each) => lines.lineAt(each.start) <= line && line <= lines.lastLineOf(each));
}

export async function addedCompilerErrors(
	{ draft, renamed = [] }: Plan,
	before: readonly CodeError[],
	after: readonly CodeError[],
): Promise<CodeError[]> {
	const old = new Set(before);
	const placeOf = ({ code }: CodeError, { source, start }: Place) => `${code} ${start} ${source.path}`;
	const inPlace = withoutMatches(old, after, {
		old: (error) => placeOf(error, draft.follow(error, 0)),
		fresh: (error) => placeOf(error, error),
	});
	// Code that was rewritten or moved takes its old errors along: the same code on the same text, but for renames.
	const modules = draft.moves.map(({ from, to }): NamePair => [stemOf(from), stemOf(to)]);
	const pairs = [...renamed, ...modules.filter(([old, fresh]) => old !== fresh)];
	const textKeyOf = (error: CodeError) => `${error.code} ${withoutLayout(withOldNames(textOf(error), pairs))}`;
	const textIfIn = (side: keyof Rewrite, file: ChangedFile | undefined, error: CodeError) =>
		file && (!file.to || rewritesOf(file).some((rewrite) => holds(rewrite[side], error)))
			? textKeyOf(error)
			: undefined;
	const inRewritten = withoutMatches(old, inPlace, {
		old: (error) => textIfIn("replaced", draft.changeOf(error.source.path), error),
		fresh: (error) => textIfIn("written", draft.changeTo(error.source.path), error),
	});
	// An import that moved code needs may be copied after it, though its package is not installed. Any other copy is one error more.
	const copied = Map.groupBy(before, textKeyOf);
	const isCopyOf = (error: CodeError, { source, message }: CodeError) =>
		message === error.message &&
		draft.pathAfter(source.path) !== error.source.path &&
		givesCode(draft.changeOf(source.path));
	const isExcused = async (error: CodeError) => {
		const originals = copied.get(textIfIn("written", draft.changeTo(error.source.path), error) ?? "");
		return originals?.some((original) => isCopyOf(error, original)) && isInImport(draft.view, error);
	};
	const excused = await Promise.all(inRewritten.map(isExcused));
	return inRewritten.filter((_, index) => !excused[index]);
}

/** A parser's recovery moves and resizes old errors, so any overlap with an old one counts as that one. */
export function addedGrammarErrors(
	file: EditedFile,
	before: readonly CodeError[],
	after: readonly CodeError[],
): CodeError[] {
	const rewrites = rewritesOf(file);
	const reaches = before.map((error) => ({
		start: file.map(error.start),
		end: Math.max(file.map(error.end), rewrites.find(({ replaced }) => holds(replaced, error))?.written.end ?? 0),
	}));
	const unmatched = after.filter((error) => {
		const index = reaches.findIndex(({ start, end }) => start <= error.end && error.start <= end);
		if (index >= 0) reaches.splice(index, 1);
		return index < 0;
	});
	const isNearEdit = (error: CodeError) =>
		rewrites.some(({ written }) => written.start <= error.end + 1 && error.start <= written.end + 1);
	// With no more errors than before, one that is far from the edit is an old one that recovery has put elsewhere.
	return after.length > before.length ? unmatched : unmatched.filter(isNearEdit);
}
