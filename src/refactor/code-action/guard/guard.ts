// Judges a server's edit by what the code does before and after it. Neither the action's title nor the language counts.
//
// An edit passes if both versions of each file have the same meaning (see `meaning/`). If they do not, a known hazard is
// the cause of a refusal, and without one the edit is a gap.
import type { Draft, EditedFile } from "../../../changes/draft.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { Source } from "../../../code/source.ts";
import type { View } from "../../../code/view.ts";
import { BY_KIND, isReassigned, type Judge } from "../../flow/behaviour.ts";
import { flowOf, type Step } from "../../flow/flow.ts";
import { Graph, scopeOf } from "../../imports/graph.ts";
import { moduleAt, moduleOf } from "../../imports/modules.ts";
import { FileJudge } from "../../inline/judge.ts";
import { haveSameMeaning } from "../meaning/same-meaning.ts";
import { calleeNameOf, Version } from "../meaning/version.ts";
import { causeOfChange } from "./causes.ts";
import { comparesInTotalOrder } from "./comparisons.ts";
import { changedCopy, staleCopy } from "./copies.ts";
import { movedDrop } from "./drops.ts";
import type { Finding, Reason } from "./finding.ts";
import { moduleFindings } from "./modules.ts";
import { lostType } from "./numbers.ts";
import { otherOverload } from "./overloads.ts";

const isOfKind = (kind: string, ...families: string[]) =>
	families.some((family) => `${kind}.`.startsWith(`${family}.`));

/** `kind` is the protocol's. A fix is meant to change what the code does, and so are most actions on a whole file. */
export async function findingsOf(draft: Draft, kind: string): Promise<Finding[]> {
	const ordersImports = isOfKind(kind, "source.organizeImports", "source.sortImports", "source.removeUnusedImports");
	if (!ordersImports && isOfKind(kind, "quickfix", "source")) return [];
	const findings: Finding[] = [];
	for (const file of draft.edits.filter(({ from }) => from !== undefined)) {
		const { modules } = draft.base.languageOf(file.before);
		if (modules) findings.push(...(await moduleFindings(draft, file, modules)));
		const reason = ordersImports ? undefined : await changeIn(draft, file);
		const { start = 0, end = 0 } = file.splices[0] ?? {};
		if (reason) findings.push({ ...reason, place: { source: file.before, start, end } });
	}
	return findings;
}

const unjudged = (why: string): Reason => ({ reason: `${why}: see that it does what it did`, isCause: false });

async function changeIn({ base, view }: Draft, file: EditedFile): Promise<Reason | undefined> {
	const oldFlow = await flowOf(base, file.before);
	const newFlow = await flowOf(view, file.after);
	if (!oldFlow || !newFlow) return unjudged("the flow of code in this language is not followed");
	const [before, after] = Version.pair(oldFlow, newFlow, file.splices);
	if ([before, after].some(({ flow, isEdited }) => flow.unread.some(isEdited)))
		return unjudged("the grammar cannot read the changed code");
	before.judge = await judgeOf(base, before);
	after.judge = await judgeOf(view, after);
	before.isOrdered = await comparesInTotalOrder(base, before);
	after.isOrdered = before.isOrdered;
	await addInlinedFunctions(base, before);
	await addChangingImports(base, before);
	const imports = new Map([
		[before, await importsIn(base, file.before)],
		[after, await importsIn(view, file.after)],
	]);
	const isSame = haveSameMeaning(before, after, (version) => imports.get(version) ?? new Map());
	const cause = isSame ? undefined : causeOfChange(before, after);
	if (cause) return { reason: cause, isCause: true };
	const old = { view: base, version: before };
	const fresh = { view, version: after };
	const hazard =
		(await lostType(old)) ??
		(await otherOverload(old, fresh)) ??
		(await changedCopy(fresh, !isSame)) ??
		(await staleCopy(old)) ??
		(await staleCopy(fresh)) ??
		(await movedDrop(old)) ??
		(await movedDrop(fresh));
	return hazard ?? (isSame ? undefined : unjudged("the new code could not be shown to be equivalent"));
}

async function judgeOf(view: View, version: Version): Promise<Judge> {
	const { flow } = version;
	const { modules, functions } = view.languageOf(flow.source);
	// A field that is read by its bare name depends on what ran before, as it does with a receiver.
	const effectOf = (step: Step) => (version.readsAssignedName(step) ? "reads" : BY_KIND.effectOf(step));
	if (!modules || !functions?.inlining) return { ...BY_KIND, effectOf };
	return new FileJudge(flow, new Graph(view, modules), await moduleOf(view, modules, flow.source), functions.inlining);
}

/** Adds the other files that declare a function of which the edit removes a call. */
async function addInlinedFunctions(view: View, before: Version): Promise<void> {
	const { source } = before.flow;
	for (const call of before.steps) {
		const name = calleeNameOf(call);
		if (
			name === undefined ||
			!before.isEdited(call) ||
			before.callsOf(name).length <= before.other.callsOf(name).length
		)
			continue;
		if ([before, ...before.related].some((version) => version.functionsNamed(name).length > 0)) continue;
		const { end } = call.parts[0] as Step;
		const link = await serverFor(view, source);
		const [place] = (await link?.definitions({ source, start: end - 1, end }))?.places ?? [];
		const flow =
			place && view.isOurs(place.source.path) && place.source !== source && (await flowOf(view, place.source));
		if (!flow || before.related.some((version) => version.flow === flow)) continue;
		const related = new Version(flow);
		before.related.push(related);
		before.other.related.push(related);
	}
}

/** An import follows its variable, so it matters when one that the edit touches is read. */
async function addChangingImports(view: View, before: Version): Promise<void> {
	const { source, variables } = before.flow;
	const { modules } = view.languageOf(source);
	const touched = variables.filter(({ kind, mentions }) => kind === "import" && mentions.some(before.isEdited));
	if (!modules) return;
	const module = await moduleOf(view, modules, source);
	for (const { name } of touched) {
		const { entry, binding } = scopeOf(module).imported.get(name)?.[0] ?? {};
		const home = await moduleAt(view, modules, entry && module.resolved.get(entry.module));
		const declared = (home && (await flowOf(view, home.source)))?.variables ?? [];
		if (!declared.some((each) => each.isTopLevel && each.name === binding?.imported && isReassigned(each))) continue;
		for (const version of [before, before.other]) version.changingImports.add(name);
	}
}

/** An import stands for a declaration, by whatever name that is exported. */
async function importsIn(view: View, source: Source): Promise<Map<string, string>> {
	const { modules } = view.languageOf(source);
	const meanings = new Map<string, string>();
	if (!modules) return meanings;
	const module = await moduleOf(view, modules, source);
	for (const [local, [first]] of scopeOf(module).imported) {
		if (!first) continue;
		const { entry, binding } = first;
		const path = module.resolved.get(entry.module);
		const home = binding.imported === "default" ? await moduleAt(view, modules, path) : undefined;
		const declared = home && scopeOf(home).exported.get(binding.imported);
		meanings.set(local, `${path ?? entry.module} ${declared ?? binding.imported}`);
	}
	return meanings;
}
