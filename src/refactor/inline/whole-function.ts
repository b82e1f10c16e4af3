// The last resort at a call: the function is written there whole, and called at once.
//     if (isDate(value)) …   →   if (((input: unknown): input is Date => input instanceof Date)(value)) …
import type { FunctionFacts } from "../../../fallback/syntax/flow/steps.ts";
import { lineOf, type Place } from "../../code/source.ts";
import { isCallee } from "../flow/behaviour.ts";
import type { Step, Variable } from "../flow/flow.ts";
import type { InliningRules } from "./rules.ts";

/** Where a plainer inlining did not compile. The file is named as replies name it. Without a line, it is all of the file. */
export interface Failure {
	file: string;
	line?: number | undefined;
}

export const canBeExpression = ({ form }: FunctionFacts, rules: InliningRules): boolean =>
	Boolean(rules.hasFunctionExpressions) && (form === "function" || form === "arrow");

/** Code that does more with the list of its arguments than count them could reach the function itself through it. */
export function isOnlyCounted({ kind, mentions }: Variable, { collections }: InliningRules): boolean {
	const counts = ({ parent }: Step) => parent?.kind === "load" && collections.sizes.includes(parent.name ?? "");
	return kind !== "implicit" || mentions.every(counts);
}

/** A call through a module's object gives the function that object as its receiver, which a call in place would not. */
export const isPlainCall = (use: Step, receiver: Variable | undefined): boolean =>
	use.kind === "read" && isCallee(use) && !use.parent?.isNew && !receiver?.mentions.length;

/** The lines of the uses in one file that its failures are put down to. A type that is lost shows at the use or after it. */
export function linesToBlame(uses: readonly Place[], failures: readonly Failure[]): number[] {
	const lines = uses.map((use) => lineOf(use)).sort((a, b) => a - b);
	const nearest = (failed: number) => lines.findLast((line) => line <= failed) ?? lines.slice(0, 1);
	return failures.flatMap(({ line }) => (line === undefined ? lines : nearest(line)));
}
