import type { Kind } from "../../../../fallback/declarations.ts";
import type { Candidate, FoundDeclaration, Rule, Scope, Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, type Node, namedChildren, walk } from "../../../../fallback/syntax/node.ts";
import { lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import { byFields } from "../../../../fallback/syntax/outline.ts";

export const TARGET_LISTS = ["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"];

export const declarations: Record<string, Rule> = {
	function_definition: functionDefinition,
	class_definition: classDefinition,
	type_alias_statement: typeAlias,
	expression_statement: assignments,
};

/** `@overload`s with their implementation, and a property with its setter and deleter. */
export function joins(previous: FoundDeclaration, next: FoundDeclaration): boolean {
	return previous.kind === next.kind && (previous.tag === "overload" || next.tag === "accessor");
}

function functionDefinition(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const decorators = node.parent?.type === "decorated_definition" ? node.parent.children.slice(0, -1) : [];
	const has = (pattern: RegExp) => decorators.some((decorator) => pattern.test(tree.textOf(decorator.children[1])));
	const parameters = parametersOf(node);
	const isMethod = scope.isMember && scope.owner?.kind === "class" && !has(/^staticmethod$/);
	const hasReceiver = isMethod && parameters.length > 0 && !tree.textOf(parameters[0]).startsWith("*");
	const tag = has(/^(\w+\.)?overload$/) ? "overload" : has(/\.(setter|getter|deleter)$/) ? "accessor" : undefined;
	return byFields(node, "function", { tag, parameterCount: parameters.length - (hasReceiver ? 1 : 0) });
}

function parametersOf(callable: Node | undefined): Node[] {
	return namedChildren(field(callable, "parameters")).filter(({ type }) => !type.endsWith("_separator"));
}

function classDefinition(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const bases = namedChildren(field(node, "superclasses")).flatMap(
		(base) => lastIdentifier(base.type === "subscript" ? field(base, "value") : base, tree) ?? [],
	);
	return byFields(node, "class", { bases });
}

function typeAlias(node: Node): Candidate | undefined {
	const left = field(node, "left")?.children[0];
	const name = left?.type === "generic_type" ? left.children[0] : left;
	// The grammar also reads `type(a).b = c` as an alias.
	return name?.type === "identifier" ? { kind: "type", name, value: field(node, "right") } : undefined;
}

function assignments(statement: Node, scope: Scope, tree: Tree): Candidate[] | undefined {
	const first = statement.children[0];
	const isInInitializer = scope.outer?.owner?.kind === "class" && tree.textOf(scope.owner?.name) === "__init__";
	if (first?.type !== "assignment") return undefined;
	const targets: Node[] = [];
	let value: Node | undefined = first;
	for (; value?.type === "assignment"; value = field(value, "right")) {
		walk(field(value, "left") ?? value, (node) => {
			if (node.type === "identifier" || node.type === "attribute") targets.push(node);
			return TARGET_LISTS.includes(node.type);
		});
	}
	const isShared = targets.length > 1 || TARGET_LISTS.includes(field(first, "left")?.type ?? "");
	return targets.flatMap((target): Candidate | Candidate[] => {
		const common = {
			isAssignment: true,
			value: isShared ? undefined : value,
			declarator: isShared ? target : undefined,
		};
		if (target.type === "attribute") {
			const name = field(target, "attribute");
			if (!name || !isInInitializer || tree.textOf(field(target, "object")) !== receiverOf(scope, tree)) return [];
			return { ...common, kind: "property", name, scope: scope.outer, isLocal: true };
		}
		if (isShared) return { ...common, kind: kindOf(target, scope, tree), name: target };
		if (value?.type === "lambda") {
			const parameterCount = parametersOf(value).length;
			return { ...common, kind: "function", name: target, body: field(value, "body"), parameterCount };
		}
		const isAlias = /^(\w+\.)?TypeAlias$/.test(tree.textOf(field(first, "type")));
		return { ...common, kind: isAlias ? "type" : kindOf(target, scope, tree), name: target };
	});
}

function receiverOf(scope: Scope, tree: Tree): string {
	const [first] = parametersOf(scope.owner?.body?.parent);
	return tree.textOf(first?.children[0] ?? first);
}

function kindOf(name: Node, scope: Scope, tree: Tree): Kind {
	if (/^_*\p{Lu}[\p{Lu}\d_]*$/u.test(tree.textOf(name))) return "constant";
	return scope.owner?.kind === "class" ? "property" : "variable";
}

export function isDocstring({ parent: statement }: Node): boolean {
	if (statement?.type !== "expression_statement" || statement.children.length > 1) return false;
	const block = statement.parent;
	const isDocumented = block?.type === "module" || /^(function|class)_definition$/.test(block?.parent?.type ?? "");
	return isDocumented && namedChildren(block)[0] === statement;
}
