import type { Draft } from "../../changes/draft.ts";
import { hitsIn } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import { WriteRefusal } from "../../refusal.ts";
import { contains } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module } from "../imports/module-system.ts";
import { importsAndExports, moduleOf, possibleImporters, sectionOfModule } from "../imports/modules.ts";
import { editsDropping, importedIn, importScopesOf } from "../imports/orphans.ts";
import type { ImportScope } from "../imports/rules.ts";
import { isSameEntry } from "../imports/section.ts";
import { addedLoadFailure, describeFailure } from "../move-symbol/load-order.ts";
import type { OldImport } from "../redirect/marks.ts";
import { pruneAfterRemoval } from "../unused/exports.ts";
import { Uninlinable } from "./code.ts";
import type { Definition } from "./definition.ts";
import type { FileInlining } from "./expand.ts";

/** `old` are the imports and exports of the declaration, by file. */
export async function updateImports(
	draft: Draft,
	home: Module,
	files: readonly FileInlining[],
	old: ReadonlyMap<string, OldImport[]>,
	force: boolean,
): Promise<void> {
	for (const file of files) await updateFile(file, home, old.get(file.user.source.path) ?? []);
	await exportNeeds(draft, home, files);
	await pruneAfterRemoval(draft);
	if (force) return;
	const borrowed = [...new Set(files.flatMap(({ outerNames }) => [...outerNames.borrowed]))];
	if (files[0] && borrowed.length > 0) await refuseReplacedNames(files[0], home, borrowed);
	const importer = files.find(({ outerNames }) => outerNames.needsImports);
	if (!importer) return;
	const paths = files.map(({ user }) => user.source.path);
	const failure = await addedLoadFailure(importer.graph, draft.view, paths);
	if (failure) throw new WriteRefusal(`${describeFailure(draft.base, failure)}.`);
}

/** Other code, such as a test's mock, may replace a name in its module. Code that imports the name would not see that. */
async function refuseReplacedNames(
	{ graph, rules }: FileInlining,
	home: Module,
	names: readonly string[],
): Promise<void> {
	const { view, system } = graph;
	const { source } = home;
	const [moduleName] = system.clues(view, source.path);
	const mentionsOne = ({ text }: Source) => names.some((name) => text.includes(name));
	for (const other of await possibleImporters(view, system, [source.path], mentionsOne)) {
		const { facts } = other;
		const patches = await Promise.all(names.map((name) => rules.patchesOn?.(view, home, [other], name)));
		const accesses = importedIn(facts.imports).flatMap(({ binding }) => binding.accesses ?? []);
		const isReplaced = (name: string) =>
			facts.quotedNames.some(({ text }) => `.${text}`.endsWith(`.${moduleName}.${name}`)) ||
			accesses.some(({ isWrite, path }) => isWrite && path.at(-1) === name);
		const replaced = names.find((name, index) => isReplaced(name) || patches[index]?.length);
		if (replaced)
			throw new Uninlinable(
				`${view.display(other.source.path)} may replace \`${replaced}\` in its module, which its code would not see from another`,
			);
	}
}

/** An import inside the code names its module from the folder that it stands in. */
export function refuseLostImports({ root }: Definition, { system, view }: Graph, home: Module, user: Module): void {
	const isLost = (module: string) => system.relocated(view, module, home.source.path, user.source.path) !== module;
	const lost = home.facts.imports.find((entry) => contains(root, entry) && isLost(entry.module));
	if (lost)
		throw new Uninlinable(
			`it imports \`${lost.module}\`, which means something else in ${view.display(user.source.path)}`,
		);
}

/** Takes out the imports and exports of the declaration, and adds those of what its code needs. */
async function updateFile({ draft, graph, user, outerNames }: FileInlining, home: Module, old: readonly OldImport[]) {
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
