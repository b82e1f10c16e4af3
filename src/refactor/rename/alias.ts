// `keepAlias`: after a rename, the old name stays wherever it was public.

import type { Draft } from "../../changes/draft.ts";
import { classify, hitsIn } from "../../code/hits.ts";
import { type CodeSymbol, symbolIn } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import { Graph } from "../imports/graph.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import { isPublished } from "../imports/module-imports.ts";
import type { ModuleSystem } from "../imports/module-system.ts";
import { importsAndExports, moduleAt, moduleOf, sectionOfModule, usesOfName } from "../imports/modules.ts";
import { insertionAt, slotBeside } from "../layout/placement.ts";
import type { RedirectRules } from "../redirect/rules.ts";
import { noAlias } from "../refusals.ts";

export async function keepOldName(draft: Draft, uses: Uses, newName: string): Promise<void> {
	const { view, home, target } = uses;
	const { modules: system, imports } = view.languageOf(home.source);
	const rules = imports?.redirects;
	if (!system || !rules) throw noAlias("that is not done in this language");
	if (uses.isLocal || target.symbol?.isLocal) throw noAlias("the name is local");
	const isMember = target.symbol ? target.symbol.container.length > 0 : uses.isMember;
	const paths = await (isMember
		? keepMember(draft, uses, newName, rules)
		: keepExports(draft, uses, newName, system, rules));
	const where = paths.map((path) => view.display(path)).join(", ");
	view.call.notes.add(
		where
			? `\`${target.name}\` stays as an alias in ${where}.`
			: `No alias was needed: no file exported \`${target.name}\` by that name.`,
	);
}

async function keepMember(draft: Draft, { view, target, places }: Uses, newName: string, rules: RedirectRules) {
	const { symbol, name } = target;
	if (symbol?.kind !== "method") throw noAlias("only a method can forward to another member");
	const declarations = (await classify(view, places)).filter(({ role }) => role === "declaration");
	if (declarations.length > symbol.parts.length) throw noAlias("the method is overridden or declared more than once");
	const { path } = symbol.source;
	const find = (names: string[]) => symbolIn(draft.view, draft.read(path), names.join(".")) as Promise<CodeSymbol>;
	const method = await find([...symbol.container, newName]);
	const owner = await find(symbol.container);
	const alias = owner?.kind === "class" && rules.memberAlias(method, owner, name);
	if (!alias) throw noAlias("this kind of member cannot be forwarded");
	const slot = slotBeside(method, "after");
	draft.edit(path, await insertionAt(draft.view, method.source, slot, alias.replace(/^/gm, slot.indent)));
	return [path];
}

async function keepExports(draft: Draft, uses: Uses, newName: string, system: ModuleSystem, rules: RedirectRules) {
	const {
		view,
		home,
		places,
		target: { name },
	} = uses;
	const kept: string[] = [];
	for (const path of new Set([home, ...places].map(({ source }) => source.path))) {
		const old = await moduleAt(view, system, path);
		if (!old) continue;
		const isListed = old.facts.publicNames?.includes(name);
		const passes = importsAndExports(old).some(
			({ entry, binding }) =>
				binding.local === name &&
				(entry.form === "export" || entry.module === "" || isPublished(view, system, old, { entry, binding })),
		);
		const declares = old.facts.statements.some((each) => each.declares.some(({ exportedAs }) => exportedAs === name));
		if (!isListed && !passes && !declares) continue;
		const after = draft.view;
		const module = await moduleOf(after, system, after.read(path));
		const graph = await new Graph(after, system).load([path]);
		const origin = graph.exported(module, newName);
		if (!origin) continue;
		const isCopy = rules.delaysImports || system.importForm?.(module) === "require";
		if (isCopy && usesOfName(module.facts.statements, newName).some(({ isWrite }) => isWrite))
			throw noAlias("the variable is assigned to, and an alias could not follow that");
		const listed = (await hitsIn(after, [module.source], newName)).filter((hit) => rules.publicList?.has(hit));
		const edits = new ImportEdits(sectionOfModule(system, module));
		edits.splice(...listed.flatMap((hit) => rules.publicList?.with(module.source, hit, name) ?? []));
		const passing = importsAndExports(module).find(
			({ entry, binding }) => binding.local === newName && (entry.form === "export" || entry.module === ""),
		);
		const isType = Boolean(passing?.entry.isType || passing?.binding.isType) || graph.isType(origin);
		const alias = { imported: passing?.binding.imported ?? newName, local: name, isType };
		if (passing?.entry.module)
			edits.add({ form: "export", module: passing.entry.module, entries: [alias] }, { beside: passing.entry });
		draft.edit(path, edits.render().splices);
		if (!passing?.entry.module) await rules.addExport(draft, path, alias);
		kept.push(path);
	}
	return kept;
}
