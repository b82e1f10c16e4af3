// Finds comments and strings, and blanks them so that nothing else has to know about them.

import type { Span } from "../../text/lines.ts";
import { escapeRegex } from "../../text/words.ts";
import { blank as blanked } from "../syntax/rewrites.ts";
import { LITERALS, type Literal } from "./literals.ts";

export interface Masked {
	/** As long as the text. Comments are spaces; a string is all `"`, its line breaks too; other breaks are LF. */
	code: string;
	/** The text with LF breaks, and as long as it. */
	plain: string;
	comments: Span[];
	/** Outermost strings, whole. */
	strings: Span[];
	/** The stretches of strings that are not interpolated code. */
	quoted: Span[];
}

/** A string that waits for the code interpolated in it to end. */
interface Hole {
	literal: Literal;
	opener: string;
	depth: number;
}

/** `forms` are keys of `LITERALS`, separated by spaces; of two that match at one place, the first counts. */
export function mask(text: string, forms: string): Masked {
	const plain = text.includes("\r") ? text.replaceAll("\r\n", " \n").replaceAll("\r", "\n") : text;
	const literals: Literal[] = forms.split(" ").map((form) => LITERALS[form as keyof typeof LITERALS]);
	const openers = literals.map(({ open }) => `(${open.source})`).join("|");
	const outside = new RegExp(openers, "gm");
	const inHole = new RegExp(`${openers}|[(){}]`, "gm");
	const lineBreak = new RegExp(`${openers}|\\n`, "gm");
	const masked: Masked = { code: "", plain, comments: [], strings: [], quoted: [] };
	const closers = new Map<string, RegExp>();
	const holes: Hole[] = [];
	let deferred: Hole | undefined;
	let at = 0;
	let copied = 0;
	let stringStart = 0;

	const blank = (start: number, end: number, isString: boolean) => {
		const filler = isString ? '"'.repeat(end - start) : blanked(plain.slice(start, end));
		masked.code += plain.slice(copied, start) + filler;
		copied = end;
		if (isString) masked.strings.push({ start, end });
	};
	const read = (literal: Literal, opener: string, start: number) => {
		const rest = literal.close ? readRest(plain, at, literal, opener, closers) : { end: at, isHole: false };
		at = rest.end;
		const end = text[at - 1] === "\r" && plain[at] === "\n" && at - 1 > start ? at - 1 : at;
		if (literal.role === "comment") masked.comments.push({ start, end });
		else if (!literal.role) masked.quoted.push({ start, end });
		if (rest.isHole) holes.push({ literal, opener, depth: 0 });
		else if (holes.length === 0) blank(stringStart, end, !literal.role);
	};

	for (;;) {
		const hole = holes.at(-1);
		const outsideHoles = deferred ? lineBreak : outside;
		const pattern = hole ? inHole : outsideHoles;
		pattern.lastIndex = at;
		const match = pattern.exec(plain);
		if (!match) break;
		at = Math.max(pattern.lastIndex, match.index + 1);
		if (!hole) stringStart = match.index;
		const literal = literals.find((_, index) => match[index + 1] !== undefined);
		if (literal?.isDeferred) {
			if (!hole) deferred ??= { literal, opener: match[0], depth: 0 };
		} else if (literal) {
			read(literal, match[0], match.index);
		} else if (hole) {
			hole.depth += "({".includes(match[0]) ? 1 : -1;
			if (hole.depth >= 0) continue;
			holes.pop();
			read(hole.literal, hole.opener, match.index);
		} else if (deferred) {
			read(deferred.literal, deferred.opener, match.index);
			deferred = undefined;
		}
	}
	if (holes.length > 0) blank(stringStart, plain.length, true);
	masked.code += plain.slice(copied);
	return masked;
}

/** Reads on from inside a literal, to its end or to the next interpolation. */
function readRest(text: string, from: number, literal: Literal, opener: string, closers: Map<string, RegExp>) {
	const close = literal.close?.(opener);
	const key = `${literal.open.source} ${close}`;
	let pattern = closers.get(key);
	if (!pattern) {
		const hole = literal.hole ? escapeRegex(literal.hole) : "(?!)";
		// Before a CRLF, an escape has the space that stands for the CR to pass as well.
		const skipped = literal.escape ? `|${escapeRegex(literal.escape)}(?: \\n|[^])` : "";
		const nested = literal.nests ?? "(?!)";
		pattern = new RegExp(`(${close})|(${hole})|(${nested})${skipped}${literal.isOneLine ? "|\\n" : ""}`, "gm");
		closers.set(key, pattern);
	}
	pattern.lastIndex = from;
	let depth = 0;
	for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
		if (match[1] !== undefined && depth-- === 0) return { end: pattern.lastIndex, isHole: false };
		if (match[2]) return { end: pattern.lastIndex, isHole: true };
		if (match[3]) depth++;
		if (match[0] === "\n") return { end: match.index, isHole: false };
	}
	return { end: text.length, isHole: false };
}
