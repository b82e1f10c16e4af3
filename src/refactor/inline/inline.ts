// inline_symbol: each use of a function, a method or a variable gives way to its code, and the declaration goes.
//     const gross = (net) => net + RATE;
//     show(gross(price) * 3);                →   show((price + RATE) * 3);
//
// Uses are first replaced by a mark, which goes along with the code around it until its turn comes.
import { listed } from "../../../text/lists.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { hitsIn } from "../../code/hits.ts";
import { locateTarget, type Target } from "../../code/locate.ts";
import { startServerFor } from "../../code/server-link.ts";
import { lineOf, type Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { contains, stepsIn, type Variable } from "../flow/flow.ts";
import { Graph } from "../imports/graph.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module } from "../imports/module-system.ts";
import { importsAndExports, moduleOf, sectionOfModule } from "../imports/modules.ts";
import { dropOrphanedImports, editsDropping, importScopesOf } from "../imports/orphans.ts";
import type { ImportScope } from "../imports/rules.ts";
import { isSameEntry } from "../imports/section.ts";
import { addedLoadFailure, describeFailure } from "../move-symbol/load-order.ts";
import { listProse } from "../prose.ts";
import { MARK, type OldImport } from "../redirect/marks.ts";
import { refuseForeignFile } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import { planSteps } from "../steps.ts";
import { Code, Uninlinable } from "./code.ts";
import type { Definition, FunctionDefinition } from "./definition.ts";
import { expandMarks, type FileInlining, requiredFlow, type Stuck } from "./expand.ts";
import { FileJudge } from "./judge.ts";
import { OuterNames } from "./outer-names.ts";
import {
	type Declared,
	definitionOf,
	hazardsOf,
	removalOfDeclaration,
	usageOfLocal,
	usageOfSymbol,
	variableOf,
} from "./target.ts";

const MOST_LISTED = 15;

export interface InlineRequest {
	file: string;
	symbol: string;
	line?: number | undefined;
	force?: boolean | undefined;
}

export interface InlinePlan extends Plan {
	inlined: { name: string; uses: number }[];
}

export async function planInline(view: View, request: InlineRequest): Promise<InlinePlan> {
	const { symbol, line, force = false } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	if (!view.languageOf(source).functions?.inlining)
		throw new Refusal(`Nothing can be inlined in ${view.display(source.path)}: its language is not supported.`);
	startServerFor(view, source);
	const names = [...new Set(symbol.split(",").flatMap((name) => name.trim() || []))];
	if (names.length <= 1) return planOne(view, await locateTarget(view, source, names[0] ?? symbol, line), force);

	const earlier: InlinePlan[] = [];
	const steps = names.map((name) => ({
		name,
		async plan(after: View) {
			// The line need only pick among the namesakes of those names that have some.
			const locate = (at?: number) => locateTarget(view, source, name, at);
			const { places } = await locate().catch((error) => (line === undefined ? Promise.reject(error) : locate(line)));
			const place = earlier.reduce((at, { draft }) => draft.follow(at, 0), places[0] as Place);
			earlier.push(
				await planOne(after, await locateTarget(after, after.read(source.path), name, lineOf(place)), force),
			);
			return earlier.at(-1) as InlinePlan;
		},
	}));
	return { ...(await planSteps(view, steps)), inlined: earlier.flatMap(({ inlined }) => inlined) };
}

async function planOne(view: View, target: Target, force: boolean): Promise<InlinePlan> {
	const name = target.symbol?.qualifiedName ?? target.name;
	try {
		return await planUses(view, target, name, force);
	} catch (error) {
		throw error instanceof Uninlinable ? new WriteRefusal(`\`${name}\` cannot be inlined: ${error.message}.`) : error;
	}
}

async function planUses(view: View, target: Target, name: string, force: boolean): Promise<InlinePlan> {
	const { source } = target.places[0] as Place;
	const { functions, modules: system } = view.languageOf(source);
	const rules = functions?.inlining;
	if (!rules || !system) throw new Uninlinable("its language is not supported");
	const code = await Code.of(view, await requiredFlow(view, source));
	const home = await moduleOf(view, system, source);
	const graph = new Graph(view, system);
	const variable = variableOf(code, target);
	const declared: Declared = {
		view,
		target,
		code,
		rules,
		variable,
		judge: new FileJudge(code.flow, graph, home, rules),
	};
	const definition = await definitionOf(declared);
	const removal = removalOfDeclaration(declared, definition);
	const isLocal = variable !== undefined && !variable.isTopLevel;
	if (!isLocal && !target.symbol) throw new Uninlinable("its declaration could not be found");
	const usage =
		isLocal || !target.symbol
			? usageOfLocal(declared, variable as Variable, definition)
			: await usageOfSymbol(declared, target.symbol, force);
	const count = usage.replacements.filter(({ text }) => text.endsWith(MARK)).length;
	// Other modules are read only where what they do could decide.
	if (hazardsOf(declared, definition, usage).length > 0) await declared.judge.followCalls(definition.root);
	refuseStuck(view, name, [...usage.stuck, ...hazardsOf(declared, definition, usage)]);
	if (count === 0) throw new Uninlinable("nothing uses it. Delete it instead");

	const draft = new Draft(view).editAll(editsOf(usage.replacements));
	const paths = [...new Set([source.path, ...usage.users.keys()])];
	if (paths.length > 1) await graph.load(paths);
	const files: FileInlining[] = [];
	const stuck: Stuck[] = [];
	for (const path of paths) {
		const user = await moduleOf(view, system, view.read(path));
		const file = {
			draft,
			definition,
			rules,
			graph,
			user,
			outerNames: new OuterNames(definition, rules, draft, graph, home, user),
		};
		if (draft.read(path).text.includes(MARK)) refuseLostImports(definition, graph, home, user);
		stuck.push(...(await expandMarks(file)));
		files.push(file);
	}
	const needsRoom = stuck.length > 0 && stuck.every((each) => each.needsRoom);
	const shortened =
		needsRoom && definition.kind === "function" && (await planWithoutLocals(view, target, definition, force));
	if (shortened) return shortened;
	refuseStuck(view, name, stuck);
	draft.editBase([{ source, splices: removal }]);
	for (const file of files) await updateImports(file, home, usage.users.get(file.user.source.path) ?? []);
	await exportNeeds(draft, home, files);
	await dropOrphanedImports(draft);
	const importers = files.filter(({ outerNames }) => outerNames.needsImports).map(({ user }) => user.source.path);
	const failure = importers.length > 0 && !force && (await addedLoadFailure(graph, draft.view, paths));
	if (failure) throw new WriteRefusal(`${describeFailure(view, failure)}.`);
	listProse(
		draft,
		"Comments and docs still name it",
		usage.described.filter((place) => !draft.isEdited(place)),
	);
	return {
		label: `inlining ${name}`,
		inlined: [{ name, uses: count }],
		draft,
		backEnd: isLocal ? "syntax" : "server",
		reach: { complete: usage.gaps.length === 0, gaps: usage.gaps },
		newErrors: "refuse",
	};
}

/** A function whose own variables are inlined first may be one expression, which fits anywhere. */
async function planWithoutLocals(view: View, target: Target, definition: FunctionDefinition, force: boolean) {
	const { statements, code } = definition;
	const writes = stepsIn(statements.slice(0, 1), false).filter(({ kind }) => kind === "write");
	const [write] = writes;
	if (!write?.name || !write.value || writes.length > 1 || code.hasComment(definition.extent)) return undefined;
	const { source } = code;
	try {
		const local = await planOne(
			view,
			{ name: write.name, places: [{ source, start: write.start, end: write.end }] },
			force,
		);
		const after = local.draft.view;
		const line = lineOf(local.draft.follow(target.places[0] as Place, 0));
		const plan = await planOne(after, await locateTarget(after, after.read(source.path), target.name, line), force);
		const gaps = plan.reach?.gaps.map((gap) => plan.draft.followLine(gap)) ?? [];
		return {
			...plan,
			draft: local.draft.append(plan.draft),
			reach: { complete: gaps.length === 0, gaps, isAfter: true },
		};
	} catch (error) {
		// The refusal of the function as it is written names lines that the reader can find.
		if (error instanceof Refusal) return undefined;
		throw error;
	}
}

function refuseStuck(view: View, name: string, stuck: readonly Stuck[]): void {
	if (stuck.length === 0) return;
	const rows = new Set(stuck.map(({ source, line, reason }) => `${view.display(source.path)}:${line}: ${reason}`));
	throw new WriteRefusal(`\`${name}\` cannot be inlined:\n${listed([...rows], MOST_LISTED)}`);
}

/** An import inside the code names its module from the folder that it stands in. */
function refuseLostImports({ root }: Definition, { system, view }: Graph, home: Module, user: Module): void {
	const isLost = (module: string) => system.relocated(view, module, home.source.path, user.source.path) !== module;
	const lost = home.facts.imports.find((entry) => contains(root, entry) && isLost(entry.module));
	if (lost)
		throw new Uninlinable(
			`it imports \`${lost.module}\`, which means something else in ${view.display(user.source.path)}`,
		);
}

/** Takes out the imports and exports of the declaration, and adds those of what its code needs. */
async function updateImports(
	{ draft, graph, user, outerNames }: FileInlining,
	home: Module,
	old: readonly OldImport[],
) {
	if (old.length === 0 && !outerNames.needsImports) return;
	const { view } = draft;
	const { path } = user.source;
	const current = await moduleOf(view, graph.system, draft.read(path));
	const gone = importsAndExports(current).filter(({ entry, binding }) =>
		old.some((each) => each.form === entry.form && each.module === entry.module && isSameEntry(each, binding)),
	);
	const [scope] = await importScopesOf(view, current.source);
	const section = sectionOfModule(graph.system, current, home);
	// A module that is still imported from needs no import of its own to load.
	const edits = outerNames.importsHome
		? new ImportEdits(section)
		: await editsDropping({ ...(scope as ImportScope), section }, gone);
	for (const { binding } of gone) edits.remove(binding);
	await outerNames.addImports(edits, current);
	const publicList = view.languageOf(current.source).imports?.redirects?.publicList;
	for (const { local } of old) {
		const entries = publicList
			? (await hitsIn(view, [current.source], local)).filter((hit) => publicList.has(hit))
			: [];
		for (const entry of entries) edits.splice(...(publicList?.without(current.source, entry) ?? []));
	}
	draft.edit(path, edits.render().splices);
}

async function exportNeeds(draft: Draft, { source }: Module, files: readonly FileInlining[]): Promise<void> {
	const { base } = draft;
	for (const name of new Set(files.flatMap(({ outerNames }) => outerNames.unexported))) {
		const before = draft.read(source.path).text;
		await base.languageOf(source).imports?.redirects?.addExport(draft, source.path, { imported: name, local: name });
		if (draft.read(source.path).text !== before)
			base.call.notes.add(`${base.display(source.path)} now exports ${name}.`);
	}
}
