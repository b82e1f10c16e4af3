// Exports in a move: `export` lists, and CommonJS.
import type { Import, Statement } from "../../../../fallback/modules/facts.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { declarationsOf } from "../../../refactor/imports/modules.ts";
import { type Move, Obstacle } from "../../../refactor/move-symbol/move.ts";

const assigned = ({ facts }: Module) => facts.statements.flatMap(({ assignsExport }) => assignsExport ?? []);

/** A list in `module.exports` takes more names; any other way of exporting goes on by assignments. */
function commonJsForm(module: Module, usual: Import["form"]): Import["form"] {
	if (module.facts.exports.some(({ form }) => form === "commonjs")) return "commonjs";
	return assigned(module).length > 0 ? "assignment" : usual;
}

export function addExport(move: Move, module: Module, name: string): void {
	const entries = [{ imported: name, local: name }];
	if (move.importForm(module) === "require") {
		move.edits(module).add({ form: commonJsForm(module, "commonjs"), module: "", entries }, "end");
		return;
	}
	for (const { exportAt = 0 } of declarationsOf(move.source, name))
		move.edits(move.source).splice({ start: exportAt, end: exportAt, text: "export " });
}

export function moveExports(move: Move): void {
	const { source, target } = move;
	if (move.importForm(source) === "require") refuseSharedExports(move);
	for (const entry of source.facts.exports) {
		for (const binding of entry.bindings.filter(({ imported }) => move.names.has(imported))) {
			const isCommonJs = entry.form === "commonjs" || entry.form === "assignment";
			if (!(isCommonJs && move.forwarding !== undefined)) move.edits(source).remove(binding);
			const isListed = target.facts.exports.some(({ bindings }) =>
				bindings.some(({ local }) => local === binding.local),
			);
			const form = isCommonJs ? commonJsForm(target, entry.form) : entry.form;
			const entries = [{ ...binding, isType: entry.isType || binding.isType }];
			if (!isListed) move.edits(target).add({ form, module: "", entries }, "end");
		}
	}
	// The target may have passed on what it now declares.
	const exportsItself = (name: string) =>
		move.moved.some(({ declares }) => declares.some(({ exportedAs }) => exportedAs === name));
	for (const binding of target.facts.exports.flatMap(({ bindings }) => bindings)) {
		if (move.names.has(binding.imported) && exportsItself(binding.local)) move.edits(target).remove(binding);
	}
}

function refuseSharedExports({ target, moved, staying, names }: Move): void {
	const readsExports = (statements: readonly Statement[], isMeant: (member: string) => boolean) =>
		statements.some(({ uses, start }) =>
			uses.some((use) => {
				const [root, member] = [use.name, ...use.path].slice(use.name === "module" ? 1 : 0);
				return root === "exports" && use.start > start && member !== undefined && isMeant(member);
			}),
		);
	const isOverwritten = moved.some(({ assignsExport }) => assignsExport) && assigned(target).includes("");
	const isSplit = readsExports(staying, (name) => names.has(name)) || readsExports(moved, (name) => !names.has(name));
	if (isOverwritten || isSplit) {
		throw new Obstacle(
			"it is, or uses, a property of `exports`, which is another object in each file. Declare that as a function first",
		);
	}
}
