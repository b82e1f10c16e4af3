// What becomes of each variable that the selected code has in common with the code around it.

import { runsOtherCode } from "../flow/effects.ts";
import { contains, type Step, type Variable } from "../flow/flow.ts";
import { actingAfter, after, type Point } from "../flow/paths.ts";
import { homeOf, isAssignedAt, isReadAfter, isReadOf, isWriteOf, type Region } from "../flow/region.ts";
import type { Exits } from "./exits.ts";
import type { ExtractionRules } from "./rules.ts";
import { concurrentMentions, whyShared } from "./sharing.ts";

export interface Crossing {
	/** In the order of their first use. */
	parameters: Variable[];
	/** What the code after it reads, in the order of their first write. */
	results: Variable[];
	/** What is read after its jumps. */
	carried: Variable[];
	/** The new function writes these before it reads them, so it needs its own. */
	locals: Variable[];
	/** The new function has to see these themselves, and each says why. */
	shared: Map<Variable, string>;
	/** One of those has a narrower type in the code than it is declared with, which only a closure right there sees. */
	sharesNarrowed?: boolean;
	receiver: Variable | undefined;
}

export interface Context {
	region: Region;
	exits: Exits;
	rules: ExtractionRules;
	/** The top-level names that other files may take from this one. */
	published: ReadonlySet<string>;
	/** The variables that keep something open for as long as they live. */
	resources: ReadonlySet<Variable>;
}

export const isType = ({ kind }: Variable): boolean => kind === "type" || kind === "type parameter";

export const isDeclaredIn = (region: Region, variable: Variable, rules: ExtractionRules): boolean =>
	Boolean(rules.declaresVariables) && contains(region, variable.declaration);

export function crossingOf(context: Context): Crossing {
	const { region } = context;
	const crossing: Crossing = {
		parameters: [],
		results: [],
		carried: [],
		locals: [],
		shared: new Map(),
		receiver: region.variables.find(({ kind }) => kind === "receiver"),
	};
	const results = new Set<Variable>();
	const carried = new Set<Variable>();
	const written = new Set(region.written);
	for (const variable of region.variables) {
		if (variable.kind === "type parameter" || (variable === crossing.receiver && !context.rules.passesReceiver))
			continue;
		if (variable.isTopLevel && !isScriptVariable(context, variable)) continue;
		const isResult = written.has(variable) && context.exits.goesOn && isNeededAfter(context, variable);
		const isCarried = written.has(variable) && isNeededAfterJump(context, variable);
		const needsValue = needsOldValue(context, variable, isResult, isCarried);
		const why =
			whyNotCopied(context, variable) ??
			(needsValue ? whyUnassigned(context, variable, isResult || isCarried) : undefined);
		if (why) {
			crossing.shared.set(variable, why);
			continue;
		}
		if (isResult) results.add(variable);
		if (isCarried) carried.add(variable);
		if (needsValue && isAssignedAt(variable, region.roots[0] as Step) !== "never") crossing.parameters.push(variable);
		else if (!isDeclaredIn(region, variable, context.rules) && !isType(variable)) crossing.locals.push(variable);
	}
	crossing.results = region.written.filter((variable) => results.has(variable));
	crossing.carried = region.written.filter((variable) => carried.has(variable));
	return crossing;
}

/** A top-level variable that top-level code works with is handed over like a local. Any other stays where it is. */
function isScriptVariable({ region, rules }: Context, variable: Variable): boolean {
	if (isDeclaredIn(region, variable, rules)) return true;
	if (region.owner.kind === "function") return false;
	// Where a function can assign it with no more ado, it does: the variable may be exported.
	if (region.written.includes(variable)) return !rules.declaresVariables;
	return variable.kind === "variable" && variable.name !== variable.name.toUpperCase();
}

const isReadElsewhere = (region: Region, variable: Variable) => (mention: Step) =>
	isReadOf(variable)(mention) && !region.has(mention) && mention.owner !== region.owner;

function isNeededAfter({ region, exits, rules, published, resources }: Context, variable: Variable): boolean {
	// The caller declares it again.
	const isOnlyDeclared = variable.mentions.every((each) => !region.has(each) || (each.declares && each.isEmpty));
	if (isOnlyDeclared && isDeclaredIn(region, variable, rules)) return false;
	// A list of exports may stand above the declaration.
	const isNamedOutside = variable.mentions.some((mention) => !region.has(mention));
	if (variable.isTopLevel && rules.declaresVariables && isNamedOutside) return true;
	if (resources.has(variable) && [...actingAfter([region.exit])].some(runsOtherCode)) return true;
	if (variable.isTopLevel && published.has(variable.name)) return true;
	if (homeOf(variable, region.roots[0] as Step) !== region.owner) return true;
	if (variable.mentions.some(isReadElsewhere(region, variable))) return true;
	return isReadAfter(variable, [region.exit, ...exits.skips.map(jumping)]);
}

const jumping = (step: Step): Point => ({ step, phase: "acting" });

function isNeededAfterJump({ region, exits, rules, published }: Context, variable: Variable): boolean {
	const writes = region.running.filter(isWriteOf(variable));
	const reached = new Set(region.actingInside(writes.map(after)));
	const jumps = exits.jumps.filter((jump) => reached.has(jump));
	if (jumps.length === 0) return false;
	if (variable.isTopLevel && published.has(variable.name)) return true;
	if (homeOf(variable, region.roots[0] as Step) !== region.owner) return true;
	// A jump leaves the block that the variable belongs to.
	if (isDeclaredIn(region, variable, rules) && !variable.leavesBlocks)
		return concurrentMentions(region, variable).length > 0;
	const elsewhere = variable.mentions.filter(isReadElsewhere(region, variable));
	const isMadeLater = ({ owner }: Step) => actingAfter(jumps.map(jumping)).has(owner);
	if (concurrentMentions(region, variable).length > 0 || elsewhere.some(isMadeLater)) return true;
	return isReadAfter(variable, jumps.map(jumping));
}

/** It reads the old value, or hands it back on a way that does not write the variable. */
function needsOldValue({ region, exits, rules }: Context, variable: Variable, isResult: boolean, isCarried: boolean) {
	if (isType(variable) || (isDeclaredIn(region, variable, rules) && !variable.leavesBlocks)) return false;
	if (region.readsOldValue(variable)) return true;
	const unwritten = new Set(region.actingInside([region.entry], isWriteOf(variable)));
	const isMadeUnwritten = (mention: Step) =>
		[...unwritten].some((step) => step.kind === "function" && contains(step, mention));
	if (region.capturesOf(variable).some(isMadeUnwritten) && !isOwnName(region, variable)) return true;
	const keepsAt = (jump: Step) => region.mayKeep(variable, jump);
	return (
		(isResult && (region.mayKeep(variable) || exits.skips.some(keepsAt))) || (isCarried && exits.jumps.some(keepsAt))
	);
}

/** A function or a class of the region, which the functions in it may name before it is assigned. */
const isOwnName = (region: Region, { kind, mentions }: Variable) =>
	(kind === "function" || kind === "class") && mentions.every((each) => each.kind === "read" || region.has(each));

function whyNotCopied({ region, rules }: Context, variable: Variable): string | undefined {
	const isOwn = isDeclaredIn(region, variable, rules);
	const outside = variable.mentions.filter((mention) => !region.has(mention));
	const isUsedAsType = variable.mentions.some((mention) => mention.isType && region.has(mention) !== isOwn);
	if (isType(variable) || (variable.kind === "class" && isUsedAsType && rules.declaresVariables))
		return isOwn && outside.length === 0 ? undefined : "is a local type";
	const mayBeUsedEarlier = () =>
		outside.some(({ start }) => start < region.start) || concurrentMentions(region, variable).length > 0;
	if (isOwn && variable.isHoisted && mayBeUsedEarlier()) return "is called above its declaration";
	return whyShared(region, variable, rules);
}

/** To pass a variable or to return it is to read it, which fails if it has no value yet. */
function whyUnassigned({ region, rules }: Context, variable: Variable, isReturned: boolean): string | undefined {
	const assigned = isAssignedAt(variable, region.roots[0] as Step);
	const startsEmpty = variable.leavesBlocks || variable.mentions.some(({ isEmpty, declares }) => isEmpty && declares);
	if (assigned === "always" || (rules.declaresVariables && startsEmpty)) return undefined;
	// One that only the code gives a value is as empty in the new function as it was here.
	if (assigned === "never" && !isReturned && region.written.includes(variable)) return undefined;
	const firstReads = region.actingInside([region.entry], isWriteOf(variable)).filter(isReadOf(variable));
	const failsAnyway = assigned === "sometimes" && firstReads.some((read) => region.alwaysRuns(read));
	return failsAnyway ? undefined : "may have no value yet";
}
