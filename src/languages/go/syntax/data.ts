// What a Go file says about data formats: the tags of its fields, and the values that its calls hand on.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import type { Name } from "./scopes.ts";

/** `json:"id,omitempty"` has the format `json` and the key `id`. The key may be empty. */
export interface Tag {
	format: string;
	key: string;
}

export interface TaggedField extends Span {
	tags: Tag[];
	/** The formats that the tags of its whole struct have. */
	formats: string[];
}

export interface DataCall {
	/** The last word of what is called. */
	callee: Name;
	arguments: Span;
	/** The words in the arguments whose types are those of the values that are handed on. */
	values: Span[];
	/** The function around the call, if it takes a value of any type and hands that on here. */
	forwarder?: string | undefined;
}

export interface DataFacts {
	/** Each has the span of its name. */
	fields: TaggedField[];
	/** The declarations of types and variables, local ones too. Outer ones come first. */
	declarations: (Span & { name: Span; isType: boolean })[];
	calls: DataCall[];
}

const TAG = /(\w+):\\?"([^",\\]*)/g;
const WORDS = ["identifier", "field_identifier", "type_identifier"];
/** These say nothing about the value of the expression around them. */
const PASSED_OVER = ["selector_expression.operand", "call_expression.arguments", "func_literal"];

const namesOf = (node: Node) => namedChildren(node).filter((child) => child.field === "name");

function fieldsOf(list: Node, { textOf }: Tree): TaggedField[] {
	const tagsOf = (node: Node) =>
		[...textOf(field(node, "tag")).matchAll(TAG)].map(([, format = "", key = ""]) => ({ format, key }));
	const declarations = namedChildren(list);
	const formats = [...new Set(declarations.flatMap(tagsOf).map(({ format }) => format))];
	return declarations.flatMap((node) =>
		namesOf(node).map((name) => ({ ...spanOf(name), tags: tagsOf(node), formats })),
	);
}

/** The names of a function's parameters that may have any type. */
function openParametersOf(declaration: Node, { textOf }: Tree): string[] {
	const isGeneric = field(declaration, "type_parameters") !== undefined;
	const isOpen = (type: Node | undefined) => isGeneric || type?.type === "interface_type" || textOf(type) === "any";
	return namedChildren(field(declaration, "parameters"))
		.filter((parameter) => isOpen(field(parameter, "type")))
		.flatMap(namesOf)
		.map(textOf);
}

function callsIn(declaration: Node, tree: Tree): DataCall[] {
	const open = openParametersOf(declaration, tree);
	return findAll(declaration, ({ type }) => type === "call_expression").flatMap((call) => {
		const called = field(call, "function");
		const callee = field(called, "field") ?? called;
		const given = field(call, "arguments");
		if (!callee || !given || !matches(callee, WORDS)) return [];
		const isTelling = (node: Node) => node === given || !matches(node, PASSED_OVER);
		const values = findAll(given, (node) => matches(node, WORDS) && isTelling(node), isTelling);
		const forwards = values.some((value) => open.includes(tree.textOf(value)));
		return {
			callee: { ...spanOf(callee), text: tree.textOf(callee) },
			arguments: spanOf(given),
			values: values.map(spanOf),
			forwarder: forwards ? tree.textOf(field(declaration, "name")) : undefined,
		};
	});
}

export function dataFacts(tree: Tree): DataFacts {
	const all = (...types: string[]) => findAll(tree.root, (node) => matches(node, types));
	return {
		fields: all("field_declaration_list").flatMap((list) => fieldsOf(list, tree)),
		declarations: all("type_spec", "type_alias", "var_spec", "short_var_declaration").flatMap((node) => {
			const name = field(node, "name") ?? namedChildren(field(node, "left"))[0];
			return name ? { ...spanOf(node), name: spanOf(name), isType: node.type.startsWith("type_") } : [];
		}),
		calls: namedChildren(tree.root).flatMap((declaration) => callsIn(declaration, tree)),
	};
}
