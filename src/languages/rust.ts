import { basename, dirname } from "node:path";
import { stemOf } from "../../system/paths.ts";
import type { Language } from "../code/language.ts";

export const rust: Language = {
	moduleName: (path) => (stemOf(path) === "mod" ? basename(dirname(path)) : stemOf(path)),
};
