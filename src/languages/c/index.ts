import type { Language } from "../../code/language.ts";
import { moves } from "./moves.ts";
import { signatures } from "./signatures.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { otherSpellings, verdict } from "./uses.ts";

export const c: Language = {
	family: "c",
	layout: { declaredAbove: "use" },
	hasPrototypes: true,
	verdict,
	otherSpellings,
	unnamedUses,
	moves,
	signatures,
};

export const cpp: Language = { ...c, hasOverloads: true };
