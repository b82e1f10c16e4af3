// The imports of a file as sequences that may be reordered: neighbours with nothing between them but a separator.
import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";
import type { Tree } from "./grammar.ts";
import { field, findAll, type Node, namedChildren, spanOf } from "./node.ts";

export interface Sortable extends Span {
	/** The imported name, or the module. */
	key: string;
	/** For a statement: it has a `from`. */
	takesNames?: boolean;
}

export interface ImportRuns {
	names: Sortable[][];
	statements: Sortable[][];
	/** What all the statements import, in order: also those that are in no run. */
	imports: { module: string; bindings: { imported: string }[] }[];
}

export function importRunsOf(tree: Tree): ImportRuns {
	const { root, text, comments, grammar } = tree;
	const runs: ImportRuns = { names: [], statements: [], imports: [] };
	let last: Span | undefined;
	for (const node of root.children.filter(({ type }) => grammar.imports?.includes(type))) {
		const lineEnd = node.end + text.slice(node.end, node.end + 400).search(/\r?\n|$/);
		const named = field(node, "source") ?? field(node, "module_name");
		const items = findAll(
			node,
			({ field, type }) => type.endsWith("_specifier") || (field === "name" && named !== undefined),
			(each) => each === node || (each.type.includes("import") && !/_specifier|aliased/.test(each.type)),
		);
		// A comment would stay behind, and an import for its effect runs where it stands.
		const end = text.slice(node.end, lineEnd).trim() === grammar.keptImportMark ? lineEnd : node.end;
		const hasComment = countBefore(comments, end === lineEnd ? node.end : lineEnd) > countBefore(comments, node.start);
		const nameOf = (item: Node) => tree.textOf(field(item, "name") ?? item).replace(/["']/g, "");
		if (!hasComment && items.length > 0) runs.names.push(items.map((item) => ({ ...spanOf(item), key: nameOf(item) })));
		const bindings = items.map((item) => ({ imported: nameOf(item) }));
		for (const each of named ? [named] : node.children.filter((child) => child.field === "name"))
			runs.imports.push({ module: nameOf(each), bindings });
		const module = named ?? field(node, "name");
		const key = tree.textOf(module).replace(/["']/g, "");
		const above = comments[countBefore(comments, node.start) - 1];
		const isExplained = above && /^\r?\n$/.test(text.slice(above.end, node.start));
		if (!module || hasComment || isExplained || lineEnd > end || (named && namedChildren(node).length < 2)) continue;
		const entry = { start: node.start, end, key, takesNames: named !== undefined };
		if (last && /^\r?\n$/.test(text.slice(last.end, node.start))) runs.statements.at(-1)?.push(entry);
		else runs.statements.push([entry]);
		last = entry;
	}
	return runs;
}
