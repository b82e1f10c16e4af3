// What each occurrence of a word is doing.
import type { Span } from "../../text/lines.ts";
import { inComment, type Occurrence, type Role } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import { covering, field, matches, type Node, namedChildren, selectorsOf, sibling, spanOf } from "./node.ts";
import { declarationsOf } from "./outline.ts";

/** No import statement is deeper than this, and a bound keeps deep trees linear. */
const IMPORT_DEPTH = 8;

export function occurrencesAt(tree: Tree, words: Span[]): Occurrence[] {
	const names = new Map(declarationsOf(tree).flatMap(({ parts }) => parts.map(({ name }) => [name.start, name])));
	const occurrences = new Array<Occurrence>(words.length);
	let node = tree.root;
	// In source order each search starts from the last one's node, so all of them together cross the tree once.
	for (const [index, word] of [...words.entries()].sort(([, a], [, b]) => a.start - b.start)) {
		while (node.parent && (word.start < node.start || word.end > node.end)) node = node.parent;
		for (let inner = covering(node.children, word); inner; inner = covering(node.children, word)) node = inner;
		const comment = covering(tree.comments, word);
		const before = comment && tree.text.slice(Math.max(comment.start, word.start - 200), word.start);
		occurrences[index] = before === undefined ? inCode(node, word, names.get(word.start), tree) : inComment(before);
	}
	return occurrences;
}

const isString = ({ type }: Node, { grammar }: Tree) =>
	grammar.strings.includes(type) || grammar.stringParts?.includes(type);

/** `name` is that of the declaration which begins with the word, if one does. */
function inCode(node: Node, word: Span, name: Span | undefined, tree: Tree): Occurrence {
	const { occurrence, form } = tree.grammar;
	// The first word of a quoted name, such as `"build:done"`, declares nothing.
	const isDeclared = name !== undefined && (name.end <= word.end || !isString(node, tree));
	const found = { ...byTables(node, isDeclared, tree), ...occurrence?.(node, word, tree), ...form?.(node, word, tree) };
	const isToken = !node.isNamed && node.children.length === 0;
	if (found.role !== "import" && !found.exported)
		return isToken && found.role === "plain" ? { ...found, isKeyword: true } : found;
	const alias = aliasAt(node, found.role === "import");
	// A keyword, such as the `type` of an import, is no name that a module gives or takes. `default as a` is one.
	return isToken && !alias ? { role: "plain", isCall: false, isKeyword: true } : { ...found, alias };
}

/** `a as b`, or `{ a: b }` in a pattern that takes from a module. */
function aliasAt(name: Node, isImport: boolean): Occurrence["alias"] {
	const isMark = (node?: Node) => node?.type === "as" || (isImport && node?.type === ":");
	// The original may be the last word of a path.
	const last = sibling(name, 1) ? name : (name.parent ?? name);
	const original = isMark(sibling(name, -1)) ? sibling(name, -2) : undefined;
	const alias = isMark(sibling(last, 1)) ? sibling(last, 2) : undefined;
	if (alias?.children.length && sibling(last, 1)?.type === ":") return undefined;
	return original ? { side: "alias", other: spanOf(original) } : alias && { side: "original", other: spanOf(alias) };
}

/** The facts of one item of an argument list. `bare` takes from the first argument what is not its name. */
export function asArgument(item: Node, callee: Node | undefined, tree: Tree, bare = (node?: Node) => node) {
	const all = namedChildren(item.parent);
	const index = all.indexOf(item);
	return {
		call: { callee: tree.textOf(callee), name: lastIdentifier(callee, tree), arguments: all.map(spanOf), index },
		owner: index > 0 ? lastIdentifier(bare(all[0]), tree) : undefined,
	};
}

/** For a name with type arguments, `f<T>`: the role that the whole has. `types` are the nodes that begin with such a name. */
export function asGeneric(name: Node, types: string[], tree: Tree): Occurrence | undefined {
	const { parent } = name;
	return parent && name.index === 0 && types.includes(parent.type) ? byTables(parent, false, tree) : undefined;
}

/** For code that is kept as bare tokens, such as a macro's arguments: what the characters around a word say. */
export function byNeighbours({ start, end }: Span, { text }: Tree): Partial<Occurrence> {
	const isCall = /^\s*!?\(/.test(text.slice(end, end + 20));
	const access = /(\w*)\s*(?:(?<!\.)\.|->|::)$/.exec(text.slice(Math.max(0, start - 80), start));
	if (!access) return { role: "plain", isCall };
	const from = start - access[0].length;
	const length = access[1]?.length;
	return { role: "member", isCall, receiver: length ? { start: from, end: from + length } : undefined };
}

function byTables(node: Node, isDeclared: boolean, tree: Tree): Occurrence {
	const { accesses, callees } = tree.grammar;
	if (isDeclared) return { role: "declaration", isCall: false };
	if (isString(node, tree)) return { role: "string", isCall: false };
	if (enclosingImport(node, tree)) return { role: "import", isCall: false };
	const access = node.parent && accesses?.[node.parent.type];
	if (access && node.field === access[1]) {
		const receiver = lastIdentifier(field(node.parent, access[0]), tree);
		return { role: "member", isCall: matches(node.parent, callees), receiver };
	}
	return { role: roleOf(node, tree) ?? "plain", isCall: matches(node, callees) };
}

function roleOf(node: Node, { grammar: { roles = {} } }: Tree): Role | undefined {
	const selector = selectorsOf(node).find((candidate) => Object.hasOwn(roles, candidate));
	return selector === undefined ? undefined : roles[selector];
}

export function enclosingImport(node: Node, { grammar }: Tree): Node | undefined {
	let around = node.parent;
	for (let depth = 0; around && depth < IMPORT_DEPTH; depth++, around = around.parent) {
		if (grammar.imports?.includes(around.type)) return around;
	}
	return undefined;
}

/** The word that an expression ends in, if it is a name or a member access. TypeScript's `!` is looked through. */
export function lastIdentifier(expression: Node | undefined, tree: Tree): Span | undefined {
	const inner = expression?.children.at(-1)?.type === "!" ? expression.children[0] : expression;
	const access = inner && tree.grammar.accesses?.[inner.type];
	const last = access ? field(inner, access[1]) : inner;
	const isWord = last && last.children.length === 0 && /^[\p{ID_Start}_$#@]/u.test(tree.textOf(last));
	return isWord ? spanOf(last) : undefined;
}
