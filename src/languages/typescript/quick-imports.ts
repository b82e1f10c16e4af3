// What a script imports, told without parsing it, where it has only the plain forms.
import { MAY_TAKE_PATH } from "./libraries.ts";

// A lookahead, so that a stray quote in a comment swallows no import behind it.
const PLAIN = /\b(?:from|import)\s*(?=("[^"\n]*"|'[^'\n]*'))/g;
const OTHERS = [
	MAY_TAKE_PATH,
	// A call, a type or `import.meta`.
	/\bimport\s*[(.<]/,
	// An escape in the string.
	/\b(?:from|import)\s*(?:"[^"\n]*|'[^'\n]*)\\/,
	// A comment before the string, unless the word only ends a line of such a comment.
	/\b(?:from|import)(?=\s*\/[/*])(?<!^[ \t]*\/\/[\w .,']{0,200})/m,
];

/** All of its specifiers, and perhaps some that are in comments. Undefined if it may name a file in another way. */
export function quickImports(text: string): { specifier: string; end: number }[] | undefined {
	if (OTHERS.some((pattern) => pattern.test(text))) return undefined;
	return [...text.matchAll(PLAIN)].map(({ index, 0: keyword, 1: string = "" }) => ({
		specifier: string.slice(1, -1),
		end: index + keyword.length + string.length,
	}));
}
