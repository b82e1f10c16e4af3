import { isFunctionKind } from "../../../../fallback/declarations.ts";
import type { Candidate, FoundDeclaration, Rule, Scope, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, type Node, sibling } from "../../../../fallback/syntax/node.ts";
import { byFields } from "../../../../fallback/syntax/outline.ts";
import { basesOf, boundNames, hasMethods, holding, isFunction, parameterCountOf, withoutCasts } from "./values.ts";

export const declarations: Record<string, Rule> = {
	function_declaration: callable,
	generator_function_declaration: callable,
	function_signature: callable,
	function_expression: namedExpression,
	generator_function: namedExpression,
	class: namedExpression,
	class_declaration: (node) => byFields(node, "class", { bases: basesOf(node) }),
	abstract_class_declaration: (node) => byFields(node, "class", { bases: basesOf(node) }),
	interface_declaration: (node) => byFields(node, "interface", { bases: basesOf(node) }),
	type_alias_declaration: (node) => byFields(node, "type", { value: field(node, "value") }),
	enum_declaration: "enum",
	enum_assignment: enumMember,
	property_identifier: (node) => (node.parent?.type === "enum_body" ? enumMember(node) : undefined),
	internal_module: namespace,
	module: namespace,
	ambient_declaration: globalBlock,
	expression_statement: nestedGlobalBlock,
	method_definition: method,
	method_signature: method,
	abstract_method_signature: method,
	public_field_definition: property,
	field_definition: property,
	property_signature: property,
	required_parameter: parameterProperty,
	optional_parameter: parameterProperty,
	pair,
	variable_declarator: variable,
	export_statement: defaultExport,
	assignment_expression: assignment,
};

/** Overloads, a getter with its setter, and declarations that TypeScript merges or keeps in separate name spaces. */
export function joins(previous: FoundDeclaration, next: FoundDeclaration): boolean {
	if (previous.tag !== next.tag) return false;
	if (previous.tag?.includes("accessor")) return true;
	if (previous.kind === next.kind && isFunctionKind(next.kind)) return !previous.body;
	const merges = ({ kind }: FoundDeclaration) =>
		kind === "interface" || kind === "type" || kind === "module" || kind === "enum";
	return merges(previous) || merges(next);
}

function callable(node: Node): Candidate {
	return byFields(node, "function", { parameterCount: parameterCountOf(node) });
}

/** `setTimeout(function tick() {})`. One that a declaration holds is that declaration. */
function namedExpression(node: Node, scope: Scope): Candidate | undefined {
	const name = field(node, "name");
	if (!name || (scope.owner?.body && scope.owner.body === field(node, "body"))) return undefined;
	const found = node.type === "class" ? byFields(node, "class", { bases: basesOf(node) }) : callable(node);
	return { ...found, isLocal: true };
}

/** A quoted name is known without its quotes. */
function unquoted(name: Node): Node {
	return name.type === "string" && name.end - name.start > 2
		? { ...name, start: name.start + 1, end: name.end - 1 }
		: name;
}

/** The quote that closes a name is no part of its signature. */
function member(key: Node, found: Candidate): Candidate {
	return { ...found, name: unquoted(key), signatureStart: found.signatureStart ?? key.end };
}

function enumMember(node: Node): Candidate {
	const name = field(node, "name") ?? node;
	return member(name, { kind: "constant", name, value: field(node, "value") });
}

function namespace(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const name = field(node, "name");
	if (!name) return undefined;
	const found = member(name, { kind: "module", name, body: field(node, "body") });
	if (name.type !== "nested_identifier") return found;
	const qualifier = tree.textOf(field(name, "object")).split(/\s*\.\s*/);
	return { ...found, name: field(name, "property") ?? name, qualifier };
}

function globalBlock(node: Node): Candidate | undefined {
	return { kind: "module", name: childOfType(node, "global"), body: childOfType(node, "statement_block") };
}

/** Inside `declare module`, the mask turns `global {` into a statement and a block. */
function nestedGlobalBlock(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const name = node.children[0];
	const body = sibling(node, 1);
	if (!name || body?.type !== "statement_block" || tree.textOf(node) !== "global ") return undefined;
	return { kind: "module", name, body, end: body.end };
}

/** A member's `;` is its sibling. A masked one is not really there. */
function endOfMember(node: Node, { text }: Tree): number | undefined {
	const next = sibling(node, 1);
	return next?.type === ";" && text[next.start] === ";" ? next.end : undefined;
}

/** Members of a type literal are found by name, but only under a type alias. */
function isInTypeLiteral(node: Node): boolean {
	return node.parent?.type === "object_type";
}

function method(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const name = field(node, "name");
	const body = field(node, "body");
	if (!name || (isInTypeLiteral(node) && scope.owner?.kind !== "type")) return undefined;
	const isAccessor = childOfType(node, "get", "set", "static get") !== undefined;
	return member(name, {
		kind: exportedScope(scope) ? "function" : "method",
		name,
		body,
		scope: exportedScope(scope),
		end: body ? undefined : endOfMember(node, tree),
		parameterCount: parameterCountOf(node),
		tag: `${childOfType(node, "static") ? "static " : ""}${isAccessor ? "accessor" : "member"}`,
	});
}

function property(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const name = field(node, "name") ?? field(node, "property");
	if (!name || (isInTypeLiteral(node) && scope.owner?.kind !== "type")) return undefined;
	const found = holding(name, field(node, "value"), "property");
	return member(name, { ...found, end: endOfMember(node, tree), isLocal: isInTypeLiteral(node) });
}

function parameterProperty(node: Node, scope: Scope): Candidate | undefined {
	const name = field(node, "pattern");
	if (!name || !childOfType(node, "accessibility_modifier", "override_modifier", "readonly")) return undefined;
	return { kind: "property", name, value: field(node, "value"), scope: scope.outer };
}

function pair(node: Node, scope: Scope): Candidate | undefined {
	const key = field(node, "key");
	const value = field(node, "value");
	const inner = withoutCasts(value);
	if (!key || !(isFunction(inner) || inner?.type === "class" || (scope.isMember && hasMethods(inner))))
		return undefined;
	const found = holding(key, value, "property");
	const exported = exportedScope(scope);
	const kind = found.kind === "function" && !exported ? "method" : found.kind;
	return member(key, { ...found, kind, scope: exported });
}

/** The members of `module.exports = { ... }` belong to the file. */
function exportedScope(scope: Scope): Scope | undefined {
	return scope.isMember && scope.owner?.tag === "exports" ? scope.outer : undefined;
}

function variable(declarator: Node, scope: Scope, tree: Tree): Candidate | Candidate[] | undefined {
	const name = field(declarator, "name");
	const value = field(declarator, "value");
	const node = declarator.parent;
	if (!name || !node || isRequired(value, tree)) return undefined;
	const kind = node.children[0]?.type === "const" ? "constant" : "variable";
	if (name.type === "identifier") {
		const isShared = [-1, 1].some((step) => sibling(declarator, step)?.type === ",");
		return { ...holding(name, value, kind), node, declarator: isShared ? declarator : undefined };
	}
	if (!scope.isMember) return undefined;
	return boundNames(name).map((bound) => {
		let share = bound;
		while (share.parent && share.parent.type !== "object_pattern" && share.parent.type !== "array_pattern")
			share = share.parent;
		return { kind, name: bound, node, declarator: share, signatureStart: share.end };
	});
}

/** `const a = require("a")` and `require("a").b` are imports. */
function isRequired(value: Node | undefined, tree: Tree): boolean {
	const call = value?.type === "member_expression" ? field(value, "object") : value;
	return call?.type === "call_expression" && tree.textOf(field(call, "function")) === "require";
}

function defaultExport(node: Node): Candidate | undefined {
	const keyword = childOfType(node, "default");
	const value = field(node, "value");
	if (!keyword || !value || withoutCasts(value)?.type === "identifier") return undefined;
	const found = holding(keyword, value, "constant");
	return { ...found, label: "default", signatureStart: found.signatureStart ?? (found.body ? undefined : node.end) };
}

/** CommonJS exports, prototype methods, functions put on an object, and `this.x` in a constructor. */
function assignment(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const left = field(node, "left");
	const value = field(node, "right");
	const name = field(left, "property");
	if (!name || node.parent?.type !== "expression_statement") return undefined;
	const target = tree.textOf(field(left, "object"));
	const found = holding(name, value, "variable");
	if (target === "this") {
		const isInConstructor = scope.owner?.kind === "method" && tree.textOf(scope.owner.name) === "constructor";
		const kind = found.kind === "variable" ? "property" : found.kind;
		return isInConstructor ? { ...found, kind, scope: scope.outer, isLocal: true, isAssignment: true } : undefined;
	}
	if (target === "module" && tree.textOf(name) === "exports") {
		if (found.members) return { ...found, isContainerOnly: true, tag: "exports" };
		const ownName = field(withoutCasts(value), "name");
		return found.body && (ownName ? { ...found, name: ownName } : found);
	}
	if (target === "exports" || target === "module.exports") {
		// `exports.a = a` only hands a declaration on, and compilers announce exports as `exports.a = exports.b = void 0`.
		const handsOn =
			value?.type === "identifier" || value?.type === "assignment_expression" || tree.textOf(value) === "void 0";
		return handsOn ? undefined : { ...found, isAssignment: !found.body };
	}
	if (!/^[\p{ID_Continue}$.]+$/u.test(target)) return undefined;
	const qualifier = target.split(".").filter((step) => step !== "prototype");
	if (tree.textOf(name) === "prototype") {
		const owner = field(left, "object", "property") ?? field(left, "object") ?? name;
		const outer = qualifier.slice(0, -1);
		return found.members && { ...found, kind: "class", name: owner, qualifier: outer, isContainerOnly: true };
	}
	const isMethod = found.kind === "function" && target.endsWith(".prototype");
	return found.body && { ...found, kind: isMethod ? "method" : found.kind, qualifier };
}
