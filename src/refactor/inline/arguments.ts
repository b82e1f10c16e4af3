// What each parameter is given at one call, and whether that can stand at the parameter's reads or needs a variable.
import type { Argument, Parameter } from "../../../fallback/calls.ts";
import {
	type Behaviour,
	behaviourOf,
	behaviourOfSteps,
	conflict,
	hasEffect,
	isReassigned,
	isTimeless,
} from "../flow/behaviour.ts";
import {
	ancestorsOf,
	contains,
	expressionAt,
	type Step,
	stepsAt,
	stepsIn,
	ungrouped,
	type Variable,
} from "../flow/flow.ts";
import { freeMentionsIn, hazardOfDelay } from "../flow/substitution.ts";
import { classOf, Uninlinable } from "./code.ts";
import type { FunctionDefinition } from "./definition.ts";
import { isNeededAfter, ownershipOf } from "./lifetime.ts";
import type { Site } from "./site.ts";
import { whyNotAt } from "./value.ts";

/** Code of more than this many steps reads better with a name than repeated. */
const MOST_REPEATED_STEPS = 4;

export interface Binding {
	/** Absent for the receiver, and for an argument that no parameter takes. */
	parameter?: Parameter | undefined;
	/** Absent for a pattern. */
	variable?: Variable | undefined;
	/** In the caller. A rest parameter has any number, and one that is left out has none. */
	given: Step[];
	/** For a parameter that collects arguments: those, as the call writes them. */
	collected?: Argument[];
	/** The default, if it may apply. */
	fallback?: Step | undefined;
	behaviour: Behaviour;
	/** The code is to see it with the type of its parameter. */
	needsOwnType?: boolean;
}

const collects = (parameter: Parameter | undefined) => parameter?.kind === "rest" || parameter?.kind === "keywords";

const readsOf = ({ variable }: Binding) => variable?.mentions.filter(({ kind }) => kind === "read") ?? [];

/** In the order in which they are worked out. */
export function bindArguments(definition: FunctionDefinition, site: Site, all: readonly Argument[]): Binding[] {
	const { parameters, code, receiver } = definition;
	const spreads = new Uninlinable("the call spreads its arguments");
	if (all.some(({ kind }) => kind === "keywords")) throw spreads;
	const stepOf = ({ kind, value, isBare }: Argument) => {
		const span = isBare ? { start: value.start - 1, end: value.end + 1 } : value;
		const { flow } = site.code;
		const step =
			kind === "spread" ? stepsAt(flow, span).find((each) => contains(span, each)) : expressionAt(flow, span);
		if (!step) throw new Uninlinable("an argument could not be read");
		return step;
	};
	const [first, ...others] = all;
	const owner = definition.facts.form === "function" || site.use.kind !== "load" ? undefined : site.use.parts[0];
	const isThroughClass = owner?.name === classOf(definition.root)?.name;
	const passesReceiver = definition.listsReceiver && !definition.facts.isStatic && isThroughClass && first;
	if (passesReceiver && first.kind !== "plain") throw spreads;
	const bindings: Binding[] = [];
	if (owner) {
		const given = [passesReceiver ? stepOf(first) : owner];
		bindings.push({ variable: receiver, given, behaviour: behaviourOf(given, site.judge) });
	}
	const restAt = parameters.findIndex(({ kind }) => kind === "rest" || kind === "keyword marker");
	const open = parameters.slice(0, restAt < 0 ? undefined : restAt).filter(({ kind }) => kind === "plain");
	const rest = parameters.find(({ kind }) => kind === "rest");
	const keywords = parameters.find(({ kind }) => kind === "keywords");
	const positionalOnly = parameters.slice(0, parameters.findIndex(({ kind }) => kind === "position marker") + 1);
	const given = new Map<Parameter | Argument, Argument[]>();
	let previous: Parameter | undefined;
	for (const argument of passesReceiver ? others : all) {
		const keyword = argument.keyword && site.code.textOf(argument.keyword);
		const named = parameters.find(
			(each) =>
				each.kind === "plain" && each.name && code.textOf(each.name) === keyword && !positionalOnly.includes(each),
		);
		const parameter = keyword ? (named ?? keywords) : (open.shift() ?? rest);
		if (argument.kind === "spread" && (!rest || parameter !== rest)) throw spreads;
		if (parameter && parameter !== previous && given.has(parameter))
			throw new Uninlinable("its arguments would be worked out in another order");
		previous = parameter;
		if (!parameter && (keyword || site.rules.sharesDefaults))
			throw new Uninlinable("the call does not fit its parameters");
		given.set(parameter ?? argument, [...(given.get(parameter ?? argument) ?? []), argument]);
	}
	for (const each of parameters) if (!given.has(each) && (collects(each) || each.kind === "plain")) given.set(each, []);
	for (const [key, written] of given) {
		const parameter = parameters.find((each) => each === key);
		const binding = bindingOf(definition, site, parameter, written.map(stepOf));
		binding.needsOwnType = site.keepsTypes && mayHaveOtherType(binding, definition, site);
		// Spreading may use up an iterator.
		const isSpread = written.some(({ kind }) => kind === "spread");
		const behaviour = isSpread ? { ...binding.behaviour, acts: true, changesState: true } : binding.behaviour;
		bindings.push(collects(parameter) ? { ...binding, collected: written, behaviour } : binding);
	}
	return bindings;
}

function bindingOf(
	definition: FunctionDefinition,
	site: Site,
	parameter: Parameter | undefined,
	steps: Step[],
): Binding {
	const { code, variables, judge, root } = definition;
	const { rules } = site;
	const variable = variables.find(({ declaration }) => declaration.start === parameter?.name?.start);
	const [value] = steps;
	const isNothing =
		parameter?.default && !rules.sharesDefaults && value && site.code.textOf(value) === site.writer.nothing;
	const given = isNothing ? [] : steps;
	const behaviour = behaviourOf(given, site.judge);
	if (collects(parameter)) return { parameter, variable, given, behaviour: { ...behaviour, makes: true } };
	if (given.length === 0 && rules.sharesDefaults && !parameter?.default)
		throw new Uninlinable("the call does not fit its parameters");
	const isSet = given[0] && (rules.sharesDefaults || isAlwaysDefined(given[0], site));
	const fallback = parameter?.default && !isSet ? expressionAt(code.flow, parameter.default) : undefined;
	if (!fallback) return { parameter, variable, given, behaviour };
	const own = behaviourOf([fallback], judge);
	if (rules.sharesDefaults && (own.makes || !isTimeless(own)))
		throw new Uninlinable(`the default \`${code.textOf(fallback)}\` is worked out only once, for all calls`);
	if (
		stepsIn([fallback]).some(
			({ variable }) => variable && contains(root, variable.scope) && !contains(fallback, variable.scope),
		)
	)
		throw new Uninlinable(`the default \`${code.textOf(fallback)}\` depends on another parameter`);
	const isOutOfOrder = given.length > 0 && (hasEffect(own) || own.readsState);
	if (isOutOfOrder && definition.parameters.at(-1) !== parameter)
		throw new Uninlinable(`the default \`${code.textOf(fallback)}\` would run before the later arguments`);
	const both = {
		...behaviour,
		acts: behaviour.acts || own.acts,
		changesState: behaviour.changesState || own.changesState,
		readsState: behaviour.readsState || own.readsState,
		makes: behaviour.makes || own.makes,
		mayFail: behaviour.mayFail || own.mayFail,
	};
	return { parameter, variable, given, fallback, behaviour: both };
}

function mayHaveOtherType(binding: Binding, { code }: FunctionDefinition, site: Site): boolean {
	const declared = binding.parameter?.type && code.textOf(binding.parameter.type);
	const [value] = binding.given;
	if (!declared || !value || readsOf(binding).length === 0 || site.rules.plainTypes.includes(declared)) return false;
	const annotation = value.kind === "read" ? value.variable?.annotation : undefined;
	return !annotation || site.code.textOf(annotation) !== declared;
}

function isAlwaysDefined(value: Step, { judge }: Site): boolean {
	const { kind, isNew } = ungrouped(value);
	return ["literal", "make", "function", "compute"].includes(kind) || Boolean(isNew) || judge.isPlain(value);
}

/**
 * Those that have to be worked out before the body. `mustFit` says that there is no room for a statement, so that code is
 * repeated wherever that means the same.
 */
export function bindingsToHoist(
	definition: FunctionDefinition,
	site: Site,
	bindings: readonly Binding[],
	mustFit: boolean,
): Binding[] {
	const hoisted: Binding[] = [];
	const delayed = new Map<Step, Behaviour>();
	// Whether an argument can wait depends on where the later ones are worked out.
	for (const binding of bindings.toReversed()) {
		const isOvertaken = hoisted.some(({ behaviour }) => conflict(binding.behaviour, behaviour));
		const isLong = stepsIn(binding.given).length > MOST_REPEATED_STEPS && readsOf(binding).length > 1;
		const readsBetterNamed = isLong || binding.needsOwnType;
		if (isOvertaken || (readsBetterNamed && !mustFit) || !canWait(definition, site, binding, delayed))
			hoisted.unshift(binding);
		else for (const read of readsOf(binding)) delayed.set(read, binding.behaviour);
	}
	return hoisted;
}

function canWait(definition: FunctionDefinition, site: Site, binding: Binding, delayed: Map<Step, Behaviour>): boolean {
	const { parameter, variable, given, fallback, behaviour } = binding;
	const { body, root, judge } = definition;
	if ((parameter && !variable) || (variable && isReassigned(variable))) return false;
	const reads = readsOf(binding).filter((read) => contains(body, read));
	const [value] = given;
	if (value && fallback && (hasEffect(behaviour) || behaviour.makes)) return false;
	const isUnfit = (read: Step) => !read.isImplicit && value && whyNotAt(value, read, site.rules);
	if (reads.some(isUnfit)) return false;
	const ownership = value && ownershipOf(value, site.judge, site.rules);
	if (ownership && reads.some((read) => isNeededAfter(read, ownership, judge))) return false;
	const usesReceiver = given
		.flatMap(freeMentionsIn)
		.some(({ variable }) => variable?.isHoisted && ["receiver", "implicit"].includes(variable.kind));
	const hasOwnReceiver = (around: Step) =>
		around !== root && contains(root, around) && around.function && around.function.form !== "arrow";
	if (usesReceiver && reads.some((read) => ancestorsOf(read).some(hasOwnReceiver))) return false;
	// The value is ready where the body starts, which is after an empty step just before it.
	const from: Step = { ...body, kind: "sequence", parts: [], index: body.index - 1 };
	const behaviourAt = (step: Step) => delayed.get(step) ?? behaviourOfSteps([step], judge);
	return !hazardOfDelay({ value: behaviour, from, reads, judge, behaviourAt });
}
