// What the preprocessor is told in a C or C++ file, in all branches of its conditionals.

import { hideDirectives } from "../../../../fallback/syntax/preprocessor.ts";
import type { Span } from "../../../../text/lines.ts";
import { LITERALS } from "./macros.ts";

/** The span is the name, without its quotes or brackets. */
export interface Include extends Span {
	name: string;
	isAngled: boolean;
}

/** Words that `##` joins. A parameter among them is undefined. */
export interface Paste extends Span {
	pieces: (string | undefined)[];
}

export interface Macro extends Span {
	name: string;
	parameters: string[];
	pastes: Paste[];
}

export interface PreprocessorFacts {
	includes: Include[];
	/** Includes whose file a macro names. */
	computed: Span[];
	macros: Macro[];
}

const INCLUDED =
	/(?:^#\s*(?:include|import|embed)\w*|\b__has_(?:include|embed)\w*\s*\()[\s\\]*(?:"([^"\n]+)"|<([^>\n]+)>)/dg;
const DEFINITION = /^#\s*define[\s\\]+([\p{ID_Continue}$]+)(?:\(([^)]*)\))?/u;
const PASTE = /\b\w+(?:[\s\\]*##[\s\\]*\w+)+/g;

export function preprocessorFacts(text: string): PreprocessorFacts {
	const facts: PreprocessorFacts = { includes: [], computed: [], macros: [] };
	for (const { type, start, end } of hideDirectives(text, LITERALS).hidden) {
		const line = text
			.slice(start, end)
			.replace(LITERALS, (literal) => (literal.startsWith("/") ? " ".repeat(literal.length) : literal));
		const includes = [...line.matchAll(INCLUDED)].map(({ 1: quoted, 2: angled = "", indices }) => {
			const [from = 0, to = 0] = indices?.[quoted ? 1 : 2] ?? [];
			return { start: start + from, end: start + to, name: quoted ?? angled, isAngled: !quoted };
		});
		facts.includes.push(...includes);
		if (type === "#include" && includes.length === 0) facts.computed.push({ start, end });
		const [, name, list = ""] = DEFINITION.exec(line) ?? [];
		if (!name) continue;
		const parameters: string[] = list.replace(/(?<!\w)\.\.\./, "__VA_ARGS__").match(/\w+/g) ?? [];
		const pastes = [...line.matchAll(PASTE)].map(({ 0: joined, index }) => ({
			start: start + index,
			end: start + index + joined.length,
			pieces: (joined.match(/\w+/g) ?? []).map((word) => (parameters.includes(word) ? undefined : word)),
		}));
		facts.macros.push({ start, end, name, parameters, pastes });
	}
	return facts;
}
