// The interface of a Python module. A checker infers much there, so only the bodies of some functions are left out.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	fingerprintOf,
	type InterfaceImport,
	type InterfacePart,
	type ModuleInterface,
	undividedInterface,
} from "../../../../fallback/syntax/modules/interface.ts";
import { childOfType, field, findAll, type Node, namedChildren, walk } from "../../../../fallback/syntax/node.ts";
import { bindingsOf, IMPORTS, isBound, opensScope } from "./scopes.ts";

const DOTTED_NAME = /(?<![.\p{ID_Continue}])[\p{ID_Start}_]\p{ID_Continue}*(?:\.\p{ID_Continue}+)*/gu;
/** Such a comment gives a type, or sets how the file's types are inferred. */
const CHECKER_COMMENT = /#\s*(type|pyright):(?!\s*ignore)/;
const DECLARATIONS = ["function_definition", "class_definition", "decorated_definition", "type_alias_statement"];
/** A method made of these alone may be abstract. */
const PLACEHOLDERS = ["pass_statement", "raise_statement", "ellipsis", "string"];

export function pythonInterface(tree: Tree): ModuleInterface {
	if (tree.errors.length > 0) return undividedInterface(tree.text);
	const comments = tree.comments.map((comment) => tree.textOf(comment)).filter((text) => CHECKER_COMMENT.test(text));
	if (comments.some((text) => !text.includes("pyright:"))) return undividedInterface(tree.text);
	const statements = namedChildren(tree.root).flatMap((node) => withoutTypingGuard(node, tree));
	const mentions = namesIn(tokensOf(tree.root, tree, false));
	const imports = findAll(tree.root, ({ type }) => IMPORTS.includes(type)).flatMap((node) => importsOf(node, tree));
	const parts = statements.flatMap((statement) => partsOf(statement, tree));
	return {
		parts: [...undividedInterface(comments.join("\n")).parts, ...withImportsSorted(parts)],
		imports: [...imports, ...submodulesIn(mentions, imports)],
		mentions,
	};
}

/** To a checker, the block of `if TYPE_CHECKING:` is code like any other. */
function withoutTypingGuard(node: Node, tree: Tree): Node[] {
	const condition = node.type === "if_statement" && !field(node, "alternative") && field(node, "condition");
	const isGuard = condition && tree.textOf(field(condition, "attribute") ?? condition) === "TYPE_CHECKING";
	return isGuard ? namedChildren(field(node, "consequence")) : [node];
}

const innerOf = (statement: Node) =>
	statement.type === "expression_statement" ? (statement.children[0] ?? statement) : statement;

/** Names in strings count too, as a string may hold an annotation. */
function tokensOf(root: Node, tree: Tree, leavesOutBodies: boolean): string {
	const tokens: string[] = [];
	walk(root, (node) => {
		// The column stands for the indentation, which is no token.
		if (node.parent?.type === "block") tokens.push(`;${depthOf(node)}`);
		if (node.type === "expression_statement" && node.children.length === 1 && innerOf(node).type === "string") {
			// Of a docstring, only the expressions count that an f-string may hold.
			tokens.push('""', ...findAll(node, ({ type }) => type === "interpolation").map((each) => tree.textOf(each)));
			return false;
		}
		if (!leavesOutBodies && IMPORTS.includes(node.type)) return false;
		if (leavesOutBodies && isBehindAnnotation(node)) return false;
		if (node.type !== "string" && node.children.length > 0) return true;
		tokens.push(tree.textOf(node));
		return false;
	});
	return tokens.join(" ").replaceAll(" . ", ".");
}

function depthOf(node: Node): number {
	let depth = 0;
	for (let at = node.parent; at; at = at.parent) depth++;
	return depth;
}

const namesIn = (tokens: string): string[] => [...new Set(tokens.match(DOTTED_NAME))];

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

function enclosingScope(node: Node | undefined): Node | undefined {
	let scope = node?.parent;
	while (scope && !opensScope(scope)) scope = scope.parent;
	return scope;
}

function partsOf(statement: Node, tree: Tree): (InterfacePart & { isImport?: boolean })[] {
	if (IMPORTS.includes(statement.type))
		return importsOf(statement, tree).map((entry) => ({
			...partNaming(entry.exportedAs, JSON.stringify(entry)),
			isImport: entry.takes !== "star",
			decidesAllOf: entry.takes === "star" || statement.type === "future_import_statement" ? "module" : undefined,
		}));
	const listed = publicNamesIn(statement, tree);
	if (listed) return [...undividedInterface("__all__").parts, ...listed.map((name) => partNaming(name, `all ${name}`))];

	const tokens = tokensOf(statement, tree, true);
	const mentions = namesIn(tokens);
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
		},
	];
}

function partNaming(name: string | undefined, fingerprint: string): InterfacePart {
	const names = name === undefined ? [] : [name];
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

/** The place of an import matters only if something else binds its name too. Formatters change their order. */
function withImportsSorted(parts: (InterfacePart & { isImport?: boolean })[]): InterfacePart[] {
	const binders = Map.groupBy(
		parts.flatMap((part) => (part.fingerprint.startsWith("all ") ? [] : part.declares)),
		(name) => name,
	);
	const hasStar = parts.some(({ isImport }) => isImport === false);
	const isFree = ({ isImport, declares }: (typeof parts)[number]) =>
		isImport && !hasStar && declares.every((name) => binders.get(name)?.length === 1);
	const free = parts.filter(isFree).sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
	return [...free, ...parts.filter((part) => !isFree(part))];
}

function importsOf(node: Node, tree: Tree): InterfaceImport[] {
	const isModuleLevel = enclosingScope(node) === undefined;
	const bind = (local: string) => ({ local, exportedAs: isModuleLevel ? local : undefined });
	const entries = node.children
		.filter((child) => child.field === "name")
		.map((entry) => ({
			name: tree.textOf(field(entry, "name") ?? entry).replace(/\s/g, ""),
			alias: tree.textOf(field(entry, "alias")),
		}));
	if (node.type === "import_statement")
		return entries.flatMap(({ name, alias }): InterfaceImport[] => {
			const root = name.split(".")[0] as string;
			const bound: InterfaceImport = { specifier: alias ? name : root, takes: "module", ...bind(alias || root) };
			return [bound, { specifier: name, takes: "effect" }];
		});

	const specifier = tree.textOf(field(node, "module_name") ?? node.children[1]).replace(/\s/g, "");
	if (childOfType(node, "wildcard_import")) return [{ specifier, takes: "star" }];
	return entries.flatMap(({ name, alias }): InterfaceImport[] => [
		{ specifier, takes: "name", imported: name, ...bind(alias || name) },
		{
			specifier: specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`,
			takes: "module",
			...bind(alias || name),
		},
	]);
}

/** In `a.b.c`, where `a` is imported, `b` may be a module that another file has loaded. So may `c`. */
function submodulesIn(mentions: readonly string[], imports: readonly InterfaceImport[]): InterfaceImport[] {
	const imported = new Set(imports.map(({ local }) => local));
	const hasStar = imports.some(({ takes }) => takes === "star");
	const submodules = new Map<string, InterfaceImport>();
	for (const names of mentions.map((mention) => mention.split("."))) {
		if (!hasStar && !imported.has(names[0])) continue;
		// A star import of a package brings the modules that its `__all__` lists.
		for (let index = imported.has(names[0]) ? 1 : 0; index < names.length; index++) {
			const local = names.slice(0, index + 1).join(".");
			submodules.set(local, { specifier: names[index] as string, takes: "module", local });
		}
	}
	return [...submodules.values()];
}
