// The values that code turns into numbers, among a macro's tokens too.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node, sibling, spanOf } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";

const WORDS = ["identifier", "field_identifier", "self"];

/** The word whose type is that of the operand: `kind` in `self.kind` and in `item.kind()`. */
function typingWord(operand: Node | undefined): Node | undefined {
	if (operand?.type === "call_expression") return typingWord(field(operand, "function"));
	const isCallInMacro = operand?.type === "token_tree" && matches(sibling(operand, -1), WORDS);
	if (isCallInMacro) return sibling(operand, -1);
	return operand && findAll(operand, (node) => matches(node, WORDS)).at(-1);
}

export function castWords({ root }: Tree): Span[] {
	return findAll(root, (node) => node.type === "as" && sibling(node, 1)?.type === "primitive_type")
		.flatMap((keyword) => typingWord(sibling(keyword, -1)) ?? [])
		.map(spanOf);
}
