// The names that new code needs, imported in the changed files that lack them.

import { isFunctionKind } from "../../../fallback/declarations.ts";
import { listedInline } from "../../../text/lists.ts";
import { holds } from "../../../text/spans.ts";
import type { Draft, EditedFile } from "../../changes/draft.ts";
import { hitsIn, mentionsOf } from "../../code/hits.ts";
import { lineOf } from "../../code/source.ts";
import { extentOf, symbolsAround } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { addedLoadFailure, describeFailure } from "../move-symbol/load-order.ts";
import { Graph, scopeOf } from "./graph.ts";
import { ImportEdits } from "./import-edits.ts";
import type { Entry, Module, ModuleSystem } from "./module-system.ts";
import { declarationsOf, exportedNames, importsBinding, moduleAt, moduleOf, sectionOfModule } from "./modules.ts";

/** Where a name comes from: a module of the workspace, or a library by its specifier. */
export interface Offer {
	from: Module | string;
	entry: Entry;
}

const REQUEST = /^(?:type\s+)?([\p{ID_Start}_$][\p{ID_Continue}$]*)(?:\s+from\s+["']?([^"'\r\n\\`]+?)["']?)?$/u;

/** Each request is `name`, or `name from` a file or a library. */
export async function addImports(draft: Draft, requests: readonly string[], force = false): Promise<void> {
	const touched = new Map<ModuleSystem, string[]>();
	for (const request of requests) {
		const [, name, from] = REQUEST.exec(request.trim()) ?? [];
		if (!name) throw new Refusal(`\`${request}\` in \`imports\` is neither a name nor "name from module".`);
		const { view } = draft;
		const offers = new Map<ModuleSystem, Offer>();
		let isRead = false;
		for (const edit of draft.edits) {
			const { after } = edit;
			const { modules: system, ownImports } = view.languageOf(after);
			if (ownImports) draft.edit(after.path, await ownImports.add(view, after, name, from));
			isRead ||= Boolean(system ?? ownImports);
			if (!system) continue;
			const user = await moduleOf(view, system, after);
			if (!force) await refuseCapture(view, edit, user, name);
			if (!user.facts.statements.some(({ uses }) => uses.some((use) => use.name === name))) continue;
			const isBound = scopeOf(user).declared.has(name) || scopeOf(user).imported.has(name);
			if (isBound && !from) continue;
			const offer = offers.get(system) ?? (await offerOf(view, system, name, from));
			offers.set(system, offer);
			if (isBound) await refuseOther(view, system, user, offer);
			else if (await importName(draft, after.path, offer))
				touched.set(system, [...(touched.get(system) ?? []), after.path]);
		}
		if (!isRead && draft.edits.length > 0)
			throw new WriteRefusal("imports cannot be added in this language. Leave `imports` out.");
	}
	for (const [system, paths] of force ? [] : touched) {
		const failure = await addedLoadFailure(new Graph(draft.base, system), draft.view, paths);
		if (failure?.need.isCertain) throw new WriteRefusal(`${describeFailure(draft.base, failure)}.`);
	}
}

/** Where new code names the import, an old local of that name would take its place with no error. */
async function refuseCapture(view: View, { after, splices, map }: EditedFile, { facts }: Module, name: string) {
	const written = splices.map(({ end, text }) => ({ start: map(end) - text.length, end: map(end) }));
	const { fresh = [], old = [] } = Object.groupBy(await hitsIn(view, [after], name), (hit) =>
		written.some((span) => holds(span, hit)) ? "fresh" : "old",
	);
	for (const use of fresh.filter(({ role }) => role === "plain")) {
		const around = (await symbolsAround(view, use)).find(({ kind }) => isFunctionKind(kind));
		const scope = around ? extentOf(around) : facts.statements.find((each) => holds(each, use));
		if (old.some((hit) => hit.binding && holds(scope, hit)))
			throw new WriteRefusal(
				`at ${view.display(after.path)}:${lineOf(use)}, \`${name}\` would mean a local, and not the import. Rename that first.`,
			);
	}
}

/** Returns whether it is one of the workspace's own modules that the file now loads. */
async function importName(draft: Draft, path: string, { from, entry }: Offer): Promise<boolean> {
	const { view } = draft;
	const system = view.languageOf(view.read(path)).modules as ModuleSystem;
	const user = await moduleOf(view, system, view.read(path));
	const isLibrary = typeof from === "string";
	const samples = [user, ...(isLibrary ? [] : [from])].flatMap(({ facts, resolved }) =>
		facts.imports.map(({ module }) => ({ specifier: module, path: resolved.get(module) ?? "" })),
	);
	const model = samples.find((sample) => view.isOurs(sample.path) && system.isModulePath(sample.path));
	const module = isLibrary ? from : await system.specifierFor(view, user, from.source.path, model);
	if (module === undefined)
		throw new WriteRefusal(`${view.display(path)} has no name by which to import \`${entry.local}\`.`);
	const edits = new ImportEdits(sectionOfModule(system, user, isLibrary ? user : from));
	edits.add({ form: system.importForm?.(user) ?? "import", module, entries: [entry], isLibrary });
	draft.edit(path, edits.render().splices);
	return !isLibrary;
}

/** Undefined unless the module declares the name and exports it. */
function offerBy(module: Module, name: string): Offer | undefined {
	const names = exportedNames(module, name);
	const imported = names.includes(name) ? name : names[0];
	const declarations = declarationsOf(module, name);
	const isType = declarations.every((each) => each.isType);
	return imported && declarations.length > 0 ? { from: module, entry: { imported, local: name, isType } } : undefined;
}

async function offerOf(view: View, system: ModuleSystem, name: string, from: string | undefined): Promise<Offer> {
	const named = from === undefined ? undefined : await moduleAt(view, system, view.resolve(from));
	if (named) {
		const graph = await new Graph(view, system).load([named.source.path]);
		const origin = graph.exported(named, name);
		const passedOn = origin && { from: named, entry: { imported: name, local: name, isType: graph.isType(origin) } };
		const offer = offerBy(named, name) ?? passedOn;
		if (offer) return offer;
		throw new WriteRefusal(`${view.display(named.source.path)} does not export \`${name}\`.`);
	}
	if (from !== undefined && system.isModulePath(from) && from.includes("/") && !from.startsWith("@"))
		throw new WriteRefusal(`${from}, in \`imports\`, is no file. Paths are relative to ${view.workspace.cwd}.`);
	const sources = (await mentionsOf(view, name)).sources.filter((source) => view.languageOf(source).modules === system);
	const modules = await Promise.all(sources.map((source) => moduleOf(view, system, source)));
	// How the project imports it already tells a default or a whole module from a named export.
	const libraries = new Map(
		modules.flatMap((module) =>
			importsBinding(module, name)
				.filter(({ entry }) => system.isLibrary(module, entry))
				.map(({ entry, binding: { imported, isType } }): [string, Offer] => [
					entry.module,
					{ from: entry.module, entry: { imported, local: name, isType: isType || entry.isType } },
				]),
		),
	);
	if (from !== undefined)
		return libraries.get(from) ?? { from, entry: { imported: from === name ? "*" : name, local: name } };
	const offers = [...modules.flatMap((module) => offerBy(module, name) ?? []), ...libraries.values()];
	if (offers.length === 1) return offers[0] as Offer;
	const places = offers.map((offer) =>
		typeof offer.from === "string" ? offer.from : view.display(offer.from.source.path),
	);
	const cause =
		offers.length > 0
			? `\`${name}\` is offered by ${listedInline(places, 8)}`
			: `No declaration or import in the workspace offers \`${name}\``;
	throw new Refusal(`Nothing was written. ${cause}. Say where it comes from: "${name} from <file or library>".`);
}

/** The file has the name already, which must then mean what was asked for. */
async function refuseOther(
	view: View,
	system: ModuleSystem,
	user: Module,
	{ from, entry: { local, imported } }: Offer,
) {
	if (importsBinding(user, local).some(({ entry }) => entry.module === from)) return;
	if (typeof from !== "string") {
		const graph = await new Graph(view, system).load([user.source.path, from.source.path]);
		const has = graph.originOf(user, local);
		const wants = graph.exported(from, imported);
		if (has?.module === wants?.module && has?.name === wants?.name) return;
	}
	throw new WriteRefusal(`${view.display(user.source.path)} already has another \`${local}\`. Rename that first.`);
}
