// What running some steps does and depends on, and so whether two pieces of code may change places.
import { type Effect, effectOf } from "./effects.ts";
import { ancestorsOf, contains, type Step, stepsIn, type Variable } from "./flow.ts";
import { mayThrow } from "./paths.ts";
import { homeOf } from "./region.ts";

/** What is known beyond the kind of a step, such as what a call resolves to. */
export interface Judge {
	/** Of the step itself. One that `makes` is also taken to read members, unless it is a literal. */
	effectOf(step: Step): Effect;
	/** Whether a working program may count on an exception from it, as from parsing a number. */
	mayFail(step: Step): boolean;
	/** Whether a read only looks into an object, so that a fresh copy would serve as well. */
	onlyInspects(read: Step): boolean;
	/** Whether a call that acts changes nothing that other code reads, as one does that can only throw. */
	keepsState?(call: Step): boolean;
	/** The call that runs a function which is written in it, if that call changes nothing and no other code can run the function. */
	callThatRuns?(made: Step): Step | undefined;
	/** The collection that is all that the step changes, provided that no other code can reach it yet. */
	ownCollectionChangedBy?(step: Step): Variable | undefined;
	/** Whether the step looks into nothing but collections that no other code can ever reach. */
	seesOnlyOwnCollections?(step: Step): boolean;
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
	/** Code that acts only by throwing does not. */
	changesState: boolean;
	readsState: boolean;
	/** It looks into a collection that is no state, since all that changes it counts as a write of its variable. */
	readsOwnCollection: boolean;
	makes: boolean;
	mayFail: boolean;
	reads: Variable[];
	writes: Variable[];
}

export const writesOf = ({ mentions }: Variable) => mentions.filter(({ kind }) => kind === "write");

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
	const acting = steps.filter((step) => judge.effectOf(step) === "acts");
	const { own = [], outward = [] } = Object.groupBy(acting, (step) =>
		judge.ownCollectionChangedBy?.(step) ? "own" : "outward",
	);
	const looking = steps.filter((step) => looksIntoObject(step, judge));
	const lookingOutward = looking.filter((step) => !judge.seesOnlyOwnCollections?.(step));
	const writesShared = writes.some(isShared);
	return {
		acts: outward.length > 0 || writesShared || steps.some(({ jump }) => jump === "throw"),
		changesState: outward.some((step) => leavesChange(step, judge)) || writesShared,
		readsState: lookingOutward.length > 0 || reads.some(isShared),
		readsOwnCollection: looking.length > lookingOutward.length,
		makes: steps.some((step) => judge.effectOf(step) === "makes"),
		mayFail: steps.some((step) => mayThrow(step) && judge.mayFail(step)) || own.some(({ kind }) => kind === "store"),
		reads: reads.flatMap(({ variable }) => variable ?? []),
		writes: [
			...writes.flatMap(({ variable }) => variable ?? []),
			...own.flatMap((step) => judge.ownCollectionChangedBy?.(step) ?? []),
		],
	};
}

/** A call or an operator makes its object of what it is given, which a literal does not look into. */
function looksIntoObject(step: Step, judge: Judge): boolean {
	const effect = judge.effectOf(step);
	return effect === "reads" || (effect === "makes" && effectOf(step) !== "makes");
}

/** Whether the code after an acting step may find something changed. What makes an exception is seen only by a handler. */
function leavesChange(step: Step, judge: Judge): boolean {
	if (guardsOf(step).length > 0) return true;
	const isThrown = ancestorsOf(step).some(({ jump, owner }) => jump === "throw" && owner === step.owner);
	return !isThrown && !judge.keepsState?.(step);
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
		(one.acts && (other.acts || other.mayFail)) ||
		(one.changesState && other.readsState) ||
		one.writes.some((variable) => other.reads.includes(variable) || other.writes.includes(variable));
	return disturbs(a, b) || disturbs(b, a);
}

export const hasEffect = ({ acts, writes }: Behaviour): boolean => acts || writes.length > 0;

/** Whether it gives an equal value whenever it runs. */
export const isTimeless = (value: Behaviour): boolean =>
	!hasEffect(value) &&
	!value.readsState &&
	!value.readsOwnCollection &&
	!value.mayFail &&
	!value.reads.some(isReassigned);

/** The guarded parts of the `try` statements around a step. */
export function guardsOf(step: Step): Step[] {
	const isGuarded = ({ parent, index, owner }: Step) =>
		owner === step.owner && index === 0 && (parent?.kind === "catch" || parent?.kind === "finally");
	return ancestorsOf(step).filter(isGuarded);
}
