// JSON and YAML, whose symbols are keys.
import type { Language } from "../code/language.ts";

export const data: Language = {
	isData: true,
	invalidName: (name) => (/^[\p{ID_Continue}$@.-]+$/u.test(name) ? undefined : "it is not an identifier"),
};
