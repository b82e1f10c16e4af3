// What code means in each language, by the name that files and the config know it by.

import type { GrammarModules } from "../../fallback/syntax/grammar-modules.ts";
import type { Language } from "../language.ts";
import { c, cpp } from "./c/index.ts";
import { COMPONENTS } from "./components/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { OTHERS } from "./others.ts";
import { python } from "./python/index.ts";
import { rust } from "./rust/index.ts";
import { javascript, tsx, typescript } from "./typescript/index.ts";

export const LANGUAGES: Record<string, Language> = {
	...OTHERS,
	c,
	cpp,
	go,
	java,
	rust,
	typescript,
	tsx,
	javascript,
	...COMPONENTS,
	python,
};

/** What the parser's process is handed. */
export const GRAMMARS: GrammarModules = Object.fromEntries(
	Object.entries(LANGUAGES).flatMap(([name, { syntax }]) => (syntax.grammar ? [[name, syntax.grammar.href]] : [])),
);
