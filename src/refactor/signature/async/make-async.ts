// change_signature with `async`: a function becomes async, its callers await it, and they become async in turn.
//
//     function load(): Row {}            async function load(): Promise<Row> {}
//     const size = () => load().size;  → const size = async () => (await load()).size;

import { insertion } from "../../../../fallback/waiting.ts";
import type { Splice } from "../../../../text/splices.ts";
import { Draft } from "../../../changes/draft.ts";
import type { Plan } from "../../../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../../../code/gaps.ts";
import { distinctPlaces, type Place, textOf } from "../../../code/source.ts";
import { symbolNamedAt } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import { Refusal, WriteRefusal } from "../../../refusal.ts";
import { resolvedDecoratorsOf } from "../../effects/decorators.ts";
import { gapEntries, listGaps, refuseImportingGaps, refuseIncompleteSearch, whyHidden } from "../../refusals.ts";
import { locateFunction, type SignatureRequest } from "../change-signature.ts";
import { type Handover, notWaitedFor } from "./callbacks.ts";
import { callerOf, obstacleIn } from "./callers.ts";
import { lostUpdateGaps } from "./lost-updates.ts";
import { mockAt } from "./mocks.ts";
import { type Call, type FunctionUses, factsOf, functionUses, type Head, headNamedAt, type Project } from "./uses.ts";

/** The walk from the function up through its callers. */
interface Walk extends Project {
	request: SignatureRequest;
	/** The functions that become async, each with the name of the one that it has to await. It grows as it is read. */
	reached: Map<Head, string>;
	/** Those whose uses have been searched, under their own name or that of a related declaration. */
	searched: Set<Head>;
	awaited: Set<Call>;
	mockEdits: (Splice & Place)[];
	/** They are judged together at the end, since the judge may have to load the project's types. */
	handovers: (Handover & { problem: Gap })[];
	obstacles: Gap[];
	gaps: Gap[];
}

export async function planAsync(view: View, request: SignatureRequest) {
	const { link, rules: signatures, symbol, home } = await locateFunction(view, request);
	const rules = signatures.async;
	if (!rules) throw new Refusal("This language has no `async` that can be added for you. Use replace_function.");
	const [target] = await headNamedAt(view, rules, home);
	if (!target) throw new Refusal(`\`${symbol.qualifiedName}\` cannot be async. Name a function or a method.`);
	const walk: Walk = {
		...{ view, link, signatures, rules, request },
		reached: new Map([[target, symbol.name]]),
		searched: new Set(),
		awaited: new Set(),
		mockEdits: [],
		handovers: [],
		obstacles: [],
		gaps: [],
	};
	const own = await obstacleIn(walk, target);
	if (own) throw new WriteRefusal(`\`${symbol.qualifiedName}\` cannot be async: it ${own}.`);

	for (const [head, callee] of walk.reached) await followFunction(walk, head, callee);
	walk.obstacles.push(...(await notWaitedFor(walk, walk.handovers)).map(({ problem }) => problem));
	if (!request.force) {
		refuseObstacles(view, symbol.qualifiedName, walk.obstacles);
		refuseImportingGaps(view, symbol.name, walk.gaps);
	}

	const gaps = distinctGaps([...walk.obstacles, ...walk.gaps]);
	const plan: Plan = {
		label: `making ${symbol.qualifiedName} async`,
		draft: draftOf(walk),
		backEnd: "server",
		reach: { complete: gaps.length === 0, gaps },
		newErrors: "refuse",
		awaitsCalls: true,
	};
	const declarations = [...walk.reached.keys()].filter(({ splices }) => splices.length > 0).length;
	const returns = request.returns && (rules.resultType?.(request.returns) ?? request.returns);
	return { ...plan, symbol, declarations, calls: walk.awaited.size, returns };
}

async function followFunction(walk: Walk, head: Head, callee: string): Promise<void> {
	const { view, link, rules } = walk;
	const { source } = head;
	if (walk.searched.has(head)) return;
	view.signal?.throwIfAborted();
	if (head.callEnd !== undefined)
		return awaitCall(walk, (await factsOf(view, rules, source)).calls.get(head.callEnd) as Call, callee);
	if (!head.name) return addCallback(walk, head, callee);
	const place = { source, ...head.name };
	const name = textOf(place);
	if (head.obstacle) return void walk.obstacles.push(gapAt(place, `\`${name}\` ${head.obstacle}`));
	if (!head.isAsync && (await rules.returnsPromise?.(view, link, place))) return;

	view.call.progress(`Finding the callers of ${name}`);
	const found = await functionUses(walk, place, walk.request.untyped ?? false);
	refuseIncompleteSearch(found.uses.incomplete);
	walk.gaps.push(...found.gaps);
	await addDeclarations(walk, head, found, callee);
	for (const value of found.values) {
		const problem = gapAt(value, `\`${name}\` is handed on as a value, and whatever calls that would get a promise`);
		walk.handovers.push({ place: value, head, problem });
	}
	if (!head.isAsync) await addMocks(walk, found, name);
	for (const entry of found.inConfig)
		walk.obstacles.push(gapAt(entry, `\`${name}\` is named here, and whatever calls it would not await it`));
	const hadAsync = found.declarations.some(({ isAsync }) => isAsync);
	for (const call of found.calls) {
		if (call.fate === "awaited" && !hadAsync && !rules.awaitsAnyValue)
			walk.obstacles.push(gapAt(call, `what \`${name}\` returns is awaited already, and would have to be twice`));
		if (call.fate === "awaited") continue;
		// A caller of a function that was async before may mean to have its promise.
		if (head.isAsync && call.fate !== "used") walk.gaps.push(gapAt(call, `\`${name}\` is not awaited here`));
		else await awaitCall(walk, call, name);
	}
}

async function addMocks(walk: Walk, { values, named }: FunctionUses, name: string): Promise<void> {
	for (const place of walk.rules.mocks ? [...values, ...named] : []) {
		const { edits, standIns } = await mockAt(walk, place);
		walk.mockEdits.push(...edits);
		for (const head of standIns) {
			walk.reached.set(head, name);
			walk.searched.add(head);
		}
	}
}

function addCallback(walk: Walk, head: Head, callee: string): void {
	const problem = gapAt(head, `\`${callee}\` is called in a callback that nothing is known to wait for`);
	walk.handovers.push({ place: head, head, problem });
}

async function addDeclarations(walk: Walk, head: Head, found: FunctionUses, callee: string): Promise<void> {
	const { uses, declarations } = found;
	const { name } = uses.target;
	const hasOwnType = declarations.some(({ body }) => !body);
	const hasForeignType = uses.claims.all().some(({ source }) => !walk.view.isOurs(source.path));
	const isCallback = head.object === "handed on" ? !hasOwnType : hasForeignType && !uses.family;
	const hidden = whyHidden(uses);
	if (isCallback) addCallback(walk, head, callee);
	else if (hidden && !head.isAsync) walk.obstacles.push(gapAt(uses.home, `\`${name}\` ${hidden}`));
	else if (head.object && !hasOwnType && found.calls.length === 0)
		walk.gaps.push(gapAt(head, `no call of \`${name}\` was found: whatever takes its object has to await it`));
	for (const each of declarations) {
		walk.reached.set(each, callee);
		walk.searched.add(each);
		const place = { source: each.source, ...(each.name ?? each) };
		const why = !each.isAsync && ((await obstacleIn(walk, each)) ?? (await whyCalledBlindly(walk, place)));
		if (why) walk.obstacles.push(gapAt(place, `\`${name}\` ${why}`));
	}
}

/** Why a decorator or a runner would call the function without awaiting it. */
async function whyCalledBlindly({ view, link, rules }: Walk, name: Place): Promise<string | undefined> {
	const symbol = await symbolNamedAt(view, name);
	if (!symbol) return undefined;
	const unknown = (await resolvedDecoratorsOf(view, symbol)).find((each) => !each.takesAsync());
	if (unknown) return `has the decorator \`${unknown.callee}\`, which is not known to take an async function`;
	return rules.whyNotAwaited?.(view, link, symbol);
}

async function awaitCall(walk: Walk, call: Call, name: string): Promise<void> {
	const { head, obstacle } = await callerOf(walk, call);
	if (obstacle) return void walk.obstacles.push(gapAt(call, `\`${name}\` ${obstacle}`));
	walk.awaited.add(call);
	walk.gaps.push(...(await lostUpdateGaps(walk.view, call)));
	if (head && !walk.reached.has(head)) walk.reached.set(head, name);
}

function refuseObstacles(view: View, name: string, obstacles: readonly Gap[]): void {
	if (obstacles.length === 0) return;
	const gaps = gapEntries(view, distinctGaps(obstacles));
	throw new WriteRefusal(
		`\`${name}\` cannot become async, as these cannot wait for it or for a caller of it:\n${listGaps(gaps)}\nChange them first, or pass \`force\` and fix them afterwards.`,
		{ complete: false, gaps },
	);
}

function draftOf({ view, reached, awaited, mockEdits }: Walk): Draft {
	const callsIn = Map.groupBy(awaited, ({ source }) => source);
	const edits = [
		...[...callsIn].flatMap(([source, calls]) => awaiting(calls).map((splice) => ({ source, ...splice }))),
		...[...reached.keys()].flatMap(({ source, splices }) => splices.map((splice) => ({ source, ...splice }))),
		...distinctPlaces(mockEdits),
	];
	const draft = new Draft(view);
	for (const [path, splices] of Map.groupBy(edits, ({ source }) => source.path)) draft.edit(path, splices);
	return draft;
}

/** The calls of a chain begin at one place, and the outermost is awaited first in the text. */
function awaiting(calls: readonly Call[]): Splice[] {
	const ordered = calls.toSorted((a, b) => a.start - b.start || b.end - a.end);
	return ordered.flatMap(({ start, before, after, needsSemicolon }, index) => {
		const isOutermost = ordered[index - 1]?.start !== start;
		return [insertion(start, needsSemicolon && isOutermost ? `;${before}` : before), ...after];
	});
}
