import type { Occurrence } from "../../../fallback/declarations.ts";
import { type Dialect, lineBefore } from "./dialect.ts";

const RESERVED = new Set(
	`False None True and as assert async await break class continue def del elif else except finally for from global if
	import in is lambda nonlocal not or pass raise return try while with yield __debug__`.split(/\s+/),
);

function glance(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined {
	const before = lineBefore(text, start);
	if (before === undefined) return undefined;
	if (/^\s*#[^{"']*$/.test(before)) return { role: "comment", isCall: false };
	if (!isBound || /\b(?:def|class)\s+$/.test(before)) return undefined;
	if (text[end] === "(" || (/^\s*@[\w.]*$/.test(before) && text[end] !== ".")) return { role: "plain", isCall: true };
	if (/^\s*from\s+[\w.]+\s+import\b[\w\s,(]*$/.test(before)) return { role: "import", isCall: false };
	const isUse = /(?:[(=.[|>]|\breturn)\s*$/.test(before) && !/\bimport\b|@/.test(before);
	return isUse && !/^\s*[(=:]/.test(text.slice(end, end + 8)) ? { role: "plain", isCall: false } : undefined;
}

export const python: Dialect = {
	hasModules: true,
	foreignFiles: /\.(pyx|pxd|ipynb)$/,
	untypedModuleAccess: /\b(?:import_module|__import__|sys\.modules)\b/,
	calledByRuntime: /^__\w+__$/,
	glance,
	invalidName(name) {
		if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) return "it is not an identifier";
		return RESERVED.has(name) ? "it is a reserved word" : undefined;
	},
};
