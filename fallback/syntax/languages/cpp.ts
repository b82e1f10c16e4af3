import type { Grammar } from "../grammar.ts";
import { family } from "./c/family.ts";

const UNNAMED_DEFAULT = /(?<=::type|::type\*|[\w> ]>\*?) = (?=(?:0|nullptr|true)(?:>|,\s+(?:typename|class|std)))/g;
const TYPENAME = /\btypename(?= [\w:]+(?:<[^;(){}]{0,200}>)?::\w+[({])/g;
const MEMBER_POINTER = /\b\w+::(?=\*)|(?<=->)\*(?=[A-Za-z_])/g;

export const grammar: Grammar = { ...family, wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm", mask };

/** The grammar lacks a default for an unnamed template parameter, `typename` in an expression, and `->*`. */
function mask(text: string): string {
	const spaces = (match: string) => " ".repeat(match.length);
	return text.replace(UNNAMED_DEFAULT, " _=").replace(TYPENAME, spaces).replace(MEMBER_POINTER, spaces);
}
