// JavaScript's grammar takes `await` before a bracket for a name, and so `await (await reply).json()` for a call of it.
// It is shown a `void` there, which binds as tightly, and the tree then gets its `await` back.
import { findAll, type Node } from "../../../../fallback/syntax/node.ts";

const BEFORE_BRACKET = /(?<![.\w$#]|\bfor\s{1,20})await(?=\s*[([])/g;

export const maskAwaits = (text: string): string => text.replace(BEFORE_BRACKET, "void ");

export function restoreAwaits(root: Node, text: string): void {
	const isMasked = ({ type, start }: Node) => type === "unary_expression" && text.startsWith("await", start);
	for (const node of findAll(root, isMasked)) {
		const [keyword, operand] = node.children as [Node, Node];
		node.type = "await_expression";
		Object.assign(keyword, { type: "await", field: "", end: keyword.start + "await".length });
		operand.field = "";
	}
}
