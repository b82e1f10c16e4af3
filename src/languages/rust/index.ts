import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { wholeFileRules } from "../../changes/dependents/whole-files.ts";
import type { Language } from "../../language.ts";
import { bundles } from "./bundles.ts";
import { actsWhenDropped } from "./drops.ts";
import { imports } from "./imports.ts";
import { select } from "./move-symbol.ts";
import { moves, renamedFile } from "./moves.ts";
import { invalidName } from "./names.ts";
import { statedTypes } from "./numbers.ts";
import { paths } from "./syntax/built-strings.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { hiddenCaller, isInDocTest, originOf, otherSpellings, wronglyClaimed } from "./uses.ts";
import { verdict } from "./verdicts.ts";

const TAKE_CLOSURES = /^(map|map_err|and_then|filter_map|flat_map|for_each|fold|or_else|unwrap_or_else)$/;

export const rust: Language = {
	syntax: { grammar: new URL("./syntax/grammar.ts", import.meta.url), paths, hasTokenMacros: true },
	names: {
		invalidName,
		joints: { name: "_", path: "_" },
		moduleName: (path) => (stemOf(path) === "mod" ? basename(dirname(path)) : stemOf(path)),
	},
	references: { verdict, wronglyClaimed, otherSpellings, hiddenCaller, isRunAsTest: isInDocTest, originOf },
	renames: { renamedFile },
	imports,
	symbolMoves: { select },
	fileMoves: moves,
	functions: {
		actsWhenDropped,
		statedTypes,
		isTotallyOrdered: (shown) =>
			/\b([iu](\d+|size)|char|str|String)\b/.test(shown) && !/\b(f32|f64|PartialOrd)\b/.test(shown),
	},
	unnamedUses,
	// An `impl` anywhere in a crate counts everywhere in it, and in the crates that use it.
	dependencies: wholeFileRules({ hidesBodies: true }),
	signatures: {
		probe: (parameters) => `fn probe(${parameters}) {}\n`,
		returnsMark: " -> ",
		bundles,
		isGivenReceiver: ({ source, start }, { parameters }) =>
			parameters.items[0]?.kind === "receiver" && source.text.slice(0, start).trimEnd().endsWith("::"),
		isCallback: (callee) => TAKE_CLOSURES.test(callee),
		lambda: (parameters, body) => `|${parameters.join(", ")}| ${body}`,
	},
};
