// A statement also uses what its bases, their metaclasses and its callees use. In another module it may run after a later
// statement of the source that changes one of those.
import type { NameUse, Statement } from "../../../fallback/syntax/modules/facts.ts";
import { gapAt } from "../../code/gaps.ts";
import { statementsAt } from "../effects/resolution.ts";
import type { Graph, Origin } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { type Move, Obstacle } from "./move.ts";

/** A use that is evaluated when some statement runs. */
interface Reached {
	origin: Origin;
	use: NameUse;
	/** It stands in that statement itself. */
	isDirect: boolean;
	/** No method of a class lies on the way to it. Which of those run is not known. */
	isCertain: boolean;
}

export function checkIndirectChanges(move: Move): void {
	const { graph, source, moved, staying, names } = move;
	const changes = new Map<Statement, Reached[]>();
	const changesBy = (statement: Statement) => {
		// Declarations that register themselves one after another do not rely on each other.
		const counts = ({ isDirect }: Reached) => isDirect || !statement.declares.length || statement.value === "state";
		const mayChange = ({ use, isDirect }: Reached) =>
			use.isMutated || (use.isWrite && !use.isDeleted) || (isDirect && isHandedOver(statement, use));
		const found = changes.get(statement) ?? reachedBy(graph, source, statement).filter(counts).filter(mayChange);
		changes.set(statement, found);
		return found;
	};
	for (const statement of moved) {
		const reads = reachedBy(graph, source, statement).filter(
			({ origin, use }) => !use.isMutated && !use.isWrite && !(origin.module === source && names.has(origin.name)),
		);
		if (reads.length === 0) continue;
		for (const later of staying.filter(({ start, isMainOnly }) => start >= statement.end && !isMainOnly)) {
			for (const read of reads) {
				const isOfSource = read.origin.module === source;
				const isDeclaredAgain = isOfSource && !read.isDirect && redeclares(later, read.origin, statement);
				const change = changesBy(later).find((each) => affects(move, each, read));
				if (!change && !isDeclaredAgain) continue;
				const reason = `acts on \`${read.origin.name}\`, which the moved code used before that`;
				if (isOfSource && read.isCertain && (change?.isCertain ?? true))
					throw new Obstacle(`${move.display(source)}:${source.source.lines.lineAt(later.start)} ${reason}`);
				move.gaps.push(gapAt({ source: source.source, start: later.start, end: later.end }, `this ${reason}`));
				break;
			}
		}
	}
}

const isHandedOver = ({ hasEffect }: Statement, { isCalled, runs }: NameUse) => Boolean(hasEffect) && isCalled && !runs;

function redeclares(later: Statement, origin: Origin, user: Statement): boolean {
	const isFirstAbove = (statementsAt(origin)[0]?.start ?? user.start) < user.start;
	return isFirstAbove && later.declares.some(({ name, isType }) => name === origin.name && !isType);
}

function affects({ rules }: Move, change: Reached, read: Reached): boolean {
	if (change.origin.module !== read.origin.module || change.origin.name !== read.origin.name) return false;
	const [changed] = membersOf(change).slice(0, change.use.runs ? -1 : undefined);
	// A member that is added to a base reaches its subclasses whenever they were made, but a hook runs only then.
	if (read.use.runs === "base") return changed !== undefined && Boolean(rules.isClassHook?.(changed));
	// What both statements name themselves is judged with the other direct changes.
	if (change.isDirect && read.isDirect) return false;
	if (read.use.runs === "metaclass" || change.use.isWrite) return true;
	if (!change.use.isMutated) return false;
	const [member] = membersOf(read);
	return !member || !changed || member === changed;
}

/** The path may lead through modules before it comes to the declaration. */
const membersOf = ({ origin, use }: Pick<Reached, "origin" | "use">) =>
	use.path.slice(use.path.indexOf(origin.name) + 1);

function reachedBy(graph: Graph, module: Module, statement: Statement): Reached[] {
	const reached: Reached[] = [];
	const add = (user: Module, use: NameUse, how: Pick<Reached, "isDirect" | "isCertain">) => {
		const origin = use.isType ? undefined : graph.originOf(user, use.name, use.path);
		if (origin) reached.push({ origin, use, ...how });
	};
	for (const use of statement.uses) if (use.isEager) add(module, use, { isDirect: true, isCertain: true });
	const followed = { called: new Set([statement]), extended: new Set([statement]) };
	for (const { origin, use, isCertain } of reached) {
		const seen = use.runs === "base" ? followed.extended : followed.called;
		for (const callee of use.runs ? statementsAt(origin) : []) {
			if (seen.has(callee)) continue;
			seen.add(callee);
			const isHook = use.runs === "metaclass" || (use.runs === "base" && Boolean(callee.watchesSubclasses));
			const isBuilt = membersOf({ origin, use }).length === 0 && !use.further;
			for (const inner of callee.uses) {
				const isInherited = inner.isEager && (inner.runs === "base" || inner.runs === "metaclass");
				// The base of a metaclass is a metaclass too.
				const inherited = use.runs === "metaclass" ? { ...inner, runs: use.runs } : inner;
				if (isInherited) add(origin.module, inherited, { isDirect: false, isCertain });
				else if (!inner.isEager && (isHook || (use.runs === "call" && !(isBuilt && inner.isAfterConstruction))))
					add(origin.module, inner, { isDirect: false, isCertain: isCertain && (isHook || !callee.isClass) });
			}
		}
	}
	return reached;
}
