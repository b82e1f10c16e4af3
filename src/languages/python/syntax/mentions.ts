// The names of a module's scope that a piece of its code reads.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { findAll, type Node, walk } from "../../../../fallback/syntax/node.ts";
import { importsOf } from "./interface-imports.ts";
import { bindingsOf, enclosingScope, IMPORTS, isBound, isQuotedType, opensScope } from "./scopes.ts";

const DOTTED_NAME = /(?<![.\p{ID_Continue}])[\p{ID_Start}_]\p{ID_Continue}*(?:\.\p{ID_Continue}+)*/gu;
/** Two words with only blanks between them are prose. */
const TYPE_TEXT = /^(?!.*\w\s+\w)[\p{ID_Continue}\s.,[\]|()'"*]+$/su;

export const namesIn = (tokens: string): string[] => [...new Set(tokens.match(DOTTED_NAME))];

/** The dotted names of the module's scope that the code reads. */
export function mentionsIn(root: Node, tree: Tree, isLeftOut?: (node: Node) => boolean): string[] {
	const names = new Set<string>();
	walk(root, (node) => {
		if (isLeftOut?.(node)) return false;
		if (IMPORTS.includes(node.type)) {
			// What a class imports is a member of it.
			const members = enclosingScope(node)?.type === "class_definition" ? importsOf(node, tree) : [];
			for (const { local } of members) if (local) names.add(local);
			return false;
		}
		if (node.type === "string_content" && mayHoldType(node, tree))
			for (const name of namesIn(tree.textOf(node))) names.add(asType(name));
		if (node.type !== "identifier" || isMember(node)) return true;
		const name = tree.textOf(node);
		const declaresMember = isBound(node) && scopeDeclaring(node)?.type === "class_definition";
		if (!declaresMember && !isLocal(node, name, tree)) names.add(dottedFrom(node, tree));
		return false;
	});
	return [...names];
}

/** A module is no type, so a name in a string does not take one as a whole. The made-up member says that. */
export const asType = (name: string) => `${name}.()`;

/** Any callee may be `cast` or `NamedTuple` by another name, and any subscript a generic. */
function mayHoldType(content: Node, tree: Tree): boolean {
	const string = content.parent as Node;
	if (isQuotedType(string, tree)) return true;
	const isDocstring = string.parent?.type === "expression_statement";
	return !isDocstring && TYPE_TEXT.test(tree.textOf(content));
}

const isMember = ({ field: place, parent, index }: Node) =>
	place === "attribute" ||
	(parent?.type === "keyword_argument" && index === 0) ||
	((parent?.type === "dotted_name" || parent?.type === "member_type") && index > 0);

/** The name of a function or a class belongs to the scope around that. */
const scopeDeclaring = (name: Node) =>
	enclosingScope(name.field === "name" && name.parent && opensScope(name.parent) ? name.parent : name);

function dottedFrom(name: Node, tree: Tree): string {
	let whole = name;
	while (whole.index === 0 && ["attribute", "dotted_name", "member_type"].includes(whole.parent?.type ?? ""))
		whole = whole.parent as Node;
	return tree.textOf(whole).replace(/[\s\\]|#.*/g, "");
}

/** A parameter or a variable of a function around it. What a function imports for itself is followed like the module's. */
function isLocal(node: Node, name: string, tree: Tree): boolean {
	for (let at = node; at.parent; at = at.parent) {
		const scope = at.parent;
		const isInside = at.field === "body" || (at.field === "parameters" && isBound(node));
		if (!isInside || (scope.type !== "function_definition" && scope.type !== "lambda")) continue;
		const { names, globals } = bindingsOf(scope, tree);
		if (globals.has(name)) return false;
		if (names.has(name)) return !importedIn(scope, tree).has(name);
	}
	return false;
}

const imported = new WeakMap<Node, Set<string | undefined>>();

function importedIn(scope: Node, tree: Tree): Set<string | undefined> {
	const statements = () => findAll(scope, ({ type }) => IMPORTS.includes(type));
	const names =
		imported.get(scope) ?? new Set(statements().flatMap((node) => importsOf(node, tree).map(({ local }) => local)));
	imported.set(scope, names);
	return names;
}
