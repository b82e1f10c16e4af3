// Which identifiers of a Go file mean something outside their declaration, and which are members.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, spanOf, walk } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import { holds } from "../../../../text/spans.ts";

export interface Name extends Span {
	text: string;
}

/** A name that nothing local binds: its package's, an import's, or a predeclared one. */
export interface FreeName extends Name {
	/** What follows its dot. */
	member?: Name | undefined;
	/** A key in a literal of a named type, which is a field if that is a struct. */
	mayBeField?: boolean;
}

export interface Member extends Name {
	declares?: "field" | "method" | "interface method" | undefined;
}

const BLOCKS = [
	...["block", "if_statement", "for_statement", "expression_switch_statement", "type_switch_statement"],
	...["expression_case", "type_case", "default_case", "communication_case"],
];
const DECLARING: Record<string, Member["declares"]> = {
	field_declaration: "field",
	method_declaration: "method",
	method_elem: "interface method",
};
const ASSIGNING = ["short_var_declaration.left", "range_clause.left", "receive_statement.left"];
const KEYED_BY_VALUE = ["map_type", "slice_type", "array_type", "implicit_length_array_type"];

function untilBlockEnds(node: Node, start: number): Span {
	let block: Node | undefined = node;
	while (block && !BLOCKS.includes(block.type)) block = block.parent;
	return { start, end: block?.end ?? start };
}

/** Undefined unless the identifier declares something. The scope is empty for what is not a local. */
function scopeOf(name: Node): Span | undefined {
	const parent = name.parent as Node;
	const outer = parent.parent as Node;
	if (matches(parent, ASSIGNING) && childOfType(outer, ":=")) return untilBlockEnds(outer, outer.end);
	if (matches(parent, ["type_switch_statement.alias"]))
		return { start: field(outer, "value")?.end ?? 0, end: outer.end };
	if (outer?.type === "type_arguments") {
		let list: Node | undefined = outer;
		while (list && list.type !== "parameter_list" && !BLOCKS.includes(list.type)) list = list.parent;
		if (list?.field === "receiver") return list.parent;
	}
	if (name.field !== "name" || parent.type === "qualified_type") return undefined;
	if (parent.type === "type_parameter_declaration") return outer.parent;
	if (parent.type.endsWith("parameter_declaration")) return field(outer.parent, "body") ?? { start: 0, end: 0 };
	return untilBlockEnds(parent, parent.type.startsWith("type_") ? name.start : parent.end);
}

export function namesIn({ root, textOf }: Tree) {
	const nameOf = (node: Node): Name => ({ ...spanOf(node), text: textOf(node) });
	const used: Node[] = [];
	const members: Member[] = [];
	const locals = new Map<string, Span[]>();
	walk(root, (node) => {
		if (node.type === "field_identifier")
			members.push({ ...nameOf(node), declares: DECLARING[node.parent?.type ?? ""] });
		if (!matches(node, ["identifier", "type_identifier", "package_identifier"]))
			return !matches(node, ["import_declaration", "package_clause"]);
		const scope = scopeOf(node);
		if (!scope && !matches(node, ["qualified_type.name"])) used.push(node);
		if (scope && scope.start < scope.end)
			locals.get(textOf(node))?.push(spanOf(scope)) ?? locals.set(textOf(node), [spanOf(scope)]);
		return false;
	});
	const free = used.flatMap((node): FreeName[] => {
		const name = nameOf(node);
		const parent = node.parent as Node;
		const isKey = parent.parent?.type === "keyed_element" && parent.index === 0;
		const mayBeField = isKey && !KEYED_BY_VALUE.includes(field(parent.parent?.parent?.parent, "type")?.type ?? "");
		if (mayBeField) members.push(name);
		if (name.text === "_" || isBound(locals, name.text, name.start)) return [];
		const isOperand = matches(node, ["selector_expression.operand", "qualified_type.package"]);
		const member = isOperand ? (field(parent, "field") ?? field(parent, "name")) : undefined;
		return [{ ...name, member: member && nameOf(member), mayBeField }];
	});
	return { free, members, locals: [...locals] };
}

export const isBound = (locals: ReadonlyMap<string, Span[]>, name: string, at: number): boolean =>
	locals.get(name)?.some((span) => holds(span, { start: at })) ?? false;
