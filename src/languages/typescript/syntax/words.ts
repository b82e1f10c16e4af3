// The roles of words in JavaScript and TypeScript.

import type { Occurrence } from "../../../../fallback/declarations.ts";
import type { Grammar, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";
import { asArgument, enclosingImport, lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import type { Span } from "../../../../text/lines.ts";
import { lineBefore } from "../../quick-look.ts";
import { endsInSpecifier } from "./import-lines.ts";
import { withoutCasts } from "./values.ts";

const CALLEES = [
	...["call_expression.function", "new_expression.constructor", "decorator>identifier", "decorator>member_expression"],
	...["jsx_opening_element.name", "jsx_self_closing_element.name"],
];
const BINDINGS = [
	...["variable_declarator.name", "required_parameter.pattern", "optional_parameter.pattern", "catch_clause.parameter"],
	...["arrow_function.parameter", "formal_parameters>identifier", "formal_parameters>assignment_pattern"],
	...["formal_parameters>rest_pattern", "formal_parameters>object_pattern", "formal_parameters>array_pattern"],
];
const PATTERNS = [
	"object_pattern",
	"array_pattern",
	"rest_pattern",
	"pair_pattern",
	"assignment_pattern",
	"object_assignment_pattern",
];

export const words = {
	roles: {
		"pair.key": "key",
		"pair_pattern.key": "key",
		shorthand_property_identifier_pattern: "key",
		"jsx_attribute>property_identifier": "key",
		"type_parameter.name": "declaration",
		"mapped_type_clause.name": "declaration",
		"index_signature.name": "declaration",
		"property_signature.name": "declaration",
		"method_signature.name": "declaration",
		"function_expression.name": "declaration",
		"class.name": "declaration",
		"import_alias>identifier": "import",
	},
	accesses: {
		member_expression: ["object", "property"],
		nested_identifier: ["object", "property"],
		nested_type_identifier: ["module", "name"],
	},
	callees: CALLEES,
	imports: ["import_statement"],
	occurrence,
	form,
} satisfies Partial<Grammar>;

function occurrence(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined {
	const isInString = node.type === "string_fragment";
	const whole = isInString && node.parent ? node.parent : node;
	const isWholeString = isInString && whole.start + 1 === word.start && whole.end - 1 === word.end;
	if (isInString && (!isWholeString || whole.field === "source")) return undefined;
	const source = importSource(whole, tree);
	if (source) return { role: "import", isCall: false, module: tree.textOf(source).slice(1, -1) };
	if (isWholeString) return quotedName(whole, tree);
	if (node.type === "identifier" && isBinding(node)) return { role: "declaration" };
	const callee = node.field === "property" ? node.parent : node;
	return callee?.parent?.type === "non_null_expression" && matches(callee.parent, CALLEES)
		? { isCall: true }
		: undefined;
}

/** `a["name"]`, `A["name"]` and `{ "name": 1 }`. */
function quotedName(string: Node, tree: Tree): Partial<Occurrence> | undefined {
	const { parent } = string;
	if (string.field === "index") {
		return {
			role: "member",
			isCall: matches(parent, CALLEES),
			receiver: lastIdentifier(field(parent, "object"), tree),
		};
	}
	if (parent?.parent?.type === "lookup_type" && parent.index > 0) {
		return { role: "member", receiver: lastIdentifier(parent.parent.children[0], tree) };
	}
	return string.field === "key" && !isMethodKey(string) ? { role: "key" } : undefined;
}

function form(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined {
	const isInString = node.type === "string_fragment";
	const whole = isInString && node.parent ? node.parent : node;
	const { parent, type } = whole;
	if (isInString && (whole.field === "source" || isImportInTemplate(whole, word, tree))) return { isSpecifier: true };
	const isQuoted = isInString && whole.start + 1 === word.start && whole.end - 1 === word.end;
	if (isInString && !(isQuoted && whole.field === "key")) return { isQuoted, ...takerOf(whole, tree) };
	if (whole.field === "property") {
		const isAssigned = matches(parent, ["assignment_expression.left"]);
		return { isAssigned, hasOwnReceiver: field(parent, "object")?.type === "this" };
	}
	const isShorthand = type.startsWith("shorthand_property");
	const isDestructured = matches(whole, ["shorthand_property_identifier_pattern", "pair_pattern.key"]);
	const binding = whole.field === "key" ? undefined : bindingOf(whole);
	if (isDestructured) return { isQuoted, isShorthand, isDestructured, binding };
	const object = isShorthand ? parent : matches(whole, ["pair.key"]) ? parent?.parent : undefined;
	if (!object) return { binding, exported: exportOf(whole, tree) };
	const variable = variableSetTo(object);
	const exported = tree.textOf(variable) === "module.exports" ? "listed" : undefined;
	return { isQuoted, isShorthand, exported, assignedTo: variable && spanOf(variable) };
}

/** Such an import names a module from wherever that code ends up, so it is no path of ours. */
const isImportInTemplate = (string: Node, word: Span, { text }: Tree) =>
	string.type === "template_string" && endsInSpecifier(lineBefore(text, word.start) ?? "");

function variableSetTo(value: Node): Node | undefined {
	let whole = value;
	while (whole.parent && withoutCasts(whole.parent) === value) whole = whole.parent;
	if (matches(whole, ["assignment_expression.right"])) return field(whole.parent, "left");
	return whole.field === "value" ? field(whole.parent, "name") : undefined;
}

function exportOf(name: Node, tree: Tree): Occurrence["exported"] {
	const { parent } = name;
	if (parent?.type === "namespace_export") return "listed";
	if (parent?.type === "export_specifier")
		return tree.textOf(field(parent, "alias")) === "default" ? "default" : "listed";
	const value = name.field === "name" && parent ? parent : name;
	const isDefault = value.parent?.type === "export_statement" && childOfType(value.parent, "default", "=");
	return isDefault || tree.textOf(variableSetTo(value)) === "module.exports" ? "default" : undefined;
}

/** The call or the generic type that a string is an argument of, or what it is looked up in. */
function takerOf(string: Node, tree: Tree): Partial<Occurrence> | undefined {
	let item = string;
	while (item.parent && ["literal_type", "union_type"].includes(item.parent.type)) item = item.parent;
	const list = item.parent;
	const bare = (node?: Node) => (node?.type === "generic_type" ? field(node, "name") : withoutCasts(node));
	if (list?.type === "lookup_type" && item.index > 0) return { owner: lastIdentifier(bare(list.children[0]), tree) };
	if (item.field === "left" && field(list, "operator")?.type === "in")
		return { isTestedFor: true, owner: lastIdentifier(withoutCasts(field(list, "right")), tree) };
	const sides = list?.type === "binary_expression" ? namedChildren(list) : [];
	const receivers = sides
		.filter((side) => tree.textOf(field(side, "property")) === "name")
		.map((side) => field(side, "object"));
	if (receivers.some((each) => tree.textOf(field(each, "property")) === "constructor")) return { isComparedName: true };
	if (list?.type !== "arguments" && list?.type !== "type_arguments") return undefined;
	const callee =
		field(list.parent, "constructor") ?? field(list.parent, "function") ?? list.parent?.children[list.index - 1];
	return { ...asArgument(item, callee, tree, bare), ...(list.type === "type_arguments" && { isTypeArgument: true }) };
}

function bindingOf(name: Node): Occurrence["binding"] {
	if (!isBinding(name)) return undefined;
	const holder = patternAround(name).parent;
	if (holder?.type !== "variable_declarator") return /parameter|arrow/.test(holder?.type ?? "") ? "parameter" : "local";
	const around = holder.parent?.parent;
	// As in `declare const a`, `declare global { var a }` and `declare module "m" { const a }`.
	const isAmbient = [around, around?.parent, around?.parent?.parent].some(
		(each) => each?.type === "ambient_declaration",
	);
	return isAmbient || matches(around, ["program", "export_statement"]) ? undefined : "local";
}

function isMethodKey(key: Node): boolean {
	return field(withoutCasts(field(key.parent, "value")), "body") !== undefined;
}

/** The whole pattern that a name is bound in; the name itself outside of one. */
function patternAround(name: Node): Node {
	let pattern = name;
	while (pattern.parent && PATTERNS.includes(pattern.parent.type) && pattern.field !== "right")
		pattern = pattern.parent;
	return pattern;
}

function isBinding(name: Node): boolean {
	const pattern = patternAround(name);
	const isLoopVariable = matches(pattern, ["for_in_statement.left"]) && field(pattern.parent, "kind") !== undefined;
	return isLoopVariable || matches(pattern, BINDINGS);
}

/** The string that names the module which a word is imported or re-exported from. */
function importSource(node: Node, tree: Tree): Node | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) return field(statement, "source") ?? field(childOfType(statement, "import_require_clause"), "source");
	const { parent } = node;
	if (parent?.type === "export_specifier") return field(parent.parent?.parent, "source");
	if (parent?.type === "namespace_export") return field(parent.parent, "source");
	if (node.field === "property" && parent?.parent?.type === "variable_declarator")
		return loadedModule(field(parent, "object"), tree);
	const pattern = patternAround(node);
	if (matches(pattern, ["variable_declarator.name"])) {
		const value = withoutCasts(field(pattern.parent, "value"));
		const source = loadedModule(value?.type === "member_expression" ? field(value, "object") : value, tree);
		// To a compiler, what `require` gives is an import under any name, and what `import()` gives is a value like any other.
		const isOwnVariable = pattern === node && field(source?.parent?.parent, "function")?.type === "import";
		return isOwnVariable ? undefined : source;
	}
	return promisedModule(pattern, tree);
}

/** `import("./a").then(({ name }) => ...)` */
function promisedModule(pattern: Node, tree: Tree): Node | undefined {
	const parameters = pattern.field === "pattern" ? pattern.parent?.parent : pattern.parent;
	if (pattern.type !== "object_pattern" || parameters?.type !== "formal_parameters") return undefined;
	const callee = field(parameters.parent?.parent?.parent, "function");
	return tree.textOf(field(callee, "property")) === "then" ? loadedModule(field(callee, "object"), tree) : undefined;
}

function loadedModule(expression: Node | undefined, tree: Tree): Node | undefined {
	const inner = withoutCasts(expression);
	const call = inner?.type === "await_expression" ? withoutCasts(namedChildren(inner)[0]) : inner;
	if (call?.type !== "call_expression" || !["require", "import"].includes(tree.textOf(field(call, "function"))))
		return undefined;
	const [source] = namedChildren(field(call, "arguments"));
	return source?.type === "string" || source?.type === "template_string" ? source : undefined;
}
