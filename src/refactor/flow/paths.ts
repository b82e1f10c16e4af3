// The ways that control can take through the steps of one function. Every question about "always" or "later" is a search here.
import type { StepKind } from "../../../fallback/syntax/flow/steps.ts";
import type { Step } from "./flow.ts";

/** A moment in a run: before a step's parts, when it acts, after it, or when it has failed. */
export interface Point {
	step: Step;
	phase: "before" | "acting" | "after" | "failed";
	/** The jump or the exception that goes on once the `finally` that is running has ended. */
	resume?: Resume | undefined;
}

interface Resume {
	finalizer: Step;
	/** Undefined for an exception. */
	target: Step | undefined;
	outer: Resume | undefined;
}

export interface Search {
	/** A path ends at a point for which this holds. That point is still reached. */
	stopsAt?(point: Point): boolean;
	/** Follow an exception into a catch that only may swallow it. */
	countsTentative?: boolean;
}

const MAY_THROW: readonly StepKind[] = ["call", "load", "store", "compute", "await", "yield", "class", "opaque"];

export const before = (step: Step): Point => ({ step, phase: "before" });
export const after = (step: Step): Point => ({ step, phase: "after" });

/** Where a call of a function starts, or the run of a file. */
export const entryOf = (owner: Step): Point => before(owner.kind === "function" ? (owner.parts[0] as Step) : owner);

export const mayThrow = ({ kind, jump }: Step): boolean => MAY_THROW.includes(kind) || jump === "throw";

/** Each point that some path from `starts` reaches, those included. */
export function reachedFrom(starts: readonly Point[], { stopsAt, countsTentative = false }: Search = {}): Point[] {
	const seen = new Map<Step, Point[]>();
	const pending = [...starts];
	for (let point = pending.pop(); point; point = pending.pop()) {
		const { step, phase, resume } = point;
		const known = seen.get(step) ?? [];
		if (known.some((other) => other.phase === phase && isSameResume(other.resume, resume))) continue;
		seen.set(step, [...known, point]);
		if (!stopsAt?.(point)) pending.push(...nextPoints(point, countsTentative));
	}
	return [...seen.values()].flat();
}

/** The steps that may act on a path from `starts`. A path ends once a step for which `isLast` holds has acted. */
export function actingAfter(starts: readonly Point[], isLast?: (step: Step) => boolean, search?: Search): Set<Step> {
	const stopsAt = (point: Point) =>
		Boolean((point.phase === "acting" && isLast?.(point.step)) || search?.stopsAt?.(point));
	const reached = reachedFrom(starts, { ...search, stopsAt });
	return new Set(reached.flatMap(({ step, phase }) => (phase === "acting" ? step : [])));
}

function isSameResume(a: Resume | undefined, b: Resume | undefined): boolean {
	if (!a || !b) return a === b;
	return a.finalizer === b.finalizer && a.target === b.target && isSameResume(a.outer, b.outer);
}

function nextPoints(point: Point, countsTentative: boolean): Point[] {
	const { step, phase, resume } = point;
	const at = (next: Step, nextPhase: Point["phase"]): Point => ({ step: next, phase: nextPhase, resume });
	if (phase === "after") return following(step, resume, countsTentative);
	if (phase === "failed") return leaving(step, undefined, resume, countsTentative);
	if (phase === "before") {
		if (step.kind === "function" || step.parts.length === 0) return [at(step, "acting")];
		return (step.kind === "choice" ? step.parts : step.parts.slice(0, 1)).map((part) => at(part, "before"));
	}
	if (step.kind === "jump") return step.target ? leaving(step, step.target, resume, false) : [at(step, "failed")];
	return mayThrow(step) ? [at(step, "after"), at(step, "failed")] : [at(step, "after")];
}

/** Where control goes once a step has ended in the usual way. */
function following(step: Step, resume: Resume | undefined, countsTentative: boolean): Point[] {
	const { parent, index } = step;
	if (!parent || parent.kind === "function") return [];
	if (resume?.finalizer === step) return leaving(parent, resume.target, resume.outer, countsTentative);
	const next = nextPart(parent, index);
	return [next ? { step: next, phase: "before", resume } : { step: parent, phase: "acting", resume }];
}

function nextPart({ kind, parts }: Step, index: number): Step | undefined {
	if (kind === "choice") return undefined;
	if (kind === "catch") return index === 0 ? parts[2] : undefined;
	return parts[index + 1] ?? (kind === "loop" ? parts[0] : undefined);
}

/** Where control goes on its way from a step to the end of `target`. Without a target, it carries an exception. */
function leaving(from: Step, target: Step | undefined, given: Resume | undefined, countsTentative: boolean): Point[] {
	const points: Point[] = [];
	let resume = given;
	for (let step = from; step !== target; step = step.parent as Step) {
		const { parent, index } = step;
		if (!parent || parent.kind === "function") return points;
		if (resume?.finalizer === step) resume = resume.outer;
		if (index > 0) continue;
		const second = parent.parts[1] as Step;
		if (parent.kind === "finally")
			return [...points, { step: second, phase: "before", resume: { finalizer: second, target, outer: resume } }];
		if (target || parent.kind !== "catch" || (parent.isTentative && !countsTentative)) continue;
		points.push({ step: second, phase: "before", resume });
		if (parent.catchesAll) return points;
	}
	return [{ step: target, phase: "after", resume }];
}
