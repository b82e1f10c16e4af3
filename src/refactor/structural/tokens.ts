// A pattern, a replacement and a match as tokens, so that the three can be compared in any language.
import type { Literals } from "../../../fallback/syntax/literals.ts";
import { covering } from "../../../fallback/syntax/node.ts";
import type { Span } from "../../../text/lines.ts";

export interface Token extends Span {
	text: string;
	/** For a placeholder, or the code that one stands for. */
	hole?: Hole;
	isComment?: boolean;
	/** For an opening bracket, the index of the closing one. */
	closer?: number;
}

export interface Hole extends Span {
	name: string;
	isList?: boolean;
}

const BRACKETS = new Map([
	["(", ")"],
	["[", "]"],
	["{", "}"],
]);

export const isOpener = (token: Token | undefined): boolean => token?.closer !== undefined;

/** Words, comments, `holes` and single marks. The holes are in order. */
export function tokensOf(text: string, span: Span, literals: Literals, holes: readonly Hole[]): Token[] {
	const tokens: Token[] = [];
	const open: Token[] = [];
	const lexeme = /[\p{L}\p{N}_]+|\S/gu;
	const addUntil = (from: number, limit: number) => {
		const stretch = text.slice(from, limit);
		lexeme.lastIndex = 0;
		for (let found = lexeme.exec(stretch); found; found = lexeme.exec(stretch)) {
			const start = from + found.index;
			const comment = covering(literals.comments, { start, end: start + 1 });
			const code = comment ? text.slice(start, Math.min(comment.end, limit)).trimEnd() : found[0];
			const token: Token = { start, end: start + code.length, text: code, isComment: comment !== undefined };
			lexeme.lastIndex = token.end - from;
			if (!comment && !covering(literals.strings, token)) {
				if (BRACKETS.has(code)) open.push(token);
				else if (BRACKETS.get(open.at(-1)?.text ?? "") === code) (open.pop() as Token).closer = tokens.length;
			}
			tokens.push(token);
		}
	};
	let done = span.start;
	for (const hole of holes) {
		addUntil(done, hole.start);
		tokens.push({ start: hole.start, end: hole.end, text: `$${hole.name}`, hole });
		done = hole.end;
	}
	addUntil(done, span.end);
	return tokens;
}

/** The index after a token, or after all that it opens. */
export const indexAfter = (tokens: readonly Token[], index: number): number => (tokens[index]?.closer ?? index) + 1;

/** Which tokens of the pattern the replacement keeps: by the index in the replacement, the index in the pattern. */
export function commonTokens(pattern: readonly Token[], template: readonly Token[]): Map<number, number> {
	interface Common {
		score: number;
		pairs: [number, number][];
	}
	const known = new Map<number, Common>();
	const isOver = (tokens: readonly Token[], index: number, end: number) => index >= end || !tokens[index];
	// Brackets pair only with brackets, and what they hold only with what those hold.
	const best = (old: number, oldEnd: number, fresh: number, freshEnd: number): Common => {
		if (isOver(pattern, old, oldEnd) || isOver(template, fresh, freshEnd)) return { score: 0, pairs: [] };
		const key = old * template.length + fresh;
		const cached = known.get(key);
		if (cached) return cached;
		const was = pattern[old] as Token;
		const now = template[fresh] as Token;
		const oldNext = indexAfter(pattern, old);
		const freshNext = indexAfter(template, fresh);
		const choices: Common[] = [];
		if ((was.text === now.text && isOpener(was) === isOpener(now)) || (was.hole && now.hole)) {
			const inside = best(old + 1, oldNext - 1, fresh + 1, freshNext - 1);
			const rest = best(oldNext, oldEnd, freshNext, freshEnd);
			const closers: Common["pairs"] = isOpener(was) ? [[freshNext - 1, oldNext - 1]] : [];
			// One placeholder in the place of another still keeps the layout of a list.
			const score = (was.text === now.text ? 2 : 1) + inside.score + rest.score;
			choices.push({ score, pairs: [[fresh, old], ...closers, ...inside.pairs, ...rest.pairs] });
		}
		choices.push(best(oldNext, oldEnd, fresh, freshEnd), best(old, oldEnd, freshNext, freshEnd));
		const chosen = choices.reduce((most, each) => (each.score > most.score ? each : most));
		known.set(key, chosen);
		return chosen;
	};
	return new Map(best(0, pattern.length, 0, template.length).pairs);
}
