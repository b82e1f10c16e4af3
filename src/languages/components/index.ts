// Vue, Svelte and Astro files. No server reads them, so their imports are followed by syntax.
import { COMPONENT_EXTENSIONS } from "../../../fallback/components/markup.ts";
import type { Language } from "../../code/language.ts";
import { modules } from "../typescript/modules.ts";
import { occurrences } from "./markup.ts";
import { renameInComponents } from "./rename.ts";
import { usesInComponents } from "./uses.ts";

const component: Language = { dollarJoins: true, hasExportLists: true, modules, occurrences };

export const COMPONENTS = Object.fromEntries(COMPONENT_EXTENSIONS.map((extension) => [extension, component]));

/** For the language that components import. */
export const usedByComponents: Language = { foreignUses: usesInComponents, renameForeignUses: renameInComponents };
