// What the code of a class proves about its objects, with no need to look at any other code.

import { isReassigned } from "../flow/behaviour.ts";
import { contains, type Flow, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import { classOf, statementOf } from "./code.ts";
import type { InliningRules } from "./rules.ts";

const isInConstructor = ({ owner }: Step) => ["constructor", "field"].includes(owner.function?.form ?? "");

/** Whether a load is of a field that only its class can name, and that the class sets only as it makes the object. */
export function isFixedMember(load: Step): boolean {
	const home = load.needsClass && load.name !== undefined ? classOf(load) : undefined;
	if (!home || isInConstructor(load)) return false;
	const namesakes = stepsIn([home]).filter(({ name }) => name === load.name);
	const isSetUp = (step: Step) =>
		step.kind === "store" ? isInConstructor(step) && isOwnStore(step) : step.function?.form === "field";
	const others = namesakes.filter(({ kind }) => kind !== "load");
	return others.length > 0 && others.every(isSetUp);
}

/** The names of a file's getters that assign a member, so that to read one twice is not to read it once. */
export function assigningGettersOf({ root }: Flow): Set<string | undefined> {
	const isParameter = ({ declares, variable }: Step) => declares && variable?.kind === "parameter";
	const assigns = (accessor: Step) => {
		const steps = stepsIn(accessor.parts, false);
		return steps.some(isOwnStore) && !steps.some(isParameter);
	};
	const getters = stepsIn([root]).filter((step) => step.function?.form === "accessor" && assigns(step));
	return new Set(getters.map(({ name }) => name));
}

const isOwnStore = ({ kind, name, parts }: Step) =>
	kind === "store" && name !== undefined && parts[0]?.variable?.kind === "receiver";

/** The constructor of the class that a variable always holds, if the class has one of its own and no decorator. */
export function constructorOf(variable: Variable): Step | undefined {
	const write = variable.mentions.find(({ kind }) => kind === "write");
	const made = variable.kind === "class" && !isReassigned(variable) ? write?.parent?.parts[0] : undefined;
	const statement = made?.kind === "class" ? statementOf(made) : undefined;
	const steps = statement ? stepsIn([statement], false) : [];
	if (steps.some(({ kind }) => kind === "call")) return undefined;
	return steps.find((step) => step.function?.form === "constructor" && classOf(step) === made);
}

/**
 * The steps that run as an object of a class is made, without those that set its fields. Undefined if the variable holds no
 * class, or if a base, a decorator or a setter may run more.
 */
export function constructionOf(variable: Variable, rules: InliningRules): Step[] | undefined {
	if (variable.kind !== "class" || isReassigned(variable)) return undefined;
	const write = variable.mentions.find(({ kind }) => kind === "write");
	const statement = write && statementOf(write);
	const steps = statement ? stepsIn([statement], false) : [];
	const body = steps.findLast(({ kind }) => kind === "class")?.parts.at(-1);
	if (!body || steps.some((step) => step.kind === "read" && !step.isType && !contains(body, step))) return undefined;
	const members = stepsIn([body], false);
	const makers = members.filter((step) => ["constructor", "field"].includes(step.function?.form ?? ""));
	const running = makers.flatMap(({ parts }) => stepsIn(parts, false));
	const fields = running.filter(isOwnStore).map(({ name }) => name);
	// A member of the class by the name of a field may be a setter.
	const intercepts = ({ kind, name = "", function: facts }: Step) =>
		(kind === "write" || (facts && facts.form !== "field")) &&
		(fields.includes(name) || rules.constructionHooks?.includes(name));
	const isDecorated = makers.some(
		(maker) => (statementOf(maker)?.start ?? 0) < maker.start && classOf(statementOf(maker) as Step),
	);
	return members.some(intercepts) || isDecorated ? undefined : running.filter((step) => !isOwnStore(step));
}
