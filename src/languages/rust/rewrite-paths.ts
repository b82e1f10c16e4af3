// The paths that a move would break are written anew.
//     use crate::a::{tax, RATE};    super::fee()
//     use crate::a::RATE; use crate::b::tax;    crate::a::fee()
import { dirname, resolve } from "node:path";
import { pathFrom } from "../../../system/paths.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { EditSet } from "../../refactor/meanings/edit-set.ts";
import { type CrateMove, idAfter, isMoved, nameOf, scopeAfter, spell } from "./crate-move.ts";
import { type Crate, homeOf, type Import, isBlock, isWithin, type Module, modulesOf, parentId } from "./crates.ts";
import { beside, changeImports, printImport } from "./import-section.ts";
import { isUnbound, isVisible, type ResolvedName, reachOf, stepsOfImport, targetsOf } from "./resolution.ts";
import { sitesIn } from "./sites.ts";
import type { Word } from "./syntax/facts.ts";

interface Written extends Span {
	scope: Module;
	segments: Word[];
	steps: ResolvedName[][];
	isImport: boolean;
}

/** Whether the step would no longer lead where it does. A name that begins a path in code is imported later instead. */
function breaks(move: CrateMove, written: Written, index: number, binding: ResolvedName): boolean {
	const { scope, segments, steps, isImport } = written;
	const { target, holder, through, globs } = binding;
	const idFor = (id: string) => idAfter(move, id);
	const text = segments[index]?.text;
	const here = scopeAfter(move, scope, written);
	const own = reachOf("", here);
	if (target.id.includes("::{}")) return false;
	if (text === "self") return idFor(target.id) !== own;
	if (text === "super")
		return idFor(target.id) !== parentId(index === 0 ? own : idFor(steps[index - 1]?.[0]?.target.id ?? ""));
	if (!holder) return false;
	const hasLeft = !through && !move.aliased.has(target.id) && parentId(idFor(target.id)) !== idFor(parentId(target.id));
	if (index > 0)
		return hasLeft || (Boolean(through || globs) && isVisible(binding, scope.id) && !isVisible(binding, here, idFor));
	if (scope.crate.isDocTest) return hasLeft;
	if (!isImport || isUnbound(target)) return false;
	const isFromOutside = !isBlock(globs?.[0]?.module ?? holder) && !scope.crate.owner.isEdition2015;
	return hasLeft || (isFromOutside && isMoved(move, scope, written));
}

/** Undefined if it can stay. */
function rewritten(move: CrateMove, written: Written): string[] | undefined {
	const { scope, segments, steps } = written;
	const words = segments.map(({ text }, index) => {
		const renamed = steps[index]?.find(({ target, through }) => move.ids.has(target.id) && !through?.tree.alias);
		return renamed && text === nameOf(renamed.target.id) ? nameOf(idAfter(move, renamed.target.id)) : text;
	});
	const brokenAt = (index: number) => steps[index]?.find((binding) => breaks(move, written, index, binding));
	let last = steps.findLastIndex((_, index) => brokenAt(index));
	while (last >= 0 && words[last + 1] === "super") last++;
	const { target } = brokenAt(last) ?? steps[last]?.[0] ?? {};
	if (target) {
		const head = spell(idAfter(move, target.id), target, scope.crate);
		const isInMacro = homeOf(scope).items.some((item) => item.kind === "macro" && holds(item, written));
		const isAtRoot = scopeAfter(move, scope, written) === scope.crate.root.id && !isInMacro;
		if (head[0] === "crate" && words[0] === "$crate") head[0] = "$crate";
		else if (head[0] === "crate" && words[0] !== "crate" && isAtRoot && head.length > 2) head.shift();
		words.splice(0, last + 1, ...head);
	}
	return words.join() === segments.map(({ text }) => text).join() ? undefined : words;
}

/** An import of what comes to be declared beside it. */
const isNeedless = (move: CrateMove, entry: Import) =>
	targetsOf(entry).some(({ id }) => {
		const fresh = move.ids.get(id);
		return fresh && entry.name === nameOf(id) && parentId(fresh) === scopeAfter(move, entry.module, entry.tree);
	});

export function rewritePaths(move: CrateMove, docTests: readonly Crate[], edits: EditSet): void {
	for (const scope of modulesOf([...move.crates, ...docTests])) {
		const { source } = scope.file;
		for (const { start, end, path, steps } of sitesIn(scope)) {
			const words = rewritten(move, { start, end, scope, segments: path.segments, steps, isImport: false });
			if (words && !path.isFixed) edits.add(source, { start, end, text: words.join("::") });
		}
		for (const [use, entries] of Map.groupBy(scope.imports, (entry) => entry.use)) {
			const changes = new Map<Import, string[] | undefined>();
			for (const entry of entries) {
				const { tree, segments } = entry;
				const words = rewritten(move, { ...tree, scope, segments, steps: stepsOfImport(entry), isImport: true });
				const goes = targetsOf(entry).map(({ id }) => move.ids.has(id));
				// One name may import a macro and a module, of which only one moves.
				if (goes.includes(true) && goes.includes(false)) {
					const path = words && !isNeedless(move, entry) && words.join("::") + (tree.alias ? ` as ${entry.name}` : "");
					const code = path && printImport({ path, attributes: use.attributes, visibility: use.visibility.text });
					if (code && !scope.crate.isDocTest) edits.add(source, beside(source, use, "after", code));
				} else if (isNeedless(move, entry)) changes.set(entry, undefined);
				else if (words) changes.set(entry, words);
			}
			if (changes.size > 0) edits.add(source, ...changeImports(use, changes));
		}
		rewriteVisibilities(move, scope, edits);
	}
}

/** `pub(in path)` has to name a module around it, and `pub(super)` needs one. */
function rewriteVisibilities(move: CrateMove, scope: Module, edits: EditSet): void {
	const owners = [...scope.items.flatMap((item) => [item, ...item.members]), ...scope.imports.map(({ use }) => use)];
	for (const { visibility } of owners) {
		const isSuper = visibility?.text === "pub(super)";
		if (!visibility || !(isSuper || visibility.text.startsWith("pub(in"))) continue;
		const here = scopeAfter(move, scope, visibility);
		const reach = idAfter(move, reachOf(visibility.text, scope.id));
		if (reachOf(visibility.text, here) === reach && isWithin(reach, here)) continue;
		const path = spell(reach, { id: reach }, scope.crate).join("::");
		const text = !isSuper && isWithin(reach, here) ? `pub(in ${path})` : "pub(crate)";
		edits.add(scope.file.source, { ...visibility, text });
	}
}

/** A relative path that was counted from one folder, as counted from another. */
export function rewriteFile(word: Word, from: string, to: string, map = (path: string) => path): Word[] {
	const path = map(resolve(from, word.text));
	return resolve(to, word.text) === path ? [] : [{ ...word, text: pathFrom(to, path) }];
}

export const rewriteIncludes = (words: Word[], from: string, to: string, map?: (path: string) => string): Word[] =>
	words.flatMap((word) => rewriteFile(word, dirname(from), dirname(to), map));
