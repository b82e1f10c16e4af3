import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import { blank, maskOf } from "../../../../fallback/syntax/rewrites.ts";
import { family } from "./family.ts";

/** The grammar lacks a default for an unnamed pointer parameter, `typename` in an expression, `->*` and `if consteval`. */
const mask = maskOf([
	[/(?<=::type|>)\*(?=\s+(?:\/\*\w+\*\/\s*)?=\s+(?:0|nullptr)\s*[>,)])/g, blank],
	[/\btypename(?= [\w:]+(?:<[^;(){}]{0,200}>)?::\w+[({])/g, blank],
	[/\b\w+::(?=\*)|(?<=->)\*(?=[A-Za-z_])/g, blank],
	[/\bif !? ?consteval\b/g, "if (1)"],
]);

export const grammar: Grammar = { ...family, wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm", mask };
