// Exports and second names in TypeScript and JavaScript.
import { firstPart, symbolIn } from "../../code/symbols.ts";
import { ImportEdits } from "../../refactor/imports/import-edits.ts";
import { declarationsOf, moduleOf, readsGlobal, sectionOfModule } from "../../refactor/imports/modules.ts";
import { insertionAt, slotBeside, slotFor } from "../../refactor/layout/placement.ts";
import type { RedirectRules } from "../../refactor/redirect/rules.ts";
import { WriteRefusal } from "../../refusal.ts";
import { headOf, isGeneric, isTyped } from "./members.ts";
import { modules } from "./modules.ts";

export const redirects: RedirectRules = {
	async addExport(draft, path, entry) {
		const { view } = draft;
		const source = draft.read(path);
		const module = await moduleOf(view, modules, source);
		if (readsGlobal(module, entry.imported))
			throw new WriteRefusal(
				`\`${entry.imported}\` only describes a global, so ${view.display(path)} cannot export it.`,
			);
		const others = module.facts.format
			? []
			: await Promise.all(draft.edits.map(({ before }) => moduleOf(draft.base, modules, before)));
		const isCommonJs = !isTyped(path) && [module, ...others].some((each) => modules.importForm?.(each) === "require");
		const declarations = declarationsOf(module, entry.imported);
		if (!isCommonJs && entry.imported === entry.local && declarations.length > 0) {
			draft.edit(
				path,
				declarations.map(({ exportAt = 0 }) => ({ start: exportAt, end: exportAt, text: "export " })),
			);
			return;
		}
		const assigns = module.facts.statements.some(({ assignsExport }) => assignsExport !== undefined);
		const hasList = module.facts.exports.some(({ form }) => form === "commonjs");
		const form = !isCommonJs ? "export" : hasList || !assigns ? "commonjs" : "assignment";
		const edits = new ImportEdits(sectionOfModule(modules, module, others[0] ?? module));
		edits.add({ form, module: "", entries: [entry] }, "end");
		const { splices, atEnd } = edits.render();
		const symbol = !isCommonJs && (await symbolIn(view, source, entry.imported));
		const slot = symbol ? slotBeside(symbol, "after") : await slotFor(view, source, undefined);
		// Once `module.exports` is replaced, what is assigned to `exports` is lost.
		const code = form === "assignment" ? `module.${atEnd}` : atEnd;
		draft.edit(path, atEnd === "" ? splices : await insertionAt(view, source, slot, code));
	},
	memberAlias(method, owner, name) {
		const { source, parts } = method;
		const head = headOf(method, firstPart(method));
		if (parts.length > 1 || !firstPart(method).body || /\b(get|set|private|protected|abstract)\s/.test(head))
			return undefined;
		const typed = isTyped(source.path);
		if (typed && (isGeneric(method) || isGeneric(owner))) return undefined;
		const isStatic = /\bstatic\b/.test(head);
		const type = isStatic ? `typeof ${owner.name}.${method.name}` : `${owner.name}["${method.name}"]`;
		const [parameters, result] = typed ? [`: Parameters<${type}>`, `: ReturnType<${type}>`] : ["", ""];
		const indent = source.lines.indentOf(source.lines.lineAt(firstPart(method).start)) || "\t";
		const end = /;\s*$/m.test(source.text) ? ";" : "";
		return `${isStatic ? "static " : ""}${name}(...args${parameters})${result} {\n${indent}return this.${method.name}(...args)${end}\n}`;
	},
};
