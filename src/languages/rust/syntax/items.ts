// The items and imports of a Rust file.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	field,
	indentBefore,
	type Node,
	namedChildren,
	sibling,
	spanOf,
	walk,
} from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import { countBefore } from "../../../../text/spans.ts";
import type { Item, Member, RustFacts, Statement, UseTree, Word } from "./facts.ts";
import { readNames, segmentsOf, wordOf } from "./paths.ts";

const KINDS: Record<string, string> = {
	function_item: "fn",
	function_signature_item: "fn",
	struct_item: "struct",
	union_item: "union",
	enum_item: "enum",
	trait_item: "trait",
	impl_item: "impl",
	mod_item: "mod",
	type_item: "type",
	const_item: "const",
	static_item: "static",
	macro_definition: "macro",
	macro_invocation: "call",
	foreign_mod_item: "extern",
	extern_crate_declaration: "crate",
};
const DECLARING_TOKENS = ["fn", "struct", "enum", "trait", "type", "const", "static"];

export function rustFacts(tree: Tree): RustFacts {
	const inner = tree.root.children.filter(({ type }) => type === "inner_attribute_item");
	const docs = tree.comments.filter(({ start }) => /^\/[/*]!/.test(tree.text.slice(start, start + 3)));
	const code = tree.root.children.find((node) => !inner.includes(node))?.start ?? tree.text.length;
	const heads = [...inner, ...docs].filter(({ start }) => start < code);
	const facts: RustFacts = {
		...{ scopes: [], items: [], uses: [], paths: [], accesses: [], includes: [], tokenUses: [] },
		comments: tree.comments.map(spanOf),
		attributes: inner.map((node) => tree.textOf(childOfType(node, "attribute"))),
		headEnd: heads.reduce((last, { end }) => Math.max(last, end), 0),
	};
	const scopes = new Map<Node, number>();
	const scopeOf = (node: Node): number => {
		let at: Node | undefined = node;
		while (at && !scopes.has(at)) at = at.parent;
		return (at && scopes.get(at)) ?? 0;
	};
	const modules = new Map<Node | undefined, Item>();
	walk(tree.root, (node) => {
		const isBlock = node.type === "block";
		const declares = ({ type }: Node) => type === "use_declaration" || (KINDS[type] ?? "call") !== "call";
		const isModule = !node.parent || (node.field === "body" && node.parent.type === "mod_item");
		if (!isModule && !(isBlock && node.children.some(declares))) return true;
		const scope = facts.scopes.push({ ...spanOf(node), parent: node.parent && scopeOf(node), isBlock }) - 1;
		scopes.set(node, scope);
		const module = modules.get(node.parent);
		if (module) module.inner = scope;
		for (const child of node.children) {
			const argument = child.type === "use_declaration" && field(child, "argument");
			if (argument) facts.uses.push({ ...statementOf(child, scope, tree), tree: useTreeOf(argument, tree) });
			const own = child.type === "expression_statement" ? (child.children[0] as Node) : child;
			if (!KINDS[own.type] || (isBlock && !declares(own))) continue;
			const item = { ...itemOf(own, scope, tree), ...statementOf(child, scope, tree) };
			if (item.kind === "mod") modules.set(child, item);
			facts.items.push(item, ...nestedIn(own, item, tree));
		}
		return true;
	});
	readNames(tree, facts, scopeOf);
	return facts;
}

export function attributesOf(node: Node): Node[] {
	const found: Node[] = [];
	for (let at = sibling(node, -1); at?.type === "attribute_item"; at = sibling(at, -1)) found.unshift(at);
	return found;
}

function visibilityOf(node: Node, tree: Tree, modifier = childOfType(node, "visibility_modifier")): Word {
	return modifier ? wordOf(modifier, tree) : { start: node.start, end: node.start, text: "" };
}

function statementOf(node: Node, scope: number, tree: Tree): Statement {
	const attributes = attributesOf(node);
	const { start } = attributes[0] ?? node;
	const next = sibling(node, 1);
	return {
		start,
		end: next?.type === "empty_statement" ? next.end : node.end,
		commentStart: commentStartOf(start, tree),
		scope,
		visibility: visibilityOf(node, tree),
		attributes: attributes.map((each) => tree.textOf(childOfType(each, "attribute"))),
	};
}

/** A doc comment belongs to the next item across blank lines too. */
function commentStartOf(start: number, { comments, text }: Tree): number {
	let first = start;
	for (let index = countBefore(comments, start) - 1; index >= 0; index--) {
		const comment = comments[index] as Span;
		const own = text.slice(comment.start, comment.end);
		const between = text.slice(comment.start + own.trimEnd().length, first);
		const isNear = /^\/(\/\/|\*\*)/.test(own) || (between.split("\n").length <= 2 && !/^\/[/*]!/.test(own));
		if (between.trim() !== "" || !isNear || indentBefore(text, comment.start) === undefined) break;
		first = comment.start;
	}
	return first;
}

function itemOf(node: Node, scope: number, tree: Tree): Item {
	const kind = KINDS[node.type] as string;
	const body = field(node, "body");
	const name = field(node, "alias") ?? field(node, "name");
	const path = attributesOf(node)
		.map((each) => childOfType(each, "attribute"))
		.find((each) => tree.textOf(each?.children[0]) === "path");
	const origin = kind === "crate" ? field(node, "name") : childOfType(field(path, "value"), "string_content");
	const hidden = ["enum", "trait"].includes(kind) ? undefined : (body ?? field(node, "value"));
	return {
		...statementOf(node, scope, tree),
		kind,
		name: name && wordOf(name, tree),
		headEnd: hidden?.start ?? node.end,
		members: ["fn", "mod", "extern"].includes(kind) ? [] : membersOf(node, tree),
		isTuple: body?.type === "ordered_field_declaration_list",
		typeEnd: kind === "impl" ? pathEnd(field(node, "type")) : undefined,
		traitEnd: pathEnd(field(node, "trait")),
		origin: origin && wordOf(origin, tree),
	};
}

function pathEnd(type: Node | undefined): number | undefined {
	const inner = field(type, "type") ?? field(type, "trait");
	return inner ? pathEnd(inner) : type?.end;
}

function membersOf(owner: Node, tree: Tree): Member[] {
	const body = field(owner, "body");
	if (body?.type === "ordered_field_declaration_list") {
		const types = body.children.filter((child) => child.field === "type");
		return types.map((type, index) => {
			const modifier = sibling(type, -1)?.type === "visibility_modifier" ? sibling(type, -1) : undefined;
			const name = { start: (modifier ?? type).start, end: type.end, text: String(index) };
			return { ...spanOf(type), name, visibility: visibilityOf(type, tree, modifier) };
		});
	}
	const hasOwnVisibility = !["enum_item", "trait_item"].includes(owner.type) && !field(owner, "trait");
	return namedChildren(body).flatMap((node) => {
		const name = field(node, "name");
		const span = { start: node.start, end: field(node, "body")?.start ?? node.end };
		const visibility = hasOwnVisibility ? visibilityOf(node, tree) : undefined;
		return name ? { ...span, name: wordOf(name, tree), visibility } : [];
	});
}

/** What an `extern` block declares, and what a call such as `thread_local!` plainly does. */
function nestedIn(node: Node, { kind, scope }: Item, tree: Tree): Item[] {
	if (kind === "extern") {
		const declared = namedChildren(field(node, "body")).filter(({ type }) => KINDS[type]);
		return declared.map((each) => ({ ...itemOf(each, scope, tree), isNested: true }));
	}
	const tokens = kind === "call" ? (childOfType(node, "token_tree")?.children ?? []) : [];
	return tokens.flatMap((token, index) => {
		const one = tokens[index + 1];
		const two = tokens[index + 2];
		const name = ["ref", "mut"].includes(tree.textOf(one)) ? two : one;
		const before = tokens[index - (tokens[index - 1]?.type === "token_tree" ? 2 : 1)];
		if (!DECLARING_TOKENS.includes(token.type) || name?.type !== "identifier") return [];
		if (["'", "*"].includes(tree.textOf(tokens[index - 1]))) return [];
		const modifier = before?.type === "pub" ? { ...before, end: tokens[index - 1]?.end ?? 0 } : undefined;
		const statement = { start: token.start, end: name.end, commentStart: token.start, scope, attributes: [] };
		const own = { kind: token.type, name: wordOf(name, tree), headEnd: name.end, members: [], isNested: true };
		return { ...statement, ...own, visibility: visibilityOf(token, tree, modifier) };
	});
}

function useTreeOf(node: Node, tree: Tree): UseTree {
	const span = spanOf(node);
	const before = (path: Node | undefined): Word[] => {
		if (path) return segmentsOf(path, tree) ?? [];
		return node.children[0]?.type === "::" ? [{ start: node.start, end: node.start, text: "" }] : [];
	};
	if (node.type === "use_wildcard") return { ...span, segments: before(namedChildren(node)[0]), isGlob: true };
	const list = node.type === "use_list" ? node : field(node, "list");
	const alias = field(node, "alias");
	if (!list)
		return { ...span, segments: before(alias ? field(node, "path") : node), alias: alias && wordOf(alias, tree) };
	const trees = namedChildren(list).map((each) => useTreeOf(each, tree));
	return { ...span, segments: before(field(node, "path")), list: { ...spanOf(list), trees } };
}
