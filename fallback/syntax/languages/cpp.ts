import type { Grammar } from "../grammar.ts";
import { family } from "./c/family.ts";

export const grammar: Grammar = { ...family, wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm" };
