import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import { textCache } from "../../text/cache.ts";
import type { Grammar, Tree } from "./grammar.ts";
import { loadGrammar } from "./grammar-modules.ts";
import { graft, type Preprocessing } from "./hidden.ts";
import type { Node } from "./node.ts";

interface Loaded {
	grammar: Grammar & Preprocessing;
	parser: Parser;
	language: Language;
	/** By type id, filled as they are met. */
	types: { type: string; isNamed: boolean }[];
}

const NO_CHILDREN: Node[] = [];
const loaded = new Map<string, Loaded>();
const trees = textCache<Tree>(32, 400_000);
let runtime: Promise<void> | undefined;

export async function parse(language: string, text: string): Promise<Tree> {
	const key = `${language} ${text}`;
	const tree = trees.get(key) ?? parseWith(await loadFor(language, text), text);
	trees.set(key, tree);
	return tree;
}

async function loadFor(language: string, text: string): Promise<Loaded> {
	const own = loaded.get(language) ?? (await load(language));
	const other = own.grammar.actualLanguage?.(text);
	return other === undefined ? own : loadFor(other, text);
}

async function load(name: string): Promise<Loaded> {
	try {
		runtime ??= Parser.init();
		const [grammar] = await Promise.all([loadGrammar(name), runtime]);
		const language = await Language.load(readFileSync(createRequire(import.meta.url).resolve(grammar.wasm)));
		const result = { grammar, language, parser: new Parser().setLanguage(language), types: [] };
		loaded.set(name, result);
		return result;
	} catch (cause) {
		const reason = (cause instanceof Error ? cause.message : String(cause)).split("\n")[0];
		throw new Error(`the ${name} grammar cannot load: ${reason}`);
	}
}

function parseWith(loaded: Loaded, text: string): Tree {
	// Grammars do not take a lone CR for a line break.
	const plain = text.replace(/\r(?!\n)/g, "\n");
	const masked = loaded.grammar.mask?.(plain) ?? plain;
	const { visible = masked, hidden = [] } = loaded.grammar.hide?.(masked) ?? {};
	const first = nodesOf(loaded, visible);
	const remasked = loaded.grammar.remask?.(visible, first.errors.length > 0, (other) => nodesOf(loaded, other).root);
	const nodes = remasked === undefined || remasked === visible ? first : nodesOf(loaded, remasked);
	loaded.grammar.regroup?.(nodes.root, text);
	graft(nodes.root, hidden);
	const textOf: Tree["textOf"] = (span) => (span ? text.slice(span.start, span.end) : "");
	return { ...nodes, grammar: loaded.grammar, text, textOf };
}

function nodesOf(loaded: Loaded, text: string): Pick<Tree, "root" | "comments" | "errors"> {
	const parsed = loaded.parser.parse(text);
	if (!parsed) throw new Error("the parser gave up");
	const cursor = parsed.walk();
	try {
		return copy(cursor, loaded);
	} finally {
		cursor.delete();
		parsed.delete();
	}
}

/** Comments are set apart, and a node ends with its last token: grammars let trailing comments into nodes. */
function copy(cursor: TreeCursor, { grammar, language, types }: Loaded): Pick<Tree, "root" | "comments" | "errors"> {
	const comments: Node[] = [];
	const errors: Node[] = [];
	let parent: Node | undefined;
	for (;;) {
		const id = cursor.nodeTypeId;
		types[id] ??= { type: cursor.nodeType, isNamed: cursor.nodeIsNamed };
		const { type, isNamed } = types[id];
		const isComment = grammar.comments?.includes(type) ?? type === "comment";
		let node: Node = {
			type,
			isNamed,
			field: language.fields[cursor.currentFieldId] ?? "",
			start: cursor.startIndex,
			end: cursor.endIndex,
			parent,
			index: parent?.children.length ?? 0,
			children: NO_CHILDREN,
		};
		if (type !== grammar.blank) (isComment ? comments : parent?.children)?.push(node);
		if (type === "ERROR" || (node.start === node.end && cursor.nodeIsMissing)) errors.push(node);
		if (!isComment && cursor.gotoFirstChild()) {
			node.children = [];
			parent = node;
			continue;
		}
		let endsInComment = isComment;
		while (!cursor.gotoNextSibling()) {
			if (!parent) return { root: node, comments, errors };
			cursor.gotoParent();
			node = parent;
			parent = node.parent;
			endsInComment ||= (comments.at(-1)?.start ?? -1) >= (node.children.at(-1)?.end ?? node.start);
			if (endsInComment && parent)
				node.end = node.children.findLast(({ start, end }) => end > start)?.end ?? node.start;
		}
	}
}
