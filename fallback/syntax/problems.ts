import type { SyntaxProblem } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import type { Node } from "./node.ts";

/** In source order. */
export function problemsOf(tree: Tree): SyntaxProblem[] {
	const errors = tree.grammar.ignoresErrors ? [] : tree.errors;
	const reported = errors.map((node) => ({ start: node.start, end: node.end, message: describe(node, tree) }));
	return [...reported, ...(tree.grammar.problems?.(tree) ?? [])].sort((a, b) => a.start - b.start);
}

function describe({ type, isNamed, start, end }: Node, { text }: Tree): string {
	if (type !== "ERROR") return isNamed ? `missing ${type.replaceAll("_", " ").trim()}` : `missing \`${type}\``;
	const excerpt = /.*/.exec(text.slice(start, Math.min(end, start + 40)).trim())?.[0];
	return excerpt ? `cannot parse \`${excerpt.toWellFormed()}\`` : "cannot parse this";
}
