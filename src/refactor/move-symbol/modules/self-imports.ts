// Code that came to a module may have imported from it. There it uses the module's names as they are.
import type { Import, ImportBinding } from "../../../../fallback/syntax/modules/facts.ts";
import type { Splice } from "../../../../text/splices.ts";
import type { Draft } from "../../../changes/draft.ts";
import { serverFor } from "../../../code/server-start.ts";
import { scopeOf } from "../../imports/graph.ts";
import { ImportEdits } from "../../imports/import-edits.ts";
import type { Module } from "../../imports/module-system.ts";
import { moduleOf, ownExports, sectionOfModule, usesOfName } from "../../imports/modules.ts";
import { replacementsOf } from "../../server-edits.ts";
import { isCaptured } from "../capture.ts";
import { type ModuleMove, Obstacle } from "./move.ts";

export async function dissolveSelfImports(move: ModuleMove, draft: Draft): Promise<void> {
	const { system, target } = move;
	const { path } = target.source;
	const module = await moduleOf(draft.view, system, draft.read(path));
	const textOf = ({ source }: Module, { start, end }: Import) => source.text.slice(start, end);
	const isOwn = (specifier = "", of = module) => of.resolved.get(specifier) === path;
	// What the target did before is its own business.
	const old = target.facts.imports.filter((entry) => isOwn(entry.module, target)).map((entry) => textOf(target, entry));
	const edits = new ImportEdits(sectionOfModule(system, module));
	for (const entry of module.facts.imports) {
		if (entry.isExpression || old.includes(textOf(module, entry))) continue;
		if (isOwn(entry.module) && entry.bindings.length === 0) edits.remove(entry);
		for (const binding of entry.bindings) {
			const receiver = system.receiver(entry, binding, []);
			const isModule = binding.imported === "*" || module.resolved.has(receiver ?? "");
			if (!isOwn(binding.imported === "*" ? entry.module : isModule ? receiver : entry.module)) continue;
			if (entry.form === "export") {
				const name = declaredName(module, binding.imported);
				if (!name) continue;
				if (binding.local !== binding.imported)
					edits.add({ form: "export", module: "", entries: [{ ...binding, imported: name }] }, { beside: entry });
			} else {
				const splices = await (isModule ? withoutReceiver : withoutAlias)(move, draft, module, entry, binding);
				if (!splices) continue;
				edits.splice(...splices);
			}
			edits.remove(binding);
		}
	}
	draft.edit(path, edits.render().splices);
}

/** What the module itself calls the thing that it exports by a name. */
function declaredName(module: Module, exported: string): string | undefined {
	const { exported: direct, imported, declared } = scopeOf(module);
	const listed = module.facts.exports.flatMap(({ bindings }) => bindings).find(({ local }) => local === exported);
	const isPassedOn =
		imported.get(exported)?.some(({ entry }) => entry.isReexported) && !ownExports(module).has(exported);
	return direct.get(exported) ?? listed?.imported ?? (isPassedOn || declared.has(exported) ? exported : undefined);
}

async function withoutReceiver(move: ModuleMove, _: Draft, module: Module, entry: Import, binding: ImportBinding) {
	const { system } = move;
	const splices: Splice[] = [];
	for (const { path, start, ends, pattern, isWrite } of binding.accesses ?? []) {
		const isSelf = (depth: number) =>
			module.resolved.get(system.receiver(entry, binding, path.slice(0, depth)) ?? "") === module.source.path;
		const depth = path.findIndex((_, index) => isSelf(index));
		const text = depth < 0 || pattern || isWrite ? undefined : declaredName(module, path[depth] as string);
		// The module is needed as a value, so its import has to stay.
		if (!text) return undefined;
		splices.push({ start, end: ends[depth + 1] as number, text });
	}
	for (const [name, some] of Map.groupBy(splices, ({ text }) => text))
		if (await isCaptured(move, module, name, some)) return undefined;
	return splices;
}

async function withoutAlias(move: ModuleMove, { view }: Draft, module: Module, entry: Import, binding: ImportBinding) {
	const name = declaredName(module, binding.imported);
	if (name === undefined || name === binding.local) return name === undefined ? undefined : [];
	const { source, facts } = module;
	const link = await serverFor(view, source);
	const alias = { source, start: binding.end - binding.local.length, end: binding.end };
	const splices = (link ? replacementsOf(view, link, await link.rename(alias, name)) : [])
		.filter((each) => each.source.path === source.path && (each.start < entry.start || each.start >= entry.end))
		.map(({ start, end, text }) => ({ start, end, text }));
	const isUnused = entry.level !== "nested" && usesOfName(facts.statements, binding.local).length === 0;
	const bare = splices.filter(({ text }) => text.endsWith(name));
	if ((splices.length > 0 || isUnused) && !(await isCaptured(move, module, name, bare))) return splices;
	throw new Obstacle(
		`it imports \`${name}\` from there as \`${binding.local}\`, and cannot use that name. Rename the alias or the local first`,
	);
}
