// find_symbol: the declarations of a name, with as much of their code as fits in a reply.
//
//     { "name": "total" }   →   src/cart.ts:4-6 function total, and then its numbered lines
import type { Part } from "../../fallback/declarations.ts";
import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { declarationsNamed } from "../code/declarations.ts";
import { checkQuery } from "../code/locate.ts";
import { entryOf } from "../code/naming.ts";
import { type CodeSymbol, firstPart, runsOf, weakest } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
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
		const text =
			symbols.length > 0
				? describeFound(view, name, symbols, contextLines)
				: describeMissing({ name, kind, scope }, found.symbols);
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

function describeMissing({ name, kind, scope }: Arguments<"find_symbol">, ofOtherKinds: readonly CodeSymbol[]): string {
	const kinds = [...new Set(ofOtherKinds.map((symbol) => symbol.kind))].join(", ");
	const advice = kinds ? `It is declared as: ${kinds}.` : "Names are exact; find_replace searches text.";
	return `No ${kind === "any" ? "declaration" : kind} named \`${name}\`${scope ? ` in ${scope}` : ""}. ${advice}`;
}

/** Shows all the code if that fits, or else its opening lines, the signatures, or a count for each file. */
function describeFound(view: View, name: string, symbols: CodeSymbol[], contextLines: number): string {
	const total = `${count(symbols.length, "declaration")} of \`${name}\``;
	const withCode = (mostLines: number) => () => {
		const blocks = symbols.map((symbol) => codeBlock(view, symbol, contextLines, mostLines));
		return (symbols.length > 1 ? [`${total}:`, ...blocks] : blocks).join("\n\n");
	};
	const withSignatures = () => {
		const signatures = symbols.map((symbol) => `${heading(view, symbol)}: ${firstPart(symbol).signature}`);
		return `${total}; narrow with \`scope\` to see code:\n${signatures.join("\n")}`;
	};
	const withCounts = () => {
		const byFile = Map.groupBy(symbols, (symbol) => view.display(symbol.source.path));
		const counts = [...byFile].map(([file, inFile]) => `${file}: ${inFile.length}`);
		return `${total}; narrow with \`scope\`:\n${counts.join("\n")}`;
	};
	const limits = [Number.POSITIVE_INFINITY, 4 * OPENING_LINES, OPENING_LINES];
	return firstThatFits([...limits.map(withCode), withSignatures, withCounts]);
}

function heading(view: View, symbol: CodeSymbol): string {
	const { file, line, endLine, qualifiedName } = entryOf(view, symbol);
	return `${file}:${line}-${endLine} ${symbol.kind} ${qualifiedName}`;
}

function codeBlock(view: View, symbol: CodeSymbol, contextLines: number, mostLines: number): string {
	const { source } = symbol;
	const { line, endLine } = entryOf(view, symbol);
	const last = Math.min(endLine + contextLines, line + mostLines - 1);
	const rest = last < endLine ? `\n… read lines ${last + 1}-${endLine} for the rest` : "";
	const otherRuns = runsOf(symbol).flatMap((run) => {
		const first = source.lines.lineAt(run[0]?.start ?? 0);
		const end = Math.min(source.lines.lastLineOf(run.at(-1) as Part), first + mostLines - 1);
		return first === line ? [] : `\nAlso:\n${numberedLines(source, first, end)}`;
	});
	return `${heading(view, symbol)}\n${numberedLines(source, line - contextLines, last)}${rest}${otherRuns.join("")}`;
}

function isOfKind({ kind, parts }: CodeSymbol, wanted: string): boolean {
	const kinds = [kind, ...parts.map((part) => part.kind)];
	return (
		wanted === "any" || kinds.includes(wanted as typeof kind) || (wanted === "variable" && kinds.includes("constant"))
	);
}
