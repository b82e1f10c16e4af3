// replace_in_symbol: every match inside one declaration.
import type { Match } from "../../fallback/regex/matcher.ts";
import { compilePattern } from "../../fallback/regex/pattern.ts";
import { usesCaptures } from "../../fallback/regex/replacement.ts";
import type { Span } from "../../text/lines.ts";
import { escapeRegex } from "../../text/words.ts";
import { locateSymbol } from "../code/locate.ts";
import { entryOf } from "../code/naming.ts";
import { matcherFor } from "../code/search.ts";
import { startServerFor } from "../code/server-start.ts";
import { type CodeSymbol, extentOf } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { type EditPlan, editPlan } from "./edit-plan.ts";
import { splicesOf } from "./find-replace.ts";
import { blocksOf, startsLine } from "./layout/blocks.ts";
import { refuseIncompleteSearch } from "./refusals.ts";

export interface ReplaceRequest {
	file: string;
	symbol: string;
	find: string;
	replace: string;
	isRegex?: boolean;
	line?: number;
}

export async function planReplaceInSymbol(view: View, request: ReplaceRequest): Promise<EditPlan> {
	const { find, replace, isRegex = false } = request;
	if (find === "") throw new Refusal("`find` is empty. Give the text to replace; insert_symbol adds a declaration.");
	const source = view.read(view.resolve(request.file));
	startServerFor(view, source);
	const symbol = await locateSymbol(view, source, request.symbol, request.line);
	const spans = spansOf(symbol);
	const texts = spans.map(({ start, end }) => source.text.slice(start, end));
	const found = isRegex
		? await regexMatches(view, find, replace, texts)
		: texts.map((text) => literalMatches(find, text));
	const template = isRegex ? replace : replace.replaceAll("$", "$$$$");
	const matches = spans.flatMap(({ start }, index) => (found[index] ?? []).map((match) => shifted(match, start)));
	const splices = splicesOf(view, source, matches, template);
	if (splices.length === 0) {
		const { file, line, endLine } = entryOf(view, symbol);
		const squeezed = (text: string) => text.replace(/\s+/g, "");
		const differsInSpace = !isRegex && texts.some((text) => squeezed(text).includes(squeezed(find)));
		const advice = differsInSpace ? "It is there with other spaces or line breaks." : "find_symbol shows its code.";
		throw new Refusal(
			`No match for \`${find.slice(0, 500)}\` in ${symbol.qualifiedName} (${file}:${line}-${endLine}). ${advice}`,
		);
	}
	const name = symbol.qualifiedName;
	return editPlan(view, source, splices, {
		label: `editing ${name}`,
		name,
		block: extentOf(symbol),
		backEnd: symbol.backEnd,
	});
}

/** The symbol's lines, from their indentation to a comment at their end. The comments above it are not inside it. */
function spansOf(symbol: CodeSymbol): Span[] {
	const { source, parts } = symbol;
	const declarators = parts.flatMap(({ declarator }) => declarator ?? []);
	if (declarators.length === parts.length) return declarators;
	return blocksOf(symbol).map((block) => {
		const start = parts.find((part) => part.start >= block.start)?.start ?? block.start;
		return {
			start: startsLine(source, start) ? source.lines.startOf(source.lines.lineAt(start)) : start,
			end: block.end,
		};
	});
}

function literalMatches(find: string, text: string): Match[] {
	const pattern = new RegExp(escapeRegex(find).replace(/\r?\n/g, "\\r?\\n"), "g");
	return [...text.matchAll(pattern)].map(({ index, 0: whole }) => ({ start: index, end: index + whole.length }));
}

async function regexMatches(view: View, find: string, replace: string, texts: string[]): Promise<Match[][]> {
	const matcher = matcherFor(view, compilePattern(find), usesCaptures(replace));
	const { matches, incomplete } = await matcher.match(texts).finally(() => matcher.close());
	refuseIncompleteSearch(incomplete);
	return matches;
}

function shifted({ start, end, captures = {} }: Match, by: number): Match {
	const moved = Object.entries(captures).map(([key, span]) => [
		key,
		span && { start: span.start + by, end: span.end + by },
	]);
	return { start: start + by, end: end + by, captures: Object.fromEntries(moved) };
}
