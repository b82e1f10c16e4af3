// Whether a value means the same where it is read as where it is written.
//     const head = queue[0]; queue.shift(); return head;   is not   queue.shift(); return queue[0];
import { type Effect, effectOf } from "./effects.ts";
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
import { actingAfter, after, mayThrow, type Point, reachedFrom } from "./paths.ts";
import { homeOf, isAssignedAt } from "./region.ts";

/** What is known beyond the kind of a step, such as what a call resolves to. */
export interface Judge {
	/** Of the step itself. One that `makes` is also taken to read members, unless it is a literal. */
	effectOf(step: Step): Effect;
	/** Whether a working program may count on an exception from it, as from parsing a number. */
	mayFail(step: Step): boolean;
	/** Whether a read only looks into an object, so that a fresh copy would serve as well. */
	onlyInspects(read: Step): boolean;
}

/** A method is taken to stay the same, so looking it up is no read. */
export const BY_KIND: Judge = {
	effectOf: (step) => (step.kind === "load" && step.name && isCallee(step) ? "none" : effectOf(step)),
	mayFail: ({ kind }) => kind === "call",
	onlyInspects: () => false,
};

export const isCallee = ({ parent, index }: Step): boolean => parent?.kind === "call" && index === 0;

/** What running some steps does and depends on. State is all that other code can change: members, items, shared variables. */
export interface Behaviour {
	acts: boolean;
	readsState: boolean;
	makes: boolean;
	mayFail: boolean;
	reads: Variable[];
	writes: Variable[];
}

export interface Hazard {
	/** A clause about "its value". */
	reason: string;
	/** The read that cannot take the value, or else the value or the write that is at fault. */
	step: Step;
}

const writesOf = ({ mentions }: Variable) => mentions.filter(({ kind }) => kind === "write");

/** Whether it may hold one value after another. */
export function isReassigned(variable: Variable): boolean {
	const [write, ...others] = writesOf(variable);
	if (!write || variable.kind === "constant") return false;
	const repeats = (around: Step) => around.kind === "loop" && !contains(around, variable.scope);
	return others.length > 0 || write.owner !== homeOf(variable, write) || ancestorsOf(write).some(repeats);
}

/** Whether another function can tell when this mention runs. */
function isShared({ variable, kind, owner }: Step): boolean {
	if (!variable) return kind === "write";
	const others = variable.mentions.filter((mention) => mention.owner !== owner);
	if (others.length === 0 || !isReassigned(variable)) return false;
	return kind === "write" || others.some((mention) => mention.kind === "write");
}

/** Of these steps alone, without their parts. */
export function behaviourOfSteps(steps: readonly Step[], judge: Judge): Behaviour {
	const reads = steps.filter(({ kind, isType }) => kind === "read" && !isType);
	const writes = steps.filter(({ kind }) => kind === "write");
	const has = (effect: Effect) => steps.some((step) => judge.effectOf(step) === effect);
	// A call or an operator makes its object of what it is given, which a literal does not look into.
	const copies = steps.some((step) => effectOf(step) !== "makes" && judge.effectOf(step) === "makes");
	return {
		acts: has("acts") || writes.some(isShared) || steps.some(({ jump }) => jump === "throw"),
		readsState: has("reads") || copies || reads.some(isShared),
		makes: has("makes"),
		mayFail: steps.some((step) => mayThrow(step) && judge.mayFail(step)),
		reads: reads.flatMap(({ variable }) => variable ?? []),
		writes: writes.flatMap(({ variable }) => variable ?? []),
	};
}

/** Of evaluating these expressions or statements. Their own variables are left out. */
export function behaviourOf(roots: readonly Step[], judge: Judge): Behaviour {
	const all = behaviourOfSteps(stepsIn(roots, false), judge);
	const isOuter = ({ scope, isTopLevel }: Variable) => isTopLevel || !roots.some((root) => contains(root, scope));
	return { ...all, reads: all.reads.filter(isOuter), writes: all.writes.filter(isOuter) };
}

/** Whether it matters which of the two runs first. */
export function conflict(a: Behaviour, b: Behaviour): boolean {
	const disturbs = (one: Behaviour, other: Behaviour) =>
		(one.acts && (other.acts || other.readsState || other.mayFail)) ||
		one.writes.some((variable) => other.reads.includes(variable) || other.writes.includes(variable));
	return disturbs(a, b) || disturbs(b, a);
}

export const hasEffect = ({ acts, writes }: Behaviour): boolean => acts || writes.length > 0;

/** Whether it gives an equal value whenever it runs. */
export const isTimeless = (value: Behaviour): boolean =>
	!hasEffect(value) && !value.readsState && !value.mayFail && !value.reads.some(isReassigned);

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
	return hazardOfCount(delay) ?? hazardOfHandlers(delay) ?? hazardOfOrder(delay);
}

/** The steps around a read that are not also around the place where the value is worked out. */
function enteredBy(read: Step, from: Step): Step[] {
	const common = new Set(ancestorsOf(from));
	return ancestorsOf(read).filter((around) => !common.has(around));
}

function hazardOfCount({ value, from, reads, judge }: Delay): Hazard | undefined {
	const deferred = reads.find(({ owner }) => owner !== from.owner);
	const looping = reads.find((read) => enteredBy(read, from).some(({ kind }) => kind === "loop"));
	const repeated = reads[1] ?? looping ?? deferred;
	if (repeated && hasEffect(value))
		return { step: repeated, reason: "its value may have an effect, which would be repeated" };
	if (repeated && value.makes && (value.readsState || !reads.every(judge.onlyInspects)))
		return { step: repeated, reason: "its value is a new object, which would be made again for each use" };
	if (deferred && !isTimeless(value))
		return { step: deferred, reason: "its value may be another by the time that the function which reads it runs" };
	if ((hasEffect(value) || value.mayFail) && !isAlwaysRead(from, reads)) {
		const what = hasEffect(value) ? "have an effect" : "throw";
		return { step: reads[0] ?? from, reason: `its value may ${what}, and would not always be worked out` };
	}
	return undefined;
}

function isAlwaysRead(from: Step, reads: readonly Step[]): boolean {
	const stopsAt = ({ step, phase }: Point) => phase === "failed" || reads.includes(step);
	const isEnd = ({ step, phase }: Point) =>
		(phase === "after" && (!step.parent || step.parent.kind === "function")) ||
		(phase === "acting" && (step === from || step.jump === "throw"));
	return !reachedFrom([after(from)], { stopsAt }).some(isEnd);
}

/** The guarded parts of the `try` statements around a step. */
function guardsOf(step: Step): Step[] {
	const isGuarded = ({ parent, index, owner }: Step) =>
		owner === step.owner && index === 0 && (parent?.kind === "catch" || parent?.kind === "finally");
	return ancestorsOf(step).filter(isGuarded);
}

function hazardOfHandlers({ value, from, reads }: Delay): Hazard | undefined {
	if (!value.acts && !value.mayFail && !value.readsState) return undefined;
	const [guard] = guardsOf(from);
	const moved = reads.find((read) => guardsOf(read)[0] !== guard);
	return moved && { step: moved, reason: "its value may throw, and other code would handle that" };
}

function hazardOfOrder({ value, from, reads, judge, behaviourAt }: Delay): Hazard | undefined {
	const isFrom = (step: Step) => step === from;
	// A handler can tell which variables had been written when the value threw.
	const showsWrites = (value.acts || value.mayFail) && guardsOf(from).length > 0;
	const isObstacle = (step: Step) =>
		!isFrom(step) &&
		!reads.includes(step) &&
		((showsWrites && step.kind === "write") || conflict(value, behaviourAt?.(step) ?? behaviourOfSteps([step], judge)));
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
	return { step: read, reason };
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
