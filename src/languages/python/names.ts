import { basename, dirname } from "node:path";
import type { Occurrence } from "../../../fallback/declarations.ts";
import { stemOf } from "../../../system/paths.ts";
import { type Language, lineBefore } from "../../code/language.ts";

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

const LONGEST_CALL = 4000;

function calleeOfKeyword(text: string, start: number, end: number): string | undefined {
	if (!/^\s*=(?!=)/.test(text.slice(end, end + 8))) return undefined;
	const before = text.slice(Math.max(0, start - LONGEST_CALL), start).replace(/"[^"\n]*"|'[^'\n]*'|#.*/g, "");
	if (!/[(,]\s*$/.test(before)) return undefined;
	for (let at = before.length - 1, depth = 0; at >= 0; at--) {
		if (before[at] === ")") depth++;
		if (before[at] === "(" && depth-- === 0)
			return /\p{XID_Continue}+$/u.exec(before.slice(Math.max(0, at - 200), at))?.[0];
	}
	return undefined;
}

const IN_MEMBER_LIST =
	/\b__(?:slots|match_args)__\s*(?::[^=\n]+)?=\s*(?:[([{](?:[\s,:]|"[^"\n]*"|'[^'\n]*'|#[^\n]*\n)*|(?:["']\w+["'], *)*)["']$/;

function ownerOfQuoted(text: string, start: number, end: number) {
	const isListed =
		/["']/.test(text[end] ?? "") && IN_MEMBER_LIST.test(text.slice(Math.max(0, start - LONGEST_CALL), start));
	return isListed ? "enclosing" : undefined;
}

export const names: Language = {
	hasModules: true,
	isForeignFile: (path) => /\.(pyx|pxd|ipynb)$/.test(path),
	moduleName: (path) => (stemOf(path) === "__init__" ? basename(dirname(path)) : stemOf(path)),
	untypedModuleAccess: /\b(?:import_module|__import__|sys\.modules)\b/,
	calledByRuntime: /^__\w+__$/,
	injectedByName: /@(?:\w+\.)?fixture\b/,
	constructorName: /^__(init|new)__$/,
	readsMembersByKey: /(?:TypedDict|Enum|Flag|__getitem__)\b/,
	copiesWithFields: /^(_?replace|evolve|cls|__class__)$/,
	calleeOfKeyword,
	ownerOfQuoted,
	glance,
	invalidName(name) {
		if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) return "it is not an identifier";
		return RESERVED.has(name) ? "it is a reserved word" : undefined;
	},
};
