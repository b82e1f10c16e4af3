import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import { grammar as javascript } from "./javascript-grammar.ts";
import { maskTypeScript } from "./masks.ts";
import { regroup } from "./regroup.ts";

export const grammar: Grammar = {
	...javascript,
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm",
	mask: maskTypeScript,
	regroup,
};
