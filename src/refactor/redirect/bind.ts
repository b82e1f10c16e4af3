// The second half of a redirect: each file gets a name for the destination that nothing hides, in place of its marks.
import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../changes/draft.ts";
import { hitsIn, wordsIn } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import { WriteRefusal } from "../../refusal.ts";
import { Graph, scopeOf } from "../imports/graph.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import {
	exportedNames,
	importsAndExports,
	importsBinding,
	moduleOf,
	sectionOfModule,
	usesOfName,
} from "../imports/modules.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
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
		const { view } = draft;
		for (const [index, { path, spell }] of marks.fullNames.entries()) {
			const text = await spell(view, to);
			const mark = fullNameMark(index);
			const start = draft.read(path).text.indexOf(mark);
			if (start >= 0) draft.edit(path, [{ start, end: start + mark.length, text }]);
		}
		return draft;
	}
}

async function bindFile(binder: Binder, path: string, old: readonly OldImport[]): Promise<void> {
	const { draft, system, rules, to } = binder;
	const read = (at: string) => moduleOf(draft.view, system, draft.read(at));
	const published = old.filter(({ isPublic }) => isPublic);
	const isMarked = draft.read(path).text.includes(MARK);
	const isHome = path === to.path;
	if ((published.length > 0 || (isMarked && !isHome)) && exportedNames(await read(to.path), to.name).length === 0) {
		await rules.addExport(draft, to.path, { imported: to.name, local: to.name });
		draft.base.call.notes.add(`${draft.base.display(to.path)} now exports ${to.name}.`);
	}
	const { view } = draft;
	const user = await read(path);
	const home = await read(to.path);
	const graph = await new Graph(view, system).load([path, to.path]);
	const edits = new ImportEdits(sectionOfModule(system, user, home));
	const gone = importsAndExports(user).filter(({ entry, binding }) =>
		old.some(
			(each) =>
				each.form === entry.form &&
				each.module === entry.module &&
				each.imported === binding.imported &&
				each.local === binding.local,
		),
	);
	for (const { binding } of gone) edits.remove(binding);
	const replaced = gone.map(({ entry }) => entry).filter(({ module }) => module !== "");
	const isMeant = (origin: ReturnType<Graph["originOf"]>) =>
		origin?.module.source.path === to.path && origin.name === to.name;
	const isType = graph.isType({ module: home, name: to.name });
	const names = exportedNames(home, to.name);
	const exported = names.includes(to.name) ? to.name : (names[0] ?? to.name);

	/** From the module that gave the old name, if that offers the new one too. */
	const importAs = async (local: string, form: Import["form"], like: Import | undefined) => {
		const old = like && graph.at(user, like.module);
		if (
			like &&
			old &&
			isMeant(graph.exported(old, to.name)) &&
			(old === home || system.isEntryPoint(view, old.source.path) || !rules.delaysImports)
		)
			return { form, module: like.module, entries: [{ imported: to.name, local, isType: isType || like.isType }] };
		const model = [like, ...user.facts.imports, ...home.facts.imports]
			.flatMap((each) =>
				each
					? { specifier: each.module, path: user.resolved.get(each.module) ?? home.resolved.get(each.module) ?? "" }
					: [],
			)
			.find((each) => view.isOurs(each.path) && system.isModulePath(each.path));
		const module = await system.specifierFor(view, user, to.path, model);
		if (module === undefined)
			throw new WriteRefusal(
				`${view.display(path)} would have to import ${view.display(to.path)}, and has no name for it.`,
			);
		return { form, module, entries: [{ imported: exported, local, isType: isType || like?.isType }] };
	};

	const isPassedByImport = published.some(({ form, module }) => form !== "export" && module !== "");
	const passesByList = published.some(({ form, module }) => form !== "export" && module === "");
	let local = to.name;
	if (isMarked || isPassedByImport || passesByList) {
		const words = wordsIn(view, user.source, MARK);
		const uses = usesOfName(user.facts.statements, MARK);
		const isValue = uses.some((use) => !use.isType);
		const choice = await nameFor(
			binder,
			user,
			gone.map(({ binding }) => binding.local),
			(name) => isMeant(graph.originOf(user, name)),
		);
		local = choice.name;
		edits.splice(...words.map((word) => named(word, [local, ...to.members].join("."))));
		const bound = choice.isBound ? importsBinding(user, local).filter(({ binding }) => !edits.isRemoved(binding)) : [];
		const isWeak =
			isValue &&
			bound.length > 0 &&
			bound.every(({ entry, binding }) => entry.isType || binding.isType || entry.level === "typing");
		for (const { binding } of isWeak ? bound : []) edits.remove(binding);
		if (!choice.isBound || isWeak) {
			const beside = replaced.filter(({ form, isExpression }) => form !== "export" && !isExpression);
			const form = system.importForm?.(user) ?? "import";
			const bodies = new Set(uses.filter((use) => !use.isType).map(({ body }) => body));
			if (binder.delayed.has(path) && !bodies.has(undefined) && published.length === 0) {
				const newImport = await importAs(local, form, beside[0]);
				for (const body of bodies) edits.add(newImport, { above: body as number });
				if (uses.some((use) => use.isType && !bodies.has(use.body))) edits.add(newImport, "typing");
			} else if (beside.length === 0) edits.add(await importAs(local, form, undefined));
			else for (const entry of beside) edits.add(await importAs(local, entry.form, entry), { beside: entry });
		}
	}
	const isOffered = isMeant(graph.exported(user, to.name));
	if (!isOffered && !isHome && published.some(({ form }) => form === "export")) {
		const like = replaced.find(({ form }) => form === "export");
		edits.add(await importAs(to.name, "export", like ?? replaced[0]), like ? { beside: like } : "imports");
	}
	for (const { local: name } of published) {
		const entries = (await hitsIn(view, [user.source], name)).filter((hit) => rules.publicList?.has(hit));
		const isListed = name !== local && user.facts.publicNames?.includes(local);
		for (const { start, end } of entries)
			edits.splice(
				...((isListed && rules.publicList?.without(user.source, { start, end })) || [{ start, end, text: local }]),
			);
		if (name !== to.name) view.call.notes.add(`${view.display(path)} exports ${to.name} in place of ${name}.`);
	}
	draft.edit(path, edits.render().splices);
	if (passesByList && !isOffered) await rules.addExport(draft, path, { imported: local, local: to.name });
	const after = await read(path);
	const { declared, imported } = scopeOf(after);
	const isLoose = (name: string) => name !== local && !declared.has(name) && !imported.has(name);
	const [lost] = gone.flatMap(({ binding }) =>
		isLoose(binding.local) ? usesOfName(after.facts.statements, binding.local) : [],
	);
	if (lost) throw new WriteRefusal(`${view.display(path)} uses \`${lost.name}\` in a way that cannot be redirected.`);
}

function named({ source: { text }, start, end }: Place, name: string) {
	if (!text.endsWith(KEY_MARK, start)) return { start, end, text: name };
	const keyEnd = start - KEY_MARK.length;
	const isSame = text.endsWith(name, keyEnd) && "{, \t\r\n".includes(text.charAt(keyEnd - name.length - 1));
	return { start: keyEnd, end, text: isSame ? "" : `: ${name}` };
}

/** A name that the file has for it, or else one that is free. `freed` are those whose imports go. */
async function nameFor(
	{ draft: { view }, system, to }: Binder,
	user: Module,
	freed: string[],
	means: (name: string) => boolean,
) {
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
	for (let count = 1; ; count++) {
		const name = count === 1 ? to.name : to.name + count;
		const isTaken =
			declared.has(name) ||
			(!freed.includes(name) && (imported.has(name) || usesOfName(user.facts.statements, name).length > 0));
		if (!isTaken && (await isVisible(name))) return { name, isBound: false };
	}
}
