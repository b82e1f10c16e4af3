// A digest of the code that an operation does not write. While it stays the same, an undo restores a state that existed.
import { createHash } from "node:crypto";
import { statOf } from "../../system/paths.ts";
import type { View } from "../code/view.ts";
import type { Move } from "./draft.ts";
import { beforeMoves } from "./store/paths.ts";

/** `written` are paths from before the operation. `madeMoves` are those of its moves that the disk has behind it. */
export function surroundingsOf(
	view: View,
	files: readonly string[],
	written: readonly string[],
	madeMoves: readonly Move[] = [],
): string {
	const own = new Set(written);
	const entries = files.flatMap((path) => {
		const formerPath = beforeMoves(path, madeMoves);
		if (own.has(formerPath) || view.languageId({ path }) === undefined) return [];
		// A move keeps these two.
		const stats = statOf(path);
		return `${formerPath} ${stats?.mtimeMs} ${stats?.size}`;
	});
	return createHash("sha256").update(entries.sort().join("\n")).digest("base64url");
}
