import type { Occurrence } from "../declarations.ts";
import type { Grammar, Tree } from "../syntax/grammar.ts";
import { field, matches, type Node } from "../syntax/node.ts";
import { attributeName, declarations, FUNCTION_MACRO, joins, targetOf } from "./elixir/declarations.ts";
import { strayEnds } from "./stray-end.ts";

/** No pattern worth naming is deeper than this, and a bound keeps deep trees linear. */
const PATTERN_DEPTH = 12;

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-elixir.wasm",
	strings: ["string", "charlist", "sigil"],
	stringParts: ["quoted_content", "escape_sequence", "sigil_name", "sigil_modifiers", "char"],
	isDocstring: (node) => node.type === "string" && node.children[0]?.type === '"""',
	problems: strayEnds,
	declarations,
	joins,
	// Definitions also stand in the blocks of `if`, `for`, `describe` and the like.
	transparent: ["call", "do_block", "else_block"],
	roles: { keyword: "key" },
	accesses: { dot: ["left", "right"] },
	callees: ["call.target"],
	occurrence,
};

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	if (!node.isNamed || matches(node, grammar.stringParts)) return undefined;
	let isPattern = node.type === "identifier" && !matches(node, ["call.target", "dot.left", "dot.right"]);
	for (let [at, depth] = [node, 0]; at.parent && depth < PATTERN_DEPTH; [at, depth] = [at.parent, depth + 1]) {
		const { parent } = at;
		const operator = field(parent, "operator")?.type;
		const target = at.type === "arguments" ? targetOf(parent, tree) : "";
		if (/^(import|alias|require|use)$/.test(target)) return { role: "import", isCall: false };
		if (attributeName(parent, tree) === "spec") return { isCall: false };
		const isOperand = at.field === "right" && (operator === "when" || operator === "\\\\");
		if (isOperand || operator === "^" || operator === "@" || at.type === "do_block") isPattern = false;
		const binds = at.field === "left" && (operator === "=" || operator === "<-" || operator === "->");
		if (isPattern && (binds || (FUNCTION_MACRO.test(target) && node.end <= (at.children[0]?.end ?? 0)))) {
			return { role: "declaration" };
		}
	}
	const isPiped = node.field === "right" && field(node.parent, "operator")?.type === "|>";
	return isPiped ? { isCall: true } : undefined;
}
