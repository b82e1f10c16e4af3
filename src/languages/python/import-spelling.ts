// How Python spells imports.
import type { ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import type { Entry, NewImport } from "../../refactor/imports/module-system.ts";

const LONGEST_LINE = 88;
const NOT_UNUSED = "# noqa: F401";

export const dotsOf = (specifier: string) => /^\.*/.exec(specifier)?.[0].length ?? 0;

export const listEntry = ({ imported, local, isRestated }: Entry) =>
	imported === local && !isRestated ? local : `${imported} as ${local}`;

function wholeModule(module: string, local?: string): string {
	if (dotsOf(module) > 0) return `from ${module.replace(/(?<=\w)\.\w+$|\w+$/, "")} import ${/\w+$/.exec(module)?.[0]}`;
	return `import ${module}${local && local !== module.split(".")[0] ? ` as ${local}` : ""}`;
}

export function statement(newImport: NewImport): string {
	const { entries, isStar, suppression, sharesLine } = newImport;
	// It is there for what loading does, and a linter would take it for unused.
	const isBare = entries.length === 0 && !isStar;
	const comment = isBare ? NOT_UNUSED : suppression;
	const [first, ...rest] = bareStatement(newImport).split("\n");
	return [comment && !sharesLine ? `${first}  ${comment}` : first, ...rest].join("\n");
}

function bareStatement({ module, entries, isStar }: NewImport): string {
	const [first] = entries;
	if (isStar) return `from ${module} import *`;
	if (!first) return wholeModule(module);
	if (first.imported === "*") return wholeModule(module, first.local);
	const line = `from ${module} import ${entries.map(listEntry).join(", ")}`;
	return line.length <= LONGEST_LINE
		? line
		: `from ${module} import (\n${entries.map((entry) => `    ${listEntry(entry)},\n`).join("")})`;
}

/** A plain name is restated, as in `a as a`, which type checkers understand too. Any other gets a comment. */
export function markPassedOn({ text, lines }: Source, { start, end, local }: ImportBinding): Splice[] {
	if (text.slice(start, end) === local) return [{ start, end, text: `${local} as ${local}` }];
	const lineEnd = lines.endOf(lines.lineAt(end));
	const rest = text.slice(end, lineEnd);
	const isContinued = rest.endsWith("\\");
	return isContinued || rest.includes("noqa") ? [] : [{ start: lineEnd, end: lineEnd, text: `  ${NOT_UNUSED}` }];
}
