// replace_function: the new code takes the old one's place, under the file's own modifiers.

import type { Part } from "../../fallback/declarations.ts";
import type { Span } from "../../text/lines.ts";
import { startServerFor } from "../code/server-start.ts";
import type { Source } from "../code/source.ts";
import { type CodeSymbol, firstPart } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { type EditPlan, editPlan } from "./edit-plan.ts";
import { chooseFunction, type FunctionQuery, partsReplacedBy, setOf } from "./function-choice.ts";
import { endsLine } from "./layout/blocks.ts";
import { fitted } from "./layout/indentation.ts";
import { layoutOf } from "./layout/layout.ts";
import { rewrite } from "./layout/rewrite.ts";
import { type NewCode, readInPlace } from "./new-code.ts";
import { underOwnModifiers } from "./own-modifiers.ts";

const spanOf = (parts: readonly Part[]): Span => ({ start: (parts[0] as Part).start, end: (parts.at(-1) as Part).end });

/** The function's code as it stands, with the indentation of its first line. */
export async function probeFunction(
	view: View,
	path: string,
	query: FunctionQuery,
): Promise<{ symbol: CodeSymbol; code: string }> {
	const source = view.read(view.resolve(path));
	const symbol = await chooseFunction(view, source, query);
	const parts = setOf(view, symbol, query);
	const { start, end } = spanOf(parts);
	const indent = source.lines.indentOf(source.lines.lineAt(start));
	const { declarator, headStart } = parts[0] as Part;
	const keyword = /^\w+\s/.exec(source.text.slice(headStart, end))?.[0] ?? "";
	const code = declarator
		? `${keyword}${source.text.slice(declarator.start, declarator.end)};`
		: source.text.slice(start, end);
	return { symbol: { ...symbol, parts }, code: indent + code };
}

export async function planReplaceFunction(
	view: View,
	path: string,
	query: FunctionQuery,
	content: string,
	force: boolean,
): Promise<EditPlan> {
	if (content.trim() === "")
		throw new Refusal("`content` is empty. Leave it out to see the function, or use delete_symbol.");
	const source = view.read(view.resolve(path));
	startServerFor(view, source);
	const symbol = await chooseFunction(view, source, query);
	const set = setOf(view, symbol, query);
	const whole = spanOf(set);
	const indent = source.lines.indentOf(source.lines.lineAt(whole.start));
	const { asMethod, variable } = layoutOf(view, source);
	const head = source.text.slice(firstPart(symbol).headStart, firstPart(symbol).name.start);
	const given = symbol.kind === "method" && asMethod ? asMethod(content, head, symbol.name) : content;
	const code = (await fitted(view, source, whole, given, indent)).trimStart();
	const fresh = await readInPlace(view, source, { ...whole, text: code });
	const about = { label: `replacing ${symbol.qualifiedName}`, name: symbol.qualifiedName, backEnd: symbol.backEnd };

	const problem = await problemWith(fresh, symbol);
	if (problem) {
		const syntaxError = await fresh.syntaxError();
		if (!(syntaxError && force)) throw new WriteRefusal(`\`content\` has ${syntaxError ?? problem}.`);
		return editPlan(view, source, rewrite(source, whole, code), { ...about, block: whole });
	}
	const { parts } = fresh.symbols[0] as CodeSymbol;
	const first = parts[0] as Part;
	const old = parts.length > 1 ? set : partsReplacedBy(view, symbol, set, first, query);
	const block = spanOf(old);
	const { declarator, commentStart } = old[0] as Part;
	if (declarator) {
		const text = fresh.source.text.slice(first.name.start, first.end).replace(/;$/, "");
		return editPlan(view, source, rewrite(source, declarator, text), { ...about, block });
	}

	const comment = fresh.source.text.slice(fresh.span.start, Math.max(fresh.span.start, first.start));
	const declaration = underOwnModifiers(view, source, old, fresh, parts);
	const isVariable = variable?.head.test(fresh.source.text.slice(first.headStart));
	if (isVariable && variable?.defaultExport.test(source.text.slice(block.start, (old[0] as Part).headStart)))
		throw new WriteRefusal(`\`${symbol.name}\` is a default export, so \`content\` must be a \`function\`.`);
	const semicolon = isVariable && source.text[block.end - 1] === ";" && !declaration.endsWith(";") ? ";" : "";
	const ending = endingOf(source, block, fresh.source.text.slice((parts.at(-1) as Part).end, fresh.span.end), indent);
	const span = { start: comment === "" ? block.start : commentStart, end: ending.end };
	const text = comment + declaration + (ending.text.startsWith(";") ? "" : semicolon) + ending.text;
	return editPlan(view, source, rewrite(source, span, text), { ...about, block: span });
}

/** Joins what follows the declaration in `content`, a separator and comments, with the rest of the old one's line. */
function endingOf(source: Source, block: Span, given: string, indent: string): { text: string; end: number } {
	const lineEnd = Math.max(block.end, source.lines.endOf(source.lines.lastLineOf(block)));
	const rest = source.text.slice(block.end, lineEnd);
	const separator = /^[ \t]*[,;]/.exec(rest)?.[0] ?? "";
	const hasSeparator = separator !== "" || /^\s*,/.test(source.text.slice(block.end, block.end + 200));
	const text = hasSeparator ? given.replace(/^[,;]/, "") : given;
	if (/^[,;]?$/.test(text)) return { text, end: block.end };
	// A line comment would swallow the rest of a shared line.
	if (!endsLine(source, block)) return { text: `${text}\n${indent}`, end: block.end };
	// The old comment at the line's end stays, unless `content` has one there.
	return { text: (text.startsWith("\n") ? rest : separator) + text, end: lineEnd };
}

/** A receiver, or the `A::` or `M.` before a name: without it, the code declares another function. */
function losesOwner(symbol: CodeSymbol, fresh: CodeSymbol): boolean {
	const owner = symbol.container.at(-1);
	const namesOwner = ({ headStart, name }: Part) =>
		symbol.source.text.slice(headStart, name.start).includes(owner ?? "");
	return fresh.container.length < symbol.container.length && symbol.parts.some(namesOwner);
}

async function problemWith(fresh: NewCode, symbol: CodeSymbol): Promise<string | undefined> {
	const { name } = symbol;
	const [only, ...others] = fresh.symbols;
	const wanted = `It must be exactly one whole declaration of \`${name}\``;
	if (fresh.source.text.startsWith("```", fresh.span.start)) return "a Markdown fence. Send only the code";
	if (!only) return `no declaration. ${wanted}, with its signature`;
	if (others.length > 0)
		return `${fresh.symbols.length} declarations (${fresh.symbols.map((symbol) => symbol.name).join(", ")}). ${wanted}; insert_symbol adds others`;
	if (only.name !== name) return `a declaration of \`${only.name}\`. ${wanted}; rename_symbol changes a name`;
	if (losesOwner(symbol, only))
		return `a declaration of \`${only.qualifiedName}\`, not of \`${symbol.qualifiedName}\`. Keep the owner in its signature`;
	const beyond = ({ end }: Part) => fresh.source.text.slice(fresh.span.end, end).replace(/[;,]|#.*/g, "");
	const runsOn = only.parts.some((part) => beyond(part).trim() !== "");
	if (runsOn) return `no end to \`${name}\`, so it does not parse. ${wanted}`;
	return (await fresh.hasMore()) ? `code beside the function. ${wanted}` : undefined;
}
