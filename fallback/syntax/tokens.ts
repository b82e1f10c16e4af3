// Roles from the neighbouring tokens, for grammars whose member accesses and calls have no fields.
import type { Occurrence } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import { type Node, sibling, spanOf } from "./node.ts";

const ACCESS = /^(\??\.|::)$/;
const UNWRAP = /^(\?|!!?)$/;

/** The token before (-1) or after (1) a node. */
export function tokenBeside(node: Node, step: -1 | 1): Node | undefined {
	let around: Node | undefined = node;
	while (around && !sibling(around, step)) around = around.parent;
	let token = around && sibling(around, step);
	while (token?.children.length) token = token.children.at(step < 0 ? -1 : 0);
	return token;
}

/** The role and receiver of a word that follows `.`, `?.` or `::`. */
export function asMember(word: Node, tree: Tree): Partial<Occurrence> | undefined {
	const operator = tokenBeside(word, -1);
	if (!operator || !ACCESS.test(tree.textOf(operator))) return undefined;
	// An operator that opens its expression has no receiver: the `.red` of `return .red`.
	const opens = operator.index === 0 && !/_(suffix|selector)$/.test(operator.parent?.type ?? "");
	let last = opens ? undefined : tokenBeside(operator, -1);
	if (last && UNWRAP.test(tree.textOf(last))) last = tokenBeside(last, -1);
	const receiver = last && /^[\p{ID_Start}_$]/u.test(tree.textOf(last)) ? spanOf(last) : undefined;
	return { role: "member", receiver };
}
