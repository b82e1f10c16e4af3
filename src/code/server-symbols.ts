// A server's document symbols as declarations, for languages that have a server and no grammar.
import type { DocumentSymbol, SymbolInformation } from "vscode-languageserver-protocol";
import type { Declaration, Kind } from "../../fallback/declarations.ts";
import { wordOffsets } from "../../text/words.ts";
import type { Source } from "./source.ts";

// By the protocol's SymbolKind numbers. The rest are variables.
const KINDS: Partial<Record<Kind, number[]>> = {
	...{ module: [2, 3, 4], class: [5, 23], enum: [10], interface: [11], type: [26] },
	...{ function: [12], method: [6, 9], property: [7, 8, 20], constant: [14, 22] },
};
const LONGEST_SIGNATURE = 160;

export function declarationsFromServer(source: Source, symbols: DocumentSymbol[] | SymbolInformation[]): Declaration[] {
	const { lines, text } = source;
	const declarations: Declaration[] = [];
	const visit = (symbol: DocumentSymbol | SymbolInformation, container: string[], isLocal: boolean) => {
		const isFlat = "location" in symbol;
		const span = lines.spanOf(isFlat ? symbol.location.range : symbol.range);
		const name = symbol.name.replace(/\s*\(.*/s, "") || symbol.name;
		const from = isFlat ? span.start : lines.offsetAt(symbol.selectionRange.start);
		const start = from + (wordOffsets(text.slice(from, span.end), name)[0] ?? 0);
		const kind = (Object.keys(KINDS) as Kind[]).find((ours) => KINDS[ours]?.includes(symbol.kind)) ?? "variable";
		const signature = lines.textOf(lines.lineAt(start)).trim().slice(0, LONGEST_SIGNATURE);
		const part = { ...span, commentStart: span.start, headStart: span.start, signature };
		declarations.push({
			name,
			kind,
			isLocal,
			container: isFlat && symbol.containerName ? [symbol.containerName] : container,
			parts: [{ ...part, name: { start, end: start + name.length } }],
		});
		for (const child of isFlat ? [] : (symbol.children ?? [])) {
			visit(child, [...container, name], isLocal || kind === "function" || kind === "method");
		}
	};
	for (const symbol of symbols) visit(symbol, [], false);
	return declarations.sort((a, b) => (a.parts[0]?.start ?? 0) - (b.parts[0]?.start ?? 0));
}
