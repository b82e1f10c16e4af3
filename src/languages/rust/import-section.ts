// A module's `use` declarations as the import editor takes them, the paths in their trees, and its `mod` declarations.

import { withLineBreak } from "../../../text/lines.ts";
import { applySplices, type Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import { ImportEdits } from "../../refactor/imports/import-edits.ts";
import type { NewImport as AnyImport, Entry } from "../../refactor/imports/module-system.ts";
import { type ImportSection, newImportOf, plainImport, type SortedOrder } from "../../refactor/imports/section.ts";
import { blocksOf, endsLine, removalOf, startsLine } from "../../refactor/layout/blocks.ts";
import type { Import, Module } from "./crates.ts";
import { STANDARD_CRATES } from "./names.ts";
import type { Item, Statement, UseDeclaration, UseTree } from "./syntax/facts.ts";

export interface NewImport {
	/** With its `as`, or its `*`. */
	path: string;
	attributes: string[];
	visibility?: string;
}

const wordsOf = ({ segments, isGlob }: UseTree) => [...segments.map(({ text }) => text), ...(isGlob ? ["*"] : [])];
const beginsWith = (path: string[], head: string[]) => head.every((word, index) => path[index] === word);
const withoutSelf = (path: string[]) => (path.length > 1 && path.at(-1) === "self" ? path.slice(0, -1) : path);
const aliasOf = ({ alias }: UseTree) => (alias ? ` as ${alias.text}` : "");

const prefixOf = (attributes: string[], visibility = "") =>
	`${attributes.map((each) => `#[${each}]\n`).join("")}${visibility && `${visibility} `}`;

export const printImport = ({ path, attributes, visibility }: NewImport) =>
	`${prefixOf(attributes, visibility)}use ${path};`;

function leavesOf(tree: UseTree): { leaf: UseTree; tail: string[] }[] {
	if (!tree.list) return [{ leaf: tree, tail: wordsOf(tree) }];
	return tree.list.trees.flatMap(leavesOf).map(({ leaf, tail }) => ({ leaf, tail: [...wordsOf(tree), ...tail] }));
}

/** The tree with those of `paths` that still fit below `prefix`, which it takes out of them. Empty if none does. */
function reprint(text: string, root: UseTree, prefix: string[], paths: Map<UseTree, string[]>): string {
	if (!root.list) {
		const path = paths.get(root);
		if (!path || !beginsWith(path, prefix) || path.length === prefix.length) return "";
		paths.delete(root);
		const own = path.slice(prefix.length);
		return own.join("::") + aliasOf(root);
	}
	const { list } = root;
	const heads = list.trees.flatMap(leavesOf).flatMap(({ leaf, tail }) => {
		const path = paths.get(leaf);
		return path && beginsWith(path, prefix) ? [path.slice(prefix.length, -tail.length)] : [];
	});
	const head = heads.find((each) => each.join() === wordsOf(root).join()) ?? heads[0] ?? wordsOf(root);
	const texts = list.trees.map((tree) => reprint(text, tree, [...prefix, ...head], paths));
	const kept = texts.filter(Boolean);
	if (kept.length === 0) return "";
	if (kept.length === 1 && texts.length > 1 && !kept[0]?.startsWith("self "))
		return withoutSelf([...head, ...kept]).join("::");
	const last = texts.findLastIndex(Boolean);
	const splices = list.trees.map(({ start, end }, index): Splice => {
		const own = texts[index] as string;
		const span = own
			? { start, end }
			: index < last
				? { start, end: list.trees[index + 1]?.start ?? end }
				: { start: list.trees[index - 1]?.end ?? start, end };
		return { start: span.start - list.start, end: span.end - list.start, text: own };
	});
	return [...head, applySplices(text.slice(list.start, list.end), splices)].join("::");
}

/** `changes` are of one statement. An import with no new path goes. */
export function changeImports(use: UseDeclaration, changes: Map<Import, string[] | undefined>): Splice[] {
	const [{ file, crate }] = [...changes.keys()].map(({ module }) => module) as [Module];
	const { source } = file;
	const paths = new Map(leavesOf(use.tree).map(({ leaf, tail }) => [leaf, tail]));
	for (const [{ tree }, path] of changes) {
		const mark = wordsOf(tree).filter((word, index, all) => index === all.length - 1 && ["*", "self"].includes(word));
		if (path) paths.set(tree, [...path, ...mark]);
		else paths.delete(tree);
	}
	const own = reprint(source.text, use.tree, [], paths);
	const [first, ...rest] = [
		own,
		...[...paths].map(([leaf, path]) => withoutSelf(path).join("::") + aliasOf(leaf)),
	].filter(Boolean);
	if (!first) {
		const isAlone = startsLine(source, use.start) && endsLine(source, use);
		return isAlone ? removalOf(source, use, {}) : [{ start: use.start, end: use.end, text: "" }];
	}
	const more = rest.map((path) => printImport({ path, attributes: use.attributes, visibility: use.visibility.text }));
	const line = source.lines.lineAt(use.start);
	// In a doc test, each line begins as the statement's own does.
	const margin = crate.isDocTest
		? source.text.slice(source.lines.startOf(line), use.start)
		: source.lines.indentOf(line);
	const after = more.map((each) => `\n${each}`.replaceAll("\n", source.lines.breakOf(line) + margin)).join("");
	return [{ start: use.tree.start, end: use.end, text: `${first};${after}` }];
}

/** `gap` sets it apart by a blank line. */
export function beside(source: Source, anchor: Statement, side: "before" | "after", code: string, gap = false): Splice {
	const { lines } = source;
	const line = lines.lineAt(anchor.start);
	const lineBreak = lines.breakOf(line);
	const indent = lines.indentOf(line);
	const text = code.split(/\r?\n/).join(lineBreak + indent);
	const space = lineBreak.repeat(gap ? 2 : 1) + indent;
	const at = side === "before" ? anchor.commentStart : (blocksOf({ source, parts: [anchor] })[0]?.end ?? anchor.end);
	return { start: at, end: at, text: side === "before" ? text + space : space + text };
}

/** Where the first statement of a module begins, with its comments, or else where the module ends. */
function topOf({ file, scope, items }: Module): number {
	const { source, uses, scopes, comments } = file;
	const [first] = [...items, ...uses.filter((use) => use.scope === scope)].sort((a, b) => a.start - b.start);
	if (!first) return scope === 0 ? source.text.length : (scopes[scope]?.end ?? 1) - 1;
	// A comment that opens the file is about the file, unless it is a doc comment.
	const opensFile = scope === 0 && first.commentStart === 0 && comments[0]?.start === 0;
	const isDoc = ["///", "/**"].includes(source.text.slice(0, 3));
	return opensFile && !isDoc ? first.start : first.commentStart;
}

function atTop(module: Module, code: string): Splice {
	const { source, uses } = module.file;
	const at = topOf(module);
	const first = [...module.items, ...uses].find(({ start, commentStart }) => start === at || commentStart === at);
	if (first) return beside(source, { ...first, commentStart: at }, "before", code, true);
	return { start: at, end: at, text: withLineBreak(`${at > 0 ? "\n" : ""}${code}\n`, source.lines.breakOf(1)) };
}

/** In the order of the others' names. One whose macros the others may use goes first. */
export function addModule(parent: Module, name: string, code: string, isFirst = false): Splice {
	const others = parent.items.filter(({ kind, inner }) => kind === "mod" && inner === undefined);
	const last = others.findLast(
		({ name: other, attributes }) => (other?.text ?? "") < name || attributes.includes("macro_use"),
	);
	if (last && !isFirst) return beside(parent.file.source, last, "after", code);
	return others[0] ? beside(parent.file.source, others[0], "before", code) : atTop(parent, code);
}

/** The groups of `pub use` follow those of private imports, and have numbers from this one on. */
const FIRST_PUBLIC_GROUP = 3;

/** The standard library comes first, then other crates, and then the crate's own modules. */
function groupOf(newImport: AnyImport): number {
	const [first = ""] = pathOf(newImport);
	const origin = STANDARD_CRATES.includes(first) ? 0 : ["crate", "self", "super"].includes(first) ? 2 : 1;
	const isPublic = newImport.manner?.prefix?.endsWith(" ");
	return isPublic ? FIRST_PUBLIC_GROUP + origin : origin;
}

const spellEntry = ({ imported, local }: Entry) =>
	imported.split("::").at(-1) === local ? imported : `${imported} as ${local}`;

function pathOf({ module, entries }: AnyImport): string[] {
	const names = entries.map(spellEntry).sort();
	const tail = names.length > 1 ? `{${names.join(", ")}}` : (names[0] ?? "");
	return module === "" ? [tail] : [...module.split("::"), tail];
}

export function importOf({ path, attributes, visibility }: NewImport): AnyImport {
	const [written = "", alias] = path.split(" as ");
	const words = written.split("::");
	const name = words.pop() ?? "";
	// The leading `::` of a crate's name is no module.
	const imported = words.join() === "" ? written : name;
	return newImportOf(words.join("::"), imported, alias ?? name, prefixOf(attributes, visibility));
}

/** Each name of a `use` is a binding. One in a nested list has the rest of its path for a name. */
function statementOf(module: Module, use: UseDeclaration) {
	const { tree, attributes, visibility } = use;
	const head = tree.list ? wordsOf(tree) : wordsOf(tree).slice(0, -1);
	const bindings = leavesOf(tree).map(({ leaf, tail }) => ({
		start: leaf.start,
		end: leaf.end,
		imported: withoutSelf(tail).slice(head.length).join("::"),
		local: module.imports.find((entry) => entry.tree === leaf)?.name ?? "",
		isListed: tree.list?.trees.includes(leaf),
	}));
	const statement = plainImport(use, head.join("::"), bindings, prefixOf(attributes, visibility.text));
	return { ...statement, list: tree.list, isReexported: visibility.text !== "" };
}

/** A first `use` goes below the `mod` and `extern crate` declarations that open the module. */
function startOf(module: Module): SortedOrder["start"] {
	const isHead = ({ kind, inner }: Item) => kind === "crate" || (kind === "mod" && inner === undefined);
	const code = module.items.findIndex((item) => !isHead(item));
	const last = (code < 0 ? module.items : module.items.slice(0, code)).at(-1);
	return last ? { below: last } : { above: topOf(module) };
}

export function sectionOf(module: Module): ImportSection {
	const { source } = module.file;
	const uses = module.file.uses.filter(({ scope }) => scope === module.scope);
	const statements: ImportSection["statements"] = uses.map((use) => statementOf(module, use));
	return {
		source,
		statements,
		order: {
			kind: "sorted",
			pathOf,
			groupOf,
			separates: (group, other) => group < FIRST_PUBLIC_GROUP !== other < FIRST_PUBLIC_GROUP,
			start: startOf(module),
		},
		spell: (newImport) => `${newImport.manner?.prefix ?? ""}use ${pathOf(newImport).join("::")};`,
		spellEntry: (entry) => (entry.imported === "*" ? undefined : spellEntry(entry)),
		spellWithOnly(statement, kept) {
			const { start, tree } = uses[statements.indexOf(statement)] as UseDeclaration;
			const leaves = leavesOf(tree).filter(({ leaf }) => kept.some((binding) => binding.start === leaf.start));
			const paths = new Map(leaves.map(({ leaf, tail }) => [leaf, tail]));
			return `${source.text.slice(start, tree.start)}${reprint(source.text, tree, [], paths)};`;
		},
	};
}

export function addImports(module: Module, wanted: readonly NewImport[]): Splice[] {
	const edits = new ImportEdits(sectionOf(module));
	for (const each of wanted) edits.add(importOf(each));
	return edits.render().splices;
}
