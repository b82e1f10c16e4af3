// The variables that a new function must share with the old code, since a copy of the value would not do.
import { runsOtherCode } from "../flow/effects.ts";
import { ancestorsOf, contains, type Step, type Variable } from "../flow/flow.ts";
import { actingAfter, after, mayThrow, type Point } from "../flow/paths.ts";
import { homeOf, isReadAfter, isReadOf, type Region } from "../flow/region.ts";
import type { ExtractionRules } from "./rules.ts";

const isWrite = ({ kind }: Step) => kind === "write";

/** The points at which the region is left without an exception. */
export const waysOutOf = (region: Region): Point[] => [
	region.exit,
	...region.jumps.map((step): Point => ({ step, phase: "acting" })),
];

/** The reads and writes of a variable in other calls, which may run while the region calls or waits. */
export function concurrentMentions(region: Region, variable: Variable): Step[] {
	const first = region.roots[0] as Step;
	const home = homeOf(variable, first);
	const outside = variable.mentions.filter((mention) => !region.has(mention));
	if (home === region.owner) return outside.filter((each) => each.owner !== home && mayExistAt(first, each, home));
	// The function that holds the region may be called again before it ends, and its home may go on while it waits.
	const made = stepIn(home, first);
	const waits = region.running.some(({ kind }) => kind === "await" || kind === "yield");
	const later = waits ? actingAfter([after(made)]) : new Set<Step>();
	return variable.mentions.filter((each) => each.owner !== home || (later.has(each) && !each.declares));
}

/** The step itself, or the function around it that `owner` makes. */
const stepIn = (owner: Step, step: Step) => [step, ...ancestorsOf(step)].find((each) => each.owner === owner) as Step;

/** Whether the function that holds a mention may have been made when `place` is reached. */
function mayExistAt(place: Step, mention: Step, home: Step): boolean {
	const made = stepIn(home, mention);
	if (isHoisted(made)) return true;
	// A function from an earlier turn of a loop has the variable of that turn.
	const isRenewed =
		made.start > place.start &&
		mention.variable?.mentions.some((each) => isInitialisation(each) && each.start >= place.start);
	return !isRenewed && actingAfter([after(made)]).has(firstLeaf(place));
}

/** The function can be called before the step that declares it. */
const isHoisted = (made: Step) => Boolean(made.parent?.parts.find(isWrite)?.variable?.isHoisted);

const firstLeaf = (step: Step): Step => (step.kind !== "function" && step.parts[0] ? firstLeaf(step.parts[0]) : step);

/** Completes a sentence that begins with the variable's name. */
export function whyShared(
	region: Region,
	variable: Variable,
	rules: Pick<ExtractionRules, "declaresVariables">,
): string | undefined {
	if (variable.kind === "implicit") return "belongs to the function around the code";
	const outside = variable.mentions.filter((mention) => !region.has(mention));
	if (outside.length === 0 && contains(region, variable.declaration) && rules.declaresVariables) return undefined;
	const writes = region.running.filter((step) => isWrite(step) && step.variable === variable);
	if (writes.some(({ isEmpty, declares }) => isEmpty && !declares) && outside.length > 0)
		return "is deleted by the code";
	if (racesWithOtherCalls(region, variable, writes)) return "is also used by a function that the code may call";
	if (outlivesCopy(region, variable, rules)) return "is used by a function in the code, and changes after that is made";
	const failing = region.actingInside(writes.map(after)).filter(mayThrow);
	return isReadAfter(variable, region.handlersOf(failing)) ? "is read after the code has thrown" : undefined;
}

function racesWithOtherCalls(region: Region, variable: Variable, writes: readonly Step[]): boolean {
	const concurrent = concurrentMentions(region, variable);
	if (concurrent.length === 0) return false;
	const calls = region.running.filter(runsOtherCode);
	if (writes.length > 0 && region.actingInside(writes.map(after)).some(runsOtherCode)) return true;
	if (!concurrent.some((step) => isWrite(step) && !isInitialisation(step))) {
		return writes.length > 0 && calls.some(({ kind }) => kind === "await");
	}
	if (writes.length > 0) return calls.length > 0;
	return region.capturesOf(variable).length > 0 || region.actingInside(calls.map(after)).some(isReadOf(variable));
}

/** Each run of a declaration with a keyword makes a new variable, so it changes none that a function has captured. */
const isInitialisation = ({ declares, variable }: Step) =>
	Boolean(declares) && !variable?.leavesBlocks && ["constant", "variable", "parameter"].includes(variable?.kind ?? "");

/** Whether a function that the region makes would go on using a copy, while other code uses the variable. */
function outlivesCopy(region: Region, variable: Variable, rules: Pick<ExtractionRules, "declaresVariables">): boolean {
	const captures = region.capturesOf(variable);
	if (captures.length === 0) return false;
	const later = actingAfter(waysOutOf(region), undefined, { countsTentative: true });
	const isRenewed = (step: Step) =>
		rules.declaresVariables && contains(region, variable.declaration) && region.has(step);
	const others = variable.mentions.filter(
		(step) => !isRenewed(step) && (later.has(step) || (step.owner !== region.owner && !region.has(step))),
	);
	const home = homeOf(variable, region.roots[0] as Step);
	const changes = (step: Step) => isWrite(step) && !isInitialisation(step);
	if (!captures.some(isWrite)) return others.some((step) => changes(step) && mayFollow(step, region, home));
	const runsAgain = !isRenewed(region.roots[0] as Step) && later.has(firstLeaf(region.roots[0] as Step));
	return others.length > 0 || home !== region.owner || runsAgain;
}

/** A write in the variable's own function counts only if it may come after the region's function is made. */
function mayFollow(write: Step, region: Region, home: Step): boolean {
	if (write.owner !== home || home === region.owner) return true;
	const made = stepIn(home, region.roots[0] as Step);
	return isHoisted(made) || actingAfter([after(made)]).has(write);
}
