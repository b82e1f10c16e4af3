// Vue, Svelte and Astro files. No server reads them, so their imports are followed by syntax.

import { type Language, UNKNOWN_LANGUAGE } from "../../language.ts";
import { moduleImports } from "../../refactor/imports/module-imports.ts";
import { modules } from "../typescript/modules.ts";
import { occurrences } from "./markup.ts";
import { changeBeyondLayout } from "./parser.ts";
import { COMPONENT_EXTENSIONS } from "./syntax/markup.ts";

const component: Language = {
	...UNKNOWN_LANGUAGE,
	syntax: { occurrences, changeBeyondLayout },
	names: { dollarJoins: true, hasExportLists: true },
	imports: moduleImports(modules),
	modules,
};

export const COMPONENTS = Object.fromEntries(COMPONENT_EXTENSIONS.map((extension) => [extension, component]));
