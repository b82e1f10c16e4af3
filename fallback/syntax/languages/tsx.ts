import type { Grammar } from "../grammar.ts";
import { grammar as typescript } from "./typescript.ts";

export const grammar: Grammar = { ...typescript, wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm" };
