// What moving a declaration's text has to respect, in languages that have no folder of their own.
import type { Language } from "../code/language.ts";

const PACKAGE = /^package [\w.]+;?[ \t]*$/gm;

export const DECLARATIONS: Record<string, Language> = {
	c: { family: "c" },
	cpp: { family: "c", hasOverloads: true },
	csharp: { hasOverloads: true, preamble: /^namespace [\w.]+;[ \t]*$/gm },
	elixir: { hasOverloads: true },
	go: { preamble: PACKAGE },
	java: { hasOverloads: true, preamble: PACKAGE },
	kotlin: { hasOverloads: true, preamble: PACKAGE },
	php: { preamble: /^(<\?php|namespace [\w\\]+;)[ \t]*$/gm },
	scala: { hasOverloads: true, preamble: PACKAGE },
	swift: { hasOverloads: true },
};
