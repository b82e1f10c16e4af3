// Users that hold the source as a whole and take a moved name from it, as a member or by destructuring.

import type { Import, ImportBinding } from "../../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../../text/lines.ts";
import { holds } from "../../../../text/spans.ts";
import type { Splice } from "../../../../text/splices.ts";
import { wordOffsets } from "../../../../text/words.ts";
import { moduleNameOf } from "../../../code/naming.ts";
import { editList } from "../../imports/lists.ts";
import type { Module } from "../../imports/module-system.ts";
import { usesOfName } from "../../imports/modules.ts";
import { accessesTo, type ModuleAccess } from "../../imports/namespaces.ts";
import type { Imported } from "../../imports/rules.ts";
import { isCaptured, useOwnName } from "../capture.ts";
import { isBound } from "./clashes.ts";
import { losesEffects, mayBeReplaced } from "./effects.ts";
import { type ModuleMove, Obstacle } from "./move.ts";
import { isPatchedImport } from "./patched-imports.ts";

export async function updateReceivers(move: ModuleMove, user: Module): Promise<void> {
	const { source, target, system } = move;
	const handled = new Set<number>();
	const goesToTarget = (name: string) => move.exports.has(name) || isPatchedImport(move, name);
	const imported = user.facts.imports.flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));
	const isDirect = ({ entry }: { entry: Import }) => Number(user.resolved.get(entry.module) === source.source.path);
	for (const { entry, binding } of imported.toSorted((a, b) => isDirect(b) - isDirect(a))) {
		const accesses = await accessesOf(move, user, entry, binding);
		if (accesses.some(({ path, depth }) => path.length === depth))
			move.forwarding ??= `${move.display(user)} hands the module on whole`;
		const moved = accesses.filter(
			({ path, depth, start, pattern }) =>
				goesToTarget(path[depth] ?? "") && !handled.has(pattern?.entry.start ?? start),
		);
		if (moved.length === 0) continue;
		for (const { start, pattern } of moved) handled.add(pattern?.entry.start ?? start);
		const isAll = moved.length === binding.accesses?.length;
		// Where the source goes, its import comes to name the target, unless the user holds that already.
		if (move.merge && (user === target || !isAll || !holderOfTarget(move, user, entry))) continue;
		const edits = move.edits(user);
		const isDropped = isAll && !system.isEntryPoint(move.view, user.source.path);
		const drop = () => isDropped && edits.remove(binding);
		const passing = moved[0]?.holder;
		if (passing && isDropped && (await losesEffectsOf(move, user, passing))) {
			move.forwarding ??= `${move.display(user)} takes it through ${move.display(passing)}, which does something as it loads`;
			continue;
		}

		if (user === target && !entry.isExpression && moved.every(({ pattern }) => !pattern)) {
			for (const [name, uses] of Map.groupBy(moved, ({ path, depth }) => move.exports.get(path[depth] ?? "") ?? "")) {
				if (move.isAnonymous(name))
					throw new Obstacle(`${move.display(user)} uses it, and it has no name of its own. Give it one first`);
				const splices = uses.map(({ start, ends, depth }) => ({ start, end: ends[depth + 1] as number, text: name }));
				await useOwnName(move, name, splices);
			}
			drop();
			continue;
		}
		const named = system.receiver(entry, binding, moved[0]?.path.slice(0, moved[0].depth) ?? []) ?? entry.module;
		const like = passing ? undefined : { specifier: named, path: source.source.path };
		const specifier = await move.specifier(user, target, like);
		const isSplittable = !entry.isExpression || isAll || entry.declarator !== undefined;
		if (specifier === undefined || !isSplittable)
			move.forwarding ??= `the import in ${move.display(user)} cannot be split`;
		else if (entry.isExpression && isAll) edits.splice({ ...entry.specifier, text: specifier });
		else if (entry.declarator) splitExpression(move, user, entry, moved, specifier);
		else {
			const holder = holderOfTarget(move, user, entry);
			const places = moved.map(({ start, ends, depth }) => ({ start, end: ends[depth] as number, text: holder ?? "" }));
			const existing = holder && !(await isCaptured(move, user, holder, places)) ? holder : undefined;
			const alias = freshName(move, user);
			const { newImport, receiver } = system.wholeImport(specifier, { entry, binding }, alias);
			const needsAlias = !existing && receiver === alias && alias !== plainName(move);
			if (needsAlias && (await canImportByName(move, user, entry, moved)))
				importByName(move, user, { entry, binding }, moved, specifier);
			else {
				if (!existing) edits.add(newImport, { beside: entry });
				rewrite(move, user, moved, existing ?? receiver);
			}
			drop();
		}
	}
}

/** Whether the user would miss what a module does as it loads, if it imported the target in its place. */
async function losesEffectsOf(move: ModuleMove, user: Module, { source: { path } }: Module): Promise<boolean> {
	await move.graph.load([path]);
	return losesEffects(move, user, [path], move.graph.parentsOf(move.target.source.path));
}

/** What already stands for the target in the user, in time to serve in place of `old`. */
function holderOfTarget({ system, target }: ModuleMove, user: Module, old: Import): string | undefined {
	const { statements, imports } = user.facts;
	for (const entry of imports) {
		const isUsable = entry.level === "top" && entry.form !== "export" && (old.isType || !entry.isType);
		const isLate = statements.some(({ start, uses }) => start < entry.start && uses.some(({ isEager }) => isEager));
		if (!isUsable || entry.block !== old.block || (!entry.isHoisted && isLate)) continue;
		const holder = entry.bindings.find(
			(binding) => user.resolved.get(system.receiver(entry, binding, []) ?? "") === target.source.path,
		);
		if (holder) return holder.local;
	}
	return undefined;
}

async function accessesOf(
	move: ModuleMove,
	user: Module,
	entry: Import,
	binding: ImportBinding,
): Promise<ModuleAccess[]> {
	const isMoved = (member: string) => move.exports.has(member);
	const accesses = await accessesTo(move.view, move.system, move.source.source, user, { entry, binding }, isMoved);
	// A name that a package declares hides its module of that name.
	return accesses.filter(
		({ depth }) => depth > 0 || binding.imported === "*" || !move.graph.originOf(user, binding.local),
	);
}

const memberOf = ({ path, depth }: ModuleAccess) => path[depth] as string;

/** Drops the module from before the member. */
const unqualified = (access: ModuleAccess): Splice => ({
	start: access.start,
	end: access.ends[access.depth + 1] as number,
	text: memberOf(access),
});

async function canImportByName(move: ModuleMove, user: Module, entry: Import, moved: readonly ModuleAccess[]) {
	const { view, graph, source, strategy } = move;
	// In a cycle a module can be imported before it has its names.
	if (strategy.delay || entry.form !== "import" || entry.manner?.isAssigned) return false;
	// Without its qualifier, a tag in lower case names an element of the markup and no variable.
	const isTag = ({ start }: ModuleAccess) => user.source.text[start - 1] === "<";
	if (moved.some((access) => access.pattern || access.isWrite || isTag(access))) return false;
	for (const [name, accesses] of Map.groupBy(moved, memberOf)) {
		const declared = move.exports.get(name);
		if (declared === undefined) return false;
		const origin = graph.originOf(user, name);
		const isImported = origin?.module === source && origin.name === declared;
		const isTaken = isBound(user, name) || usesOfName(user.facts.statements, name).length > 0;
		if ((isTaken && !isImported) || view.languageOf(user.source).names.invalidName?.(name, false)) return false;
		if (mayBeReplaced(move, declared) || (await isCaptured(move, user, name, accesses.map(unqualified)))) return false;
	}
	return true;
}

function importByName(
	move: ModuleMove,
	user: Module,
	{ entry, binding }: Imported,
	moved: readonly ModuleAccess[],
	module: string,
): void {
	const entries = [...new Set(moved.map(memberOf))].map((name) => ({
		imported: name,
		local: name,
		isType: entry.isType || binding.isType || move.isType(move.exports.get(name) as string),
	}));
	move.edits(user).add({ form: entry.form, module, entries }, { beside: entry });
	move.edits(user).splice(...moved.map(unqualified));
}

/** The target's name, as an identifier. */
function plainName({ view, target }: ModuleMove): string {
	const stem = moduleNameOf(view, target.source.path);
	return stem.replace(/[^\w$]+(\w)?/g, (_, letter = "") => letter.toUpperCase()).replace(/^(?=\d|$)/, "_");
}

/** The target's name, as an identifier that the user's file does not have yet. */
function freshName(move: ModuleMove, user: Module): string {
	const { view, rules } = move;
	const base = plainName(move);
	const isInSpecifier = (at: number) => user.facts.imports.some(({ specifier }) => holds(specifier, { start: at }));
	const isFree = (name: string) =>
		wordOffsets(user.source.text, name).every((at) => isInSpecifier(at) || user.source.text[at - 1] === ".");
	for (let count = 0; ; count++) {
		const name = count === 0 ? base : base + rules.moduleSuffix + (count > 1 ? count : "");
		if (isFree(name) && !view.languageOf(user.source).names.invalidName?.(name, false)) return name;
	}
}

function rewrite(move: ModuleMove, user: Module, moved: readonly ModuleAccess[], receiver: string): void {
	const edits = move.edits(user);
	for (const together of Map.groupBy(moved, ({ start }) => start).values()) {
		const { start, ends, depth, pattern } = together[0] as ModuleAccess;
		const taken = together.flatMap((access) => access.pattern?.entry ?? []);
		if (!pattern || taken.length === pattern.entries.length) {
			edits.splice({ start, end: ends[depth] as number, text: receiver });
			continue;
		}
		const isTaken = (entry: Span) => taken.some(({ start: at }) => at === entry.start);
		const keys = taken.map((entry) => user.source.text.slice(entry.start, entry.end));
		edits.splice(...editList(user.source, pattern.entries, isTaken, [], true));
		declare(move, user, pattern.end as number, keys, receiver);
	}
}

function declare(move: ModuleMove, user: Module, at: number, target: string | string[], value: string): void {
	move.edits(user).splice({ start: at, end: at, text: move.system.declarator?.(target, value) ?? "" });
}

/** A second variable, beside the one that holds the source, loads the target in the same way. */
function splitExpression(
	move: ModuleMove,
	user: Module,
	{ declarator, specifier }: Import,
	moved: readonly ModuleAccess[],
	module: string,
): void {
	const { text } = user.source;
	const { value, end } = declarator as NonNullable<Import["declarator"]>;
	const loading = text.slice(value.start, specifier.start) + module + text.slice(specifier.end, value.end);
	const isPattern = moved[0]?.start === value.start;
	const receiver = isPattern ? loading : freshName(move, user);
	if (!isPattern) declare(move, user, end, receiver, loading);
	rewrite(move, user, moved, receiver);
}
