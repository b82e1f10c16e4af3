// Which errors an edit adds. Messages quote names and so change with them: errors are matched by code and position.
import type { Span } from "../../text/lines.ts";
import type { CodeError } from "../code/errors.ts";
import { textOf } from "../code/source.ts";
import type { EditedFile, Result } from "./plan.ts";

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

function replacedIndex(file: EditedFile | undefined, { start }: Span): number {
	return file?.splices.findIndex((splice) => splice.start <= start && start < splice.end) ?? -1;
}

/** Where a splice's text lies in the new text. */
function writtenSpan({ map }: EditedFile, { start, end, text }: EditedFile["splices"][number]): Span {
	const at = start === end ? map(start) - text.length : map(start);
	return { start: at, end: at + text.length };
}

function writtenIndex(file: EditedFile | undefined, { start }: Span): number {
	return (
		file?.splices.findIndex(
			(splice) => writtenSpan(file, splice).start <= start && start < writtenSpan(file, splice).end,
		) ?? -1
	);
}

export function addedCompilerErrors(
	result: Result,
	before: readonly CodeError[],
	after: readonly CodeError[],
): CodeError[] {
	const old = new Set(before);
	const fileOf = ({ source }: CodeError) => result.editOf(source.path);
	const inPlace = withoutMatches(old, after, {
		old: (error) => `${error.code} ${result.follow(error, 0).start} ${result.follow(error, 0).source.path}`,
		fresh: (error) => `${error.code} ${error.start} ${error.source.path}`,
	});
	// Code that was rewritten or moved takes its old errors along: the same code on the same text.
	return withoutMatches(old, inPlace, {
		old: (error) => (replacedIndex(fileOf(error), error) < 0 ? undefined : `${error.code} ${textOf(error)}`),
		fresh: (error) => (writtenIndex(fileOf(error), error) < 0 ? undefined : `${error.code} ${textOf(error)}`),
	});
}

/** A parser's recovery moves and resizes old errors, so any overlap with an old one counts as that one. */
export function addedGrammarErrors(
	file: EditedFile,
	before: readonly CodeError[],
	after: readonly CodeError[],
): CodeError[] {
	const reaches = before.map((error) => {
		const splice = file.splices[replacedIndex(file, error)];
		return {
			start: file.map(error.start),
			end: Math.max(file.map(error.end), splice ? writtenSpan(file, splice).end : 0),
		};
	});
	const unmatched = after.filter((error) => {
		const index = reaches.findIndex(({ start, end }) => start <= error.end && error.start <= end);
		if (index >= 0) reaches.splice(index, 1);
		return index < 0;
	});
	const isNearEdit = (error: CodeError) =>
		file.splices.some(
			(splice) => writtenSpan(file, splice).start <= error.end + 1 && error.start <= writtenSpan(file, splice).end + 1,
		);
	// With no more errors than before, one that is far from the edit is an old one that recovery has put elsewhere.
	return after.length > before.length ? unmatched : unmatched.filter(isNearEdit);
}
