// What has to stay at the head and at the foot of a file: by its tree, or else by the look of its lines.
import type { Margins } from "../../../fallback/declarations.ts";
import { guessMargins } from "../../../fallback/heuristics/margins.ts";
import type { Source } from "../../code/source.ts";
import { byGrammar, type CodeSymbol, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";

export const topLevelSymbols = async (view: View, source: Source): Promise<CodeSymbol[]> =>
	(await outlineOf(view, source)).symbols.filter(({ container, isLocal }) => container.length === 0 && !isLocal);

export async function marginsOf(view: View, source: Source): Promise<Margins> {
	const { lines, text } = source;
	const parts = (await topLevelSymbols(view, source)).map(firstPart);
	const last = parts.findLast(({ start }) => lines.indentOf(lines.lineAt(start)) === "");
	const after = last ? lines.lastLineOf(last) : 0;
	const limit = parts[0] ? lines.lineAt(parts[0].commentStart) : lines.count + 2;
	const parsed = await byGrammar(view, source, (language) =>
		view.workspace.analyzer.request("margins", [language, text, after], { signal: view.signal }),
	);
	return parsed ?? guessMargins(source, view.languageId(source) ?? "", limit, after);
}
