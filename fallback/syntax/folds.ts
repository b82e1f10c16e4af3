// Where long lines can be broken with no effect on the tree.
import { Lines } from "../../text/lines.ts";
import { applySplices } from "../../text/splices.ts";
import { LONG_LINE } from "../shapes/patterns.ts";
import type { Tree } from "./grammar.ts";
import { findAll, type Node } from "./node.ts";
import { parse } from "./parse.ts";

const SHORTEST_PIECE = 100;

const isSeparator = ({ type }: Node) => type === "," || type === ";";
const isCommaInBrackets = ({ type, parent }: Node) =>
	type === "," && ["(", "[", "{"].includes(parent?.children[0]?.type ?? "");

const structureOf = ({ root }: Tree) =>
	findAll(root, ({ isNamed }) => isNamed)
		.map(({ type, index }) => type + index)
		.join();

/** Offsets in order. In some languages a line break ends a statement, so the grammar judges each choice. */
export async function foldsOf(language: string, text: string): Promise<number[]> {
	const tree = await parse(language, text);
	const lines = new Lines(text);
	const isCode = (node: Node) => !tree.grammar.strings.includes(node.type);
	for (const mayEndLine of [isSeparator, isCommaInBrackets]) {
		const folds: number[] = [];
		for (const { end } of findAll(tree.root, mayEndLine, isCode)) {
			const line = lines.lineAt(end);
			const isLong = lines.endOf(line) - lines.startOf(line) > LONG_LINE;
			if (isLong && end - (folds.at(-1) ?? 0) >= SHORTEST_PIECE) folds.push(end);
		}
		const breaks = folds.map((offset) => ({ start: offset, end: offset, text: "\n" }));
		if (structureOf(await parse(language, applySplices(text, breaks))) === structureOf(tree)) return folds;
	}
	return [];
}
