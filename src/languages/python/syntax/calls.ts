// Parameters and calls in Python.
import type { Parameter } from "../../../../fallback/calls.ts";
import type { CallSyntax, Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import { enclosingImport } from "../../../../fallback/syntax/occurrences.ts";
import { parameterOf } from "../../../../fallback/syntax/sites.ts";
import { mayChangeModuleNames } from "./forms.ts";
import { enclosingScope, isBound } from "./scopes.ts";

const KINDS: Record<string, Parameter["kind"]> = {
	list_splat_pattern: "rest",
	dictionary_splat_pattern: "keywords",
	keyword_separator: "keyword marker",
	positional_separator: "position marker",
};

const GROUPS = ["tuple", "parenthesized_expression", "binary_operator", "as_pattern", "dotted_name"];
const TESTS = ["except_clause", "except_group_clause", "comparison_operator", "class_pattern"];

function decorators(definition: Node): Node[] {
	const all = definition.parent?.type === "decorated_definition" ? namedChildren(definition.parent).slice(0, -1) : [];
	return all.flatMap((each) => namedChildren(each)).map((each) => field(each, "function") ?? each);
}

/** `alias = pad`, where nothing else binds that name. In a class, a function would become a method. */
function holder(whole: Node, tree: Tree) {
	const assignment = whole.type === "identifier" && matches(whole, ["assignment.right"]) ? whole.parent : undefined;
	const name = field(assignment, "left");
	if (name?.type !== "identifier" || field(assignment, "type") || matches(assignment, ["assignment.right"]))
		return undefined;
	if (enclosingScope(assignment)?.type === "class_definition") return undefined;
	const mayBindName = (node: Node) => {
		if (node.type !== "identifier") return node.type === "wildcard_import" || mayChangeModuleNames(node, tree);
		if (tree.textOf(node) !== tree.textOf(name)) return false;
		return isBound(node) || enclosingImport(node, tree) !== undefined;
	};
	return findAll(tree.root, mayBindName).length === 1 ? { name, isConstant: true } : undefined;
}

export const calls: CallSyntax = {
	holder,
	parameter(node, tree) {
		const target = field(node, "name") ?? (node.type === "typed_parameter" ? (node.children[0] as Node) : node);
		const name = target.type === "identifier" ? target : namedChildren(target)[0];
		const definition = node.parent?.parent as Node;
		let scope = definition.parent;
		while (scope && !scope.type.match(/^(class|function)_definition$/)) scope = scope.parent;
		const hasReceiver =
			scope?.type === "class_definition" &&
			!decorators(definition).some((each) => tree.textOf(each) === "staticmethod");
		const kind = KINDS[target.type] ?? (hasReceiver && node.index === 1 ? "receiver" : "plain");
		return parameterOf(node, kind, name, field(node, "type"), field(node, "value"));
	},
	returns: (definition) => field(definition, "return_type"),
	decorators,
	ownClass(word, tree) {
		const whole = tree.textOf(word) === "cls" ? word : word.parent;
		return ["cls", "self.__class__", "type(self)"].includes(tree.textOf(whole)) ? whole : undefined;
	},
	isTested(value, tree) {
		let whole = value;
		while (whole.parent && GROUPS.includes(whole.parent.type)) whole = whole.parent;
		const callee = whole.parent?.type === "argument_list" ? field(whole.parent.parent, "function") : undefined;
		return (
			TESTS.includes(whole.parent?.type ?? "") ||
			whole.field === "subscript" ||
			["isinstance", "issubclass"].includes(tree.textOf(callee))
		);
	},
	callees: ["call.function"],
	qualified: ["parenthesized_expression>identifier", "parenthesized_expression>attribute"],
	applied: ["decorator>identifier", "decorator>attribute"],
	types: ["type"],
	spreads: { list_splat: "spread", dictionary_splat: "keywords" },
	keyword: "keyword_argument",
	acts: ["call", "await", "yield", "named_expression"],
	deferred: ["lambda", "generator_expression"],
	writes: ["global_statement>identifier", "nonlocal_statement>identifier", "named_expression.name"],
};
