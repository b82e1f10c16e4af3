// A statement runs before those below it. Once a move parts them it may run after them, and then sees what they change.
//     LIMIT = 1
//     FIRST = limit()    it would be computed from 2, whether it moves or `LIMIT` does
//     LIMIT = 2
// A statement reads what it names, and also what its bases, their metaclasses and its callees name. It changes things in
// the same two ways.

import type { NameUse, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { gapAt } from "../../../code/gaps.ts";
import { statementsAt } from "../../effects/resolution.ts";
import type { Graph, Origin } from "../../imports/graph.ts";
import type { Module } from "../../imports/module-system.ts";
import { declaring } from "../../imports/modules.ts";
import { namesDeclaredBy } from "./dependencies.ts";
import { effectsOf, type Side } from "./effects.ts";
import { type ModuleMove, Obstacle } from "./move.ts";

/** A value that a statement reads as it loads. */
interface Read {
	name: string;
	/** Whether a later statement changes it. A change that is certain rules the move out, and a possible one is a gap. */
	changeBy(later: Statement): "certain" | "possible" | undefined;
}

/** A use that is evaluated when some statement runs. */
interface Reached {
	origin: Origin;
	use: NameUse;
	/** It stands in that statement itself. */
	isDirect: boolean;
	/** No method of a class lies on the way to it. Which of those run is not known. */
	isCertain: boolean;
}

export function checkLaterChanges(move: ModuleMove): void {
	const changesBy = changeFinder(move);
	const mayChange = (statement: Statement) =>
		!statement.isMainOnly && (changesBy(statement).length > 0 || changesByName(move.source, statement));
	for (const [reader, changer] of [["moved", "staying"] as const, ["staying", "moved"] as const]) {
		const changing = move[changer].filter(mayChange);
		// What the reader's side declares has to be loaded before the other side can change it, so that order holds.
		const own = namesDeclaredBy(move[reader]);
		for (const statement of move[reader]) {
			const below = changing.filter(({ start }) => start >= statement.end);
			if (below.length === 0) continue;
			for (const read of readsOf(move, statement, own, changesBy)) report(move, read, below, reader);
		}
	}
}

/** Whether a statement may change or rebind something that it names itself. */
function changesByName(source: Module, statement: Statement): boolean {
	const { declares, uses, hasEffect } = statement;
	const isDeclaredAgain = declares.some(({ name }) => declaring(source, name)[0] !== statement);
	return isDeclaredAgain || Boolean(hasEffect) || uses.some((use) => use.isEager && (use.isMutated || use.isWrite));
}

function readsOf(
	move: ModuleMove,
	statement: Statement,
	own: ReadonlySet<string>,
	changesBy: (later: Statement) => Reached[],
): Read[] {
	const { graph, source } = move;
	const named = statement.uses.filter(({ isEager, name }) => isEager && !own.has(name));
	const reached = reachedBy(graph, source, statement).filter(
		({ origin, use }) => !use.isMutated && !use.isWrite && !(origin.module === source && own.has(origin.name)),
	);
	return [
		...named.map((use) => readByName(move, statement, use)),
		...reached.map((each) => readThroughCode(move, statement, each, changesBy)),
	];
}

function report(move: ModuleMove, { name, changeBy }: Read, below: readonly Statement[], reader: Side): void {
	const { source } = move.source;
	const { certain: [sure] = [], possible: [likely] = [] } = Object.groupBy(below, (each) => changeBy(each) ?? "none");
	const user = reader === "moved" ? "the moved code" : "code that stays";
	const reason = `acts on \`${name}\`, which ${user} used before that`;
	if (sure) throw new Obstacle(`${move.display(move.source)}:${source.lines.lineAt(sure.start)} ${reason}`);
	if (likely) move.gaps.push(gapAt({ source, start: likely.start, end: likely.end }, `this ${reason}`));
}

/** Both statements name the value themselves. It may be a library's, of which nothing but that name is known. */
function readByName(move: ModuleMove, statement: Statement, use: NameUse): Read {
	const { source, graph } = move;
	const ancestors = use.runs === "base" ? effectsOf(move, "moved").ancestorsOf(source, use) : [];
	const isWatched = ancestors.some(
		([, each]) => each.watchesSubclasses || each.uses.some(({ runs }) => runs === "metaclass"),
	);
	const inherited = ancestors.flatMap(([module, each]) =>
		module === source ? [...each.declares, ...(each.watchesSubclasses ? each.uses : [])] : [],
	);
	const names = new Set([use, ...inherited].map(({ name }) => name));
	const readMember = firstMember(use.path, use);
	const holdsState = () => declaring(source, use.name).some(({ value }) => value);

	function mutates(later: Statement, other: NameUse): boolean {
		if (!other.isEager || other.isDecorator || !names.has(other.name)) return false;
		const isHanded = Boolean(later.hasEffect && other.isCalled && (!other.runs || other.path.length > 0));
		if (isWatched) return other.isMutated || other.isWrite || isHanded;
		// A member that is added to a plain base reaches its subclasses whenever they were made.
		if (use.runs === "base") return isHanded && !other.runs && ancestors.length > 0;
		return Boolean(other.isMutated) && readsMembers() && mayBeSameMember(readMember, firstMember(other.path, other));
	}
	function readsMembers(): boolean {
		if (use.isMutated || use.isDecorator) return false;
		if (!use.runs) return use.path.length > 0 || use.isCalled || holdsState();
		// A method or a constructor may read any member of its owner, unless that is a module.
		const origin = graph.originOf(source, use.name);
		const isObject = origin && statementsAt(origin).some(({ value, isClass }) => value || isClass);
		return use.runs === "call" && (readMember !== undefined || Boolean(isObject));
	}
	function rebinds({ declares, uses }: Statement): boolean {
		const isDeclaredBefore = (name: string) => declaring(source, name).some(({ start }) => start < statement.end);
		return (
			uses.some(({ name, isEager, isWrite, isDeleted }) => names.has(name) && isEager && isWrite && !isDeleted) ||
			declares.some(({ name, isType }) => names.has(name) && !isType && isDeclaredBefore(name))
		);
	}
	return {
		name: use.name,
		changeBy(later) {
			const isRebound = !use.isType && rebinds(later);
			if (!isRebound && !later.uses.some((other) => mutates(later, other))) return undefined;
			return (isWatched || isRebound) && graph.originOf(source, use.name)?.module === source ? "certain" : "possible";
		},
	};
}

/** One of the statements, or both, reach the value through code that they run. */
function readThroughCode(
	move: ModuleMove,
	statement: Statement,
	read: Reached,
	changesBy: (later: Statement) => Reached[],
): Read {
	const isOfSource = read.origin.module === move.source;
	return {
		name: read.origin.name,
		changeBy(later) {
			const isDeclaredAgain = isOfSource && !read.isDirect && redeclares(later, read.origin, statement);
			const change = changesBy(later).find((each) => affects(move, each, read));
			if (!change && !isDeclaredAgain) return undefined;
			return isOfSource && read.isCertain && (change?.isCertain ?? true) ? "certain" : "possible";
		},
	};
}

/** Returns a function that finds, once for each statement, the uses by which it may change something. */
function changeFinder({ graph, source }: ModuleMove): (statement: Statement) => Reached[] {
	const known = new Map<Statement, Reached[]>();
	return (statement) => {
		// Declarations that register themselves one after another do not rely on each other.
		const counts = ({ isDirect }: Reached) => isDirect || !statement.declares.length || statement.value === "state";
		const mayChange = ({ use, isDirect }: Reached) =>
			use.isMutated || (use.isWrite && !use.isDeleted) || (isDirect && isHandedOver(statement, use));
		const found = known.get(statement) ?? reachedBy(graph, source, statement).filter(counts).filter(mayChange);
		known.set(statement, found);
		return found;
	};
}

/** The last word of a call is the method. One that is called on the object itself may touch any member of it. */
const firstMember = (members: readonly string[], { runs }: NameUse) => members.slice(0, runs ? -1 : undefined)[0];

const mayBeSameMember = (read: string | undefined, changed: string | undefined) =>
	!read || !changed || read === changed;

const isHandedOver = ({ hasEffect }: Statement, { isCalled, runs }: NameUse) => Boolean(hasEffect) && isCalled && !runs;

function redeclares(later: Statement, origin: Origin, user: Statement): boolean {
	const isFirstAbove = (statementsAt(origin)[0]?.start ?? user.start) < user.start;
	return isFirstAbove && later.declares.some(({ name, isType }) => name === origin.name && !isType);
}

function affects({ rules }: ModuleMove, change: Reached, read: Reached): boolean {
	if (change.origin.module !== read.origin.module || change.origin.name !== read.origin.name) return false;
	const changed = firstMember(membersOf(change), change.use);
	// A member that is added to a base reaches its subclasses whenever they were made, but a hook runs only then.
	if (read.use.runs === "base") return changed !== undefined && Boolean(rules.isClassHook?.(changed));
	// What both statements name themselves is judged by `readByName`.
	if (change.isDirect && read.isDirect) return false;
	if (read.use.runs === "metaclass" || change.use.isWrite) return true;
	return Boolean(change.use.isMutated) && mayBeSameMember(membersOf(read)[0], changed);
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
