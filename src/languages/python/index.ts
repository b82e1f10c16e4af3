import type { Language } from "../../code/language.ts";
import { assumeBehindLinks } from "../../refactor/links.ts";
import { dependencies } from "./dependencies.ts";
import { declaredAs } from "./dotted-names.ts";
import { members } from "./members.ts";
import { modules } from "./modules.ts";
import { mergeFile, moveSymbol } from "./move-symbol.ts";
import { moves } from "./moves/index.ts";
import { withReachGaps } from "./moves/reach.ts";
import { names } from "./names.ts";
import { redirects } from "./redirects.ts";
import { signatures } from "./signatures.ts";
import { unnamedUses } from "./unnamed-uses.ts";
import { uses } from "./uses.ts";

export const python: Language = {
	...names,
	...uses,
	declaredAs,
	dependencies,
	members,
	modules,
	redirects,
	moves,
	moveSymbol: async (request) => {
		const moved = await withReachGaps(request, await moveSymbol(request));
		if (moved) await assumeBehindLinks(moved.draft);
		return moved;
	},
	mergeFile,
	unnamedUses,
	signatures,
	layout: {
		isIndented: true,
		emptyBody: modules.emptyBody,
		topLevelGap: 2,
		declaredAbove: "load",
		partDecorator: /@(\w+\.)?(overload|setter|deleter|property)\b/,
		signatureDecorator: /@(\w+\.)?overload\b/,
	},
};
