// What has to stay at the head and at the foot of a file, by its top-level nodes.
import { Lines } from "../../text/lines.ts";
import type { Margins } from "../declarations.ts";
import { commentStartOf } from "./comments.ts";
import type { Tree } from "./grammar.ts";
import { childOfType, field, type Node, namedChildren, sibling } from "./node.ts";

interface Rules {
	isHeader(node: Node, tree: Tree): boolean;
	/** Matches the start of a statement that runs the file, so that nothing below it is defined in time. */
	entryPoint?: RegExp;
}

const isBareString = (node: Node) => node.type === "expression_statement" && node.children[0]?.type === "string";

function isRequire(node: Node | undefined, tree: Tree): boolean {
	const inner = field(node, "function") ?? field(node, "object");
	return inner !== undefined && (tree.textOf(inner) === "require" || isRequire(inner, tree));
}

const script: Rules = {
	isHeader: (node, tree) =>
		["import_statement", "import_alias"].includes(node.type) ||
		field(node, "source") !== undefined ||
		isBareString(node) ||
		isRequire(field(childOfType(node, "variable_declarator"), "value") ?? node.children[0], tree),
	entryPoint: /^module\.exports\b/,
};

/** Also `if TYPE_CHECKING:` and `try:` around imports, if they define nothing. */
function isPythonImport(node: Node | undefined): boolean {
	const blocks = [node, ...namedChildren(node)].flatMap((each) => childOfType(each, "block") ?? []);
	const defines = blocks.some(({ children }) => children.some(({ type }) => type.endsWith("_definition")));
	const isGuard = node?.type === "if_statement" || node?.type === "try_statement";
	return isGuard ? !defines && isPythonImport(blocks[0]?.children[0]) : (node?.type.includes("import_") ?? false);
}

const RUST_HEADER = ["use_declaration", "extern_crate_declaration", "inner_attribute_item", "mod_item"];

function isRustHeader(node: Node | undefined): boolean {
	if (node?.type === "attribute_item") return isRustHeader(sibling(node, 1));
	return RUST_HEADER.includes(node?.type ?? "") && !field(node, "body");
}

const RULES: Record<string, Rules> = {
	typescript: script,
	tsx: script,
	javascript: script,
	python: {
		isHeader: (node) => isPythonImport(node) || (node.index === 0 && isBareString(node)),
		entryPoint: /^if\s+__name__\s*==/,
	},
	go: { isHeader: ({ type }) => type === "package_clause" || type === "import_declaration" },
	java: { isHeader: ({ type }) => type === "package_declaration" || type === "import_declaration" },
	rust: { isHeader: isRustHeader },
};

/** Undefined if the language has no rules here, or if an error cuts the header short. `after` is the last declaration's line. */
export function marginsOf(language: string, tree: Tree, after: number): Margins | undefined {
	const rules = RULES[language];
	const nodes = namedChildren(tree.root).filter(({ type }) => type !== "hash_bang_line" && type !== "shebang");
	const code = nodes.find((node) => !rules?.isHeader(node, tree));
	if (!rules || code?.type === "ERROR" || tree.root.type === "ERROR") return undefined;
	const lines = new Lines(tree.text);
	const lineOf = ({ start }: Node) => lines.lineAt(commentStartOf(tree, start));
	// With no statement in it, the header is the comments that do not belong to the first code.
	const limit = code ? lines.startOf(lineOf(code)) : tree.text.length;
	const end = nodes.findLast(({ start }) => start < limit)?.end ?? tree.text.slice(0, limit).trimEnd().length;
	const entry = nodes.findLast((node) => lines.lineAt(node.start) > after && rules.entryPoint?.test(tree.textOf(node)));
	return {
		headerEnd: end === 0 ? 0 : lines.lineAt(end - 1),
		entryPoint: entry && lineOf(entry),
		statements: nodes.map(lineOf),
	};
}
