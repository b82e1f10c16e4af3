// Whether a file can name a module, told without parsing it.
import { wordOffsets } from "../../../text/words.ts";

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

/** Every module that the text may import, and often more. A name that is imported from a module may be one too. */
export function possibleSpecifiers(text: string): string[] {
	const specifiers = new Set<string>();
	for (const [, from, list = ""] of text.replace(/\\(\r\n?|\n)/g, " ").matchAll(STATEMENT)) {
		const names = list.replace(/\s*\.\s*/g, ".").match(/[\p{ID_Continue}.]+/gu) ?? [];
		const module = from?.replace(/\s/g, "");
		for (const name of names)
			if (module) specifiers.add(module.endsWith(".") ? module + name : `${module}.${name}`);
			else specifiers.add(name).add(name.split(".")[0] as string);
		if (module) specifiers.add(module);
	}
	return [...specifiers];
}
