// Writes changes to `use` and `mod` declarations in the manner of their file.

import { withLineBreak } from "../../../text/lines.ts";
import { applySplices, type Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import { blocksOf, endsLine, removalOf, startsLine } from "../../refactor/layout/blocks.ts";
import type { Import, Module } from "./crates.ts";
import { STANDARD_CRATES } from "./names.ts";
import type { Statement, UseDeclaration, UseTree } from "./syntax/facts.ts";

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

export const printImport = ({ path, attributes, visibility }: NewImport) =>
	`${attributes.map((each) => `#[${each}]\n`).join("")}${visibility ? `${visibility} ` : ""}use ${path};`;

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

function atTop({ file, scope, items }: Module, code: string): Splice {
	const { source, uses, scopes, comments } = file;
	const [first] = [...items, ...uses.filter((use) => use.scope === scope)].sort((a, b) => a.start - b.start);
	// A comment that opens the file is about the file.
	const isHeading = first?.commentStart === comments[0]?.start && scope === 0 && first?.commentStart === 0;
	const opening = source.text.slice(0, 3);
	if (first)
		return beside(
			source,
			isHeading && !["///", "/**"].includes(opening) ? { ...first, commentStart: first.start } : first,
			"before",
			code,
			true,
		);
	const at = scope === 0 ? source.text.length : (scopes[scope]?.end ?? 1) - 1;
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

const groupOf = (path: string) => {
	const first = path.split("::")[0] ?? "";
	return STANDARD_CRATES.includes(first) ? 0 : ["crate", "self", "super"].includes(first) ? 2 : 1;
};

export function addImports(module: Module, wanted: readonly NewImport[]): Splice[] {
	const { source } = module.file;
	const pathOf = ({ tree }: UseDeclaration) => source.text.slice(tree.start, tree.end);
	const uses = module.file.uses.filter(({ scope }) => scope === module.scope);
	const distinct = [...new Map(wanted.map((each) => [printImport(each), each])).values()];
	const headOf = (path: string) => path.slice(0, path.lastIndexOf("::") + 2 * Number(path.includes("::")));
	const keyOf = (each: NewImport) =>
		printImport({ ...each, path: each.path.endsWith("*") ? each.path : headOf(each.path) });
	const sorted = distinct.sort((a, b) => groupOf(a.path) - groupOf(b.path) || (a.path < b.path ? -1 : 1));
	const splices: Splice[] = [];
	const homeless: string[] = [];
	for (const [key, group] of Map.groupBy(sorted, keyOf)) {
		const first = group[0] as NewImport;
		const head = headOf(first.path);
		const names = group.map(({ path }) => path.slice(headOf(path).length));
		const listing = uses.find(({ tree, attributes, visibility }) => {
			const path = `${wordsOf(tree).join("::")}::`;
			return tree.list?.trees.length && printImport({ path, attributes, visibility: visibility.text }) === key;
		});
		const trees = listing?.tree.list?.trees ?? [];
		for (const name of listing ? names : []) {
			const next = trees.find((tree) => wordsOf(tree)[0] !== "self" && (wordsOf(tree)[0] ?? "") > name);
			const at = next?.start ?? trees.at(-1)?.end ?? 0;
			splices.push({ start: at, end: at, text: next ? `${name}, ` : `, ${name}` });
		}
		if (listing) continue;
		const path = names.length > 1 ? `${head}{${names.join(", ")}}` : first.path;
		const peers = uses.filter(({ visibility }) => Boolean(visibility.text) === Boolean(first.visibility));
		const near = peers.filter((use) => groupOf(pathOf(use)) === groupOf(path));
		const earlier = near.findLast((use) => pathOf(use) < path);
		const outer = peers.findLast((use) => groupOf(pathOf(use)) < groupOf(path));
		const above = earlier ?? (near[0] ? undefined : outer);
		const below = near[0] ?? peers[0];
		const code = printImport({ ...first, path });
		if (above) splices.push(beside(source, above, "after", code));
		else if (below) splices.push(beside(source, { ...below, commentStart: below.start }, "before", code));
		else homeless.push(code);
	}
	if (homeless.length === 0) return splices;
	const isHead = ({ kind, inner }: Module["items"][number]) =>
		kind === "crate" || (kind === "mod" && inner === undefined);
	const code = module.items.find((item) => !isHead(item))?.start ?? source.text.length;
	const last = [...module.items, ...uses]
		.filter(({ start }) => start < code)
		.sort((a, b) => a.start - b.start)
		.at(-1);
	return [
		...splices,
		last ? beside(source, last, "after", homeless.join("\n"), true) : atTop(module, homeless.join("\n")),
	];
}
