import { wordsOf } from "../../../text/words.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Hit } from "../../code/hits.ts";
import { classify, isForReaders } from "../../code/hits.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { gapsOf, placesOutside } from "../delete/usage.ts";
import { behaviourOf, isTimeless } from "../flow/behaviour.ts";
import { contains, flowOf, overlaps, type Step, stepsAt, stepsIn, type Variable } from "../flow/flow.ts";
import { homeOf } from "../flow/region.ts";
import { whyNotSubstitutable } from "../flow/substitution.ts";
import { fullNameMark, KEY_MARK, MARK, type Marks, markUses } from "../redirect/marks.ts";
import { refuseOverridden } from "../redirect/use-instead.ts";
import { refuseHiddenUses, refuseStillUsed } from "../refusals.ts";
import type { Replacement } from "../server-edits.ts";
import { refuseUnnamedUse } from "../unnamed-uses.ts";
import { Uninlinable } from "./code.ts";
import { type Definition, isRedirection } from "./definition.ts";
import type { Stuck } from "./expand.ts";
import { isNeededAfter, ownershipOf } from "./lifetime.ts";
import { type Declared, isExported } from "./target.ts";

export interface Usage extends Pick<Marks, "replacements" | "users" | "described"> {
	stuck: Stuck[];
	gaps: Gap[];
}

const stuckAt = ({ source, start }: Place, reason: string): Stuck => ({
	source,
	line: source.lines.lineAt(start),
	reason,
});

export const usesIn = ({ replacements }: Usage): Replacement[] =>
	replacements.filter(({ text }) => text.endsWith(MARK));

export async function usageOf(declared: Declared, definition: Definition, force: boolean): Promise<Usage> {
	const { variable, target } = declared;
	if (variable && !variable.isTopLevel && !isExported(variable)) return usageOfLocal(declared, variable, definition);
	if (!target.symbol) throw new Uninlinable("its declaration could not be found");
	return usageOfSymbol(declared, target.symbol, force);
}

/** The flow knows each use of a local, so no server is asked. */
function usageOfLocal({ code, judge, rules }: Declared, variable: Variable, definition: Definition): Usage {
	const { source, flow } = code;
	if (flow.unread.some((span) => overlaps(span, variable.scope)))
		throw new Uninlinable("the code around it could not be read");
	const allReads = variable.mentions.filter(({ kind }) => kind === "read");
	const reads = definition.kind === "value" ? definition.assignment.reads : allReads;
	const markOf = ({ start, end, isShorthand, name }: Step) => ({
		source,
		start,
		end,
		text: isShorthand ? `${name}: ${MARK}` : MARK,
	});
	// A statement such as `nonlocal` names a variable without reading it.
	const redirects = (step: Step) => isRedirection(step) && wordsOf(code.textOf(step)).includes(variable.name);
	const readsScope = ({ kind, name }: Step) => kind === "opaque" && name !== "super" && name !== "stacklevel";
	const home = homeOf(variable, variable.mentions[0] as Step);
	const unseen = stepsIn([home]).filter((step) => readsScope(step) || redirects(step));
	const ownership = ownershipOf(definition.root, judge, rules);
	const early = reads.filter((read) => ownership && isNeededAfter(read, ownership, judge));
	const places = early.map(({ start, end }) => ({ source, start, end }));
	const freed = `only \`${variable.name}\` keeps its object alive, and the code after this may need what that holds open`;
	return {
		replacements: reads.map(markOf),
		users: new Map([[source.path, []]]),
		described: [],
		stuck: [
			...unseen.map((step) => stuckAt({ source, ...step }, "this may reach it by its name")),
			...(ownership === "known" ? places.map((place) => stuckAt(place, freed)) : []),
		],
		gaps: places.map((place) => gapAt(place, freed)),
	};
}

async function usageOfSymbol({ view, target, variable }: Declared, symbol: CodeSymbol, force: boolean): Promise<Usage> {
	const link = await referenceServerFor(view, symbol.source);
	if (!link) throw new WriteRefusal("finding the uses needs a language server, and this file has none.");
	const uses = await usesOf(view, link, target);
	refuseHiddenUses(uses, "inlining it", force);
	const gaps = await gapsOf(uses, symbol, [symbol]);
	refuseStillUsed(view, symbol.qualifiedName, [], { complete: gaps.length === 0, gaps }, force);
	if (!force) await refuseUnnamedUse(view, symbol);
	const outside = placesOutside([symbol], uses.places);
	await refuseRecursion(uses, outside);
	const inDocs = uses.inText.filter((hit) => isForReaders(view, hit));
	const docKeys = new Set(inDocs.map(keyOf));
	const places = outside.filter((place) => !docKeys.has(keyOf(place)));
	if (!variable) await refuseOverridden(uses, places);

	// A method keeps its receiver, so only its own name gives way to the mark.
	const members = variable ? [] : await loadsAmong(uses, places);
	const memberKeys = new Set(members.map(keyOf));
	const others = places.filter((place) => !memberKeys.has(keyOf(place)));
	const marks = await markUses(uses, others);
	for (const { source } of members) marks.users.set(source.path, marks.users.get(source.path) ?? []);
	const fullNames = marks.fullNames.map((_, index) => fullNameMark(index));
	const inText = marks.replacements.filter(({ text }) => fullNames.includes(text));
	return {
		replacements: [
			...marks.replacements.map((each) => ({ ...each, text: each.text.replace(KEY_MARK, ": ") })),
			...members.map(({ source, start, end }) => ({ source, start, end, text: MARK })),
		],
		users: marks.users,
		described: [...marks.described, ...inDocs, ...uses.prose],
		stuck: [...marks.stuck, ...inText].map((place) =>
			stuckAt(place, `no code can stand in place of this \`${textOf(place)}\``),
		),
		gaps,
	};
}

async function refuseRecursion({ view, target, places }: Uses, outside: readonly Place[]): Promise<void> {
	const known = new Set([...outside, ...target.places].map(keyOf));
	const inside = places.filter((place) => !known.has(keyOf(place)));
	const isUse = (hit: Hit) => hit.role !== "declaration" && !isForReaders(view, hit);
	if ((await classify(view, inside)).some(isUse)) throw new Uninlinable("it uses itself");
}

/** The places that take the member from an object, in files of its own language. */
async function loadsAmong({ view, foreign }: Uses, places: readonly Place[]): Promise<Hit[]> {
	const foreignSources = new Set(foreign.map(({ source }) => source));
	const isLoad = ({ role, isDocLink, isAssigned, isDestructured, source }: Hit) =>
		role === "member" && !isDocLink && !isAssigned && !isDestructured && !foreignSources.has(source);
	return (await classify(view, places)).filter(isLoad);
}

/** The uses at which a variable's value would not be the same. */
export async function hazardsOf(declared: Declared, definition: Definition, usage: Usage): Promise<Stuck[]> {
	const { view, code, judge, variable } = declared;
	const { source, flow } = code;
	const marked = usesIn(usage);
	const { here = [], elsewhere = [] } = Object.groupBy(marked, (each) =>
		each.source.path === source.path ? "here" : "elsewhere",
	);
	if (definition.kind === "function") {
		if (here.some((use) => contains(definition.root, use))) throw new Uninlinable("it calls itself");
		return [];
	}
	const reads =
		variable?.mentions.filter((read) => read.kind === "read" && here.some((use) => contains(use, read))) ?? [];
	const { assignment } = definition;
	const hazard = variable && whyNotSubstitutable(flow, variable, { judge, reads, assignment, ignoresCapture: true });
	if (hazard) {
		const { step, reason, obstacle } = hazard;
		const where = obstacle ? ` (line ${source.lines.lineAt(obstacle.start)})` : "";
		return [stuckAt({ source, ...step }, reason + where)];
	}
	const value = behaviourOf([definition.root], judge);
	if (isTimeless(value) && (!value.makes || (await runsOnce(view, marked)))) return [];
	const reason = "its value is worked out once, as its module loads, and may not be the same again";
	return [...elsewhere, ...here.filter((use) => !reads.some((read) => contains(use, read)))].map((use) =>
		stuckAt(use, reason),
	);
}

/** Whether there is one use, which runs at most once, as its module loads. */
async function runsOnce(view: View, [use, ...others]: readonly Place[]): Promise<boolean> {
	const flow = use && others.length === 0 ? await flowOf(view, use.source) : undefined;
	if (!use || !flow) return false;
	return !stepsAt(flow, use).some(({ kind }) => kind === "function" || kind === "loop");
}
