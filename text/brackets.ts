// Brackets in the text of a type.

/** `Map<string, Set<number>> | null` without what `<` and `>` enclose is `Map | null`. */
export function withoutBracketed(text: string, opener: string, closer: string): string {
	let depth = 0;
	let kept = "";
	for (const character of text) {
		if (character === opener) depth++;
		else if (character === closer && depth > 0) depth--;
		else if (depth === 0) kept += character;
	}
	return kept;
}
