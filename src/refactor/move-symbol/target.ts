// The target's side of a move: each name that the moved code needs comes to mean there what it did in the source.
import type { Binding, Import, Use } from "../../../fallback/modules/facts.ts";
import { scopeOf } from "../imports/graph.ts";
import type { Where } from "../imports/import-placement.ts";
import type { Module } from "../imports/module-system.ts";
import { declaring, importsBinding } from "../imports/modules.ts";
import { clash, isBound, isTaken, refuseClash } from "./clashes.ts";
import { holdsGuardedImport } from "./dependencies.ts";
import { refuseAssigned } from "./effects.ts";
import type { Move } from "./move.ts";

type Imported = { entry: Import; binding: Binding };

export async function prepareTarget(move: Move): Promise<void> {
	const { source, target, moved, names, system, rules, view } = move;
	rules.prepareTarget(move);
	for (const name of names) {
		refuseClash(move, name);
		for (const { binding } of importsBinding(target, name)) move.edits(target).remove(binding);
	}
	// Imports are copied in the order that the source has them in.
	const placeOf = ({ name }: Use) => importsBinding(source, name)[0]?.binding.start ?? source.source.text.length;
	const needs = moved.flatMap(({ uses }) => uses).filter(({ name }) => !names.has(name));
	const { declared, imported } = scopeOf(source);
	for (const [name, uses] of Map.groupBy(
		needs.sort((a, b) => placeOf(a) - placeOf(b)),
		(use) => use.name,
	))
		await (declared.has(name) ? importFromSource : imported.has(name) ? copyImports : keepUnbound)(move, name, uses);

	// An import inside the moved code goes along with it.
	for (const entry of source.facts.imports) {
		if (!moved.some(({ start, end }) => start <= entry.start && entry.start < end)) continue;
		const text = system.relocated(view, entry.module, source.source.path, target.source.path);
		if (text !== entry.module) move.edits(source).splice({ ...entry.specifier, text });
	}
	const own = needs.find(({ name }) => rules.ownFileNames.includes(name));
	if (own) move.notes.add(`The moved code uses \`${own.name}\`, which now means ${move.display(target)}.`);
}

async function importFromSource(move: Move, name: string, uses: Use[]): Promise<void> {
	if (isTaken(move, name)) {
		if (hasEqualCopy(move, name)) return;
		throw clash(move, name, "and the moved code needs the source's");
	}
	refuseAssigned(move, name, move.moved, move.staying);
	const isTypeOnly = uses.every(({ isType }) => isType);
	if (hasUsableImport(move, name, isTypeOnly)) return;
	const { delay } = move.strategy;
	const isDeferred = delay?.manner === "below" && !uses.some(({ isEager }) => isEager);
	const where = move.isType(name) || (delay && isTypeOnly) ? "typing" : isDeferred ? "end" : "imports";
	move.edits(move.target).add(await move.importAcross("source", name), where);
}

/** Each file has its own declaration of the name, and one is as good as the other. */
function hasEqualCopy(move: Move, name: string): boolean {
	const { source, target, rules } = move;
	const codeIn = (module: Module) =>
		declaring(module, name).map(({ start, end }) => module.source.text.slice(start, end));
	const isStateless = declaring(source, name).every(
		(each) => rules.isInterchangeable?.(each) || holdsGuardedImport(source, each),
	);
	return (isStateless || move.isType(name)) && codeIn(source).join() === codeIn(target).join();
}

/** An import for the type checker alone is dropped if the moved code needs the value. */
function hasUsableImport(move: Move, name: string, isTypeOnly: boolean): boolean {
	const existing = importsBinding(move.target, name);
	const isValue = ({ entry, binding }: Imported) => !(entry.isType || binding.isType || entry.level === "typing");
	if (existing.some((each) => isTypeOnly || isValue(each))) return true;
	for (const { binding } of existing) move.edits(move.target).remove(binding);
	return false;
}

async function copyImports(move: Move, name: string, uses: Use[]): Promise<void> {
	const { source, target, system, graph } = move;
	const origin = graph.originOf(source, name);
	if (origin?.module === target && origin.name === name) return;
	const [all, existing] = [importsBinding(source, name), importsBinding(target, name)];
	// Of the imports that share a root, only those that the uses lead to.
	const reached = all.filter(({ entry }) =>
		uses.some(({ path }) => `${[name, ...path].join(".")}.`.startsWith(`${entry.module}.`)),
	);
	const isTypeOnly = uses.every((use) => use.isType);
	for (const own of reached.length > 0 ? reached : all) {
		const { entry, binding } = own;
		const isThere = existing.some((other) => meaningOf(move, target, other) === meaningOf(move, source, own));
		const addsToRoot = !isThere && existing.length > 0 && [own, ...existing].every((each) => each.binding.isRoot);
		if (!isThere && !addsToRoot && isTaken(move, name))
			throw clash(move, name, "and the moved code needs the one that the source imports");
		const isType = Boolean(entry.isType || binding.isType);
		if (!addsToRoot && hasUsableImport(move, name, isType || isTypeOnly)) continue;
		const [form, module] = [move.importForm(target), await relocatedSpecifier(move, entry)];
		const isLibrary = !origin && system.isLibrary(source, entry);
		const entries = [{ imported: binding.imported, local: name, isType }];
		move.edits(target).add({ form, module, isLibrary, entries }, placeOfCopy(move, entry, isTypeOnly));
	}
}

function meaningOf({ rules }: Move, { resolved }: Module, { entry, binding }: Imported): string {
	const library = binding.imported === "*" ? entry.module : rules.libraryOf(entry.module);
	return `${resolved.get(entry.module) ?? library} ${binding.imported}`;
}

function placeOfCopy({ source, target, graph, rules, strategy }: Move, entry: Import, isTypeOnly: boolean): Where {
	if (entry.level === "typing" || (strategy.delay && isTypeOnly && graph.at(source, entry.module))) return "typing";
	return rules.delaysImports && source.resolved.get(entry.module) === target.source.path ? "end" : "imports";
}

/** How the target names what an import of the source names. */
export async function relocatedSpecifier(move: Move, { module }: Import): Promise<string> {
	const { source, target, system, view } = move;
	const path = source.resolved.get(module);
	const existing =
		path === undefined ? undefined : target.facts.imports.find((entry) => target.resolved.get(entry.module) === path);
	const specifier = existing?.module ?? system.relocated(view, module, source.source.path, target.source.path);
	if (
		path === undefined ||
		!view.isOurs(path) ||
		(await system.resolve(view, target.source.path, [specifier]))[0] === path
	)
		return specifier;
	return (await system.specifierFor(view, target, path, undefined)) ?? specifier;
}

/** A name that the source does not bind is a global, or comes by a star. */
async function keepUnbound(move: Move, name: string, uses: Use[]): Promise<void> {
	if (!isBound(move.target, name)) return move.rules.importUnbound?.(move, name);
	const isSame = move.graph.originOf(move.source, name) && !isTaken(move, name);
	if (!isSame && !uses.every(({ isImplicit }) => isImplicit))
		throw clash(move, name, "which would hide the one that the moved code means");
}
