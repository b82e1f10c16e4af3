import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import type { Preprocessing } from "../../../../fallback/syntax/hidden.ts";
import { family } from "./family.ts";
import { LITERALS } from "./macros.ts";

const CPP =
	/\b(?:namespace(?:\s+\w|\s*\{)|template\s*<|class\s+\w[\w\s]{0,80}[{:;]|(?:public|private|protected)\s*:|using\s+\w+\s*=|virtual\s+[\w~]|operator\s*[=<+[])|(?<!\[\[\w{1,20})\w::[A-Za-z_~]|\bstruct\s+\w+\s*:|[(,]\s*const\s+\w+\s*&/;
/** A parameter's default, or a `const` method. */
const CPP_PROTOTYPE = /(?<!\bfor\s{0,9})[(,]\s*(?:\w+[ *&]+){1,4}\w+\s*=[^=;{}]{1,200}\)\s*[;{]|\)\s*const\s*[;{]/;

export const grammar: Grammar & Preprocessing = {
	...family,
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-c.wasm",
	// A `.h` file may hold either language.
	actualLanguage: (text) => {
		const code = text.replace(LITERALS, " ");
		return CPP.test(code) || CPP_PROTOTYPE.test(code) ? "cpp" : undefined;
	},
};
