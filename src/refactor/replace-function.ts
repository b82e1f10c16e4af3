// replace_function: the new code takes the old one's place, under the file's own modifiers.
import type { Part } from "../../fallback/declarations.ts";
import type { Span } from "../../text/lines.ts";
import { startServerFor } from "../code/server-link.ts";
import type { Source } from "../code/source.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { type EditPlan, editPlan } from "./edit-plan.ts";
import { chooseFunction, type FunctionQuery, partsReplacedBy, setOf } from "./function-choice.ts";
import { startsLine } from "./layout/blocks.ts";
import { fitted } from "./layout/indentation.ts";
import { rewrite } from "./layout/rewrite.ts";
import { type NewCode, readInPlace } from "./new-code.ts";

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
	const code = (await fitted(view, source, whole, content, indent)).trimStart();
	const fresh = await readInPlace(view, source, { ...whole, text: code });
	const about = { label: `replacing ${symbol.qualifiedName}`, name: symbol.qualifiedName, backEnd: symbol.backEnd };

	const problem = await problemWith(fresh, symbol);
	if (problem) {
		const syntaxError = await fresh.syntaxError();
		if (!(syntaxError && force)) throw new Refusal(`Nothing was written: \`content\` has ${syntaxError ?? problem}.`);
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
	const span = { start: comment === "" ? block.start : commentStart, end: block.end };
	let text = comment + underOwnModifiers(view, source, old, fresh, parts);
	if (
		source.text[block.end - 1] === ";" &&
		/^(const|let|var)\b/.test(fresh.source.text.slice(first.headStart)) &&
		/[^;]$/.test(text)
	) {
		if (fresh.span.end <= (parts.at(-1) as Part).end) text += ";";
	}
	const next = source.text.slice(block.end, block.end + 200);
	if (/^\s*,/.test(next)) text = text.replace(/,$/, "");
	// A line comment at the end would swallow the rest of a shared line.
	if (fresh.span.end > (parts.at(-1) as Part).end + 1 && /^[ \t]*\S/.test(next) && !startsLine(source, block.end))
		text += `\n${indent}`;
	return editPlan(view, source, rewrite(source, span, text), { ...about, block: span });
}

async function problemWith(fresh: NewCode, { name }: CodeSymbol): Promise<string | undefined> {
	const [only, ...others] = fresh.symbols;
	const wanted = `It must be exactly one whole declaration of \`${name}\``;
	if (!only) return `no declaration. ${wanted}, with its signature`;
	if (others.length > 0)
		return `${fresh.symbols.length} declarations (${fresh.symbols.map((symbol) => symbol.name).join(", ")}). ${wanted}; insert_symbol adds others`;
	if (only.name !== name) return `a declaration of \`${only.name}\`. ${wanted}; rename_symbol changes a name`;
	const runsOn = only.parts.some(
		({ end }) =>
			fresh.source.text
				.slice(fresh.span.end, end)
				.replace(/[;,]|#.*/g, "")
				.trim() !== "",
	);
	if (runsOn) return `no end to \`${name}\`, so it does not parse. ${wanted}`;
	return (await fresh.hasMore()) ? `code beside the function. ${wanted}` : undefined;
}

/** The new parts, each under the `export`, modifiers and decorators of the old part that it stands for. */
function underOwnModifiers(
	view: View,
	source: Source,
	old: readonly Part[],
	fresh: NewCode,
	parts: readonly Part[],
): string {
	const prefixOf = (text: string, { start, headStart }: Part, from = 0) =>
		text.slice(Math.max(start, from), Math.max(headStart, from));
	const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();
	const pieces = parts.map((part, index) => {
		const counterpart = (
			old.length === parts.length ? old[index] : index === parts.length - 1 ? old.at(-1) : old[0]
		) as Part;
		const [own, given] = [prefixOf(source.text, counterpart), prefixOf(fresh.source.text, part, fresh.span.start)];
		// These say which part of a set it is, so a part that is new to the set needs its own.
		const isNewPart = old.length !== parts.length && /@(\w+\.)?(overload|setter|deleter|property)\b/.test(given);
		if (!isNewPart && given !== "" && squeezed(given) !== squeezed(own)) {
			const kept = own === "" ? "The file has no modifiers there" : `Kept the file's \`${squeezed(own)}\``;
			view.call.notes.add(`${kept}; dropped \`${squeezed(given)}\` from \`content\`. replace_in_symbol changes those.`);
		}
		const rest = fresh.source.text.slice(
			Math.max(part.headStart, fresh.span.start),
			parts[index + 1]?.start ?? fresh.span.end,
		);
		return (isNewPart ? given : own) + rest;
	});
	return pieces.join("");
}
