// Whether a value means the same where it is read as where it is written.
//     const head = queue[0]; queue.shift(); return head;   is not   queue.shift(); return queue[0];
import {
	type Behaviour,
	BY_KIND,
	behaviourOf,
	behaviourOfSteps,
	conflict,
	guardsOf,
	hasEffect,
	isTimeless,
	type Judge,
	writesOf,
} from "./behaviour.ts";
import {
	ancestorsOf,
	contains,
	expressionAt,
	type Flow,
	type Step,
	stepsIn,
	type Variable,
	variablesNamed,
} from "./flow.ts";
import { actingAfter, after, type Point, reachedFrom } from "./paths.ts";
import { homeOf, isAssignedAt } from "./region.ts";

export interface Hazard {
	/** A clause about "its value". */
	reason: string;
	/** The read that cannot take the value, or else the value or the write that is at fault. */
	step: Step;
	/** The first code that the value cannot pass. */
	obstacle?: Step | undefined;
}

/** A value that is worked out at one point, and is to be worked out at each of some reads instead. */
export interface Delay {
	value: Behaviour;
	/** The step after which it is worked out now. */
	from: Step;
	reads: readonly Step[];
	judge: Judge;
	/** What a step on the way does, where that is not what the judge says. */
	behaviourAt?(step: Step): Behaviour | undefined;
}

/** Why the value cannot wait for its reads. Whether its names mean the same there is not looked at. */
export function hazardOfDelay(delay: Delay): Hazard | undefined {
	const placed = { ...delay, reads: delay.reads.map((read) => placeOfRead(read, delay)) };
	return hazardOfCount(placed) ?? hazardOfHandlers(placed) ?? hazardOfOrder(placed);
}

/** A value that only reads gives the same throughout a call that changes nothing, so a read in its callback counts as at that call. */
function placeOfRead(read: Step, delay: Delay): Step {
	const { value, from, judge } = delay;
	if (read.owner === from.owner || hasEffect(value) || value.mayFail || value.makes) return read;
	const call = guardsOf(read).length === 0 ? judge.callThatRuns?.(read.owner) : undefined;
	const place = call && placeOfRead(call, delay);
	return place?.owner === from.owner ? place : read;
}

/** A read that may run after another, with no new value in between. Reads in different branches do not. */
function secondReadOf({ from, reads }: Delay): Step | undefined {
	if (reads.length < 2) return undefined;
	const later = actingAfter(reads.map(after), (step) => step === from, { countsTentative: true });
	return reads.find((read) => later.has(read));
}

/** The steps around a read that are not also around the place where the value is worked out. */
function enteredBy(read: Step, from: Step): Step[] {
	const common = new Set(ancestorsOf(from));
	return ancestorsOf(read).filter((around) => !common.has(around));
}

function hazardOfCount(delay: Delay): Hazard | undefined {
	const { value, from, reads, judge } = delay;
	const deferred = reads.find(({ owner }) => owner !== from.owner);
	const looping = reads.find((read) => enteredBy(read, from).some(({ kind }) => kind === "loop"));
	const repeated = secondReadOf(delay) ?? looping ?? deferred;
	if (repeated && hasEffect(value))
		return { step: repeated, reason: "its value may have an effect, which would be repeated" };
	if (repeated && value.makes && !canBeMadeAgain(value, reads, judge, Boolean(looping ?? deferred)))
		return { step: repeated, reason: "its value is a new object, which would be made again for each use" };
	if (deferred && !isTimeless({ ...value, reads: value.reads.filter((variable) => !isSettledAt(variable, from)) }))
		return { step: deferred, reason: "its value may be another by the time that the function which reads it runs" };
	if ((hasEffect(value) || value.mayFail) && !isAlwaysRead(from, reads)) {
		const what = hasEffect(value) ? "have an effect" : "throw";
		return { step: reads[0] ?? from, reason: `its value may ${what}, and would not always be worked out` };
	}
	return undefined;
}

/** Whether a local keeps the value that it has after a step of its function, since no write of it can run later. */
function isSettledAt(variable: Variable, step: Step): boolean {
	const writes = writesOf(variable);
	const isOwn = !variable.isTopLevel && homeOf(variable, step) === step.owner;
	if (!isOwn || writes.some(({ owner }) => owner !== step.owner)) return false;
	const later = actingAfter([after(step)], undefined, { countsTentative: true });
	return !writes.some((write) => later.has(write));
}

/** Whether each read may get an object of its own. `isRerun` says that one of them may run any number of times. */
function canBeMadeAgain(value: Behaviour, reads: readonly Step[], judge: Judge, isRerun: boolean): boolean {
	const keeping = reads.filter((read) => !judge.onlyInspects(read));
	// A value that reads state cannot pass code that changes any, so the one object that is kept is still as the others are.
	if (value.readsState) return !isRerun && keeping.length <= 1;
	return keeping.length === 0 && !(isRerun && value.readsOwnCollection);
}

function isAlwaysRead(from: Step, reads: readonly Step[]): boolean {
	const stopsAt = ({ step, phase }: Point) => phase === "failed" || reads.includes(step);
	const isEnd = ({ step, phase }: Point) =>
		(phase === "after" && (!step.parent || step.parent.kind === "function")) ||
		(phase === "acting" && (step === from || step.jump === "throw"));
	return !reachedFrom([after(from)], { stopsAt }).some(isEnd);
}

function hazardOfHandlers({ value, from, reads }: Delay): Hazard | undefined {
	if (!value.acts && !value.mayFail && !value.readsState && !value.readsOwnCollection) return undefined;
	const [guard] = guardsOf(from);
	const moved = reads.find((read) => guardsOf(read)[0] !== guard);
	return moved && { step: moved, reason: "its value may throw, and other code would handle that" };
}

function hazardOfOrder({ value, from, reads, judge, behaviourAt }: Delay): Hazard | undefined {
	const isFrom = (step: Step) => step === from;
	// A handler can tell which variables had been written when the value threw.
	const showsWrites = (value.acts || value.mayFail) && guardsOf(from).length > 0;
	const isObstacle = (step: Step) => {
		if (isFrom(step) || reads.includes(step)) return false;
		const passed = behaviourAt?.(step) ?? behaviourOfSteps([step], judge);
		return (showsWrites && (step.kind === "write" || passed.writes.length > 0)) || conflict(value, passed);
	};
	const readAfter = (steps: readonly Step[]) => {
		const starts = steps.map((step): Point => ({ step, phase: "acting" }));
		const later = actingAfter(starts, isFrom, { countsTentative: true });
		return reads.find((read) => later.has(read));
	};
	const obstacles = [...actingAfter([after(from)], isFrom, { countsTentative: true })].filter(isObstacle);
	const read = readAfter(obstacles);
	if (!read) return undefined;
	const written = value.reads.find((variable) => readAfter(obstacles.filter((step) => step.variable === variable)));
	if (written) return { step: read, reason: `its value reads \`${written.name}\`, which is assigned in between` };
	const reason = hasEffect(value)
		? "its value may have an effect, which would come after code that it now precedes"
		: "code that runs in between may change its value";
	const obstacle = obstacles.find((step) => readAfter([step]));
	return { step: read, reason, obstacle };
}

/** The variable that a name would mean if it were written at a step. */
export function variableAt(flow: Flow, name: string, step: Step, isType = false): Variable | undefined {
	const classes = ancestorsOf(step).filter(({ kind, owner }) => kind === "class" && owner !== step.owner);
	// A method does not see the variables of its class's body.
	const isInClassBody = ({ scope, kind, isHoisted, isTopLevel }: Variable) =>
		!isTopLevel &&
		!isHoisted &&
		kind !== "type parameter" &&
		classes.some(({ start, end }) => start === scope.start && end === scope.end);
	const fits = ({ kind }: Variable) =>
		kind === "class" || kind === "import" || isType === (kind === "type" || kind === "type parameter");
	const visible = variablesNamed(flow, name, step.start).filter((each) => fits(each) && !isInClassBody(each));
	const [innermost] = visible;
	// One scope may declare a name again, and later code then sees the later variable.
	const isLatest = ({ scope, declaration }: Variable) =>
		innermost && contains(innermost.scope, scope) && declaration.start <= step.start;
	return visible.findLast(isLatest) ?? innermost;
}

/** The reads and writes in some code of the names that it does not declare itself. */
export const freeMentionsIn = (root: Step): Step[] =>
	stepsIn([root]).filter(
		({ kind, variable }) =>
			(kind === "read" || kind === "write") && (!variable || variable.isTopLevel || !contains(root, variable.scope)),
	);

function hazardOfCapture(flow: Flow, value: Step, reads: readonly Step[]): Hazard | undefined {
	const mentions = freeMentionsIn(value);
	for (const read of reads) {
		const isCaptured = ({ name = "", variable, isType }: Step) => variableAt(flow, name, read, isType) !== variable;
		const captured = mentions.find(isCaptured);
		if (captured)
			return { step: read, reason: `its value uses \`${captured.name}\`, which means something else there` };
	}
	return undefined;
}

/** The write that gives a variable its value, and that value, if there is no other write. */
export function soleAssignmentOf(flow: Flow, variable: Variable): { write: Step; value: Step } | undefined {
	const [write, ...others] = writesOf(variable);
	const value = write?.value && expressionAt(flow, write.value);
	return write && value && others.length === 0 ? { write, value } : undefined;
}

export interface SubstitutionOptions {
	judge?: Judge;
	/** Those that are to take the value, if not all. */
	reads?: readonly Step[];
	/** The one of its assignments that those reads see, where it has several. */
	assignment?: { write: Step; value: Step };
	/** The caller gives each name in the value a spelling that nothing hides. */
	ignoresCapture?: boolean;
}

/** Why a variable cannot be replaced by its value at each of its reads. Undefined if it can. */
export function whyNotSubstitutable(
	flow: Flow,
	variable: Variable,
	options: SubstitutionOptions = {},
): Hazard | undefined {
	const { judge = BY_KIND, reads = variable.mentions.filter(({ kind }) => kind === "read") } = options;
	const assignment = options.assignment ?? soleAssignmentOf(flow, variable);
	if (!assignment) {
		const [first = flow.root, second] = writesOf(variable);
		return { step: second ?? first, reason: second ? "it is assigned more than once" : "it has no value of its own" };
	}
	const { write, value } = assignment;
	const isBranch = (around: Step) => around.kind === "choice" || around.kind === "catch";
	const isCertain = write.owner === homeOf(variable, write) && !ancestorsOf(write).some(isBranch);
	const isSetAt = (read: Step) =>
		!contains(value, read) && ((read.owner !== write.owner && isCertain) || isAssignedAt(variable, read) === "always");
	const early = reads.find((read) => !read.isType && !isSetAt(read));
	if (early) return { step: early, reason: "it may be read before it has its value" };
	return (
		hazardOfDelay({ value: behaviourOf([value], judge), from: write, reads, judge }) ??
		(options.ignoresCapture ? undefined : hazardOfCapture(flow, value, reads))
	);
}
