// What a Java file declares, imports and names.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	field,
	findAll,
	matches,
	type Node,
	namedChildren,
	spanOf,
} from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import { type Forms, formsIn } from "./forms.ts";
import { type Local, localsIn, type Name, namesIn, type Word } from "./names.ts";

export type Access = "private" | "package" | "protected" | "public";

export interface Import extends Span {
	/** Without the `.*` of a wildcard. */
	path: string;
	isStatic: boolean;
	isWildcard: boolean;
}

/** A type, or a member of one. */
export interface Declared extends Span {
	kind: "type" | "field" | "method" | "constructor" | "initializer";
	/** Empty for an anonymous class and an initializer. */
	name: Word;
	/** The index of the type that it is a member of. Absent at the top level, and for a class inside code. */
	owner?: number;
	isLocal: boolean;
	/** `class`, `interface`, `enum`, `record` or `@interface`; `constant` or `component` for such a field. */
	keyword?: string;
	/** `access` and `isStatic` also hold where Java implies them. */
	access: Access;
	isStatic: boolean;
	modifiers: Word[];
	/** After the annotations and modifiers. */
	headStart: number;
	/** The last word of each annotation. */
	annotations: string[];
	/** Where the names of a type's supertypes start. */
	bases: number[];
	/** The last word of each parameter's type. */
	parameters: string[];
	isVariadic: boolean;
	body?: Span;
	/** A field's value, if code has to run to compute it. */
	computed?: Span;
}

/** A string that a call or an annotation takes. */
export interface TakenString extends Span {
	taker: string;
	isInAnnotation: boolean;
}

export interface JavaFacts extends Forms {
	clause?: Span & { name: Word };
	imports: Import[];
	/** Outer ones first. */
	declarations: Declared[];
	/** In source order. */
	names: Name[];
	locals: Local[];
	strings: TakenString[];
	/** The packages that a module exports or opens. */
	offered: Word[];
}

const KINDS: Record<string, Declared["kind"]> = {
	class_declaration: "type",
	interface_declaration: "type",
	enum_declaration: "type",
	record_declaration: "type",
	annotation_type_declaration: "type",
	method_declaration: "method",
	annotation_type_element_declaration: "method",
	constructor_declaration: "constructor",
	compact_constructor_declaration: "constructor",
	enum_constant: "field",
	static_initializer: "initializer",
};
const FIELDS = ["field_declaration.declarator", "constant_declaration.declarator"];
const ANONYMOUS = ["object_creation_expression>class_body", "enum_constant>class_body"];
const BODIES = ["class_body", "interface_body", "enum_body", "enum_body_declarations", "annotation_type_body"];
const KEYWORDS = ["class", "interface", "enum", "record", "@interface"];
const RUNS = ["method_invocation", "object_creation_expression", "array_creation_expression", "array_initializer"];

const isComponent = (node: Node) =>
	matches(node, ["formal_parameters>formal_parameter", "formal_parameters>spread_parameter"]) &&
	node.parent?.parent?.type === "record_declaration";

export const parameterName = (node: Node): Node | undefined =>
	field(childOfType(node, "variable_declarator") ?? node, "name");

export const parameterType = (node: Node): Node | undefined =>
	field(node, "type") ?? namedChildren(node).find(({ type }) => type !== "modifiers");

function lastWord(tree: Tree, node: Node | undefined): string {
	const isWord = ({ type }: Node) => type.endsWith("identifier") && !type.startsWith("scoped");
	const words = node ? findAll(node, isWord, ({ type }) => type !== "type_arguments") : [];
	return tree.textOf(words.at(-1) ?? node);
}

function basesOf(node: Node): Node[] {
	if (matches(node, ANONYMOUS)) return [field(node.parent, "type") ?? []].flat();
	return node.children
		.filter((child) => matches(child, ["superclass", "super_interfaces", "extends_interfaces"]))
		.flatMap((clause) => namedChildren(childOfType(clause, "type_list") ?? clause));
}

function declarationsIn(tree: Tree): Declared[] {
	const wordOf = (node: Node): Word => ({ ...spanOf(node), text: tree.textOf(node) });
	const nodes = findAll(
		tree.root,
		(node) => Object.hasOwn(KINDS, node.type) || matches(node, [...FIELDS, ...ANONYMOUS]) || isComponent(node),
	);
	const indexes = new Map(nodes.map((node, index) => [node, index]));
	return nodes.map((node): Declared => {
		const isAnonymous = matches(node, ANONYMOUS);
		const whole = matches(node, FIELDS) ? (node.parent as Node) : node;
		let holder = isComponent(node) ? node.parent?.parent : isAnonymous ? undefined : whole.parent;
		while (holder && BODIES.includes(holder.type) && !indexes.has(holder)) holder = holder.parent;
		const owner = holder && indexes.get(holder);
		const kind = isAnonymous ? "type" : (KINDS[node.type] ?? "field");
		const all = childOfType(whole, "modifiers")?.children ?? [];
		const modifiers = all.filter(({ isNamed }) => !isNamed).map(wordOf);
		const has = (word: string) => modifiers.some(({ text }) => text === word);
		const isConstant = node.type === "enum_constant";
		const keyword = isConstant ? "constant" : isComponent(node) ? "component" : childOfType(node, ...KEYWORDS)?.type;
		const isInInterface = matches(holder, ["interface_declaration", "annotation_type_declaration"]);
		const isEnumConstructor = kind === "constructor" && holder?.type === "enum_declaration";
		const implied =
			isInInterface || isConstant || isComponent(node) ? "public" : isEnumConstructor ? "private" : "package";
		const name = isComponent(node) ? parameterName(node) : field(node, "name");
		const value = field(node, "value");
		const body = isAnonymous ? node : field(node, "body");
		const isLiteral = has("final") && /^(String|[a-z]+)$/.test(tree.textOf(field(whole, "type")));
		const runs = value && (!isLiteral || findAll(value, ({ type }) => RUNS.includes(type)).length > 0);
		return {
			...spanOf(whole),
			kind,
			name: name ? wordOf(name) : { start: node.start, end: node.start, text: "" },
			owner,
			isLocal: owner === undefined && whole.parent !== tree.root,
			keyword,
			access: (["private", "protected", "public"] as const).find(has) ?? implied,
			isStatic:
				has("static") ||
				isConstant ||
				kind === "initializer" ||
				(isInInterface && kind !== "method") ||
				(kind === "type" && !isAnonymous && keyword !== "class"),
			modifiers,
			headStart: (whole.children.find(({ type }) => type !== "modifiers") ?? whole).start,
			annotations: all.filter(({ isNamed }) => isNamed).map((each) => lastWord(tree, field(each, "name"))),
			bases: basesOf(node).map(({ start }) => start),
			parameters: namedChildren(field(node, "parameters"))
				.filter(({ type }) => type !== "receiver_parameter")
				.map((each) => lastWord(tree, parameterType(each))),
			isVariadic: childOfType(field(node, "parameters"), "spread_parameter") !== undefined,
			body: body && spanOf(body),
			computed: runs ? spanOf(value) : undefined,
		};
	});
}

function stringsIn(tree: Tree): TakenString[] {
	const lists = ["argument_list", "annotation_argument_list", "element_value_pair", "element_value_array_initializer"];
	return findAll(tree.root, ({ type }) => type === "string_literal").flatMap((node) => {
		let taker = node.parent;
		while (taker && lists.includes(taker.type)) taker = taker.parent;
		if (taker === node.parent) return [];
		const name = lastWord(tree, field(taker, "name") ?? field(taker, "type"));
		return { ...spanOf(node), taker: name, isInAnnotation: taker?.type === "annotation" };
	});
}

export function javaFacts(tree: Tree): JavaFacts {
	const dotted = (node: Node): Word => {
		const words = findAll(node, ({ type }) => type === "identifier");
		return { ...spanOf(node), text: words.map(tree.textOf).join(".") };
	};
	const pathIn = (node: Node | undefined) => childOfType(node, "scoped_identifier", "identifier");
	const clause = childOfType(tree.root, "package_declaration");
	const name = pathIn(clause);
	const directives = namedChildren(field(childOfType(tree.root, "module_declaration"), "body"));
	return {
		...formsIn(tree),
		clause: clause && name && { ...spanOf(clause), name: dotted(name) },
		imports: tree.root.children.flatMap((node) => {
			const path = node.type === "import_declaration" && pathIn(node);
			const isStatic = Boolean(childOfType(node, "static"));
			const isWildcard = Boolean(childOfType(node, "asterisk"));
			return path ? { ...spanOf(node), path: dotted(path).text, isStatic, isWildcard } : [];
		}),
		declarations: declarationsIn(tree),
		names: namesIn(tree),
		locals: localsIn(tree),
		strings: stringsIn(tree),
		offered: directives.flatMap((node) => field(node, "package") ?? []).map(dotted),
	};
}
