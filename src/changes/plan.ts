// What a planner hands over: a draft, and how strictly it is to be checked. A plan has written nothing.
import type { CodeError } from "../code/errors.ts";
import type { Gap } from "../code/gaps.ts";
import type { BackEnd } from "../code/symbols.ts";
import type { Draft } from "./draft.ts";
import type { NamePair } from "./name-pairs.ts";

export interface Plan {
	/** Names the step in the history. */
	label: string;
	draft: Draft;
	/** What found the places, if code was analysed at all. */
	backEnd?: BackEnd | undefined;
	/** Set by an operation that has to reach every use. Its gaps are places in the draft's base, unless `isAfter`. */
	reach?: { complete: boolean; gaps: Gap[]; isAfter?: boolean } | undefined;
	/** Whether a compiler error that the draft adds stops it, or is only reported. */
	newErrors: "refuse" | "report";
	/** The one cause of these new errors, if the planner knows it. The refusal then gives it in their place. */
	causeOf?: ((errors: readonly CodeError[]) => string | undefined) | undefined;
	/**
	 * The planner has made sure that each name in the changed files means what it did, and that each declaration has the type
	 * that it had: the draft only gives names another spelling or another module. The check can then be narrower.
	 */
	keepsTypes?: boolean | undefined;
	/** The names that it renames, in order. */
	renamed?: NamePair[] | undefined;
	/** The planner has accounted for the calls of each function that it makes async. */
	awaitsCalls?: boolean | undefined;
}
