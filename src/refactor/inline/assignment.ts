// The one assignment of a variable that is to be inlined, and the reads that see it.
import type { Span } from "../../../text/lines.ts";
import { contains, expressionAt, type Flow, type Step, type Variable } from "../flow/flow.ts";
import { actingAfter, after, entryOf } from "../flow/paths.ts";
import { isWriteOf } from "../flow/region.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import { Uninlinable } from "./code.ts";

export interface Assignment {
	write: Step;
	value: Step;
	reads: Step[];
}

/** Of a local that has several, it is the one at `chosen`, provided that no read can see both it and another. */
export function assignmentOf(flow: Flow, variable: Variable, chosen: Span | undefined): Assignment {
	const { read: allReads = [], write: writes = [] } = Object.groupBy(variable.mentions, ({ kind }) => kind);
	const sole = soleAssignmentOf(flow, variable);
	if (sole) return { ...sole, reads: allReads };
	if (writes.length < 2) throw new Uninlinable("it has no value of its own");
	const write = writes.find((each) => chosen && contains(chosen, each));
	const value = write?.value && expressionAt(flow, write.value);
	const isOwn = variable.mentions.every(({ owner }) => owner === write?.owner);
	if (!write || !value || write.declares || variable.isTopLevel || !isOwn)
		throw new Uninlinable("it is assigned more than once");
	const search = { countsTentative: true };
	const reached = actingAfter([after(write)], isWriteOf(variable), search);
	const others = [entryOf(write.owner), ...writes.filter((each) => each !== write).map(after)];
	const reachedByOthers = actingAfter(others, isWriteOf(variable), search);
	const reads = allReads.filter((read) => reached.has(read));
	const isUpdated = (read: Step) => writes.some(({ start }) => start === read.start);
	const shared = reads.find((read) => reachedByOthers.has(read) || isUpdated(read));
	if (!shared) return { write, value, reads };
	throw new Uninlinable(
		`it is assigned more than once, and line ${flow.source.lines.lineAt(shared.start)} may see or make another value`,
	);
}
