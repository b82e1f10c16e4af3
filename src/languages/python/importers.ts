// Whether a file can name a module, told without parsing it.
import { wordOffsets } from "../../../text/words.ts";
import type { ImportedNames } from "../../changes/dependents/rules.ts";

const LEADS_TO_MODULE = /((\.|\bfrom)[\s\\]*|["'])$/;
const LONGEST_LEAD = 80;
/** All that the list of an import can be, and often more. */
const IMPORTED = /\bimport\b(?:[\p{ID_Continue}\s,.(\\]+|#.*)*/gu;

/** A module's name follows a dot, a quote or `from`, or stands in the list of an import. */
export function mayName(text: string, clue: string): boolean {
	const offsets = wordOffsets(text, clue);
	if (offsets.length === 0) return false;
	return (
		offsets.some((at) => LEADS_TO_MODULE.test(text.slice(Math.max(0, at - LONGEST_LEAD), at))) ||
		[...text.matchAll(IMPORTED)].some(([list]) => wordOffsets(list, clue).length > 0)
	);
}

/** The list is only looked at, so that a match in a comment or a string swallows no import below it. */
const STATEMENT = /(?:\bfrom\b([\p{ID_Continue}. \t]*?))?\bimport\b(?=[ \t]*(\((?:[^)#]|#.*)*|[^\r\n;#]*))/gu;

export type PossibleImport = ImportedNames & { specifier: string };

/** Every import that the text may have, and often more. A name that is imported from a module may be a module too. */
export function possibleImports(text: string): PossibleImport[] {
	return [...text.replace(/\\(\r\n?|\n)/g, " ").matchAll(STATEMENT)].flatMap(([, from, written = ""]) => {
		const list = written.replace(/#.*/g, "");
		const names = list.replace(/\s*\.\s*/g, ".").match(/[\p{ID_Continue}.]+/gu) ?? [];
		const module = from?.replace(/\s/g, "");
		const specifiersOf = (name: string) =>
			module ? [module.endsWith(".") ? module + name : `${module}.${name}`] : [name, name.split(".")[0] as string];
		const imports = names.flatMap(specifiersOf).map((specifier): PossibleImport => ({ specifier, takes: "module" }));
		if (module) imports.push({ specifier: module, takes: list.includes("*") ? "star" : "names", names });
		return imports;
	});
}
