// The annotations that Python keeps for run time, and the code that gets to see them.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import type { Annotation, NameUse } from "../../../../fallback/syntax/modules/facts.ts";
import { field, findAll, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";

function definitionAround(node: Node): Node | undefined {
	let at = node.parent;
	while (at && !["function_definition", "class_definition"].includes(at.type)) at = at.parent;
	return at;
}

/** The annotation of a function's variable is neither evaluated nor kept. */
export function isKeptAnnotation(node: Node): boolean {
	if (node.type !== "type" || (node.field !== "return_type" && node.field !== "type")) return false;
	return node.parent?.type !== "assignment" || definitionAround(node)?.type !== "function_definition";
}

/** An expression that does not begin with a name gets an empty one. */
function leadingName(node: Node | undefined, tree: Tree): Pick<NameUse, "name" | "path"> {
	if (node?.type === "identifier") return { name: tree.textOf(node), path: [] };
	if (node?.type === "call" || node?.type === "subscript") return leadingName(node.children[0], tree);
	if (node?.type !== "attribute") return { name: "", path: [] };
	const { name, path } = leadingName(field(node, "object"), tree);
	return { name, path: [...path, tree.textOf(field(node, "attribute"))] };
}

function decoratorsOf(definition: Node | undefined, tree: Tree): Annotation["readers"] {
	const decorators = definition?.parent?.children.filter(({ type }) => type === "decorator") ?? [];
	const own = tree.textOf(field(definition, "name"));
	// A decorator such as `@size.setter` only ties an accessor to its property.
	return decorators
		.map((decorator) => leadingName(namedChildren(decorator)[0], tree))
		.filter(({ name, path }) => name !== own || path.length !== 1);
}

function basesOf(definition: Node | undefined, tree: Tree): Annotation["readers"] {
	return namedChildren(field(definition, "superclasses")).flatMap((base) => {
		if (base.type !== "keyword_argument") return { ...leadingName(base, tree), runs: "base" as const };
		return tree.textOf(field(base, "name")) === "metaclass" ? leadingName(field(base, "value"), tree) : [];
	});
}

export function annotationsIn(statement: Node, tree: Tree): Annotation[] {
	return findAll(statement, isKeptAnnotation).map((node) => {
		const owner = definitionAround(node);
		const isField = node.parent?.type === "assignment";
		const outer = owner && !isField ? definitionAround(owner) : undefined;
		const ownClass = outer?.type === "class_definition" ? outer : undefined;
		return {
			...spanOf(node),
			isField,
			isQuoted: node.children[0]?.type === "string",
			readers: [...decoratorsOf(owner, tree), ...basesOf(owner, tree), ...decoratorsOf(ownClass, tree)],
		};
	});
}
