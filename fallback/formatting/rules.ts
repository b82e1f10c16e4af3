// Takes the layout out of a grammar's tree, by the rules of its language.

import type { LayoutRules, Reader, Tree } from "../syntax/grammar.ts";
import type { Node } from "../syntax/node.ts";
import { type Essence, flatten, grouped, type Shape, type Token, token, wordsOf } from "./essence.ts";

/** Both parentheses of each of these node types. */
export const parenthesesOf = (...types: string[]): string[] => types.flatMap((type) => [`${type}>(`, `${type}>)`]);

/** One reader for several node types. */
export const forTypes = (types: string[], reader: Reader): Record<string, Reader> =>
	Object.fromEntries(types.map((type) => [type, reader]));

/** For a node that counts as written, with nothing in it being layout. */
export const verbatim: Reader = (node, tree) => [token(node, tree.textOf(node).replaceAll("\r\n", "\n"))];

/** How a grammar recovers from an error depends on layout, so `isFlat` leaves the groups out. */
export function essenceOf(tree: Tree, rules: LayoutRules, isFlat: boolean): Essence {
	const imports: Token[] = [];
	const optional = new Set(rules.optional);
	let tokensSoFar = 0;

	const partsOf = (node: Node): Shape[] => {
		const own = rules.readers[node.type]?.(node, tree, read);
		if (own) return own;
		if (node.children.length > 0 || node === tree.root) return node.children.flatMap(read);
		if (node.start === node.end) return [];
		tokensSoFar++;
		return [token(node, tree.textOf(node))];
	};
	const read = (node: Node): Shape[] => {
		if (optional.has(node.type) || optional.has(`${node.parent?.type}>${node.type}`)) return [];
		const imported = rules.importsOf?.(node, tree);
		const place = rules.runsImportsInPlace ? tokensSoFar : 0;
		for (const entry of imported ?? []) imports.push(token(node, `${place} ${entry}`));
		return imported ? [] : grouped(partsOf(node));
	};

	const code = flatten(partsOf(tree.root), !isFlat);
	const words = tree.comments.flatMap((comment) => wordsOf(tree.textOf(comment)).map((word) => token(comment, word)));
	return { code, imports, words };
}
