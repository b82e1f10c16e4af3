import type { Language } from "../../code/language.ts";
import { layout } from "./layout.ts";
import { modules } from "./modules.ts";
import { moveSymbol } from "./move-symbol/index.ts";
import { moves } from "./moves/index.ts";
import { names } from "./names.ts";
import { signatures } from "./signatures.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { uses } from "./uses.ts";

export const typescript: Language = {
	...names,
	...uses,
	modules,
	moves,
	moveSymbol,
	unnamedUses,
	signatures,
	family: "typescript",
	layout,
};
