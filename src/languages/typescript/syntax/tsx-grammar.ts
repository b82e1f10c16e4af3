import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import { grammar as typescript } from "./typescript-grammar.ts";

export const grammar: Grammar = { ...typescript, wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm" };
