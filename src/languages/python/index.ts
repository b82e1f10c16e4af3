import type { Language } from "../../code/language.ts";
import { names } from "./names.ts";

export const python: Language = {
	...names,
};
