// The layout of the languages that have only a few traits.
import type { Layout } from "../refactor/layout/layout.ts";

const ENUM_CONSTANT = /^(?:\s*(?:\/\/.*|\/\*[\s\S]*?\*\/|@\w+(?:\(.*\))?)\s)*\s*\w+\s*(?:[({,;]|$)/;
const ZIG_DECLARATION = /^(?:\s*\/\/.*\n)*\s*(?:pub|fn|const|var|test|inline|export|extern)\s/;
const enumsWithMethods: Layout = { entriesEnd: ";", isEntry: (code) => ENUM_CONSTANT.test(code) };

export const LAYOUTS: Record<string, Layout> = {
	bash: { declaredAbove: "load" },
	csharp: { staysInside: "types" },
	dart: enumsWithMethods,
	elixir: { staysInside: "modules", hasClauses: true, modifyingKeyword: /^defp?\s+/ },
	java: { ...enumsWithMethods, staysInside: "types" },
	kotlin: enumsWithMethods,
	lua: { declaredAbove: "use" },
	ruby: { declaredAbove: "load", modifyingKeyword: /^def\s+(?:self\.)?/ },
	yaml: { isIndented: true, gap: 0 },
	zig: { entriesEnd: ",", isEntry: (code) => !ZIG_DECLARATION.test(code) },
};
