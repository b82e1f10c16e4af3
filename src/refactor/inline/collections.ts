// What becomes of a new list, set or map: whether code only looks at it, and whether other code can reach it.
//     seen = set(); name = user.name; seen.add(1); show(name)   is   seen = set(); seen.add(1); show(user.name)
import { isCallee, isReassigned, writesOf } from "../flow/behaviour.ts";
import { expressionAt, type Flow, type Step, stepsIn, ungrouped, type Variable } from "../flow/flow.ts";
import { actingAfter, after } from "../flow/paths.ts";
import type { FileNames } from "./names.ts";
import { outcomesOf, type PlainValues } from "./plain-values.ts";
import type { CollectionRules } from "./rules.ts";

/** A variable of one function that holds only collections which the function makes. */
interface Own {
	/** No code but the function's own can reach it while the function runs. */
	neverEscapes: boolean;
	/** The steps that may run once other code has been given it. */
	afterEscape: ReadonlySet<Step>;
}

export class Collections {
	readonly #flow: Flow;
	readonly #names: FileNames;
	readonly #plain: PlainValues;
	readonly #rules: CollectionRules;
	readonly #own = new Map<Variable, Own | undefined>();

	constructor(flow: Flow, names: FileNames, plain: PlainValues, rules: CollectionRules) {
		this.#flow = flow;
		this.#names = names;
		this.#plain = plain;
		this.#rules = rules;
	}

	/** Whether the code around an expression neither keeps nor changes the collection that it gives. */
	isOnlyLookedAt(step: Step): boolean {
		const { parent, index } = step;
		if (!parent) return false;
		const next = parent.parts[index + 1];
		const holder = [parent, parent.parent?.parent].find((each) => each && outcomesOf(each).includes(step));
		if (holder || parent.kind === "group") return this.isOnlyLookedAt(holder ?? parent);
		const isIterated = next?.parts[0]?.kind === "loop" && !parent.isBlock;
		if (next?.test || isIterated || isDiscarded(step)) return true;
		// A generator expression holds its collection for as long as it is itself held.
		if (next?.function?.form === "generator") return this.isOnlyLookedAt(parent);
		if (parent.kind === "compute") {
			const comparesObjects = this.#rules.testsIdentity(parent) && !parent.parts.some(({ kind }) => kind === "literal");
			return !parent.isTuple && !comparesObjects;
		}
		if (parent.kind === "load") return index === 0 && this.#onlyInspects(parent);
		return index === 1 && this.#scans(parent);
	}

	/** The variable whose collection is all that a step changes, if no other code can reach that yet. */
	changedBy(step: Step): Variable | undefined {
		const variable = this.#targetOf(step)?.variable;
		const own = variable && this.#ownOf(variable);
		return own && !own.afterEscape.has(step) ? variable : undefined;
	}

	/** Whether a step looks only at the size or the items of collections that never escape, and not into those items. */
	seesOnlyOwn(step: Step, operator: string): boolean {
		const { kind, parts, name, parent, index } = step;
		const isOwn = (operand: Step | undefined) => operand !== undefined && this.#isOwnOrMadeOfOwn(ungrouped(operand));
		if (kind === "choice") return isOwn(parent?.parts[index - 1]);
		if (kind === "call") return this.#names.callsExactly(this.#rules.counters, step) && isOwn(parts[1]);
		if (kind === "compute") return SHALLOW_OPERATORS.includes(operator) && parts.every(isOwn);
		const isInspector = name === undefined || this.#rules.inspectors.includes(name);
		return kind === "load" && isInspector && isOwn(parts[0]);
	}

	/** Whether a load gives the size of a collection that a function makes or is called with, and that no code can change. */
	givesFixedSize({ name = "", parts: [owner] }: Step): boolean {
		const variable = asRead(owner)?.variable;
		if (!variable || variable.isTopLevel || !this.#rules.sizes.includes(name) || isReassigned(variable)) return false;
		const isNew = (write: Step) => (variable.isRest && variable.kind === "parameter") || this.#assignsNew(write);
		const writes = writesOf(variable);
		const isMadeHere = variable.kind === "implicit" || (writes.length > 0 && writes.every(isNew));
		return isMadeHere && variable.mentions.every((each) => each.kind === "write" || this.isOnlyLookedAt(each));
	}

	/** Whether a read is of a variable that is given nothing but new collections of the language's own types. */
	isMadeHere({ kind, variable }: Step): boolean {
		const writes = kind === "read" && variable ? writesOf(variable) : [];
		return writes.length > 0 && writes.every((write) => this.#assignsNew(write));
	}

	#isOwnOrMadeOfOwn({ kind, variable, parts, isTuple }: Step): boolean {
		if (kind === "read") return variable !== undefined && Boolean(this.#ownOf(variable)?.neverEscapes);
		return kind === "compute" && !isTuple && parts.every((part) => this.#isOwnOrMadeOfOwn(ungrouped(part)));
	}

	#onlyInspects(load: Step): boolean {
		if (load.name === undefined) return !isCallee(load);
		if (this.#rules.views.includes(load.name)) return isCallee(load) && this.isOnlyLookedAt(load.parent as Step);
		// A method that is not called at once holds its collection.
		return this.#rules.inspectors.includes(load.name) && (isCallee(load) || this.#rules.views.length === 0);
	}

	#scans(call: Step): boolean {
		const [callee] = call.parts;
		const isJoining = call.kind === "call" && callee?.name === "join" && callee.parts.some(this.#plain.has);
		return isJoining || this.#names.callsExactly(this.#rules.scanners, call);
	}

	/** The read of the collection in which a step sets an item, or whose mutator it calls. */
	#targetOf(step: Step): Step | undefined {
		const [first] = step.parts;
		if (step.kind === "store") return step.name === undefined && !step.isImplicit ? asRead(first) : undefined;
		const isMutator = step.kind === "call" && first?.kind === "load" && this.#rules.mutators.includes(first.name ?? "");
		return isMutator && this.isOnlyLookedAt(step) ? asRead(first.parts[0]) : undefined;
	}

	#ownOf(variable: Variable): Own | undefined {
		if (!this.#own.has(variable)) this.#own.set(variable, this.#followed(variable));
		return this.#own.get(variable);
	}

	#followed(variable: Variable): Own | undefined {
		const [first] = variable.mentions;
		const isLocal = first?.owner.kind === "function" && variable.mentions.every(({ owner }) => owner === first.owner);
		if (variable.isTopLevel || !isLocal) return undefined;
		const writes = writesOf(variable);
		if (writes.length === 0 || !writes.every((write) => this.#assignsNew(write))) return undefined;
		const isChangedAt = (read: Step) =>
			[read.parent, read.parent?.parent].some((step) => step && this.#targetOf(step) === read);
		const escapes = variable.mentions.filter(
			(read) => read.kind === "read" && !read.isType && !this.isOnlyLookedAt(read) && !isChangedAt(read),
		);
		return {
			neverEscapes: escapes.every(({ parent }) => parent?.jump === "return"),
			afterEscape: actingAfter(escapes.map(after), undefined, { countsTentative: true }),
		};
	}

	#assignsNew(write: Step): boolean {
		const assigned = write.value && expressionAt(this.#flow, write.value);
		// An assignment that is an expression passes its value on.
		const isPassedOn = write.parent?.role === "expression" && !isDiscarded(write.parent);
		if (!assigned || isPassedOn) return false;
		const value = ungrouped(assigned);
		if (value.kind !== "make") return this.#names.callsExactly(this.#rules.constructors, value);
		const isLazy = stepsIn([value]).some(({ kind }) => kind === "function");
		return !isLazy && this.#rules.isLiteral(this.#flow.source.text.slice(value.start, value.end));
	}
}

/** The operators that put collections together, or ask whether one is empty. */
const SHALLOW_OPERATORS = ["+", "-", "|", "&", "^", "not"];

const asRead = (step: Step | undefined) => (step?.kind === "read" ? step : undefined);

/** Whether an expression is all of its statement. */
export const isDiscarded = ({ parent, start }: Step): boolean =>
	parent?.role === "statement" && parent.kind === "sequence" && parent.parts.length === 1 && parent.start === start;
