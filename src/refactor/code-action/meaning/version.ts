// One version of a file, before or after an edit, with what sets it apart from the other.
import type { Span } from "../../../../text/lines.ts";
import { type Splice, writtenSpans } from "../../../../text/splices.ts";
import { BY_KIND, isCallee, isReassigned, type Judge } from "../../flow/behaviour.ts";
import { type Effect, effectOf } from "../../flow/effects.ts";
import { ancestorsOf, contains, type Flow, type Step, stepsIn, ungrouped, type Variable } from "../../flow/flow.ts";
import { homeOf } from "../../flow/region.ts";

const isFunction = ({ kind }: Step) => kind === "function";

export const parametersOf = (made: Step): Variable[] =>
	stepsIn(made.parts, false).flatMap(({ variable, declares }) =>
		declares && variable?.kind === "parameter" ? variable : [],
	);

export const argumentsOf = (call: Step): Step[] => call.parts.slice(1).filter(({ isType }) => !isType);

export const calleeNameOf = ({ kind, parts: [callee] }: Step): string | undefined =>
	kind === "call" && callee && ["read", "load"].includes(callee.kind) ? callee.name : undefined;

/** The variable that an argument such as `&mut total` lets the callee change. */
export const lentBy = ({ isAddress, parts: [place] }: Step): Variable | undefined =>
	isAddress && place?.kind === "read" ? place.variable : undefined;

/** An address that is a value of its own, unlike a borrow, may be kept and written through at any time. */
const isPointedTo = ({ parent }: Step) => parent?.kind === "compute" && Boolean(parent.isAddress);

export class Version {
	readonly flow: Flow;
	readonly steps: Step[];
	other: Version = this;
	/** Knows the calls that have no effect. */
	judge: Judge = BY_KIND;
	/** No operand of a comparison that the edit touches can be NaN. */
	isOrdered = false;
	/** Files that declare functions which the edit inlines. */
	readonly related: Version[] = [];
	/** The imported names whose modules assign them again. */
	readonly changingImports = new Set<string>();
	readonly #functions: Map<string | undefined, Step[]>;
	readonly #functionTexts: Set<string>;
	readonly #calls: Map<string | undefined, Step[]>;
	readonly #variables: Map<string, Variable[]>;
	/** The names that the file assigns and does not declare as variables, and the members that it assigns. */
	readonly #assignedNames: Set<string | undefined>;
	readonly #assignedMembers: Set<string | undefined>;
	readonly #cells = new Map<Variable, boolean>();

	/** Whether the edit touches a span. */
	readonly isEdited: (span: Span) => boolean;

	constructor(flow: Flow, edited: readonly Span[] = []) {
		this.isEdited = (span) => edited.some(({ start, end }) => start <= span.end && span.start <= end);
		this.flow = flow;
		this.steps = stepsIn([flow.root]);
		const functions = this.steps.filter(isFunction);
		const callable = functions.filter((made) => made.function?.form !== "field");
		this.#functions = Map.groupBy(callable, ({ name }) => name);
		this.#functionTexts = new Set(functions.map((made) => this.textOf(made)));
		this.#calls = Map.groupBy(this.steps, calleeNameOf);
		this.#variables = Map.groupBy(flow.variables, ({ name }) => name);
		const namesOf = (steps: Step[]) => new Set(steps.map(({ name }) => name));
		const assignments = this.steps.filter(({ variable, declares }) => !variable && !declares);
		this.#assignedNames = namesOf(assignments.filter(({ kind }) => kind === "write"));
		this.#assignedMembers = namesOf(assignments.filter(({ kind }) => kind === "store"));
	}

	static pair(before: Flow, after: Flow, splices: readonly Splice[]): [Version, Version] {
		const old = new Version(before, splices);
		const fresh = new Version(after, writtenSpans(splices));
		old.other = fresh;
		fresh.other = old;
		return [old, fresh];
	}

	textOf(step: Step): string {
		return this.#sourceOf(step).slice(step.start, step.end);
	}

	/** Its text without the code inside it that has steps of its own, and without layout. */
	spellingOf(step: Step): string {
		const text = this.#sourceOf(step);
		const isInner = ({ role, kind, isBlock }: Step) => role || isBlock || kind === "read" || kind === "function";
		const innerOf = ({ parts }: Step): Step[] => parts.flatMap((part) => (isInner(part) ? part : innerOf(part)));
		let spelling = "";
		let offset = step.start;
		for (const inner of innerOf(step).sort((a, b) => a.start - b.start)) {
			spelling += text.slice(offset, inner.start) + (inner.isShorthand ? `${inner.name}:` : "");
			offset = Math.max(offset, inner.end);
		}
		return (spelling + text.slice(offset, step.end)).replace(/[\s,;]+/g, "");
	}

	/** The spelling of the statement or the expression that a step is a part of. */
	spellingAround(step: Step): string {
		return this.spellingOf([step, ...ancestorsOf(step)].find(({ role }) => role) ?? step);
	}

	/** Whether the other version has a function with the same text. */
	keeps(made: Step): boolean {
		return this.other.#functionTexts.has(this.textOf(made));
	}

	callsOf(name: string): Step[] {
		return this.#calls.get(name) ?? [];
	}

	functionsNamed(name: string): Step[] {
		return this.#functions.get(name) ?? [];
	}

	/** Whether the other version has nothing of a function's name. */
	isOnlyHere({ name }: Step): boolean {
		return name !== undefined && !this.other.#functions.has(name) && !this.other.#variables.has(name);
	}

	/** Whether the other version has fewer variables of this name, apart from parameters. */
	hasMoreOf({ name }: Variable): boolean {
		const countIn = (version: Version) =>
			version.#variables.get(name)?.filter(({ kind }) => kind !== "parameter").length ?? 0;
		return countIn(this) > countIn(this.other);
	}

	/** The function whose body stands in for a call, because the edit adds or removes calls of it. */
	expansionOf(call: Step): Step | undefined {
		const name = calleeNameOf(call);
		if (name === undefined || call.isNew || this.callsOf(name).length === this.other.callsOf(name).length)
			return undefined;
		const { variable } = call.parts[0] as Step;
		const [made, namesake] = [this, ...this.related].flatMap((version) => version.functionsNamed(name));
		if (!made || namesake || (variable && variable.kind !== "function")) return undefined;
		const { isAsync, isGenerator, body = made } = made.function ?? {};
		if (isGenerator || (isAsync && call.parent?.kind !== "await")) return undefined;
		const head = stepsIn(made.parts, false).filter((step) => step.end <= body.start);
		const takesApart = head.some(({ kind }) => kind === "load" || kind === "choice");
		return takesApart || parametersOf(made).length !== argumentsOf(call).length ? undefined : made;
	}

	/** Whether a step goes through a parameter that each call, in whose place it runs, points at a variable. */
	isLent({ isIndirect, owner, parts: [pointer] }: Step): boolean {
		const position = isIndirect && pointer?.variable ? parametersOf(owner).indexOf(pointer.variable) : -1;
		const calls = position < 0 ? [] : this.callsOf(owner.name ?? "");
		const lends = (call: Step) => this.expansionOf(call) === owner && lentBy(argumentsOf(call)[position] as Step);
		return calls.length > 0 && calls.every(lends);
	}

	/** A local function counts as acting, since the other version may know it only as a parameter. */
	effectOf(step: Step): Effect {
		const variable = step.parts[0]?.variable;
		const isJudged = step.kind === "call" && (!variable || variable.isTopLevel);
		return isJudged ? this.judge.effectOf(step) : effectOf(step);
	}

	/** The steps that run with these, in the functions that they expand to as well. */
	runBy(roots: readonly Step[], seen = new Set<Step>()): Step[] {
		return stepsIn(roots, false).flatMap((step) => {
			const made = this.expansionOf(step);
			if (!made) return step;
			return seen.has(made) ? [] : this.runBy(made.parts, seen.add(made));
		});
	}

	/** Whether a step reads a name that is no variable of the file, such as a field, and that the file assigns. */
	readsAssignedName(step: Step): boolean {
		const { kind, variable, name, mayBeShared } = step;
		if (kind !== "read" || variable || isCallee(step)) return false;
		return this.#assignedNames.has(name) || (Boolean(mayBeShared) && this.#assignedMembers.has(name));
	}

	/** Whether a variable may change during a call, because a closure or another file shares it. */
	isCell(variable: Variable): boolean {
		if (variable.kind === "import") return this.changingImports.has(variable.name);
		const isCaptured = (mention: Step) => this.#runnerOf(mention) !== this.#runnerOf(homeOf(variable, mention), true);
		const isCell =
			this.#cells.get(variable) ??
			Boolean(
				variable.isShared ||
					variable.mentions.some(isPointedTo) ||
					(isReassigned(variable) && variable.mentions.some(isCaptured)),
			);
		this.#cells.set(variable, isCell);
		return isCell;
	}

	/** The function that runs a step, where a nested function that is expanded counts as a part of the one around it. */
	#runnerOf(step: Step, isOwner = false): Step {
		const owner = isOwner ? step : step.owner;
		const isExpanded = isFunction(owner) && owner.owner.parent && this.isOnlyHere(owner);
		return isExpanded ? this.#runnerOf(owner) : owner;
	}

	#sourceOf(step: Step): string {
		const root = this.related.length > 0 ? ancestorsOf(step).at(-1) : undefined;
		return (this.related.find(({ flow }) => flow.root === root) ?? this).flow.source.text;
	}
}

/** A method is taken to stay the same, so looking it up does not depend on what ran before. */
export const isMethodLookup = (step: Step): boolean => step.name !== undefined && isCallee(step);

/** The variables that a function uses and does not declare, by one mention each. */
export function capturedBy(made: Step): Step[] {
	const isFree = ({ variable, isType }: Step) => variable && !isType && !contains(made, variable.declaration);
	const byVariable = Map.groupBy(stepsIn([made]).filter(isFree), ({ variable }) => variable);
	return [...byVariable.values()].map(([mention]) => mention as Step);
}

/** The read of the variable at the start of `a.b[c]`. */
export function rootOf(place: Step | undefined): Step | undefined {
	const step = place && ungrouped(place);
	if (step?.kind === "read") return step;
	return step?.kind === "load" || step?.kind === "store" ? rootOf(step.parts[0]) : undefined;
}

/** The variables that a function has without declaring them, such as `this`. */
export function implicitIn(made: Step): Variable[] {
	const isOwn = ({ kind, scope }: Variable) =>
		(kind === "receiver" || kind === "implicit") && scope.start === made.start && scope.end === made.end;
	return [...new Set(stepsIn([made]).flatMap(({ variable }) => variable ?? []))].filter(isOwn);
}
