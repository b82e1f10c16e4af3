// Whole-word search, where a word is what most languages allow in an identifier.
const WORD_START = /^[\p{ID_Continue}]/u;
const WORD_END = /[\p{ID_Continue}]$/u;

/** Offsets at which `word` stands alone. `$` is a boundary unless `dollarJoins`, as it does in JavaScript and Java. */
export function wordOffsets(text: string, word: string, dollarJoins = false): number[] {
	const offsets: number[] = [];
	if (word === "") return offsets;
	const joins = (edge: RegExp, piece: string, character: string | undefined) =>
		edge.test(piece) || (dollarJoins && character === "$");
	const openStart = joins(WORD_START, word, word[0]);
	const openEnd = joins(WORD_END, word, word.at(-1));
	for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
		const end = at + word.length;
		if (openStart && joins(WORD_END, text.slice(Math.max(0, at - 2), at), text[at - 1])) continue;
		if (openEnd && joins(WORD_START, text.slice(end, end + 2), text[end])) continue;
		const opensPlaceholder = word === "$" && text[end] === "{";
		if (!opensPlaceholder) offsets.push(at);
	}
	return offsets;
}

export const wordsOf = (text: string): string[] => text.match(/\p{ID_Continue}+/gu) ?? [];

export function escapeRegex(text: string): string {
	return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
