import type { Language } from "../../code/language.ts";
import { builtNameGaps } from "../built-names.ts";
import { LAYOUTS } from "../layouts.ts";
import { mayHaveTarget } from "./built-names.ts";
import { dependencies } from "./dependencies.ts";
import { declaredAs } from "./full-names.ts";
import { moveSymbol } from "./move-symbol.ts";
import { moves } from "./moves.ts";
import { invalidName } from "./names.ts";
import { overriddenBy, ownRename, ownRenameMoves } from "./rename.ts";
import { signatures } from "./signatures.ts";
import { hiddenCaller, otherSpellings, unnamedUses, verdict } from "./uses.ts";

export const java: Language = {
	layout: LAYOUTS.java,
	hasOverloads: true,
	preamble: /^package [\w.]+;[ \t]*$/gm,
	dependencies,
	invalidName,
	verdict,
	declaredAs,
	ownRename,
	ownRenameMoves,
	overriddenBy,
	otherSpellings: async (search) => [
		...(await otherSpellings(search)),
		...(await builtNameGaps(search, mayHaveTarget)),
	],
	hiddenCaller,
	unnamedUses,
	moveSymbol,
	movesMembers: true,
	movesMembersAsOne: true,
	moves,
	signatures,
};
