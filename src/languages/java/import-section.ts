// A Java file's imports as the import editor takes them, and the package clause above them.

import type { Splice } from "../../../text/splices.ts";
import { ImportEdits } from "../../refactor/imports/import-edits.ts";
import type { NewImport } from "../../refactor/imports/module-system.ts";
import { type ImportSection, newImportOf, plainImport } from "../../refactor/imports/section.ts";
import { dotted, type JavaFile, lastOf, qualifierOf } from "./files.ts";
import type { Import } from "./syntax/facts.ts";

export type Wanted = Pick<Import, "path" | "isStatic" | "isWildcard">;

export function importOf({ path, isStatic, isWildcard }: Wanted): NewImport {
	const name = isWildcard ? "*" : lastOf(path);
	return newImportOf(isWildcard ? path : qualifierOf(path), name, name, isStatic ? "static " : "");
}

const pathOf = ({ module, entries }: NewImport) => dotted(module, entries[0]?.imported ?? "");
const spell = (newImport: NewImport) => `import ${newImport.manner?.prefix ?? ""}${pathOf(newImport)};`;

export const spelt = (wanted: Wanted): string => spell(importOf(wanted));

export function sectionOf(file: JavaFile): ImportSection {
	const statements = file.imports.map((entry) => {
		const { module, entries, manner } = importOf(entry);
		const bindings = entries.map((each) => ({ ...each, start: entry.start, end: entry.end }));
		return plainImport(entry, module, bindings, manner?.prefix);
	});
	return {
		source: file.source,
		statements,
		order: {
			kind: "sorted",
			pathOf: (newImport) => pathOf(newImport).split("."),
			groupOf: ({ manner }) => (manner?.prefix ? 0 : 1),
			separates: () => true,
			start: file.clause ? { below: file.clause } : { above: headerEnd(file) },
		},
		spell,
	};
}

export function importSplices(file: JavaFile, added: readonly Wanted[], removed: readonly Import[]): Splice[] {
	const edits = new ImportEdits(sectionOf(file));
	for (const statement of edits.section.statements)
		if (removed.some(({ start }) => start === statement.start)) edits.remove(statement);
	for (const wanted of added) edits.add(importOf(wanted));
	return edits.render().splices;
}

/** After a licence comment, which a blank line parts from the code. */
export function headerEnd({ source: { text }, clause, imports }: JavaFile): number {
	return (
		clause?.start ?? imports[0]?.start ?? /^\/\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*\r?\n\s*\n/.exec(text)?.[0].length ?? 0
	);
}

export function clauseSplices(file: JavaFile, name: string): Splice[] {
	const { clause, source } = file;
	if (name === file.package) return [];
	if (clause && name) return [{ start: clause.name.start, end: clause.name.end, text: name }];
	if (clause)
		return [
			{ start: clause.start, end: source.text.length - source.text.slice(clause.end).trimStart().length, text: "" },
		];
	return [
		{
			start: headerEnd(file),
			end: headerEnd(file),
			text: `package ${name};${(source.lines.breakOf(1) || "\n").repeat(2)}`,
		},
	];
}
