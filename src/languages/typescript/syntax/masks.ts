// Valid syntax that the grammars lack. A mask may also hit a string or a comment, so none adds or removes a
// delimiter, unless in a balanced pair.
import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import { innermost } from "../../../../fallback/syntax/node.ts";
import { blank, maskOf, type Rewrite } from "../../../../fallback/syntax/rewrites.ts";

const VARIANCE = /\b(?:in\s+out|in|out)(?=\s+[\p{ID_Continue}$]+\s*(?:[,>]|=(?!=)|extends\b))/gu;
const BEFORE_TYPE_PARAMETER = /(?:[<,]|\*\/|\bconst|\/\/.*\n)\s*$/;
/** A `<` that starts an indented line. */
const SIGNATURE_START = /^([ \t]*)[ \t](?=<\s*[\p{ID_Start}_$/])/gmu;
const ENTITY = /&#?\w+;/;
const MAX_TYPE_PARAMETERS = 4000;

const keepFirst = (whole: string, kept: string) => kept + blank(whole.slice(kept.length));
const asPlainName = (word: string) => `_${word.slice(1)}`;

const JAVASCRIPT: Rewrite[] = [
	[/^([ \t]*(?:export\b.*|\}\s*)from\s*["'][^"'\n]*["'])[ \t]*(?:with|assert)\s*\{[^{}\n]*\}/gm, keepFirst],
	[/\b(import\s+)defer(?=\s*\*)/g, keepFirst],
	[
		/\b(for\s*(?:await\s*)?\()((?:await\s+)?using)(?=\s+[\w$]+\s+of\b)/g,
		(_, head, words = "") => head + "const".padEnd(words.length),
	],
	[/\b((?:static|override|abstract|public|private|protected)[ \t]+)accessor(?=[ \t]+[\w$#[])/g, keepFirst],
	[/\baccessor(?=[ \t]+[\w$#]+[ \t]*[=;])/g, () => "static  "],
	[/(?<=\bas[ \t]+)(?:null|true|false|void)(?=\s*[,}])/g, asPlainName],
	// A variable may be called `using`.
	[/\busing(?=[ \t]*[.,;:=)\]}[?])/g, asPlainName],
	// A field without `;`, before a computed or generator member.
	[/^([ \t]+#[\w$]+\s*\n[ \t]*)[ \t](?=\[|\*\S)/gm, (_, field) => `${field};`],
];

const TYPESCRIPT: Rewrite[] = [
	[/\b(export\s+)type(?=\s*\*)/g, keepFirst],
	[/\b()export(?=\s+import\s+[\w$]+\s*=\s*require\b)/g, keepFirst],
	[/\b(abstract[ \t]+)override(?=[ \t]+[\w$#[])/g, keepFirst],
	[/\b(static[ \t]+)declare(?=[ \t]+[\w$#[])/g, keepFirst],
	[/^([ \t]+global) (?=\{)/gm, (_, keyword) => `${keyword};`],
	// An escaped backtick would end a template literal type.
	[/\\[\\`]/g, (pair) => (pair === "\\`" ? "  " : pair)],
	// Keywords as the names of properties and tuple elements.
	[/\b(?:abstract|in|instanceof)(?=\??:)/g, asPlainName],
	[/\b(?:any|boolean|never|number|object|string|symbol|unknown)(?=\??:)(?<=[[,]\s{0,40}\w+)/g, asPlainName],
];

export const maskJavaScript = maskOf(JAVASCRIPT);

/**
 * The grammars allow no bare `&` in JSX text, and read an entity as code. Wherever code may have a `&` it may have a `|`, so a parse with
 * all of them masked shows which are operators. Those have to stay, since `&&` and `||` differ in meaning and in precedence.
 */
export const maskAmpersands: NonNullable<Grammar["remask"]> = (text, hasErrors, parse) => {
	if (!text.includes("&") || !(hasErrors || ENTITY.test(text))) return text;
	const root = parse(text.replaceAll("&", "|"));
	return text.replace(/&/g, (ampersand, start: number) =>
		innermost(root, { start, end: start + 1 }).isNamed ? "|" : ampersand,
	);
};

export function maskTypeScript(source: string): string {
	const text = maskOf([...JAVASCRIPT, ...TYPESCRIPT])(source);
	return text
		.replace(VARIANCE, (words, at) =>
			BEFORE_TYPE_PARAMETER.test(text.slice(Math.max(0, at - 100), at)) ? blank(words) : words,
		)
		.replace(/\bimport\((["'][^"'\n]*["'])\)(?=\.(?!then\b|catch\b|finally\b)[\w$]|>\()/g, importTypeAsName)
		.replace(SIGNATURE_START, (blanks, indent, at) =>
			isNewSignature(text, at + blanks.length) ? `${indent};` : blanks,
		);
}

/**
 * `import("a").B<T>` becomes `i.B<T>`, and `f<typeof import("a")>()` becomes `f<typeof i>()`.
 * The path stays in a comment, so that its words are not code.
 */
function importTypeAsName(whole: string, path: string, at: number, text: string): string {
	const before = text.slice(Math.max(0, at - 200), at);
	const lineStart = before.slice(before.lastIndexOf("\n") + 1);
	return /^\s*\*|\/\*/.test(lineStart) ? whole : `i   /*${path.replace(/[*/]/g, " ")}*/`;
}

/**
 * Without a `;` before it, the grammar takes the `<A>` of a call signature for type arguments of the line above.
 * TypeScript never lets type arguments start a line.
 */
function isNewSignature(text: string, start: number): boolean {
	const before = codeLineBefore(text, start);
	const endsType = /(?:[\p{ID_Continue}$)\]}"'`]|(?<!=)>)$/u.test(before);
	const awaitsMore = /^[\w$#\s*]*$|\b(?:extends|return|as|satisfies|new|async|function|default|is|yield|await)$/.test(
		before,
	);
	return endsType && !awaitsMore && opensParameters(text, start);
}

function codeLineBefore(text: string, offset: number): string {
	for (let end = text.lastIndexOf("\n", offset); end > 0; ) {
		const start = text.lastIndexOf("\n", end - 1);
		const line = text.slice(start + 1, end).trim();
		if (line !== "" && !/^(\*|\/\*|\/\/)/.test(line)) return line.slice(-300).replace(/\s+(\/\/.*|\/\*.*\*\/)$/, "");
		end = start;
	}
	return "";
}

function opensParameters(text: string, start: number): boolean {
	let depth = 0;
	for (let at = start; at < start + MAX_TYPE_PARAMETERS; at++) {
		if (text[at] === "<") depth++;
		else if (text[at] === ">" && text[at - 1] !== "=" && --depth === 0)
			return /^\s*\(/.test(text.slice(at + 1, at + 40));
	}
	return false;
}
