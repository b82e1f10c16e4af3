// What a match is replaced with.
import * as cases from "change-case";
import { withLineBreak } from "../../text/lines.ts";
import type { Match } from "./matcher.ts";

const REFERENCE = /(\$(?:[$&`']|\d\d?|<[^>]*>))/;

export const usesCaptures = (template: string): boolean => /\$[\d<]/.test(template);

/** As `String.replace` does it, except that the template's line breaks become `lineBreak`. Captured ones stay. */
export function expand(
	template: string,
	text: string,
	{ start, end, captures = {} }: Match,
	lineBreak: string,
): string {
	const captured = (key: string) => {
		const span = Object.hasOwn(captures, key) ? captures[key] : undefined;
		return span ? text.slice(span.start, span.end) : "";
	};
	const resolve = (reference: string): string => {
		const key = reference.slice(1);
		if (key === "$") return "$";
		if (key === "&") return text.slice(start, end);
		if (key === "`") return text.slice(0, start);
		if (key === "'") return text.slice(end);
		if (key.startsWith("<")) {
			const hasNames = Object.keys(captures).some((name) => !/^\d+$/.test(name));
			return hasNames ? captured(key.slice(1, -1)) : `$${expand(key, text, { start, end, captures }, lineBreak)}`;
		}
		if (Object.hasOwn(captures, Number(key))) return captured(String(Number(key)));
		return Object.hasOwn(captures, key[0] as string) ? captured(key[0] as string) + key.slice(1) : reference;
	};
	return template
		.split(REFERENCE)
		.map((piece, index) => (index % 2 === 1 ? resolve(piece) : withLineBreak(piece, lineBreak)))
		.join("");
}

const isUpper = (text: string) => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
const startsUpper = (text: string) => /^\P{L}*\p{Lu}/u.test(text);
const NAME = /^([_$-]*)([\p{L}\p{N}](?:[\p{L}\p{N}_ -]*[\p{L}\p{N}])?)([_$-]*)$/u;

/** Writes a replacement in the style of what it replaces. A match of one word takes its style from the name around it. */
export function inStyleOf(replacement: string, text: string, { start, end }: Match): string {
	const matched = text.slice(start, end);
	const [, prefix = "", words, suffix = ""] = NAME.exec(replacement) ?? [];
	const core = NAME.exec(matched)?.[2];
	const around = `${text.slice(Math.max(0, start - 2), start)}\0${text.slice(end, end + 2)}`;
	const separator =
		core &&
		(/[_ -]/.exec(core)?.[0] ??
			(/\p{Ll}\p{Lu}/u.test(core) ? "" : /\p{L}([_-])\0|\0([_-])\p{L}/u.exec(around)?.slice(1).join("")));
	const isProse = separator === undefined && words?.includes(" ");
	if (words === undefined || core === undefined || isProse) {
		if (isUpper(matched)) return replacement.toUpperCase();
		return replacement.replace(/\p{L}/u, (first) => (startsUpper(matched) ? first.toUpperCase() : first.toLowerCase()));
	}
	return prefix + styled(words, core, separator) + suffix;
}

function styled(words: string, model: string, separator: string | undefined): string {
	if (isUpper(model) && (model.length > 1 || separator))
		return cases.constantCase(words).replaceAll("_", separator || "_");
	const isCapital = startsUpper(model);
	const options = { mergeAmbiguousCharacters: true };
	if (separator === "_") return isCapital ? cases.pascalSnakeCase(words) : cases.snakeCase(words);
	if (separator === "-") return isCapital ? cases.trainCase(words) : cases.kebabCase(words);
	if (separator === " ") {
		if (/ \p{Lu}/u.test(model)) return cases.capitalCase(words);
		return cases.noCase(words).replace(/^./u, (first) => (isCapital ? first.toUpperCase() : first));
	}
	// Rewriting a name that is already in humps would lose its acronyms.
	if (!/[_ -]/.test(words) && !isUpper(words)) {
		return words.replace(/^\p{Lu}+(?=\p{Lu})|^./u, (first) => (isCapital ? first.toUpperCase() : first.toLowerCase()));
	}
	if (isCapital) return cases.pascalCase(words, options);
	return separator === "" ? cases.camelCase(words, options) : words.toLowerCase();
}
