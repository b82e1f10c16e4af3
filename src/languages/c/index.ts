import { basename } from "node:path";
import { wholeFileRules } from "../../changes/dependents/whole-files.ts";
import type { Language, Syntax } from "../../language.ts";
import { moves } from "./moves.ts";
import { signatures } from "./signatures.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { otherSpellings, verdict } from "./uses.ts";

const expressionContext: Syntax["expressionContext"] = ["int f() { return ", "; }"];

export const c: Language = {
	syntax: { grammar: new URL("./syntax/c-grammar.ts", import.meta.url), expressionContext },
	names: { joints: { name: "_", path: "_" }, hasPrototypes: true },
	references: { verdict, otherSpellings },
	renames: {},
	layout: { declaredAbove: "use" },
	symbolMoves: { family: "c" },
	fileMoves: moves,
	signatures,
	unnamedUses,
	// A header or a source is used by being included, and the directive has its name.
	dependencies: wholeFileRules({ mayUse: (_view, { text }, path) => text.includes(basename(path)) }),
};

export const cpp: Language = {
	...c,
	syntax: { grammar: new URL("./syntax/cpp-grammar.ts", import.meta.url), expressionContext },
	names: { ...c.names, hasOverloads: true },
};
