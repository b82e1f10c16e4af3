// The flow facts of some statements that follow each other, or of one expression: what it reads, writes and captures,
// whether it always runs, and how control leaves it.
import type { Span } from "../../../text/lines.ts";
import { ancestorsOf, contains, type Step, stepsIn, type Variable } from "./flow.ts";
import { actingAfter, after, before, entryOf, type Point, reachedFrom } from "./paths.ts";

const isMention = (kind: "read" | "write", variable: Variable) => (step: Step) =>
	step.kind === kind && step.variable === variable;

export const isReadOf = (variable: Variable) => isMention("read", variable);
export const isWriteOf = (variable: Variable) => isMention("write", variable);

/** Whether a write works on the old value, as `+=` does. */
export const isUpdate = ({ variable, start }: Step): boolean =>
	variable?.mentions.some((read) => read.kind === "read" && read.start === start) ?? false;

/** Whether a path from one of the points reads the variable before it writes it. Other functions are not looked at. */
export function isReadAfter(variable: Variable, points: readonly Point[]): boolean {
	const acting = actingAfter(points, isWriteOf(variable), { countsTentative: true });
	return variable.mentions.some((mention) => mention.kind === "read" && acting.has(mention));
}

/** The function whose every call has a variable of its own, or else the root. */
export function homeOf(variable: Variable, inside: Step): Step {
	const owners = [inside, ...ancestorsOf(inside)].map(({ owner }) => owner);
	return owners.find((owner) => contains(owner, variable.scope)) ?? (owners.at(-1) as Step);
}

/** Whether the variable has been given a value when the step is reached, or when the function that holds the step is made. */
export function isAssignedAt(variable: Variable, step: Step): "always" | "sometimes" | "never" {
	if (variable.isHoisted) return "always";
	const home = homeOf(variable, step);
	const place = [step, ...ancestorsOf(step)].find(({ owner }) => owner === home) as Step;
	const writes = variable.mentions.filter(({ kind }) => kind === "write");
	const { full = [], empty = [] } = Object.groupBy(writes, ({ isEmpty }) => (isEmpty ? "empty" : "full"));
	const isPlace = (point: Point) => point.step === place && point.phase === "before";
	const stopsAt = (point: Point) => point.phase === "acting" && isWriteOf(variable)(point.step);
	const reaches = (starts: Point[]) => reachedFrom(starts, { stopsAt }).some(isPlace);
	const isOwn = ({ owner }: Step) => owner === home;
	if (!reaches([entryOf(home), ...empty.filter(isOwn).map(after)])) return "always";
	return place !== step || !full.every(isOwn) || reaches(full.map(after)) ? "sometimes" : "never";
}

export class Region implements Span {
	readonly roots: readonly Step[];
	readonly start: number;
	readonly end: number;
	/** The function that runs it, or else the root. */
	readonly owner: Step;
	/** All its steps in the order that they act, with those of the functions that it makes. */
	readonly steps: readonly Step[];
	/** Those that run with it. */
	readonly running: readonly Step[];
	readonly #members: ReadonlySet<Step>;

	/** `roots` are neighbours among the parts of one step. */
	constructor(roots: readonly Step[]) {
		const first = roots[0] as Step;
		this.roots = roots;
		this.start = first.start;
		this.end = (roots.at(-1) as Step).end;
		this.owner = first.owner;
		this.steps = stepsIn(roots);
		this.running = this.steps.filter(({ owner }) => owner === this.owner);
		this.#members = new Set(this.steps);
	}

	get entry(): Point {
		return before(this.roots[0] as Step);
	}

	/** Where it ends if no jump leaves it. */
	get exit(): Point {
		return after(this.roots.at(-1) as Step);
	}

	has(step: Step): boolean {
		return this.#members.has(step);
	}

	/** The variables that it reads or writes and that are visible outside it, in the order of the source. */
	get variables(): Variable[] {
		const mentions = this.steps.toSorted((a, b) => a.start - b.start);
		const all = new Set(mentions.flatMap(({ variable }) => variable ?? []));
		return [...all].filter(({ scope, isTopLevel }) => isTopLevel || !contains(this, scope));
	}

	/** Those of them that it writes as it runs, in the order of the source. */
	get written(): Variable[] {
		const visible = new Set(this.variables);
		const writes = this.running.filter(({ kind }) => kind === "write").sort((a, b) => a.start - b.start);
		return [...new Set(writes.flatMap(({ variable }) => (variable && visible.has(variable) ? variable : [])))];
	}

	/** The reads and writes of a variable in the functions that it makes. */
	capturesOf(variable: Variable): Step[] {
		return variable.mentions.filter((mention) => this.has(mention) && mention.owner !== this.owner);
	}

	/** The jumps that go to the end of something around it. Exceptions are not among them. */
	get jumps(): Step[] {
		return this.running.filter(({ target }) => target && !this.has(target));
	}

	/** Whether it can end without a jump or an exception. */
	get canComplete(): boolean {
		return this.reachedInside([this.entry]).some((point) => this.#isExit(point));
	}

	/** The points inside it that a path from `starts` reaches without leaving it. */
	reachedInside(starts: readonly Point[], isLast?: (step: Step) => boolean): Point[] {
		const stopsAt = (point: Point) =>
			!this.has(point.step) || this.#isExit(point) || (point.phase === "acting" && Boolean(isLast?.(point.step)));
		return reachedFrom(starts, { stopsAt }).filter(({ step }) => this.has(step));
	}

	/** The steps that may act inside it on such a path. */
	actingInside(starts: readonly Point[], isLast?: (step: Step) => boolean): Step[] {
		return this.reachedInside(starts, isLast).flatMap(({ step, phase }) => (phase === "acting" ? step : []));
	}

	/** Whether it may read the value that the variable has when it starts. */
	readsOldValue(variable: Variable): boolean {
		return this.actingInside([this.entry], isWriteOf(variable)).some(isReadOf(variable));
	}

	/** Whether it may come to its end, or to `jump`, without a write of the variable. */
	mayKeep(variable: Variable, jump?: Step): boolean {
		const reached = this.reachedInside([this.entry], isWriteOf(variable));
		return reached.some((point) => (jump ? point.step === jump && point.phase === "acting" : this.#isExit(point)));
	}

	/** Whether each run of it that ends without an exception runs the step. */
	alwaysRuns(step: Step): boolean {
		if (step.owner !== this.owner) return false;
		const jumps = new Set(this.jumps);
		const reached = this.reachedInside([this.entry], (each) => each === step);
		const isEnd = (point: Point) =>
			this.#isExit(point) || (point.phase === "acting" && point.step !== step && jumps.has(point.step));
		return !reached.some(isEnd);
	}

	/** The points outside it at which an exception goes on, if one of the steps fails. */
	handlersOf(steps: readonly Step[]): Point[] {
		const failures = steps.map((step): Point => ({ step, phase: "failed" }));
		const stopsAt = (point: Point) => !this.has(point.step) || (point.phase !== "failed" && !point.resume);
		return reachedFrom(failures, { stopsAt, countsTentative: true }).filter(({ step }) => !this.has(step));
	}

	#isExit({ step, phase }: Point): boolean {
		return phase === "after" && step === this.roots.at(-1);
	}
}
