// The interface of a Python module. A checker infers much there, so only the bodies of some functions are left out.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	fingerprintOf,
	type InterfaceDefinition,
	type InterfacePart,
	type ModuleInterface,
	undividedInterface,
} from "../../../../fallback/syntax/modules/interface.ts";
import { childOfType, field, findAll, type Node, namedChildren, walk } from "../../../../fallback/syntax/node.ts";
import { importsOf, namesBoundBy } from "./interface-imports.ts";
import { asType, mentionsIn, namesIn } from "./mentions.ts";
import { countNarrowedReads } from "./narrowed-reads.ts";
import { bindingsOf, enclosingScope, IMPORTS, isBound, opensScope } from "./scopes.ts";

/** Such a comment gives a type, or sets how the file's types are inferred. */
const CHECKER_COMMENT = /#\s*(type|pyright):(?!\s*ignore)/;
/** Above all code, it silences the whole file. */
const IGNORE_COMMENT = /#\s*(type|pyright):\s*ignore/;
const DECLARATIONS = ["function_definition", "class_definition", "decorated_definition", "type_alias_statement"];
/** A method made of these alone may be abstract. */
const PLACEHOLDERS = ["pass_statement", "raise_statement", "ellipsis", "string"];

/** `isPackage` says that it is a package's `__init__`. */
export function pythonInterface(tree: Tree, isPackage: boolean): ModuleInterface {
	if (tree.errors.length > 0) return undividedInterface(tree.text);
	const comments = tree.comments.map((comment) => tree.textOf(comment)).filter((text) => CHECKER_COMMENT.test(text));
	const statements = namedChildren(tree.root).flatMap((node) => withoutTypingGuard(node, tree));
	const mentions = [...new Set([...mentionsIn(tree.root, tree), ...comments.flatMap(namesIn).map(asType)])];
	const imports = findAll(tree.root, ({ type }) => IMPORTS.includes(type)).flatMap((node) => importsOf(node, tree));
	// A type in a comment is in no statement's tokens.
	if (comments.some((text) => !text.includes("pyright:"))) {
		const parts = undividedInterface(tree.text).parts.map((part) => ({ ...part, mentions }));
		return { parts, imports, mentions };
	}
	const divided = statements.map((statement) => ({ statement, parts: partsOf(statement, tree, isPackage) }));
	const parts = divided.flatMap((each) => each.parts);
	const codeStart = namedChildren(tree.root)[0]?.start ?? 0;
	const silencers = tree.comments.filter((each) => each.start < codeStart && IGNORE_COMMENT.test(tree.textOf(each)));
	const settings = undividedInterface([...comments, silencers.length].join("\n")).parts;
	const starNames = starNamesOf(tree);
	const definitions = definitionsIn(tree.root);
	const binding = divided.filter(({ statement }) => !publicNamesIn(statement, tree));
	const narrowedReads = countNarrowedReads(binding, tree);
	return { parts: [...settings, ...parts], imports, mentions, starNames, narrowedReads, definitions };
}

/** Undefined unless one plain assignment is all that the file does with `__all__`. */
function starNamesOf(tree: Tree): string[] | undefined {
	const listed = namedChildren(tree.root)
		.map((statement) => publicNamesIn(statement, tree))
		.find(Boolean);
	const isMention = (node: Node) => node.type === "identifier" && tree.textOf(node) === "__all__";
	return listed && findAll(tree.root, isMention).length === 1 ? listed : undefined;
}

function definitionsIn(root: Node): InterfaceDefinition[] {
	const isDefinition = ({ type }: Node) => type === "function_definition" || type === "class_definition";
	const outermost = findAll(root, isDefinition, (node) => !isDefinition(node));
	return outermost.map((node) => {
		const name = field(node, "name") as Node;
		const { start, end } = node.parent?.type === "decorated_definition" ? node.parent : node;
		const members = node.type === "class_definition" ? definitionsIn(field(node, "body") as Node) : [];
		return { start, end, name: { start: name.start, end: name.end }, members };
	});
}

/** To a checker, the block of `if TYPE_CHECKING:` is code like any other. */
function withoutTypingGuard(node: Node, tree: Tree): Node[] {
	const condition = node.type === "if_statement" && !field(node, "alternative") && field(node, "condition");
	const isGuard = condition && tree.textOf(field(condition, "attribute") ?? condition) === "TYPE_CHECKING";
	return isGuard ? namedChildren(field(node, "consequence")) : [node];
}

const innerOf = (statement: Node) =>
	statement.type === "expression_statement" ? (statement.children[0] ?? statement) : statement;

function tokensOf(root: Node, tree: Tree): string {
	const tokens: string[] = [];
	walk(root, (node) => {
		// The column stands for the indentation, which is no token.
		if (node.parent?.type === "block") tokens.push(`;${depthOf(node)}`);
		if (node.type === "expression_statement" && node.children.length === 1 && innerOf(node).type === "string") {
			// Of a docstring, only the expressions count that an f-string may hold.
			tokens.push('""', ...findAll(node, ({ type }) => type === "interpolation").map((each) => tree.textOf(each)));
			return false;
		}
		if (isBehindAnnotation(node)) return false;
		if (node.type !== "string" && node.children.length > 0) return true;
		tokens.push(tree.textOf(node));
		return false;
	});
	return tokens.join(" ");
}

function depthOf(node: Node): number {
	let depth = 0;
	for (let at = node.parent; at; at = at.parent) depth++;
	return depth;
}

/** The body of a function with a declared result, unless it decides the type of something else. */
function isBehindAnnotation(node: Node): boolean {
	if (node.field !== "body" || !field(node.parent, "return_type")) return false;
	if (namedChildren(node).every((statement) => PLACEHOLDERS.includes(innerOf(statement).type))) return false;
	const isMethod = enclosingScope(node.parent)?.type === "class_definition";
	const reachesOut = (inner: Node) =>
		["global_statement", "nonlocal_statement", "yield"].includes(inner.type) ||
		(isMethod && inner.type === "attribute" && isBound(inner));
	return findAll(node, reachesOut).length === 0;
}

function partsOf(statement: Node, tree: Tree, isPackage: boolean): InterfacePart[] {
	if (IMPORTS.includes(statement.type))
		return importsOf(statement, tree).map((entry) => ({
			...partNaming(namesBoundBy(entry, isPackage), JSON.stringify(entry)),
			decidesAllOf: entry.takes === "star" || statement.type === "future_import_statement" ? "module" : undefined,
		}));
	const listed = publicNamesIn(statement, tree);
	if (listed)
		return [...undividedInterface("__all__").parts, ...listed.map((name) => partNaming([name], `all ${name}`))];

	const tokens = tokensOf(statement, tree);
	const mentions = mentionsIn(statement, tree, isBehindAnnotation);
	const globals = findAll(statement, ({ type }) => type === "global_statement").flatMap(namedChildren);
	const bound = [...bindingsOf(statement, tree, true).names, ...globals.map((name) => tree.textOf(name))];
	const running = DECLARATIONS.includes(statement.type)
		? []
		: findAll(
				statement,
				() => true,
				(node) => !opensScope(node),
			);
	const isScriptOnly = /^__name__\s*==/.test(tree.textOf(field(statement, "condition")));
	const declares = running.some(mayNarrow)
		? [...bound, ...mentions.map((name) => name.split(".")[0] as string)]
		: bound;
	const decidesAll = declares.includes("__getattr__") || mentions.some((name) => name.startsWith("__all__"));
	const hasStar = running.some(({ type }) => type === "wildcard_import");
	return [
		{
			fingerprint: fingerprintOf(tokens),
			declares: [...new Set(declares)],
			exports: [...new Set(declares)],
			mentions,
			decidesAllOf: decidesAll || hasStar ? "module" : undefined,
			mayEndModule: !isScriptOnly && running.some(mayNotReturn),
			runsCall: !isScriptOnly && running.some(({ type }) => type === "call"),
		},
	];
}

function partNaming(names: string[], fingerprint: string): InterfacePart {
	return { fingerprint, declares: names, exports: names, mentions: [] };
}

/** It can change the type that a name, or a member or an item of one, has in the statements below. */
const mayNarrow = (node: Node): boolean =>
	["assert_statement", "if_statement", "while_statement", "match_statement", "delete_statement"].includes(node.type) ||
	(["attribute", "subscript"].includes(node.type) && isBound(node));

const mayNotReturn = ({ type, parent }: Node): boolean =>
	["raise_statement", "assert_statement", "while_statement"].includes(type) ||
	(type === "call" && parent?.type === "expression_statement");

/** Those of `__all__ = [...]`, if it holds plain strings alone. */
function publicNamesIn(statement: Node, tree: Tree): string[] | undefined {
	const assignment = innerOf(statement);
	const list = field(assignment, "right");
	if (tree.textOf(field(assignment, "left")) !== "__all__" || assignment.type !== "assignment") return undefined;
	if (!list || !["list", "tuple"].includes(list.type)) return undefined;
	const items = namedChildren(list);
	if (items.some(({ type }) => type !== "string")) return undefined;
	return items.map((item) => tree.textOf(childOfType(item, "string_content"))).sort();
}
