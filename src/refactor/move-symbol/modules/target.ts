// The target's side of a move: each name that the moved code needs comes to mean there what it did in the source.

import { dirname } from "node:path";
import { type Import, lazyUse, type NameUse, type Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../../text/spans.ts";
import { gapAt } from "../../../code/gaps.ts";
import { scopeOf } from "../../imports/graph.ts";
import type { Where } from "../../imports/import-placement.ts";
import type { Module } from "../../imports/module-system.ts";
import {
	declaring,
	describesGlobal,
	importsBinding,
	importsOf,
	isForTypes,
	isModuleLevel,
	leadsThrough,
	ownExports,
	readsGlobal,
	usesOfName,
} from "../../imports/modules.ts";
import type { Imported } from "../../imports/rules.ts";
import { aliasInMovedCode, aliasOfStaying } from "./aliases.ts";
import { clash, isBound, isTaken, meaningOf } from "./clashes.ts";
import { importNeed, withReadAnnotations } from "./delayed-imports.ts";
import { holdsGuardedImport, namesDeclaredBy } from "./dependencies.ts";
import { isLookupByName, refuseAssigned } from "./effects.ts";
import { checkLaterChanges } from "./later-changes.ts";
import { type ModuleMove, Obstacle } from "./move.ts";
import { importAcross } from "./new-imports.ts";
import { isSharedImport, makeRoomFor } from "./room.ts";

export async function prepareTarget(move: ModuleMove): Promise<void> {
	const { source, target, moved, names, system, rules, view } = move;
	rules.prepareTarget(move);
	if (!move.merge) checkLaterChanges(move);
	for (const name of names) await makeRoomFor(move, name);
	// Imports are copied in the order that the source has them in.
	const placeOf = ({ name }: NameUse) => importsBinding(source, name)[0]?.binding.start ?? source.source.text.length;
	const isToCopy = (statement: Statement) =>
		isChoiceToCopy(move, statement) || isLookupToCopy(move, statement) || isGlobalToCopy(move, statement);
	move.copied.push(...move.staying.filter(isToCopy));
	const own = namesDeclaredBy([...moved, ...move.copied]);
	const used = [...move.copied, ...moved].flatMap(({ uses }) => uses).filter(({ name }) => !own.has(name));
	const needs = withReadAnnotations(move, source, used);
	const { declared, imported } = scopeOf(source);
	if (move.merge) needs.push(...offeredImports(move));
	for (const [name, uses] of Map.groupBy(
		needs.sort((a, b) => placeOf(a) - placeOf(b)),
		(use) => use.name,
	))
		await (declared.has(name) ? importFromSource : imported.has(name) ? copyImports : keepUnbound)(move, name, uses);
	if (move.merge) await copyUnboundImports(move);

	// An import inside the moved code goes along with it.
	for (const entry of source.facts.imports) {
		if (!moved.some((span) => holds(span, entry))) continue;
		const text = system.relocated(view, entry.module, source.source.path, target.source.path);
		if (text !== entry.module) move.edits(source).splice({ ...entry.specifier, text });
	}
	const file = needs.find(({ name }) => rules.ownFileNames.includes(name));
	if (file) move.notes.add(`The moved code uses \`${file.name}\`, which now means ${move.display(target)}.`);
	const { path, text } = source.source;
	const { ownPlace } = view.languageOf(source.source).fileMoves ?? {};
	for (const { start, end } of dirname(path) === dirname(target.source.path) ? [] : moved) {
		const at = ownPlace ? text.slice(start, end).search(ownPlace) : -1;
		if (at >= 0)
			move.gaps.push(
				gapAt(
					{ source: source.source, start: start + at, end },
					"the code that left here builds a path from its file's own place",
				),
			);
	}
}

/** It only picks the library that a needed name comes from. A type checker does not follow that from another module. */
function isChoiceToCopy(move: ModuleMove, { start, end, declares }: Statement): boolean {
	const { source, target, graph, moved } = move;
	const imports = source.facts.imports.filter((entry) => start <= entry.start && entry.end <= end);
	const isChosen = (name: string) =>
		imports.filter(({ bindings }) => bindings.some(({ local }) => local === name)).length > 1 &&
		declaring(source, name).length === 1 &&
		!isBound(target, name) &&
		!isTaken(move, name);
	return (
		imports.length > 1 &&
		imports.every(({ level, module }) => level === "conditional" && !graph.at(source, module)) &&
		declares.every(({ name }) => isChosen(name)) &&
		declares.some(({ name }) => usesOfName(moved, name).length > 0)
	);
}

/** To declare it again spares an import of the source, which is kept only where the source sets the object up. */
function isLookupToCopy(move: ModuleMove, statement: Statement): boolean {
	const name = statement.declares[0]?.name ?? "";
	const isNeeded = usesOfName(move.moved, name).length > 0 && !isBound(move.target, name) && !isTaken(move, name);
	return isNeeded && isLookupByName(move, name) && !usesOfName(move.staying, name).some(({ isEager }) => isEager);
}

/** A global cannot be imported, so each file describes it for itself. */
function isGlobalToCopy({ source, target, moved }: ModuleMove, { declares }: Statement): boolean {
	return declares.some(
		({ name }) => readsGlobal(source, name) && usesOfName(moved, name).length > 0 && !isBound(target, name),
	);
}

/** The imports that the source's code does not use, and that others may take or that run something. */
function offeredImports({ source, moved, system }: ModuleMove): NameUse[] {
	const isKept = ({ entry, binding }: Imported) =>
		!entry.isDirective && binding.local !== system.typeGuard?.name && usesOfName(moved, binding.local).length === 0;
	return [...scopeOf(source).imported.values()]
		.flat()
		.filter(isKept)
		.map(({ entry, binding }) => ({
			...lazyUse(binding.local, binding.start),
			isEager: true,
			isType: isForTypes({ entry, binding }),
		}));
}

/** Stars, imports for an effect, and what the source only passes on. */
async function copyUnboundImports(move: ModuleMove): Promise<void> {
	const { source, target, graph } = move;
	for (const entry of source.facts.imports.filter(isModuleLevel)) {
		if (entry.form !== "export" && entry.bindings.length > 0) continue;
		const module = await relocatedSpecifier(move, entry);
		const isAlike = (other: Import) =>
			other.module === module &&
			other.form === entry.form &&
			other.isStar === entry.isStar &&
			other.bindings.length === 0;
		if (entry.bindings.length === 0 && target.facts.imports.some(isAlike)) continue;
		const entries = entry.bindings.flatMap(({ imported, local, isType }) => {
			const its = graph.exported(target, local);
			const ours = graph.exported(source, local);
			const isFromSource = importsOf(target, source.source.path).some(
				({ form, bindings }) =>
					form === "export" && bindings.some((each) => each.local === local && each.imported === local),
			);
			if (!ownExports(target).has(local) || isFromSource) return { imported, local, isType: entry.isType || isType };
			if (its && its.module === ours?.module && its.name === ours.name) return [];
			throw new Obstacle(
				`${move.display(target)} already exports something else as \`${local}\`. Rename one of them first`,
			);
		});
		if (entries.length > 0 || entry.bindings.length === 0)
			move.edits(target).add({ form: entry.form, module, entries, isStar: entry.isStar, manner: entry.manner });
	}
}

/** The target's imports of a name, but for those from a source that is about to go. */
function importsIn({ target, source, merge }: ModuleMove, name: string): Imported[] {
	const isGoing = ({ entry }: Imported) => merge && target.resolved.get(entry.module) === source.source.path;
	return importsBinding(target, name).filter((each) => !isGoing(each));
}

async function importFromSource(move: ModuleMove, name: string, uses: NameUse[]): Promise<void> {
	// What stays of a source that goes only described it.
	if (move.merge) return;
	if (readsGlobal(move.source, name)) {
		if (describesGlobal(move.target, name)) return;
		throw clash(move, name, "which would hide the global that the moved code means");
	}
	const clashes = isTaken(move, name);
	if (clashes && hasEqualCopy(move, name)) return;
	refuseAssigned(move, name, move.moved, move.staying);
	const isTypeOnly = uses.every(({ isType }) => isType);
	const local = clashes ? await aliasOfStaying(move, name) : name;
	if (hasUsableImport(move, local, isTypeOnly)) return;
	const { delay } = move.strategy;
	const where = move.isType(name) || (delay && isTypeOnly) ? "typing" : "imports";
	const newImport = await importAcross(move, "source", name);
	const entries = newImport.entries.map((entry) => ({ ...entry, local }));
	importNeed(move, move.source.source.path, { ...newImport, entries }, uses, where);
}

/** Each file has its own declaration of the name, and one is as good as the other. */
function hasEqualCopy(move: ModuleMove, name: string): boolean {
	const { source, target, rules } = move;
	const codeIn = (module: Module) =>
		declaring(module, name).map(({ start, end }) => module.source.text.slice(start, end));
	const isStateless = declaring(source, name).every(
		(each) => rules.isInterchangeable?.(each) || holdsGuardedImport(source, each),
	);
	return (isStateless || move.isType(name)) && codeIn(source).join() === codeIn(target).join();
}

/** An import for the type checker alone is dropped if the moved code needs the value. */
function hasUsableImport(move: ModuleMove, name: string, isTypeOnly: boolean): boolean {
	const existing = importsIn(move, name);
	if (existing.some((each) => isTypeOnly || !isForTypes(each))) return true;
	for (const { binding } of existing) move.edits(move.target).remove(binding);
	return false;
}

async function copyImports(move: ModuleMove, name: string, uses: NameUse[]): Promise<void> {
	const { source, target, system, graph } = move;
	const origin = graph.originOf(source, name);
	if (origin?.module === target && origin.name === name) return;
	if (
		move.merge &&
		!uses.some(({ start }) => move.moved.some((each) => holds(each, { start }))) &&
		origin?.module === target
	)
		return;
	const all = importsBinding(source, name);
	const existing = importsIn(move, name);
	const isPassedOn = existing.length < importsBinding(target, name).length;
	// Of the imports that share a root, only those that the uses lead to.
	const reached = all.filter(({ entry }) => uses.some((use) => leadsThrough(use, entry)));
	const isTypeOnly = uses.every((use) => use.isType);
	for (const own of reached.length > 0 ? reached : all) {
		const { entry, binding } = own;
		const isThere = existing.some((other) => meaningOf(move, target, other) === meaningOf(move, source, own));
		const addsToRoot = !isThere && existing.length > 0 && [own, ...existing].every((each) => each.binding.isRoot);
		const clashes = !isThere && !addsToRoot && !isPassedOn && isTaken(move, name);
		const local = clashes && !(await isSharedImport(move, name)) ? await aliasInMovedCode(move, own) : name;
		const isType = Boolean(entry.isType || binding.isType);
		if (!addsToRoot && hasUsableImport(move, local, isType || isTypeOnly)) continue;
		const form = move.importForm(target);
		const module = await relocatedSpecifier(move, entry);
		const isLibrary = !origin && system.isLibrary(source, entry);
		const entries = [{ imported: binding.imported, local, isType }];
		const from = graph.at(source, system.receiver(entry, binding, [])) ?? graph.at(source, entry.module);
		importNeed(
			move,
			from?.source.path,
			{ form, module, isLibrary, entries, manner: entry.manner, suppression: entry.suppression },
			uses,
			placeOfCopy(move, entry, isTypeOnly),
		);
	}
}

function placeOfCopy({ source, graph, strategy }: ModuleMove, entry: Import, isTypeOnly: boolean): Where {
	return entry.level === "typing" || (strategy.delay && isTypeOnly && graph.at(source, entry.module))
		? "typing"
		: "imports";
}

/** How the target names what an import of the source names. */
export async function relocatedSpecifier(move: ModuleMove, { module }: Import): Promise<string> {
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
async function keepUnbound(move: ModuleMove, name: string, uses: NameUse[]): Promise<void> {
	if (!isBound(move.target, name)) return move.rules.importUnbound?.(move, name);
	const isSame = move.graph.originOf(move.source, name) && !isTaken(move, name);
	if (!isSame && !uses.every(({ isImplicit }) => isImplicit))
		throw clash(move, name, "which would hide the one that the moved code means");
}
