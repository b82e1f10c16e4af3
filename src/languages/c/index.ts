import { basename } from "node:path";
import { wholeFileRules } from "../../changes/dependents/whole-files.ts";
import type { Language } from "../../code/language.ts";
import { moves } from "./moves.ts";
import { signatures } from "./signatures.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { otherSpellings, verdict } from "./uses.ts";

export const c: Language = {
	family: "c",
	layout: { declaredAbove: "use" },
	hasPrototypes: true,
	// A header or a source is used by being included, and the directive has its name.
	dependencies: wholeFileRules({ mayUse: (_view, { text }, path) => text.includes(basename(path)) }),
	verdict,
	otherSpellings,
	unnamedUses,
	moves,
	signatures,
};

export const cpp: Language = { ...c, hasOverloads: true };
