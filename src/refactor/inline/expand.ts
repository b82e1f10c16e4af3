// Inlines the marked uses in one file. Uses that stand in each other, or in one statement, take a round each.

import type { Argument } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { sitesAt } from "../../code/sites.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { contains, type Flow, flowOf, isPrinted, overlaps, type Step, stepsIn } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { layoutOf } from "../layout/layout.ts";
import { MARK } from "../redirect/marks.ts";
import { lineInBaseOf } from "./base-line.ts";
import { expandCall } from "./call.ts";
import { applyAndTidy, Code, NoRoom, type Remedy, Uninlinable } from "./code.ts";
import type { Definition, FunctionDefinition } from "./definition.ts";
import { FileJudge } from "./judge.ts";
import type { OuterNames } from "./outer-names.ts";
import {
	asCallback,
	asFunctionExpression,
	withCallInVariable,
	withConditionAsStatement,
	withEarlierValue,
	withoutIdleUse,
	withTestInLoop,
} from "./reshape.ts";
import { anchorOf } from "./room.ts";
import type { InliningRules } from "./rules.ts";
import type { Expansion, Site } from "./site.ts";
import { expandValue, PRINTED_USE } from "./value.ts";
import { isPlainCall } from "./whole-function.ts";

/** A use that cannot be inlined, by its line in the draft's base. */
export interface Stuck {
	source: Source;
	line: number;
	reason: string;
	remedy?: Remedy | undefined;
}

type Problem = Pick<Stuck, "reason" | "remedy"> & { start: number };

export interface FileInlining {
	draft: Draft;
	definition: Definition;
	rules: InliningRules;
	graph: Graph;
	/** As the draft's base has it. */
	user: Module;
	outerNames: OuterNames;
	/** In all files together, at most one use is no call. */
	isHandedOnOnce: boolean;
	/** See `Site`. */
	keepsTypes: boolean;
	/** By the lines of the draft's base, for the calls that write none. */
	typeArguments: ReadonlyMap<number, string[]>;
	/** The lines of the draft's base on which each call first gets a variable of its own. */
	unwritableLines: readonly number[];
	/** The lines of the draft's base on which each call gets the whole function. */
	wholeLines: readonly number[];
	/** The project's methods that have the name of a built-in one, and that the definition or the file calls. */
	projectMethods: ReadonlySet<string>;
	/** The code, in the definition or the file, of the objects that may change something as one of their items is read. */
	actingReceivers: ReadonlySet<string>;
}

export async function requiredFlow(view: View, source: Source): Promise<Flow> {
	const flow = await flowOf(view, source);
	if (!flow) throw new WriteRefusal(`the code of ${view.display(source.path)} could not be read.`);
	return flow;
}

export async function expandMarks(file: FileInlining): Promise<Stuck[]> {
	const { draft, user, rules } = file;
	const { source } = user;
	const lineInBase = (offset: number) => lineInBaseOf(draft, source, offset);
	const stuckAt = ({ start, ...problem }: Problem) => ({ ...problem, source, line: lineInBase(start) });
	while (draft.read(source.path).text.includes(MARK)) {
		const { edits, problems } = await planRound(file, lineInBase);
		// What is in the way of one use may be another, so a use is stuck only once all that can go have gone.
		if (edits.length === 0) return problems.map(stuckAt);
		const unwritable = await applyAndTidy(draft, source.path, edits, rules);
		if (unwritable.length > 0) return unwritable.map((problem) => stuckAt({ ...problem, remedy: "variable" }));
	}
	return [];
}

async function planRound(file: FileInlining, lineInBase: (offset: number) => number) {
	const { draft, definition, rules, graph, user, outerNames, isHandedOnOnce, keepsTypes } = file;
	const { view } = draft;
	const source = draft.read(user.source.path);
	const flow = await requiredFlow(view, source);
	const code = await Code.of(view, flow);
	const judge = new FileJudge(flow, graph, user, rules, {
		changingImports: outerNames.changing,
		projectMethods: file.projectMethods,
		actingReceivers: file.actingReceivers,
	});
	const isUse = ({ name, kind }: Step) => name === MARK && (kind === "read" || kind === "load");
	const uses = stepsIn([flow.root]).filter(isUse);
	if (definition.kind === "function") await judge.imports.loadFor(uses.map((use) => anchorOf(use) ?? use));
	if (definition.root.kind === "function") await judge.callbacks.follow(uses);
	const names = uses.map(({ end }) => ({ source, start: end - MARK.length, end }));
	const calls = definition.kind === "function" ? await sitesAt(view, names) : [];
	const problems: Problem[] = [];
	const edits: Splice[] = [];
	const claims: Span[] = [];
	const takenIn = new Map<Step, Set<string>>();
	if (uses.length === 0) problems.push({ start: source.text.indexOf(MARK), reason: "no expression can stand there" });
	outerNames.startRound(flow, uses);
	const shared = { code, judge, rules, outerNames, writer: rules.writerFor(source), layout: layoutOf(view, source) };
	const ordered = [...uses.entries()].sort(([, a], [, b]) => a.start - b.start || b.end - a.end);
	for (const [index, use] of ordered) {
		const isClaimed = (span: Span) => claims.some((claim) => overlaps(claim, span));
		if (isClaimed(use)) continue;
		const taken = takenIn.get(use.owner) ?? namesIn(flow, use.owner);
		takenIn.set(use.owner, taken);
		const line = lineInBase(use.start);
		const typeArguments = calls[index]?.typeArguments?.map((span) => code.cut(span)) ?? file.typeArguments.get(line);
		const site: Site = { ...shared, use, taken, keepsTypes, typeArguments };
		try {
			if (flow.unread.some((span) => overlaps(span, use.owner)))
				throw new Uninlinable("the code around it could not be read");
			if (use.isImplicit || (use.parent?.isImplicit && use.parent.kind === "store"))
				throw new Uninlinable("it is assigned");
			if (isPrinted(use)) throw new Uninlinable(PRINTED_USE);
			const expansion =
				definition.kind === "value"
					? expandValue(definition, site)
					: (remedied(definition, site, file, line) ??
						expandOrReshape(definition, site, calls[index]?.call?.items, isHandedOnOnce));
			if (isClaimed(expansion.claim)) continue;
			claims.push(expansion.claim);
			// Several uses in one statement share the comments that go above it.
			const isRepeated = (edit: Splice) => edits.some(({ start, text }) => start === edit.start && text === edit.text);
			edits.push(...expansion.edits.filter((edit) => edit.start < edit.end || !isRepeated(edit)));
			for (const name of expansion.declared) taken.add(name);
		} catch (error) {
			if (!(error instanceof Uninlinable)) throw error;
			problems.push({ start: use.end - 1, reason: error.message, remedy: error.remedy });
		}
	}
	return { edits, problems };
}

/** What takes the place of a call at which an earlier attempt failed. */
function remedied(definition: FunctionDefinition, site: Site, file: FileInlining, line: number): Expansion | undefined {
	if (file.wholeLines.includes(line) && isPlainCall(site.use, definition.receiver))
		return expandValue({ ...definition, annotation: undefined }, site);
	return file.unwritableLines.includes(line) ? withCallInVariable(site) : undefined;
}

function expandOrReshape(
	definition: FunctionDefinition,
	site: Site,
	given: readonly Argument[] | undefined,
	isHandedOnOnce: boolean,
): Expansion {
	try {
		return expandCall(definition, site, given);
	} catch (error) {
		if (!(error instanceof Uninlinable)) throw error;
		const reshaped =
			error instanceof NoRoom
				? (withTestInLoop(site) ?? withConditionAsStatement(site) ?? withEarlierValue(site))
				: (withoutIdleUse(site) ??
					asCallback(definition, site) ??
					asFunctionExpression(definition, site, isHandedOnOnce));
		if (!reshaped) throw error;
		return reshaped;
	}
}

/** The names that a new variable of a function would hide or clash with. */
function namesIn({ variables }: Flow, owner: Step): Set<string> {
	const isOuter = ({ variable }: Step) => !variable || contains(variable.scope, owner);
	const mentions = stepsIn([owner]).filter(
		(step) => (step.kind === "read" || step.kind === "write") && (step.owner === owner || isOuter(step)),
	);
	const visible = variables.filter(({ scope }) => contains(scope, owner));
	return new Set([...mentions, ...visible].map(({ name = "" }) => name));
}
