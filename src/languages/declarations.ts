// What moving or deleting a declaration has to respect, in languages that have no folder of their own.
import type { Language } from "../code/language.ts";
import { countedEnums } from "./unnamed-uses.ts";

const PACKAGE = /^package [\w.]+;?[ \t]*$/gm;

export const DECLARATIONS: Record<string, Language> = {
	csharp: { unnamedUses: countedEnums, hasOverloads: true, preamble: /^namespace [\w.]+;[ \t]*$/gm },
	elixir: { hasOverloads: true },
	kotlin: { hasOverloads: true, preamble: PACKAGE },
	php: { preamble: /^(<\?php|namespace [\w\\]+;)[ \t]*$/gm },
	scala: { hasOverloads: true, preamble: PACKAGE },
	swift: { hasOverloads: true },
};
