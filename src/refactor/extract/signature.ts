// The new function's head and its answer: which values go in and out, of which types, and where it stands.
import type { Span } from "../../../text/lines.ts";
import { wordsOf } from "../../../text/words.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { ancestorsOf, contains, expressionAt, type Flow, type Step, ungrouped, type Variable } from "../flow/flow.ts";
import { isAssignedAt } from "../flow/region.ts";
import { type Destination, destinationOf } from "./destination.ts";
import type { Exits } from "./exits.ts";
import { refuseTakenName, temporaryName } from "./names.ts";
import { endsInCallThatNeverReturns, narrowedBy } from "./narrowing.ts";
import { type Outcome, outcomeOf, type Result } from "./outcome.ts";
import type { ExtractionRules, NewFunction, Target, TypeRules, Writer } from "./rules.ts";
import { type Selected, topLevelOf } from "./selection.ts";
import type { Types } from "./types.ts";
import { type Crossing, isDeclaredIn } from "./variables.ts";

/** All that is known of the selected code. */
export interface Extraction {
	view: View;
	flow: Flow;
	selected: Selected;
	exits: Exits;
	crossing: Crossing;
	types: Types;
	rules: ExtractionRules;
	typeRules: TypeRules | undefined;
	writer: Writer;
	/** One level of indentation. */
	unit: string;
}

export interface Signature {
	made: NewFunction;
	destination: Destination;
	outcome: Outcome;
	locals: (Target & { variable: Variable })[];
	/** The part of the selected code that the body leaves to the call. */
	omitted?: Span | undefined;
}

export async function signatureOf(extraction: Extraction, name: string): Promise<Signature> {
	const { view, flow, selected, types, rules, typeRules } = extraction;
	const { region } = selected;
	const hasValue = selected.expression !== undefined || extraction.crossing.results.length > 0;
	const neverReturns = !hasValue && (await endsInCallThatNeverReturns(region, extraction.exits, types));
	const exits = neverReturns ? { ...extraction.exits, goesOn: false } : extraction.exits;
	const narrowed = await narrowedBy(region, exits, extraction.crossing, types);
	// Where a parameter cannot be given its narrower type by an assignment, the function's own type says it.
	const returned = typeRules?.guarding ? [] : narrowed.map(({ variable }) => variable);
	const crossing = { ...extraction.crossing, results: [...extraction.crossing.results, ...returned] };
	const typed = (variables: readonly Variable[], typeOf: (variable: Variable) => Promise<string | undefined>) =>
		Promise.all(variables.map(async (variable) => ({ variable, name: variable.name, type: await typeOf(variable) })));
	const [parameters, locals, results, carried] = await Promise.all([
		typed(crossing.parameters, (variable) => types.onEntry(variable)),
		typed(rules.declaresVariables ? crossing.locals : [], (variable) => types.onEntry(variable)),
		Promise.all(crossing.results.map((variable) => resultOf(extraction, variable, types.onExit(variable)))),
		Promise.all(crossing.carried.map((variable) => resultOf(extraction, variable, types.onEntry(variable)))),
	]);
	const isPending = await returnsPending(extraction);
	const isWaitedFor = awaits(extraction) && mayWaitForResult(extraction);
	const returnsValue = exits.jumps.some(({ value }) => value);
	// An async function may return a promise of the type that it declares.
	const returnedType = returnsValue && (!isPending || isWaitedFor) ? types.returned : undefined;
	const mentioned = region.variables.flatMap(({ kind, name }) => (kind === "type parameter" ? name : []));
	const texts = [...parameters, ...locals, ...results, ...carried].map(({ type }) => type);
	const named = types
		.namedIn([...texts, returnedType, ...mentioned])
		.filter((each) => !contains(region, each.declaration));
	const { generic = [], local = [] } = Object.groupBy(named, ({ kind }) =>
		kind === "type parameter" ? "generic" : "local",
	);

	const destination = await destinationOf(view, flow, region, crossing, typeRules?.writesInferred ? local : [], rules);
	refuseTakenName(view, flow, region, destination, name);
	const fitted = <Item extends { type?: string | undefined }>(item: Item): Item => {
		const topLevel = topLevelOf(region.roots[0] as Step);
		if (!typeRules?.fitted || !item.type) return item;
		return { ...item, type: typeRules.fitted(item.type, flow, topLevel, destination.holder !== undefined) };
	};
	const passed = parameters.filter(({ variable }) => variable !== destination.receiver).map(fitted);
	const isAnnotated = Boolean(
		typeRules?.writesInferred || region.owner.function?.returns || passed.some(({ type }) => type),
	);
	const outcome = outcomeOf({
		...extraction,
		exits,
		returnsCall: returnsCall(extraction, isAnnotated),
		results: results.map(fitted),
		carried: carried.map(fitted),
		returnedType: fitted({ type: returnedType }).type,
		guards: narrowed.length === 1 && typeRules?.guarding !== undefined,
		keepsPromises: isPending && awaits(extraction) && !isWaitedFor,
		temporary: temporaryName(flow, region, name),
	});
	const manner = mannerOf(extraction, destination);
	const ways = [outcome.onward, outcome.jumping].flatMap((way) => way ?? []);
	const [guarded] = manner.isAsync || manner.isGenerator ? [] : narrowed;
	const guard = guarded && outcome.guard && typeRules?.guarding?.(guarded.variable.name, guarded.type, outcome.guard);
	const result = isAnnotated && !selected.expression ? typeRules?.resultOf(ways, manner) : undefined;
	// The types of the values in it have been fitted already.
	const resultType = ways.length === 0 ? fitted({ type: result }).type : result;
	const made: NewFunction = {
		name,
		form: destination.form,
		receiver: destination.receiver?.name,
		...manner,
		...typeParametersOf(extraction, destination, generic, passed),
		parameters: passed,
		resultType: guard ?? resultType,
	};
	return { made, destination, outcome, locals: locals.map((each) => ({ ...each, declaration: "variable" })) };
}

async function resultOf(
	extraction: Extraction,
	variable: Variable,
	typing: Promise<string | undefined>,
): Promise<Result> {
	const { selected, rules, types } = extraction;
	const { region } = selected;
	const isOwn = isDeclaredIn(region, variable, rules);
	const isRewritten = variable.mentions.some((each) => each.kind === "write" && !region.has(each));
	const declaration = variable.leavesBlocks ? "hoisted" : isRewritten ? "variable" : "constant";
	const shown = awaits(extraction) && rules.isAwaitedOnReturn ? await types.shownAt(variable.declaration) : "";
	const isNew = !variable.annotation && isAssignedAt(variable, region.roots[0] as Step) === "never";
	return {
		variable,
		name: variable.name,
		type: await typing,
		declaration: isOwn ? declaration : undefined,
		isFresh: rules.declaresVariables ? isOwn && !isRewritten : isNew,
		isPending: rules.isAwaitedOnReturn?.(shown) ?? false,
	};
}

export const awaits = ({ selected }: Pick<Extraction, "selected">): boolean =>
	selected.region.running.some(({ kind }) => kind === "await");

/** Whether a value may be one that an async function waits for before it returns it. */
export async function mayBePending(extraction: Extraction, given: Step): Promise<boolean> {
	const { rules, types } = extraction;
	const value = ungrouped(given);
	if (!rules.isAwaitedOnReturn || ["await", "literal", "make", "compute", "function"].includes(value.kind))
		return false;
	if (value.kind === "sequence" || value.kind === "choice")
		return (await Promise.all(value.parts.map((part) => mayBePending(extraction, part)))).includes(true);
	// What the server shows for a callee ends in the type of its result.
	const { end } = (value.kind === "call" && value.parts[0]) || value;
	const shown = await types.shownAt({ start: end - 1, end });
	return shown === "" || rules.isAwaitedOnReturn(shown);
}

async function returnsPending(extraction: Extraction): Promise<boolean> {
	const { flow, exits, selected } = extraction;
	if (!selected.region.owner.function?.isAsync) return false;
	const values = exits.jumps.flatMap(({ value }) => (value && expressionAt(flow, value)) ?? []);
	return (await Promise.all(values.map((value) => mayBePending(extraction, value)))).includes(true);
}

/** Whether the new function may wait for a promise that the code returned: only if nothing then acts on the answer. */
function mayWaitForResult(extraction: Extraction): boolean {
	const { roots, owner } = extraction.selected.region;
	const isGuard = (step: Step) => step.owner === owner && (step.kind === "catch" || step.kind === "finally");
	return extraction.exits.isTail && !ancestorsOf(roots[0] as Step).some(isGuard);
}

function returnsCall(extraction: Extraction, isAnnotated: boolean): boolean {
	const { roots, owner } = extraction.selected.region;
	const mayReturnValue = ["function", "arrow", "method"].includes(owner.function?.form ?? "");
	const isFinally = (step: Step) => step.owner === owner && step.kind === "finally";
	const isBeforeFinally = ancestorsOf(roots[0] as Step).some(isFinally);
	const call = { isAwaited: awaits(extraction), isBeforeFinally, isAnnotated };
	return mayReturnValue && Boolean(extraction.typeRules?.overlooksEnd(call));
}

function mannerOf(extraction: Extraction, { form }: Destination): Pick<NewFunction, "isAsync" | "isGenerator"> {
	const { running, owner } = extraction.selected.region;
	const isGenerator = running.some(({ kind }) => kind === "yield");
	const isAsync = awaits(extraction) || (isGenerator && Boolean(owner.function?.isAsync));
	if (isGenerator && isAsync && !extraction.rules.delegatesAsync)
		throw new WriteRefusal("the code yields in an async generator, which cannot hand that to another function.");
	if (isGenerator && form === "closure")
		throw new WriteRefusal("the code yields, and a generator cannot share the receiver of the function around it.");
	return { isAsync, isGenerator };
}

/** Those that are not in scope where the function stands are declared again. */
function typeParametersOf(
	{ flow, typeRules }: Extraction,
	{ form, holder, nesting }: Destination,
	generic: readonly Variable[],
	parameters: readonly Target[],
): Pick<NewFunction, "typeParameters" | "typeArguments"> {
	const home = nesting?.statement ?? (form === "method" ? holder : undefined);
	const own = generic.filter(({ scope }) => !(home && contains(scope, home)));
	const told = new Set(parameters.flatMap(({ type }) => wordsOf(type ?? "")));
	const textOf = ({ declaration }: Variable) => flow.source.text.slice(declaration.start, declaration.end);
	return {
		typeParameters: own.map((each) => typeRules?.typeParameter(textOf(each)) ?? each.name),
		typeArguments: own.every(({ name }) => told.has(name)) ? [] : own.map(({ name }) => name),
	};
}
