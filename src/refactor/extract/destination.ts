// Where the new function goes: at the top level, among the methods of its class, or beside the variables that it shares.

import { commentStartOf } from "../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../text/lines.ts";
import { symbolsAround } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { ancestorsOf, contains, type Flow, type Step, type Variable } from "../flow/flow.ts";
import { homeOf, type Region } from "../flow/region.ts";
import { endsLine, startsLine } from "../layout/blocks.ts";
import { type Slot, slotAbove } from "../layout/placement.ts";
import type { ExtractionRules, NewFunction } from "./rules.ts";
import { placeOf, topLevelOf } from "./selection.ts";
import type { Crossing } from "./variables.ts";

export interface Destination {
	form: NewFunction["form"];
	slot: Slot;
	/** The variable that a method is called on. */
	receiver?: Variable | undefined;
	/** The class of a method. */
	holder?: Step | undefined;
	/** The statement that a nested function stands above, and why it is not at the top level. */
	nesting?: { statement: Step; reason: string };
}

/** `localTypes` are those that the function's head names. */
export async function destinationOf(
	view: View,
	flow: Flow,
	region: Region,
	crossing: Crossing,
	localTypes: readonly Variable[],
	rules: ExtractionRules,
): Promise<Destination> {
	const shared = new Map([...crossing.shared].filter(([{ isTopLevel }]) => !isTopLevel));
	for (const type of localTypes) shared.set(type, "is a local type");
	for (const [variable, why] of crossing.shared) refuseUnshareable(region, variable, why, rules);
	const tied = stepNeedingClass(region);
	const receiver = crossing.receiver ?? (tied && receiverAround(flow, region));
	const member = receiver && memberOf(receiver, region);
	const sent = sentFunctionAround(flow, region, rules);
	if (member && shared.size === 0 && !sent) return asMethod(view, flow, member, receiver);
	if (tied && (tied.isImplicit ? rules.passesReceiver : !classAround(tied)))
		throw new WriteRefusal(`the code at ${placeOf(view, flow.source, tied)} works only directly in a method.`);
	if (receiver && !rules.passesReceiver) shared.set(receiver, "is no object of a class");
	if (shared.size === 0 && !tied && !sent) return atTopLevel(view, flow, region, rules);
	return nested(view, flow, region, { ...crossing, shared }, tied, sent);
}

/** A function that runs away from its module, and so has to hold all that it calls. */
interface Sent {
	body: Span;
	reason: string;
}

function sentFunctionAround(flow: Flow, region: Region, rules: ExtractionRules): Sent | undefined {
	for (const step of ancestorsOf(region.roots[0] as Step)) {
		const why = step.function && rules.whyRunsElsewhere?.(step, flow);
		if (step.function && why) return { body: step.function.body, reason: `the function around it ${why}` };
	}
	return undefined;
}

/** A variable that only the code declares cannot stay behind. */
function refuseUnshareable(region: Region, variable: Variable, why: string, rules: ExtractionRules): void {
	const home = homeOf(variable, region.roots[0] as Step);
	const isBoundOutside = rules.declaresVariables
		? !contains(region, variable.declaration)
		: variable.isTopLevel ||
			variable.mentions.some((each) => each.kind === "write" && each.owner === home && !region.has(each));
	if (!isBoundOutside) throw new WriteRefusal(`\`${variable.name}\` ${why}, so no other function can declare it.`);
}

const classAround = (step: Step) => ancestorsOf(step).find(({ kind }) => kind === "class");

/** A use of something that only the class around the region can reach. */
function stepNeedingClass(region: Region): Step | undefined {
	const holder = classAround(region.roots[0] as Step);
	const isPrivate = ({ kind, name = "" }: Step) =>
		(kind === "load" || kind === "store") && holder?.privateMembers?.includes(name);
	return region.steps.find((step) => holder && classAround(step) === holder && (step.needsClass || isPrivate(step)));
}

function receiverAround({ variables }: Flow, region: Region): Variable | undefined {
	return variables.findLast(({ kind, scope }) => kind === "receiver" && contains(scope, region));
}

/** The member of a class whose receiver it is, if it keeps that value. */
function memberOf(receiver: Variable, region: Region): Step | undefined {
	const member = homeOf(receiver, region.roots[0] as Step);
	const holder = ancestorsOf(member).find(({ kind }) => kind === "class" || kind === "function");
	const isReassigned = receiver.mentions.some(({ kind, declares }) => kind === "write" && !declares);
	const isInInnerClass = classAround(region.roots[0] as Step) !== holder;
	return holder?.kind === "class" && !isReassigned && !isInInnerClass ? member : undefined;
}

function asMethod(view: View, { source }: Flow, member: Step, receiver: Variable): Destination {
	const holder = classAround(member) as Step;
	// A method under an `if` of the class's body is followed below that `if`.
	const around = ancestorsOf(member);
	const inClass = around.slice(0, around.indexOf(holder));
	const whole = inClass.findLast(({ role }) => role === "statement") ?? member;
	const line = source.lines.lastLineOf(whole);
	if (source.lines.lastLineOf(holder) === line && source.text.slice(whole.end, holder.end).includes("}"))
		throw new WriteRefusal(`the class at ${placeOf(view, source, holder)} has no line of its own for a member.`);
	const slot = { below: line, indent: source.lines.indentOf(source.lines.lineAt(whole.start)) };
	return { form: member.function?.isStatic ? "static method" : "method", slot, receiver, holder };
}

async function atTopLevel(view: View, flow: Flow, region: Region, rules: ExtractionRules): Promise<Destination> {
	const { source } = flow;
	const statement = topLevelOf(region.roots[0] as Step);
	if (rules.hoistsFunctions && region.owner.kind === "function" && endsLine(source, statement))
		return { form: "function", slot: { below: source.lines.lastLineOf(statement), indent: "" } };
	// The overloads of a function stay beside it.
	const [outermost] = await symbolsAround(view, { source, ...region });
	const parts = outermost?.kind === "function" ? outermost.parts : [];
	const overloads = parts.filter(({ end }) => end <= statement.start);
	return { form: "function", slot: slotBefore(view, flow, overloads[0] ?? statement) };
}

function nested(view: View, flow: Flow, region: Region, crossing: Crossing, tied?: Step, sent?: Sent): Destination {
	const { shared, sharesNarrowed } = crossing;
	const first = region.roots[0] as Step;
	const scopes = [...shared.keys()].map(({ scope }) => scope);
	const bounds = [...scopes, tied && classAround(tied), sent?.body].filter((bound) => bound !== undefined);
	const seesAll = (step: Step) => bounds.every((bound) => contains(bound, step) && bound.start < step.start);
	const isInCode = (step: Step) =>
		ancestorsOf(step).find(({ kind }) => kind === "class" || kind === "function")?.kind !== "class";
	const innermostFirst = [first, ...ancestorsOf(first)].filter(
		(step) => step.role === "statement" && step.parent?.isBlock && seesAll(step) && isInCode(step),
	);
	const statement = innermostFirst.at(sharesNarrowed ? 0 : -1);
	const [variable, why] = [...shared][0] ?? [];
	const reason = variable ? `\`${variable.name}\` ${why}` : (sent?.reason ?? "it uses a private member");
	if (!statement) throw new WriteRefusal(`${reason}, and no block there could hold the function.`);
	const needsScope = [...shared.keys()].some(({ kind }) => kind === "receiver" || kind === "implicit");
	return {
		form: needsScope || sharesNarrowed ? "closure" : "function",
		slot: slotBefore(view, flow, statement),
		nesting: { statement, reason },
	};
}

/** Above a statement and its comments. */
function slotBefore(view: View, { source, comments }: Flow, statement: { start: number; end: number }): Slot {
	// Code without semicolons puts one before a statement that opens with a bracket.
	const head = source.text[statement.start - 1] === ";" ? statement.start - 1 : statement.start;
	if (!startsLine(source, head))
		throw new WriteRefusal(`the statement at ${placeOf(view, source, statement)} does not start its line.`);
	const line = source.lines.lineAt(commentStartOf(source.text, comments, head));
	return slotAbove(source, line, source.lines.indentOf(source.lines.lineAt(statement.start)));
}
