// What a planner hands over: a draft, and how strictly it is to be checked. A plan has written nothing.
import type { Gap } from "../code/gaps.ts";
import type { Source } from "../code/source.ts";
import type { BackEnd } from "../code/symbols.ts";
import type { Draft } from "./draft.ts";
import type { Focus } from "./focus.ts";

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
	/** Files of the draft's base, besides the changed ones, in which errors may appear. */
	affected?(): Promise<Source[]>;
	/** Where in those files, and in the changed ones. By default, anywhere. */
	focus?: (() => Promise<Focus | undefined>) | undefined;
}
