// The languages that have only a few traits, and so no folder of their own.
import { type Language, UNKNOWN_LANGUAGE } from "../language.ts";
import type { Layout } from "../refactor/layout/layout.ts";
import { strictProblems } from "./json.ts";
import { changeBeyondLayout } from "./typescript/parser.ts";
import { countedEnums } from "./unnamed-uses.ts";

const PACKAGE = /^package [\w.]+;?[ \t]*$/gm;
const ENUM_CONSTANT = /^(?:\s*(?:\/\/.*|\/\*[\s\S]*?\*\/|@\w+(?:\(.*\))?)\s)*\s*\w+\s*(?:[({,;]|$)/;
const ZIG_DECLARATION = /^(?:\s*\/\/.*\n)*\s*(?:pub|fn|const|var|test|inline|export|extern)\s/;

export const ENUMS_WITH_METHODS: Layout = { entriesEnd: ";", isEntry: (code) => ENUM_CONSTANT.test(code) };

const withOverloads = { names: { hasOverloads: true } };
/** The symbols of JSON and YAML are keys. */
const withKeys = {
	names: {
		invalidName: (name: string) => (/^[\p{ID_Continue}$@.-]+$/u.test(name) ? undefined : "it is not an identifier"),
	},
};

const TRAITS: Record<string, Partial<Language>> = {
	bash: { syntax: { isScript: true }, layout: { declaredAbove: "load" } },
	csharp: {
		...withOverloads,
		layout: { staysInside: "types" },
		symbolMoves: { preamble: /^namespace [\w.]+;[ \t]*$/gm },
		unnamedUses: countedEnums,
	},
	dart: { layout: ENUMS_WITH_METHODS },
	elixir: { ...withOverloads, layout: { staysInside: "modules", hasClauses: true, modifyingKeyword: /^defp?\s+/ } },
	json: {
		...withKeys,
		syntax: { isData: true, strictProblems, changeBeyondLayout },
		layout: { isOneObject: true, gap: 0 },
	},
	kotlin: { ...withOverloads, layout: ENUMS_WITH_METHODS, symbolMoves: { preamble: PACKAGE } },
	lua: { layout: { declaredAbove: "use" } },
	php: { symbolMoves: { preamble: /^(<\?php|namespace [\w\\]+;)[ \t]*$/gm } },
	ruby: { layout: { declaredAbove: "load", modifyingKeyword: /^def\s+(?:self\.)?/ } },
	scala: { ...withOverloads, symbolMoves: { preamble: PACKAGE } },
	swift: withOverloads,
	yaml: { ...withKeys, syntax: { isData: true }, layout: { isIndented: true, gap: 0 } },
	zig: { layout: { entriesEnd: ",", isEntry: (code) => !ZIG_DECLARATION.test(code) } },
};

export const OTHERS: Record<string, Language> = Object.fromEntries(
	Object.entries(TRAITS).map(([name, traits]) => [name, { ...UNKNOWN_LANGUAGE, ...traits }]),
);
