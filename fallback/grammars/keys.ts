// A key of a data file as a symbol.
import { attempt } from "../../system/attempt.ts";
import type { FoundDeclaration, Tree } from "../syntax/grammar.ts";
import { type Node, spanOf } from "../syntax/node.ts";

export function keyOf(key: Node | undefined, value: Node | undefined, tree: Tree): FoundDeclaration | undefined {
	if (!key) return undefined;
	const written = tree.textOf(key);
	const isQuoted = written.length > 2 && /^["']/.test(written);
	return {
		kind: "property",
		name: isQuoted ? { start: key.start + 1, end: key.end - 1 } : spanOf(key),
		label: isQuoted ? unquote(written) : written,
		signatureStart: key.end,
		value,
		members: value,
	};
}

function unquote(written: string): string {
	if (written.startsWith("'")) return written.slice(1, -1).replaceAll("''", "'");
	// YAML has escapes that JSON lacks; such a key keeps its spelling.
	return attempt(() => JSON.parse(written)) ?? written.slice(1, -1);
}
