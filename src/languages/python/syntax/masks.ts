// Valid Python that the grammar lacks.
import { applySplices, type Splice } from "../../../../text/splices.ts";

const TYPE_PARAMETERS = /^[ \t]*(?:async[ \t]+)?(?:def|class|type)[ \t]+\w+\[(?:[^[\]]|\[[^[\]]{0,200}\]){0,400}\]/gm;
/** The grammar takes `type(cart).size = 1` for the declaration of an alias. */
const CALL_OF_TYPE = /^([ \t]*)type(?=\()/gm;
/** What opens a string, a comment with its line break, a bracket, or a line break with the next indentation. */
const TOKEN = /"""|'''|["'()[\]{}]|#[^\n]*\n?|\r?\n[ \t]*/g;

export function mask(text: string): string {
	return joinShallowLines(text)
		.replace(TYPE_PARAMETERS, (head) => head.replaceAll("=", "|"))
		.replace(CALL_OF_TYPE, "$1_ype");
}

/** Inside brackets, the grammar ends the block at a line that is indented less than its statement. */
function joinShallowLines(text: string): string {
	const tokens = new RegExp(TOKEN);
	let depth = 0;
	let indent = 0;
	const joins: Splice[] = [];
	const breaks: number[] = [];
	for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
		const [token] = match;
		if (token.startsWith("#")) {
			if (depth === 0 && token.endsWith("\n")) tokens.lastIndex--;
		} else if (/^["']/.test(token)) tokens.lastIndex = endOfString(text, tokens.lastIndex, token);
		else if ("([{".includes(token)) depth++;
		else if (")]}".includes(token)) depth = Math.max(0, depth - 1);
		else if (depth === 0) indent = token.replace(/\r?\n/, "").length;
		else if (token.replace(/\r?\n/, "").length < indent) breaks.push(match.index + token.indexOf("\n"));
		// Only once the brackets close: an unclosed one must not pull the rest of the file onto its line.
		if (depth > 0) continue;
		for (const at of breaks.splice(0)) joins.push({ start: at, end: at + 1, text: " " });
	}
	return applySplices(text, joins);
}

function endOfString(text: string, start: number, quote: string): number {
	for (let at = start; at < text.length; at++) {
		if (text[at] === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
		else if (text.startsWith(quote, at)) return at + quote.length;
		else if (text[at] === "\n" && quote.length === 1) return at;
	}
	return text.length;
}
