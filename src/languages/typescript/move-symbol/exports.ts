// Exports in a move: `export` lists, and CommonJS.

import type { Import, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Entry, Module } from "../../../refactor/imports/module-system.ts";
import { declarationsOf } from "../../../refactor/imports/modules.ts";
import { blocksOf } from "../../../refactor/layout/blocks.ts";
import { type ModuleMove, Obstacle } from "../../../refactor/move-symbol/modules/move.ts";

const assigned = ({ facts }: Module) => facts.statements.flatMap(({ assignsExport }) => assignsExport ?? []);

/** A list in `module.exports` takes more names; any other way of exporting goes on by assignments. */
function addCommonJsExport(move: ModuleMove, module: Module, usual: Import["form"], entry: Entry): void {
	const { source, facts } = module;
	const hasList = facts.exports.some(({ form }) => form === "commonjs");
	const whole = facts.statements.findLast(({ assignsExport }) => assignsExport === "");
	const form = hasList ? "commonjs" : assigned(module).length > 0 ? "assignment" : usual;
	const statement = { form, module: "", entries: [entry] };
	const at = whole && !hasList ? blocksOf({ source, parts: [whole] })[0]?.end : undefined;
	if (at === undefined) move.edits(module).add(statement, "end");
	// Once `module.exports` is replaced, what is assigned to `exports` is lost.
	else
		move.edits(module).splice({ start: at, end: at, text: `\nmodule.${move.system.statement(statement, [module])}` });
}

export function addExport(move: ModuleMove, module: Module, name: string): void {
	if (move.importForm(module) === "require")
		addCommonJsExport(move, module, "commonjs", { imported: name, local: name });
	else
		for (const { exportAt = 0 } of declarationsOf(move.source, name))
			move.edits(move.source).splice({ start: exportAt, end: exportAt, text: "export " });
}

export function moveExports(move: ModuleMove): void {
	const { source, target } = move;
	if (move.importForm(source) === "require") refuseSharedExports(move);
	for (const entry of source.facts.exports) {
		for (const binding of entry.bindings.filter(({ imported }) => move.merge || move.names.has(imported))) {
			const isCommonJs = entry.form === "commonjs" || entry.form === "assignment";
			if (!(isCommonJs && move.forwarding !== undefined)) move.edits(source).remove(binding);
			const listed = target.facts.exports
				.flatMap(({ bindings }) => bindings)
				.find(({ local }) => local === binding.local);
			const isOther = listed
				? listed.imported !== binding.imported
				: declarationsOf(target, binding.local).some((each) => each.exportedAs);
			if (isOther && !move.names.has(binding.imported))
				throw new Obstacle(
					`${move.display(target)} already exports something else as \`${binding.local}\`. Rename one of them first`,
				);
			if (listed) continue;
			const exported = { ...binding, isType: entry.isType || binding.isType };
			if (isCommonJs) addCommonJsExport(move, target, entry.form, exported);
			else move.edits(target).add({ form: entry.form, module: "", entries: [exported] }, "end");
		}
	}
	// The target may have passed on what it now declares.
	const exportsItself = (name: string) =>
		move.moved.some(({ declares }) => declares.some(({ exportedAs }) => exportedAs === name));
	for (const binding of target.facts.exports.flatMap(({ bindings }) => bindings)) {
		if (move.names.has(binding.imported) && exportsItself(binding.local)) move.edits(target).remove(binding);
	}
}

function refuseSharedExports({ target, moved, staying, names, merge }: ModuleMove): void {
	const readsExports = (statements: readonly Statement[], isMeant: (member: string) => boolean) =>
		statements.some(({ uses, start }) =>
			uses.some((use) => {
				const [root, member] = [use.name, ...use.path].slice(use.name === "module" ? 1 : 0);
				return root === "exports" && use.start > start && member !== undefined && isMeant(member);
			}),
		);
	const isReplaced =
		moved.some(({ assignsExport }) => assignsExport === "") &&
		assigned(target).length + target.facts.exports.length > 0;
	const isOverwritten =
		(merge && isReplaced) || (moved.some(({ assignsExport }) => assignsExport) && assigned(target).includes(""));
	const isSplit = readsExports(staying, (name) => names.has(name)) || readsExports(moved, (name) => !names.has(name));
	if (isOverwritten || isSplit) {
		throw new Obstacle(
			"it is, or uses, a property of `exports`, which is another object in each file. Declare that as a function first",
		);
	}
}
