import type { Language } from "../../language.ts";
import { builtNameGaps } from "../built-names.ts";
import { ENUMS_WITH_METHODS } from "../others.ts";
import { mayHaveTarget } from "./built-names.ts";
import { dependencies } from "./dependencies.ts";
import { publishedNameGaps, templateGaps } from "./frameworks.ts";
import { declaredAs } from "./full-names.ts";
import { imports } from "./imports.ts";
import { select } from "./move-symbol.ts";
import { moves } from "./moves.ts";
import { invalidName } from "./names.ts";
import { outside } from "./outside-users.ts";
import { isPackageName, overriddenBy, ownRename, ownRenameMoves } from "./rename.ts";
import { signatures } from "./signatures.ts";
import { lookups, paths } from "./syntax/built-strings.ts";
import { hiddenCaller, otherSpellings, unnamedUses, verdict } from "./uses.ts";

export const java: Language = {
	syntax: { grammar: new URL("./syntax/grammar.ts", import.meta.url), paths, lookups },
	names: { invalidName, joints: { path: "" }, hasOverloads: true },
	references: {
		verdict,
		otherSpellings: async (search) => [
			...(await otherSpellings(search)),
			...(await templateGaps(search)),
			...(await builtNameGaps(search, mayHaveTarget)),
		],
		hiddenCaller,
		overriddenBy,
		declaredAs,
	},
	renames: { ownRename, ownRenameMoves, isPackageName, outputGaps: publishedNameGaps },
	layout: { ...ENUMS_WITH_METHODS, staysInside: "types" },
	imports,
	symbolMoves: { preamble: /^package [\w.]+;[ \t]*$/gm, select, nestsInClasses: true },
	fileMoves: moves,
	signatures,
	unnamedUses: { ...unnamedUses, outside },
	functions: {
		isTotallyOrdered: (shown) =>
			/\b(int|long|short|byte|char)\b/.test(shown) && !/\b(float|double|Float|Double)\b/.test(shown),
	},
	dependencies,
};
