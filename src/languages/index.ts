// What code means in each language, by the name that files and the config know it by.

import type { Language } from "../code/language.ts";
import { c, cpp } from "./c/index.ts";
import { COMPONENTS, usedByComponents } from "./components/index.ts";
import { data } from "./data.ts";
import { DECLARATIONS } from "./declarations.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { json } from "./json.ts";
import { LAYOUTS } from "./layouts.ts";
import { python } from "./python/index.ts";
import { rust } from "./rust/index.ts";
import { typescript } from "./typescript/index.ts";

const script = { ...typescript, ...usedByComponents };

export const LANGUAGES: Record<string, Language> = {
	...DECLARATIONS,
	...Object.fromEntries(Object.entries(LAYOUTS).map(([name, layout]) => [name, { layout, ...DECLARATIONS[name] }])),
	bash: { layout: LAYOUTS.bash, ...DECLARATIONS.bash, isScript: true },
	c,
	cpp,
	go,
	java,
	rust,
	typescript: script,
	tsx: script,
	javascript: script,
	...COMPONENTS,
	python,
	json: { ...data, ...json },
	yaml: { ...data, layout: LAYOUTS.yaml },
};
