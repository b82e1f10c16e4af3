import type { Language } from "../../language.ts";
import { moduleImports } from "../../refactor/imports/module-imports.ts";
import { renameInComponents } from "../components/rename.ts";
import { usesInComponents } from "../components/uses.ts";
import { isMapped, renamedInOutput } from "./declaration-files.ts";
import { dependencies } from "./dependencies.ts";
import { extraction } from "./extraction.ts";
import { inlining } from "./inlining.ts";
import { layout } from "./layout.ts";
import { members } from "./members.ts";
import { modules } from "./modules.ts";
import { select, selectFile } from "./move-symbol/index.ts";
import { moves } from "./moves/index.ts";
import { names } from "./names.ts";
import { outsideDataGaps } from "./outside-data.ts";
import { changeBeyondLayout } from "./parser.ts";
import { quickOccurrence } from "./quick-occurrence.ts";
import { redirects } from "./redirects.ts";
import { shortenRenamed } from "./shorthands.ts";
import { signatures } from "./signatures.ts";
import { snapshotGaps } from "./snapshots.ts";
import { lookups, paths } from "./syntax/built-strings.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { references } from "./uses.ts";

const imports = moduleImports(modules, redirects);

/** The three differ only in their grammars. */
const withGrammar = (grammar: URL): Language => ({
	syntax: { grammar, paths, lookups, quickOccurrence, changeBeyondLayout },
	names,
	references: { ...references, foreignUses: usesInComponents },
	renames: {
		keepsTypes: () => true,
		shortenRenamed,
		outputGaps: snapshotGaps,
		outsideDataGaps,
		renameForeignUses: renameInComponents,
		buildOutput: { isMapped, renamedIn: renamedInOutput },
	},
	layout,
	imports,
	modules,
	symbolMoves: { family: "typescript", select, selectFile, members },
	fileMoves: moves,
	signatures,
	functions: { extraction, inlining },
	unnamedUses,
	dependencies,
});

export const typescript = withGrammar(new URL("./syntax/typescript-grammar.ts", import.meta.url));
export const tsx = withGrammar(new URL("./syntax/tsx-grammar.ts", import.meta.url));
export const javascript = withGrammar(new URL("./syntax/javascript-grammar.ts", import.meta.url));
