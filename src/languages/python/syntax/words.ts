import type { Occurrence } from "../../../../fallback/declarations.ts";
import type { Grammar, Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, matches, type Node } from "../../../../fallback/syntax/node.ts";
import { enclosingImport, lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import type { Span } from "../../../../text/lines.ts";
import { TARGET_LISTS } from "./declarations.ts";
import { keywordForm, nameForm, stringForm } from "./forms.ts";

const CALLEES = ["call.function", "decorator>identifier", "decorator>attribute"];
const BINDINGS = [
	...["assignment.left", "for_statement.left", "for_in_clause.left"],
	...["named_expression.name", "as_pattern_target>identifier"],
];
const PARAMETERS = ["default_parameter.name", "typed_default_parameter.name"];
const PARAMETER_LISTS = ["parameters", "lambda_parameters", "typed_parameter"];

export const words = {
	roles: { "keyword_argument.name": "key", "keyword_pattern>identifier": "key", "member_type>identifier": "member" },
	accesses: { attribute: ["object", "attribute"] },
	callees: CALLEES,
	imports: ["import_statement", "import_from_statement", "future_import_statement"],
	occurrence,
	form,
} satisfies Partial<Grammar>;

function occurrence(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) return { module: moduleOf(statement, node, tree).replace(/[\s\\]/g, "") };
	if (node.type === "string_content" && node.start === word.start && node.end === word.end) {
		const string = node.parent;
		if (matches(string, ["pair.key"])) return { role: "key" };
		if (string?.field !== "subscript") return undefined;
		const receiver = lastIdentifier(field(string.parent, "value"), tree);
		return { role: "member", isCall: matches(string.parent, CALLEES), receiver };
	}
	if (node.type !== "identifier") return undefined;
	// A class or a value in a `case` pattern.
	if (node.parent?.type === "dotted_name" && node.index > 0) {
		return { role: "member", receiver: lastIdentifier(node.parent.children[node.index - 2], tree) };
	}
	const target = targetAround(node);
	if (matches(target, PARAMETERS) || PARAMETER_LISTS.includes(target.parent?.type ?? ""))
		return { role: "declaration", binding: "parameter" };
	return matches(target, BINDINGS)
		? { role: "declaration", binding: isInFunction(target) ? "local" : undefined }
		: undefined;
}

function moduleOf(statement: Node, word: Node, tree: Tree): string {
	if (statement.type === "future_import_statement") return "__future__";
	const imported = word.parent?.type === "aliased_import" ? field(word.parent, "name") : word.parent;
	return tree.textOf(field(statement, "module_name") ?? (word.isNamed ? imported : undefined));
}

function form(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined {
	const { parent } = node;
	if (!parent) return undefined;
	if (node.field === "attribute") {
		const hasOwnReceiver = ["self", "cls"].includes(tree.textOf(field(parent, "object")));
		return {
			hasOwnReceiver,
			isAssigned: matches(targetAround(parent), ["assignment.left"]),
			...nameForm(parent, tree),
		};
	}
	if (node.type === "string_content") return stringForm(node, parent, word, tree);
	if (matches(node, ["keyword_argument.name"])) return keywordForm(node, tree);
	return node.type === "identifier" ? nameForm(node, tree) : undefined;
}

function targetAround(name: Node): Node {
	let target = name;
	while (target.parent && [...TARGET_LISTS, "dictionary_splat_pattern"].includes(target.parent.type))
		target = target.parent;
	return target;
}

function isInFunction(node: Node): boolean {
	let scope = node.parent;
	while (scope && !["function_definition", "lambda", "class_definition"].includes(scope.type)) scope = scope.parent;
	return scope !== undefined && scope.type !== "class_definition";
}
