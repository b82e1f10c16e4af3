// The dotted names in Java code and Javadoc, and the local declarations that may hide what they begin with.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node, spanOf } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";

export interface Word extends Span {
	text: string;
}

/** As much of `a.b.C.d` as is words alone. */
export interface Name extends Span {
	words: Word[];
	/** A `value` may also begin with a type or a package. A `call` is a method's bare name. */
	kind: "type" | "value" | "call";
	/** What stands before the last word, if that is a method, or in Javadoc any member. */
	memberMark?: "." | "::" | "#";
	isInDoc?: boolean;
	/** Of the method that Javadoc names, if it says. */
	parameters?: string[];
}

/** Its span is its scope. */
export interface Local extends Span {
	name: string;
	isType: boolean;
	/** Where a variable is named, and where its type is written, if it is. */
	nameStart?: number;
	typeStart?: number | undefined;
}

export const VARIABLES = [
	...["variable_declarator.name", "formal_parameter.name", "catch_formal_parameter.name", "resource.name"],
	...["enhanced_for_statement.name", "instanceof_expression.name", "lambda_expression.parameters"],
	...["inferred_parameters>identifier", "type_pattern>identifier", "record_pattern_component>identifier"],
];
const SCOPES = [
	...["block", "constructor_body", "switch_block", "switch_rule", "for_statement", "enhanced_for_statement"],
	...["catch_clause", "try_with_resources_statement", "lambda_expression", "method_declaration"],
	...["constructor_declaration", "record_declaration", "field_declaration", "constant_declaration"],
];
const LABELS = ["labeled_statement>identifier", "break_statement>identifier", "continue_statement>identifier"];
const TYPES = [
	...["annotation.name", "marker_annotation.name", "scoped_identifier.scope", "record_pattern>identifier"],
	...["uses_module_directive>identifier", "provides_module_directive>identifier"],
];
const HEADERS = [
	...["package_declaration>scoped_identifier", "package_declaration>identifier", "import_declaration"],
	...["module_declaration.name", "requires_module_directive", "exports_module_directive", "opens_module_directive"],
];
const DOC_TAG =
	/(?:\{@(?:link|linkplain|value)|@see|@throws|@exception)[\s*]+([\p{ID_Continue}$.]*)(?:#([\p{ID_Continue}$]+)(?:\(([^)]*)\))?)?/dgu;

function declaredType(tree: Tree, { parent }: Node): Node | undefined {
	const type = field(parent?.type === "variable_declarator" ? parent.parent : parent, "type");
	const value = parent?.type === "enhanced_for_statement" ? undefined : field(parent, "value");
	return tree.textOf(type) === "var" ? field(value, "type") : type;
}

export function localsIn(tree: Tree): Local[] {
	return findAll(tree.root, ({ type }) => type === "identifier" || type === "type_identifier").flatMap((node) => {
		const name = tree.textOf(node);
		const holder = node.parent?.parent;
		if (node.parent?.type === "type_parameter") return { ...spanOf(holder?.parent ?? node), name, isType: true };
		if (node.field === "name" && holder?.type === "block" && field(node.parent, "body"))
			return { start: node.start, end: holder.end, name, isType: true };
		if (!matches(node, VARIABLES)) return [];
		let scope = node.parent;
		while (scope && !SCOPES.includes(scope.type)) scope = scope.parent;
		if (!scope || matches(scope, ["record_declaration", "field_declaration", "constant_declaration"])) return [];
		const start = node.parent?.type === "enhanced_for_statement" ? (field(scope, "body") ?? node).start : node.start;
		return {
			start,
			end: scope.end,
			name,
			isType: false,
			nameStart: node.start,
			typeStart: declaredType(tree, node)?.start,
		};
	});
}

function kindOf(node: Node): Name["kind"] | undefined {
	const { parent, index } = node;
	if (index > 0 && matches(parent, ["scoped_type_identifier", "method_reference"])) return undefined;
	if (node.type === "type_identifier") return parent?.type === "type_parameter" ? undefined : "type";
	if (matches(node, TYPES)) return "type";
	if (matches(node, ["method_invocation.name"])) return field(parent, "object") ? undefined : "call";
	return ["name", "field", "key"].includes(node.field) || matches(node, [...VARIABLES, ...LABELS])
		? undefined
		: "value";
}

function nameFrom(tree: Tree, head: Node, kind: Name["kind"]): Name {
	const nodes = [head];
	let memberMark: Name["memberMark"];
	for (let at = head; at.parent && at.index === 0 && kind !== "call" && !memberMark; at = at.parent) {
		const { type, children } = at.parent;
		const isDotted = ["scoped_type_identifier", "scoped_identifier", "field_access"].includes(type);
		const next = type === "method_invocation" ? field(at.parent, "name") : children.at(-1);
		const mark = type === "method_invocation" ? "." : type === "method_reference" ? "::" : undefined;
		if (!(isDotted || mark) || !next?.type.endsWith("identifier") || children.some((each) => each.type === "super"))
			break;
		nodes.push(next);
		memberMark = mark;
	}
	// In `A::new` and `A.this`, the grammar cannot tell that a type is meant.
	const after = tree.text.slice(nodes.at(-1)?.end, (nodes.at(-1)?.end ?? 0) + 8);
	const isType = !memberMark && /^(::new|\.this|\.super)\b/.test(after);
	const words = nodes.map((node) => ({ ...spanOf(node), text: tree.textOf(node) }));
	return { start: head.start, end: nodes.at(-1)?.end ?? head.end, words, kind: isType ? "type" : kind, memberMark };
}

function namesInDoc(text: string, offset: number): Name[] {
	const wordsAt = (part: string, at: number): Word[] =>
		[...part.matchAll(/[\p{ID_Continue}$]+/gu)].map(({ 0: word, index }) => {
			const start = offset + at + index;
			return { start, end: start + word.length, text: word };
		});
	const named = (words: Word[], more?: Partial<Name>): Name[] => {
		const start = words[0]?.start;
		const end = words.at(-1)?.end ?? 0;
		return start === undefined ? [] : [{ start, end, words, kind: "type", isInDoc: true, ...more }];
	};
	return [...text.matchAll(DOC_TAG)].flatMap(({ 1: type = "", 2: member = "", 3: list, indices }) => {
		const [typeAt = 0, memberAt = 0, listAt = 0] = [1, 2, 3].map((group) => indices?.[group]?.[0]);
		const types = [...(list ?? "").matchAll(/(?<=(?:^|,)[\s*]*)[\p{ID_Continue}$.]+/gu)].map(({ 0: each, index }) =>
			wordsAt(each, listAt + index),
		);
		const parameters = list === undefined ? undefined : types.map((words) => words.at(-1)?.text ?? "");
		const words = [...wordsAt(type, typeAt), ...wordsAt(member, memberAt)];
		return [...named(words, member ? { memberMark: "#", parameters } : {}), ...types.flatMap((each) => named(each))];
	});
}

export function namesIn(tree: Tree): Name[] {
	const isWord = (node: Node) => ["identifier", "type_identifier"].includes(node.type) && !matches(node, HEADERS);
	const inCode = findAll(tree.root, isWord, (node) => !matches(node, HEADERS)).flatMap((node) => {
		const kind = kindOf(node);
		return kind ? nameFrom(tree, node, kind) : [];
	});
	const docs = tree.comments.filter(({ start }) => tree.text.startsWith("/**", start));
	return [...inCode, ...docs.flatMap((doc) => namesInDoc(tree.textOf(doc), doc.start))].sort(
		(a, b) => a.start - b.start,
	);
}
