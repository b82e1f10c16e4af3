import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { wholeFileRules } from "../../changes/dependents/whole-files.ts";
import type { Language } from "../../code/language.ts";
import { moveSymbol } from "./move-symbol.ts";
import { moves, renamedFile } from "./moves.ts";
import { invalidName } from "./names.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { hiddenCaller, isInDocTest, originOf, otherSpellings, wronglyClaimed } from "./uses.ts";
import { verdict } from "./verdicts.ts";

const TAKE_CLOSURES = /^(map|map_err|and_then|filter_map|flat_map|for_each|fold|or_else|unwrap_or_else)$/;

export const rust: Language = {
	moduleName: (path) => (stemOf(path) === "mod" ? basename(dirname(path)) : stemOf(path)),
	// An `impl` anywhere in a crate counts everywhere in it, and in the crates that use it.
	dependencies: wholeFileRules({ hidesBodies: true }),
	invalidName,
	isRunAsTest: isInDocTest,
	verdict,
	wronglyClaimed,
	originOf,
	otherSpellings,
	hiddenCaller,
	unnamedUses,
	moveSymbol,
	moves,
	renamedFile,
	signatures: {
		probe: (parameters) => `fn probe(${parameters}) {}\n`,
		returnsMark: " -> ",
		isGivenReceiver: ({ source, start }, { parameters }) =>
			parameters.items[0]?.kind === "receiver" && source.text.slice(0, start).trimEnd().endsWith("::"),
		isCallback: (callee) => TAKE_CLOSURES.test(callee),
		lambda: (parameters, body) => `|${parameters.join(", ")}| ${body}`,
	},
};
