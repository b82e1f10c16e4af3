// The second half of a redirect: each file gets a name for the destination that nothing hides, in place of its marks.
//     import { tax } from "./a"; MARK(1)   →   import { levy } from "./b"; levy(1)

import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../changes/draft.ts";
import { hitsIn, wordsIn } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import { WriteRefusal } from "../../refusal.ts";
import { firstFreeName } from "../imports/free-name.ts";
import { Graph, scopeOf } from "../imports/graph.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module, ModuleSystem, NewImport } from "../imports/module-system.ts";
import {
	exportedNames,
	importsAndExports,
	importsBinding,
	isForTypes,
	moduleOf,
	sectionOfModule,
	usesOfName,
} from "../imports/modules.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import type { Imported } from "../imports/rules.ts";
import { isSameEntry } from "../imports/section.ts";
import { isCaptured } from "../move-symbol/capture.ts";
import { addedLoadFailure, describeFailure } from "../move-symbol/load-order.ts";
import { fullNameMark, KEY_MARK, MARK, type Marks, type OldImport } from "./marks.ts";
import type { Destination, RedirectRules } from "./rules.ts";

interface Binder {
	draft: Draft;
	system: ModuleSystem;
	rules: RedirectRules;
	to: Destination;
	/** The files that import it inside their functions. */
	delayed: ReadonlySet<string>;
}

/** One file while its marks are bound. */
interface FileBinder extends Binder {
	user: Module;
	/** The module that declares the destination. */
	home: Module;
	graph: Graph;
	edits: ImportEdits;
	/** The file's imports and exports of the old declaration, which go. */
	gone: Imported[];
	/** Those by which it passed the old declaration on to others. */
	published: OldImport[];
}

/** `carriers` are the files that marks have moved to. */
export async function bindMarks(
	marked: Draft,
	marks: Marks,
	to: Destination,
	carriers: string[],
	force: boolean,
): Promise<Draft> {
	const { base } = marked;
	const { modules: system, imports } = base.languageOf(marked.read(to.path));
	const rules = imports?.redirects;
	if (!system || !rules) throw new WriteRefusal("uses cannot be redirected in this language.");
	const users = new Map([...carriers.map((path): [string, OldImport[]] => [path, []]), ...marks.users]);
	// Those that pass it on come first, so that their users can go on importing from them.
	const passesOn = (old: OldImport[]) => Number(old.some(({ isPublic }) => isPublic));
	const ordered = [...users].sort(([, a], [, b]) => passesOn(b) - passesOn(a));
	const before = new Graph(base, system);
	const delayed = new Set<string>();
	// Each attempt that closes an import cycle is made again, with one more file importing inside its functions.
	for (;;) {
		const draft = marked.fork();
		for (const [path, old] of ordered) await bindFile({ draft, system, rules, to, delayed }, path, old);
		await dropOrphanedImports(draft);
		const failure = await addedLoadFailure(before, draft.view, [...new Set([to.path, ...users.keys()])]);
		const cyclic = failure?.chain.map(({ source }) => source.path).filter((path) => path !== to.path) ?? [];
		const next = rules.delaysImports && cyclic.findLast((path) => users.has(path) && !delayed.has(path));
		if (next) {
			delayed.add(next);
			continue;
		}
		if (failure && !force) throw new WriteRefusal(`${describeFailure(base, failure)}.`);
		for (const path of delayed)
			base.call.notes.add(
				`${base.display(path)} imports ${to.name} inside the functions that use it, to avoid an import cycle.`,
			);
		await spellFullNames(draft, marks, to);
		return draft;
	}
}

async function spellFullNames(draft: Draft, { fullNames }: Marks, to: Destination): Promise<void> {
	const { view } = draft;
	for (const [index, { path, spell }] of fullNames.entries()) {
		const text = await spell(view, to);
		const mark = fullNameMark(index);
		const start = draft.read(path).text.indexOf(mark);
		if (start >= 0) draft.edit(path, [{ start, end: start + mark.length, text }]);
	}
}

const moduleNow = ({ draft, system }: Binder, path: string) => moduleOf(draft.view, system, draft.read(path));

async function bindFile(binder: Binder, path: string, old: readonly OldImport[]): Promise<void> {
	const { draft, rules, to } = binder;
	const isMarked = draft.read(path).text.includes(MARK);
	const isHome = path === to.path;
	if (old.some(({ isPublic }) => isPublic) || (isMarked && !isHome)) await exportDestination(binder);

	const file = await openFile(binder, path, old);
	// An `export … from` passes a name on without having it in scope. The other ways need it there.
	const { exportsFrom = [], fromScope = [] } = Object.groupBy(file.published, ({ form }) =>
		form === "export" ? "exportsFrom" : "fromScope",
	);
	const local = isMarked || fromScope.length > 0 ? await bindName(file) : to.name;
	const isOffered = isDestination(to, file.graph.exported(file.user, to.name));
	if (!isOffered && !isHome && exportsFrom.length > 0) await exportFromHome(file);
	await updatePublicList(file, local);
	draft.edit(path, file.edits.render().splices);
	if (!isOffered && fromScope.some(({ module }) => module === ""))
		await rules.addExport(draft, path, { imported: local, local: to.name });
	await refuseLostName(file, local);
}

async function exportDestination(binder: Binder): Promise<void> {
	const { draft, rules, to } = binder;
	if (exportedNames(await moduleNow(binder, to.path), to.name).length > 0) return;
	await rules.addExport(draft, to.path, { imported: to.name, local: to.name });
	draft.base.call.notes.add(`${draft.base.display(to.path)} now exports ${to.name}.`);
}

/** Reads the file as the draft has it, and begins its edits by removing the old imports. */
async function openFile(binder: Binder, path: string, old: readonly OldImport[]): Promise<FileBinder> {
	const { draft, system, to } = binder;
	const user = await moduleNow(binder, path);
	const home = await moduleNow(binder, to.path);
	const graph = await new Graph(draft.view, system).load([path, to.path]);
	const edits = new ImportEdits(sectionOfModule(system, user, home));
	const gone = importsAndExports(user).filter(({ entry, binding }) =>
		old.some((each) => each.form === entry.form && each.module === entry.module && isSameEntry(each, binding)),
	);
	for (const { binding } of gone) edits.remove(binding);
	return { ...binder, user, home, graph, edits, gone, published: old.filter(({ isPublic }) => isPublic) };
}

const isDestination = (to: Destination, origin: ReturnType<Graph["originOf"]>) =>
	origin?.module.source.path === to.path && origin.name === to.name;

/** The statements that took the old declaration from another module. */
const oldStatements = ({ gone }: FileBinder) => gone.map(({ entry }) => entry).filter(({ module }) => module !== "");

/** Writes a name for the destination in place of each mark, imports it if need be, and returns it. */
async function bindName(file: FileBinder): Promise<string> {
	const { draft, user, edits, to } = file;
	const { name, isBound } = await nameFor(file);
	const text = [name, ...to.members].join(".");
	edits.splice(...wordsIn(draft.view, user.source, MARK).map((word) => named(word, text)));

	const isValue = usesOfName(user.facts.statements, MARK).some((use) => !use.isType);
	const bound = isBound ? importsBinding(user, name).filter(({ binding }) => !edits.isRemoved(binding)) : [];
	const isTooWeak = isValue && bound.length > 0 && bound.every(isForTypes);
	if (isTooWeak) for (const { binding } of bound) edits.remove(binding);
	if (!isBound || isTooWeak) await importDestination(file, name);
	return name;
}

/** The import goes inside the functions that use it if the file is delayed, and else where the old ones stood. */
async function importDestination(file: FileBinder, local: string): Promise<void> {
	const { system, user, edits, delayed, published } = file;
	const old = oldStatements(file).filter(({ form, isExpression }) => form !== "export" && !isExpression);
	const form = system.importForm?.(user) ?? "import";
	const uses = usesOfName(user.facts.statements, MARK);
	const bodies = new Set(uses.filter((use) => !use.isType).map(({ body }) => body));
	if (delayed.has(user.source.path) && !bodies.has(undefined) && published.length === 0) {
		const newImport = await importAs(file, local, form, old[0]);
		for (const body of bodies) edits.add(newImport, { above: body as number });
		if (uses.some((use) => use.isType && !bodies.has(use.body))) edits.add(newImport, "typing");
		return;
	}
	if (old.length === 0) edits.add(await importAs(file, local, form, undefined));
	for (const entry of old) edits.add(await importAs(file, local, entry.form, entry), { beside: entry });
}

async function exportFromHome(file: FileBinder): Promise<void> {
	const old = oldStatements(file);
	const like = old.find(({ form }) => form === "export");
	file.edits.add(await importAs(file, file.to.name, "export", like ?? old[0]), like ? { beside: like } : "imports");
}

/** The import is from the module that gave the old name, if that offers the new one too, and else from its home. */
async function importAs(
	file: FileBinder,
	local: string,
	form: Import["form"],
	like: Import | undefined,
): Promise<NewImport> {
	const { draft, system, rules, to, user, home, graph } = file;
	const isType = graph.isType({ module: home, name: to.name }) || like?.isType;
	const old = like && graph.at(user, like.module);
	if (old && isDestination(to, graph.exported(old, to.name))) {
		// Where all imports are passed on, only an entry point does so on purpose.
		const isMeantAsSource = old === home || system.isEntryPoint(draft.view, old.source.path) || !rules.delaysImports;
		if (isMeantAsSource) return { form, module: like.module, entries: [{ imported: to.name, local, isType }] };
	}
	const names = exportedNames(home, to.name);
	const imported = names.includes(to.name) ? to.name : (names[0] ?? to.name);
	return { form, module: await specifierOfHome(file, like), entries: [{ imported, local, isType }] };
}

async function specifierOfHome({ draft: { view }, system, to, user, home }: FileBinder, like: Import | undefined) {
	const model = [...(like ? [like] : []), ...user.facts.imports, ...home.facts.imports]
		.map(({ module }) => ({ specifier: module, path: user.resolved.get(module) ?? home.resolved.get(module) ?? "" }))
		.find(({ path }) => view.isOurs(path) && system.isModulePath(path));
	const specifier = await system.specifierFor(view, user, to.path, model);
	if (specifier !== undefined) return specifier;
	throw new WriteRefusal(
		`${view.display(user.source.path)} would have to import ${view.display(to.path)}, and has no name for it.`,
	);
}

/** In the module's list of public names, each old name gives way to the new one, or goes if that is there already. */
async function updatePublicList({ draft: { view }, rules, to, user, edits, published }: FileBinder, local: string) {
	const { publicList } = rules;
	const { source, facts } = user;
	for (const { local: name } of published) {
		const entries = (await hitsIn(view, [source], name)).filter((hit) => publicList?.has(hit));
		const isListed = name !== local && facts.publicNames?.includes(local);
		for (const { start, end } of entries) {
			if (isListed && publicList) edits.splice(...publicList.without(source, { start, end }));
			else edits.splice({ start, end, text: local });
		}
		if (name !== to.name) view.call.notes.add(`${view.display(source.path)} exports ${to.name} in place of ${name}.`);
	}
}

/** A name whose import has gone must have no use left. */
async function refuseLostName(file: FileBinder, local: string): Promise<void> {
	const { path } = file.user.source;
	const after = await moduleNow(file, path);
	const { declared, imported } = scopeOf(after);
	const isLost = (name: string) =>
		name !== local && !declared.has(name) && !imported.has(name) && usesOfName(after.facts.statements, name).length > 0;
	const lost = file.gone.map(({ binding }) => binding.local).find(isLost);
	if (lost !== undefined)
		throw new WriteRefusal(`${file.draft.view.display(path)} uses \`${lost}\` in a way that cannot be redirected.`);
}

/** The edit that puts a name in place of a mark. A shorthand stays one if its key is that name. */
function named({ source: { text }, start, end }: Place, name: string) {
	if (!text.endsWith(KEY_MARK, start)) return { start, end, text: name };
	const keyEnd = start - KEY_MARK.length;
	const isSame = text.endsWith(name, keyEnd) && "{, \t\r\n".includes(text.charAt(keyEnd - name.length - 1));
	return { start: keyEnd, end, text: isSame ? "" : `: ${name}` };
}

/** Chooses a name that the file has for the destination already, or else one that is free. */
async function nameFor({ draft: { view }, system, to, user, graph, gone }: FileBinder) {
	const freed = gone.map(({ binding }) => binding.local);
	const means = (name: string) => isDestination(to, graph.originOf(user, name));
	const { declared, imported } = scopeOf(user);
	const isVisible = async (name: string) => {
		const splices = wordsIn(view, user.source, MARK).map(({ start, end }) => ({ start, end, text: name }));
		return !(await isCaptured({ view, system }, user, name, splices));
	};
	const isHome = user.source.path === to.path;
	for (const name of isHome ? [to.name] : [to.name, ...imported.keys()])
		if ((isHome || !freed.includes(name)) && means(name) && (await isVisible(name))) return { name, isBound: true };
	if (isHome)
		throw new WriteRefusal(
			`${view.display(to.path)} uses it where a local \`${to.name}\` would hide it. Rename that local first.`,
		);
	const isTaken = (name: string) =>
		declared.has(name) ||
		(!freed.includes(name) && (imported.has(name) || usesOfName(user.facts.statements, name).length > 0));
	return { name: await firstFreeName(to.name, (name) => !isTaken(name) && isVisible(name)), isBound: false };
}
