// A test above the selected code may have narrowed a member or a variable of the module, which the checker would not know in another function.
//     if (user.name) greet(user.name);   →   if (user.name) { const name = user.name; greet(name); }
// Where the member may change before it is read, each read says its type instead: `greet(user.name!)`.
import { BY_KIND, isCallee } from "../flow/behaviour.ts";
import { overlaps, type Step, stepsIn } from "../flow/flow.ts";
import { after } from "../flow/paths.ts";
import { assigningGettersOf } from "../inline/classes.ts";
import { dottedNameOf } from "../inline/names.ts";
import { assertionOf, pathOf } from "./assertions.ts";
import { hasRoomAround, nameForMember, namesAround, type Rewrite } from "./rewrites.ts";
import { topLevelOf } from "./selection.ts";
import type { Extraction } from "./signature.ts";

interface NarrowedMember {
	/** Those in the selected code, in the order that they run. */
	loads: Step[];
	/** Its type where earlier code first names it. */
	declared: string | undefined;
}

export async function keepingNarrowedMembers(extraction: Extraction): Promise<Rewrite | undefined> {
	const { flow, writer } = extraction;
	const members = await narrowedMembersIn(extraction);
	if (members.length === 0) return undefined;
	const taken = namesAround(extraction);
	const allLoads = members.flatMap(({ loads }) => loads);
	const isInChain = (load: Step) => allLoads.some((other) => other !== load && overlaps(other, load));
	const rewrite: Rewrite = { above: [], below: [], splices: [], temporaries: [], later: [] };
	for (const { loads, declared } of members) {
		const first = loads[0] as Step;
		if (loads.some(isInChain) || !canBeReadFirst(extraction, loads)) {
			for (const load of loads) rewrite.splices.push(...(await assertionOf(extraction, load, declared)));
			continue;
		}
		const name = nameForMember(extraction, first.name as string, taken);
		const code = flow.source.text.slice(first.start, first.end);
		rewrite.above.push(writer.assignment({ name, declaration: "constant" }, code));
		rewrite.temporaries.push(name);
		rewrite.splices.push(...loads.map(({ start, end }) => ({ start, end, text: name })));
	}
	return rewrite;
}

/** Those whose type is another where the code starts than where earlier code names them. */
async function narrowedMembersIn({
	flow,
	selected: { region },
	types,
	typeRules,
}: Extraction): Promise<NarrowedMember[]> {
	const around = topLevelOf(region.roots[0] as Step);
	const topLevelReads = stepsIn([flow.root], false).filter(({ kind }) => kind === "read");
	const earlier = [...topLevelReads, ...stepsIn([around])].filter(({ end }) => end <= region.start);
	const earlierByPath = Map.groupBy(earlier, pathOf);
	// A variable of the module is no parameter either, and a constant stays narrowed inside a callback.
	const outerReads = stepsIn(region.roots).filter(({ kind, variable }) => kind === "read" && variable?.isTopLevel);
	const allLoads = [...region.running.filter(({ kind }) => kind === "load"), ...outerReads];
	const members: NarrowedMember[] = [];
	for (const [path, loads] of Map.groupBy(allLoads, pathOf)) {
		const others = path === undefined ? undefined : earlierByPath.get(path);
		if (!others) continue;
		const narrowed = await types.ofValue(loads[0] as Step);
		const before = await Promise.all(others.map((step) => types.ofValue(step)));
		// The type that is shown for a generic function differs from call to call.
		const isFunction =
			loads.some((each) => each.kind === "read" && isCallee(each)) && !typeRules?.mayBeAbsent?.(before[0] ?? "");
		if (!isFunction && before.some((type) => type !== narrowed)) members.push({ loads, declared: before[0] });
	}
	return members;
}

/** Whether one read above the code gives what each of the loads would. */
function canBeReadFirst(extraction: Extraction, loads: readonly Step[]): boolean {
	const {
		flow,
		selected: { region },
	} = extraction;
	const [first] = loads as [Step];
	const root = dottedNameOf(first)?.root.variable;
	const losesReceiver = extraction.rules.losesReceiver && first.kind === "load" && loads.some(isCallee);
	if (!hasRoomAround(extraction) || losesReceiver || assigningGettersOf(flow).has(first.name)) return false;
	const mayChangeIt = (step: Step) =>
		BY_KIND.effectOf(step) === "acts" || step.iterates || (step.kind === "write" && step.variable === root);
	const later = region.actingInside(region.running.filter(mayChangeIt).map(after));
	return loads.some((load) => region.alwaysRuns(load)) && !loads.some((load) => later.includes(load));
}
