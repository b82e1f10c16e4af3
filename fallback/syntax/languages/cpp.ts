import type { Grammar } from "../grammar.ts";
import { family } from "./c/family.ts";

const UNNAMED_DEFAULT = /(?<=::type|>)\*(?=\s+(?:\/\*\w+\*\/\s*)?=\s+(?:0|nullptr)\s*[>,)])/g;
const TYPENAME = /\btypename(?= [\w:]+(?:<[^;(){}]{0,200}>)?::\w+[({])/g;
const MEMBER_POINTER = /\b\w+::(?=\*)|(?<=->)\*(?=[A-Za-z_])/g;
const CONSTEVAL = /\bif !? ?consteval\b/g;

export const grammar: Grammar = { ...family, wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm", mask };

/** The grammar lacks a default for an unnamed pointer parameter, `typename` in an expression, `->*` and `if consteval`. */
function mask(text: string): string {
	const spaces = (match: string) => " ".repeat(match.length);
	return text
		.replace(UNNAMED_DEFAULT, " ")
		.replace(TYPENAME, spaces)
		.replace(MEMBER_POINTER, spaces)
		.replace(CONSTEVAL, (match) => "if (1)".padEnd(match.length));
}
