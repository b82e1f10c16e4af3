import { basename, dirname } from "node:path";
import { inComment, type Occurrence } from "../../../fallback/declarations.ts";
import { stemOf } from "../../../system/paths.ts";
import { textOf } from "../../code/source.ts";
import type { Names } from "../../language.ts";
import { lineBefore, longStringTest, quickUse, SHORT_STRINGS } from "../quick-look.ts";

const RESERVED = new Set(
	`False None True and as assert async await break class continue def del elif else except finally for from global if
	import in is lambda nonlocal not or pass raise return try while with yield __debug__`.split(/\s+/),
);

const TRIPLE_QUOTED = /"""[\s\S]*?(?:(?<!\\)(?:\\\\)*"""|$)|'''[\s\S]*?(?:(?<!\\)(?:\\\\)*'''|$)/;
const mayBeInString = longStringTest(TRIPLE_QUOTED, [/#.*/, ...SHORT_STRINGS]);

export function quickOccurrence(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined {
	const before = lineBefore(text, start);
	if (before === undefined) return undefined;
	if (/^\s*#[^{"']*$/.test(before)) return mayBeInString(text, start) ? undefined : inComment(before);
	const after = text.slice(end, end + 8);
	if (!isBound || /\b(?:def|class|as)\s+$|#/.test(before) || /^\s*(?:[=:]|as\b)/.test(after)) return undefined;
	const module = /^\s*from\s+([\w.]+)\s+import\b[\w\s,(]*$/.exec(before)?.[1];
	if (module) return { role: "import", isCall: false, module };
	if (after[0] === "(" || (/^\s*@[\w.]*$/.test(before) && after[0] !== ".")) return quickUse(before, start, true);
	const isUse = /(?:[(=.[|>]|\breturn)\s*$/.test(before) && !/\bimport\b|@/.test(before);
	return isUse && !/^\s*\(/.test(after) ? quickUse(before, start, false) : undefined;
}

export const names: Names = {
	joints: { name: "_", path: "_" },
	moduleName: (path) => (stemOf(path) === "__init__" ? basename(dirname(path)) : stemOf(path)),
	isCalledByRuntime: (name) => /^__\w+__$/.test(name),
	isConstructor: (name) => name === "__init__" || name === "__new__",
	hasUnions: true,
	isReceiver: (name) => name === "self" || name === "cls",
	isStructural: ({ source, bases = [] }) => bases.some((base) => textOf({ source, ...base }) === "Protocol"),
	invalidName(name) {
		if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) return "it is not an identifier";
		return RESERVED.has(name) ? "it is a reserved word" : undefined;
	},
};
