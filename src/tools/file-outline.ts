import { count } from "../../text/lists.ts";
import { holds } from "../../text/spans.ts";
import type { CallContext } from "../changes/context.ts";
import { entryOf } from "../code/naming.ts";
import { type CodeSymbol, extentOf, outlineOf } from "../code/symbols.ts";
import type { Arguments } from "./definitions.ts";
import { firstThatFits, type Reply } from "./reply.ts";

const LONGEST_SIGNATURE = 100;

export function fileOutline(context: CallContext, { file }: Arguments<"file_outline">): Promise<Reply> {
	return context.read(async (view) => {
		const source = view.read(view.resolve(file));
		const outline = await outlineOf(view, source);
		const starts = new Map(outline.symbols.map((symbol) => [symbol, extentOf(symbol).start]));
		const startOf = (symbol: CodeSymbol) => starts.get(symbol) as number;
		const symbols = outline.symbols.filter(({ isLocal }) => !isLocal).sort((a, b) => startOf(a) - startOf(b));
		const entries = symbols.map((symbol) => entryOf(view, symbol));

		// Nesting is by place: a Go method or a C++ definition has a container and stands outside it.
		const enclosing: CodeSymbol[] = [];
		const depths = symbols.map((symbol) => {
			const start = startOf(symbol);
			const encloses = ({ parts, container }: CodeSymbol) =>
				container.length < symbol.container.length && parts.some((part) => holds(part, { start }));
			while (enclosing.length > 0 && !encloses(enclosing.at(-1) as CodeSymbol)) enclosing.pop();
			return enclosing.push(symbol) - 1;
		});
		const listing = (withSignatures: boolean, deepest: number) => () => {
			const rows = symbols.flatMap((symbol, index) => {
				const { line, endLine } = entries[index] as (typeof entries)[number];
				const depth = depths[index] as number;
				if (depth > deepest) return [];
				const qualifier = symbol.container
					.slice(depth)
					.map((name) => `${name}.`)
					.join("");
				const range = line === endLine ? line : `${line}-${endLine}`;
				return `${"  ".repeat(depth)}${range} ${symbol.kind} ${qualifier}${withSignatures ? signatureOf(symbol) : symbol.name}`;
			});
			const levels = rows.length < symbols.length ? " (outer levels shown)" : "";
			const guessed = outline.backEnd === "heuristic" ? ", found by heuristics" : "";
			const heading = `${view.display(source.path)}: ${count(source.lines.count, "line")}, ${count(symbols.length, "declaration")}`;
			return [heading + guessed + levels, ...rows].join("\n");
		};
		const all = Number.POSITIVE_INFINITY;
		const text = firstThatFits([listing(true, all), listing(false, all), listing(false, 1), listing(false, 0)]);
		return { text, data: { source: outline.backEnd, symbols: entries } };
	});
}

function signatureOf({ name, parts }: CodeSymbol): string {
	const { signature = name } = parts.findLast(({ body }) => body) ?? parts[0] ?? {};
	const fromName = signature.slice(Math.max(0, signature.indexOf(name)));
	const shown = fromName.startsWith(name) ? fromName : name;
	return shown.length > LONGEST_SIGNATURE ? `${shown.slice(0, LONGEST_SIGNATURE)}…` : shown;
}
