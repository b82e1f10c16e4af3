import type { Language } from "../../code/language.ts";
import { dependencies } from "./dependencies.ts";
import { layout } from "./layout.ts";
import { members } from "./members.ts";
import { modules } from "./modules.ts";
import { mergeFile, moveSymbol } from "./move-symbol/index.ts";
import { moves } from "./moves/index.ts";
import { names } from "./names.ts";
import { redirects } from "./redirects.ts";
import { signatures } from "./signatures.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { uses } from "./uses.ts";

export const typescript: Language = {
	...names,
	...uses,
	dependencies,
	members,
	modules,
	redirects,
	moves,
	mergeFile,
	moveSymbol,
	unnamedUses,
	signatures,
	family: "typescript",
	layout,
};
