// What stays at the head and at the foot of a file.

import type { HeaderRules } from "../../../../fallback/syntax/grammar.ts";
import { isBareString } from "../../../../fallback/syntax/margins.ts";
import { childOfType, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";

/** Also `if TYPE_CHECKING:` and `try:` around imports, if they define nothing. */
function isImport(node: Node | undefined): boolean {
	const blocks = [node, ...namedChildren(node)].flatMap((each) => childOfType(each, "block") ?? []);
	const defines = blocks.some(({ children }) => children.some(({ type }) => type.endsWith("_definition")));
	const isGuard = node?.type === "if_statement" || node?.type === "try_statement";
	return isGuard ? !defines && isImport(blocks[0]?.children[0]) : (node?.type.includes("import_") ?? false);
}

export const header: HeaderRules = {
	isHeader: (node) => isImport(node) || (node.index === 0 && isBareString(node)),
	entryPoint: /^if\s+__name__\s*==/,
};
