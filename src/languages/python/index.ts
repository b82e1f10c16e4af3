import type { Language } from "../../language.ts";
import { moduleImports } from "../../refactor/imports/module-imports.ts";
import { dependencies } from "./dependencies.ts";
import { extraction } from "./extraction.ts";
import { inlining } from "./inlining.ts";
import { moveKeepsTypes, renameKeepsTypes } from "./kept-types.ts";
import { members } from "./members.ts";
import { modules } from "./modules.ts";
import { select, selectFile } from "./move-symbol.ts";
import { moves } from "./moves/index.ts";
import { names, quickOccurrence } from "./names.ts";
import { outsideDataGaps } from "./outside-data.ts";
import { printedNameGaps } from "./printed-names.ts";
import { redirects } from "./redirects.ts";
import { signatures } from "./signatures.ts";
import { lookups, paths } from "./syntax/built-strings.ts";
import { whyRunsOtherwise } from "./tests.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { references } from "./uses.ts";

export const python: Language = {
	syntax: {
		grammar: new URL("./syntax/grammar.ts", import.meta.url),
		paths,
		lookups,
		quickOccurrence,
		docstringIn: (body) => /^\s*[rR]?("""|''')([\s\S]*?)\1/.exec(body)?.[2],
	},
	names,
	references,
	renames: {
		whyRunsOtherwise,
		outsideDataGaps,
		outputGaps: printedNameGaps,
		keepsTypes: renameKeepsTypes,
	},
	layout: {
		isIndented: true,
		emptyBody: modules.emptyBody,
		topLevelGap: 2,
		declaredAbove: "load",
		partDecorator: /@(\w+\.)?(overload|setter|deleter|property)\b/,
		signatureDecorator: /@(\w+\.)?overload\b/,
	},
	imports: moduleImports(modules, redirects),
	modules,
	symbolMoves: { keepsTypes: moveKeepsTypes, select, selectFile, members },
	fileMoves: moves,
	signatures,
	functions: { extraction, inlining },
	unnamedUses,
	dependencies,
};
