import type { Language } from "../../language.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { repairAction } from "./actions.ts";
import { bundles } from "./bundles.ts";
import { statedTypes } from "./constants.ts";
import { outsideDataGaps } from "./data-keys.ts";
import { dependencies } from "./dependencies.ts";
import { imports } from "./imports.ts";
import { select, selectFile } from "./move-symbol.ts";
import { moves } from "./moves.ts";
import { invalidName } from "./names.ts";
import { fileOf } from "./packages.ts";
import { lookups, paths } from "./syntax/built-strings.ts";
import { whyRunsOtherwise } from "./tests.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { hiddenCaller, otherSpellings, verdict, wronglyClaimed } from "./uses.ts";

export const go: Language = {
	syntax: {
		grammar: new URL("./syntax/grammar.ts", import.meta.url),
		paths,
		lookups,
		expressionContext: ["package p\nvar _ = ", "\n"],
	},
	names: { invalidName, joints: { path: "" } },
	references: { verdict, wronglyClaimed, otherSpellings, hiddenCaller },
	renames: {
		isPackageName: async (view, { source, start }) => (await fileOf(view, source)).name?.start === start,
		outsideDataGaps,
		whyRunsOtherwise,
	},
	imports,
	symbolMoves: { select, selectFile },
	fileMoves: moves,
	functions: {
		repairAction,
		statedTypes,
		isTotallyOrdered: (shown) =>
			/\b(u?int\d*|byte|rune|string|Duration)\b/.test(shown) && !/\b(float\d+)\b/.test(shown),
	},
	unnamedUses,
	dependencies,
	signatures: {
		probe: (parameters) => `package p\nfunc probe(${parameters}) {}\n`,
		returnsMark: " ",
		bundles,
		takesReceiver: () => true,
		// In one list, all parameters have names or none has.
		adapt(parameter, { parameters: { items } }) {
			if (items.length === 0) return undefined;
			if (items.some(({ name }) => name)) return parameter.name ? undefined : `_ ${textIn(parameter, parameter)}`;
			return (parameter.kind === "rest" ? "..." : "") + textIn(parameter, parameter.type);
		},
	},
};
