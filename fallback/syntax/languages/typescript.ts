import type { Grammar } from "../grammar.ts";
import { maskTypeScript } from "./ecmascript/masks.ts";
import { grammar as javascript } from "./javascript.ts";

export const grammar: Grammar = {
	...javascript,
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm",
	mask: maskTypeScript,
};
