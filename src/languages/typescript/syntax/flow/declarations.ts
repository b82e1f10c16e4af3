// Variables, types, imports and exports.
import type { FlowBuilder, FlowSyntax, NodeRule } from "../../../../../fallback/syntax/flow/builder.ts";
import type { VariableFacts } from "../../../../../fallback/syntax/flow/steps.ts";
import { field, findAll, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { annotationOf, assigned, type Declaring } from "./patterns.ts";

/** By the keyword of a declaration. */
export function declaringFor(keyword: Node | undefined): Declaring | undefined {
	if (keyword?.type === "var") return { kind: "variable", leavesBlocks: true };
	return keyword && { kind: keyword.type === "let" ? "variable" : "constant" };
}

const declarator: NodeRule = (node, flow) => {
	const declaring = { ...declaringFor(node.parent?.children[0]), annotation: annotationOf(node) } as Declaring;
	const name = field(node, "name") as Node;
	const value = field(node, "value");
	const parts = [flow.steps(field(node, "type")), flow.steps(value)];
	// A `var` with no value leaves its variable as it is.
	if (!value && declaring.leavesBlocks) {
		flow.declare(name, "variable", { leavesBlocks: true, annotation: declaring.annotation });
		return flow.sequence(node, parts, flow.maybe(node, flow.write(name, { isEmpty: true, declares: true })));
	}
	const facts = value ? { value: spanOf(value) } : { isEmpty: true };
	return flow.sequence(node, parts, assigned(name, flow, declaring, facts));
};

/** Declares the type parameters of a function, a class or a type in the current scope. */
export function typeParametersOf(owner: Node, flow: FlowBuilder) {
	return namedChildren(field(owner, "type_parameters")).map((parameter) => {
		flow.scopes.declare(flow.tree.textOf(field(parameter, "name")), parameter, "type parameter");
		return [flow.type(field(parameter, "constraint")), flow.type(field(parameter, "value"))];
	});
}

const afterName = (node: Node) =>
	namedChildren(node).filter(({ field }) => !["name", "type_parameters"].includes(field));

/** A type or a signature, whose own parameters hide the names around it. */
const scopedType: NodeRule = (node, flow) =>
	flow.scopes.inside(node, "block", () => {
		const binders = findAll(node, ({ type }) => type === "infer_type" || type === "mapped_type_clause");
		for (const binder of binders) flow.declare(namedChildren(binder)[0] as Node, "type");
		for (const parameter of namedChildren(field(node, "parameters")))
			assigned(field(parameter, "pattern"), flow, { kind: "parameter" });
		return flow.sequence(node, typeParametersOf(node, flow), afterName(node).map(flow.type, flow));
	});

const typeDeclaration: NodeRule = (node, flow) => {
	flow.declare(field(node, "name") as Node, "type");
	return scopedType(node, flow);
};

/** An enum or a namespace. */
const container =
	(kind: VariableFacts["kind"]): NodeRule =>
	(node, flow) => {
		const name = field(node, "name") as Node;
		flow.declare(name, kind);
		return flow.sequence(node, flow.step("make", node, afterName(node)), flow.write(name, { declares: true }));
	};

const importStatement: NodeRule = (node, flow) => {
	const isLocalName = ({ type, field: place, parent }: Node) =>
		type === "identifier" && (place === "alias" || !field(parent, "alias"));
	for (const name of findAll(node, isLocalName)) flow.declare(name, "import", { isHoisted: true });
	return flow.step("sequence", node, [], { staysInPlace: true });
};

export const declarations: FlowSyntax["nodes"] = {
	variable_declarator: declarator,
	// A function reads its own parameters, so these are those of a type, or the named items of a tuple.
	required_parameter: (node, flow) => flow.sequence(node, field(node, "type")),
	optional_parameter: (node, flow) => flow.sequence(node, field(node, "type")),
	type_alias_declaration: typeDeclaration,
	interface_declaration: typeDeclaration,
	function_type: scopedType,
	constructor_type: scopedType,
	conditional_type: scopedType,
	index_signature: scopedType,
	call_signature: scopedType,
	construct_signature: scopedType,
	method_signature: scopedType,
	abstract_method_signature: scopedType,
	function_signature(node, flow) {
		flow.declare(field(node, "name") as Node, "function", { isHoisted: true });
		return scopedType(node, flow);
	},
	enum_declaration: container("class"),
	internal_module: container("class"),
	import_statement: importStatement,
	export_statement: (node, flow) =>
		flow.step("sequence", node, field(node, "source") ? [] : namedChildren(node), { staysInPlace: true }),
	export_specifier: (node, flow) => flow.read(field(node, "name") as Node),
	ambient_declaration: (node, flow) => flow.step("sequence", node, namedChildren(node), { staysInPlace: true }),
};
