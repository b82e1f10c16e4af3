// The other ways to write an inlining that the compiler has rejected, from the plainest on.
import type { Draft } from "../../changes/draft.ts";
import type { ErrorEntry } from "../../code/errors.ts";
import { lineInBaseOf } from "./base-line.ts";
import type { Failure } from "./whole-function.ts";

export interface Retry {
	/** The files, as replies name them, in which each value is given the type of its parameter or variable. */
	keepsTypesIn?: readonly string[] | undefined;
	/** Each read of a variable says its type, where that is narrower than the variable's. */
	assertsNarrowing?: boolean | undefined;
	/** The calls that these are put down to get the whole function. */
	staysWholeAt?: readonly Failure[] | undefined;
}

/** `errors` are those that the draft adds. */
export function retriesFor(draft: Draft, errors: readonly ErrorEntry[]): Retry[] {
	const { base } = draft;
	const failures = errors.flatMap(({ file, line }) => {
		const source = base.tryRead(base.resolve(file));
		if (!source || !base.languageOf(source).functions?.inlining?.hasFunctionExpressions) return [];
		return { file, line: lineInBaseOf(draft, source, draft.read(source.path).lines.endOf(line)) };
	});
	const files = [...new Set(errors.map(({ file }) => file))];
	const typed = { keepsTypesIn: files };
	if (failures.length === 0) return [typed];
	return [
		typed,
		{ staysWholeAt: failures },
		{ staysWholeAt: files.map((file) => ({ file })) },
		{ assertsNarrowing: true },
	];
}
