// Whether two versions of a file are known to do the same. A "no" only says that they could not be shown to.
import { Evaluation } from "./evaluation.ts";
import { Operators } from "./operators.ts";
import { Terms, TooComplex } from "./terms.ts";
import type { Version } from "./version.ts";

/** By local name: the module and the name that an import stands for, with a blank between them. */
export type ImportsOf = (version: Version) => ReadonlyMap<string, string>;

export function haveSameMeaning(before: Version, after: Version, importsOf: ImportsOf): boolean {
	const terms = new Terms();
	const operators = new Operators(terms);
	const old = new Evaluation(before, operators, importsOf(before));
	const fresh = new Evaluation(after, operators, importsOf(after));
	try {
		if (old.meaning() !== fresh.meaning()) return false;
		// What may throw must not run in a case in which it did not.
		const ranBefore = ([risk, path]: [number, number]) =>
			terms.and(path, terms.not(old.operations.attempts.get(risk) ?? terms.false)) === terms.false;
		return [...fresh.operations.risks].every(ranBefore);
	} catch (error) {
		if (error instanceof TooComplex) return false;
		throw error;
	}
}
