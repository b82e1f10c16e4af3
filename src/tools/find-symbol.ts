import type { Part } from "../../fallback/declarations.ts";
import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { declarationsNamed } from "../code/declarations.ts";
import { checkQuery } from "../code/locate.ts";
import { entryOf } from "../code/naming.ts";
import { type CodeSymbol, firstPart, runsOf, weakest } from "../code/symbols.ts";
import { refuseUnmatched } from "../refactor/refusals.ts";
import type { Arguments } from "./definitions.ts";
import { checkCount, firstThatFits, numberedLines, type Reply } from "./reply.ts";
import { searchReach } from "./search-limits.ts";

const OPENING_LINES = 40;

export function findSymbol(
	context: CallContext,
	{ name, kind = "any", scope, contextLines = 0 }: Arguments<"find_symbol">,
): Promise<Reply> {
	return context.read(async (view) => {
		checkQuery(view, undefined, name);
		checkCount("contextLines", contextLines, 0);
		const found = await declarationsNamed(view, name, view.selection(scope ? [scope] : undefined));
		refuseUnmatched(found.mentions);
		const symbols = found.symbols.filter((symbol) => isOfKind(symbol, kind));
		const reach = searchReach(view, found.mentions);
		const source = weakest(symbols.map(({ backEnd }) => backEnd));

		const heading = (symbol: CodeSymbol) => {
			const { file, line, endLine, qualifiedName } = entryOf(view, symbol);
			return `${file}:${line}-${endLine} ${symbol.kind} ${qualifiedName}`;
		};
		const block = (symbol: CodeSymbol, most: number) => {
			const { line, endLine } = entryOf(view, symbol);
			const last = Math.min(endLine + contextLines, line + most - 1);
			const rest = last < endLine ? `\n… read lines ${last + 1}-${endLine} for the rest` : "";
			const { lines } = symbol.source;
			const apart = runsOf(symbol)
				.map((run) => [lines.lineAt(run[0]?.start ?? 0), lines.lastLineOf(run.at(-1) as Part)] as const)
				.filter(([first]) => first !== line);
			const also = apart.map(
				([first, end]) => `\nAlso:\n${numberedLines(symbol.source, first, Math.min(end, first + most - 1))}`,
			);
			return `${heading(symbol)}\n${numberedLines(symbol.source, line - contextLines, last)}${rest}${also.join("")}`;
		};
		const total = `${count(symbols.length, "declaration")} of \`${name}\``;
		const others = [...new Set(found.symbols.map((symbol) => symbol.kind))].join(", ");
		const blocks = (most: number) => () =>
			[...(symbols.length > 1 ? [`${total}:`] : []), ...symbols.map((symbol) => block(symbol, most))].join("\n\n");
		const perFile = () =>
			[...Map.groupBy(symbols, (symbol) => view.display(symbol.source.path))].map(
				([file, inFile]) => `${file}: ${inFile.length}`,
			);
		const text =
			symbols.length === 0
				? `No ${kind === "any" ? "declaration" : kind} named \`${name}\`${scope ? ` in ${scope}` : ""}. ${others ? `It is declared as: ${others}.` : "Names are exact; find_replace searches text."}`
				: firstThatFits([
						...[Number.POSITIVE_INFINITY, 4 * OPENING_LINES, OPENING_LINES].map(blocks),
						() =>
							`${total}; narrow with \`scope\` to see code:\n${symbols.map((symbol) => `${heading(symbol)}: ${firstPart(symbol).signature}`).join("\n")}`,
						() => `${total}; narrow with \`scope\`:\n${perFile().join("\n")}`,
					]);
		const caution =
			source === "heuristic" && symbols.length > 0
				? "\nFound by heuristics, with no grammar: boundaries may be off."
				: "";
		return {
			text: text + caution + reach.text,
			data: { source, symbols: symbols.map((symbol) => entryOf(view, symbol)), ...reach.data },
		};
	});
}

function isOfKind({ kind, parts }: CodeSymbol, wanted: string): boolean {
	const kinds = [kind, ...parts.map((part) => part.kind)];
	return (
		wanted === "any" || kinds.includes(wanted as typeof kind) || (wanted === "variable" && kinds.includes("constant"))
	);
}
