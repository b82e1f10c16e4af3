// A Go file's imports as the import editor takes them, grouped and sorted as goimports would have them.

import { basename, dirname } from "node:path";
import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import type { Splice } from "../../../text/splices.ts";
import type { View } from "../../code/view.ts";
import { firstFreeName } from "../../refactor/imports/free-name.ts";
import { ImportEdits } from "../../refactor/imports/import-edits.ts";
import type { NewImport } from "../../refactor/imports/module-system.ts";
import { type ImportSection, newImportOf, plainImport } from "../../refactor/imports/section.ts";
import { type GoFile, importPathOf } from "./packages.ts";
import type { ImportBlock, ImportSpec } from "./syntax/facts.ts";

export interface Imported {
	path: string;
	alias?: string | undefined;
}

export interface ImportChanges {
	added: Imported[];
	/** What an import becomes; undefined if it goes. */
	changed: Map<ImportSpec, Imported | undefined>;
}

/** An import without an alias has an empty `local`. */
export const importOf = ({ path, alias = "" }: Imported): NewImport => newImportOf(path, "*", alias);

/** The name that a file can have for a package. One that is taken gets a suffix, as in `moneypkg`. */
export async function freePackageName(wanted: string, isTaken: (name: string) => boolean): Promise<string> {
	return isTaken(wanted) ? firstFreeName(`${wanted}pkg`, (name) => !isTaken(name)) : wanted;
}

function statementOf(block: ImportBlock, spec: ImportSpec): Import {
	const { start, end, path, alias = "", row } = spec;
	return {
		...plainImport(spec, path, [{ start, end, imported: "*", local: alias }]),
		guard: block,
		list: block.isGrouped ? block : undefined,
		suppressionStart: row.start,
		// Cgo reads the comment above its import, which therefore stays alone.
		isDirective: block.specs.some((each) => each.path === "C"),
	};
}

/** A path without a domain is the standard library's, unless a module of the workspace begins with the same word. */
async function standardLibraryTest(view: View, { source }: GoFile): Promise<(path: string) => boolean> {
	const manifests = await view.memo("go manifests", async () =>
		(await view.files()).filter((path) => basename(path) === "go.mod"),
	);
	const own = [source.path, ...manifests].map((path) => importPathOf(view, dirname(path))?.split("/")[0]);
	return (path) => {
		const [first = ""] = path.split("/");
		return !first.includes(".") && !own.includes(first);
	};
}

export async function sectionOf(view: View, file: GoFile): Promise<ImportSection> {
	const isStandard = await standardLibraryTest(view, file);
	return {
		source: file.source,
		statements: file.importBlocks.flatMap((block) => block.specs.map((spec) => statementOf(block, spec))),
		order: {
			kind: "sorted",
			pathOf: ({ module }) => module.split("/"),
			groupOf: ({ module }) => (isStandard(module) ? 0 : 1),
			separates: () => true,
			start: file.name ? { below: file.name } : { above: 0 },
			enclose: (lines) =>
				lines.includes("\n") ? `import (\n${lines.replace(/^(?=.)/gm, "\t")}\n)` : `import ${lines}`,
		},
		spell: ({ module, entries }) => `${entries[0]?.local ?? ""} "${module}"`.trimStart(),
	};
}

export async function importSplices(view: View, file: GoFile, { added, changed }: ImportChanges): Promise<Splice[]> {
	const edits = new ImportEdits(await sectionOf(view, file));
	for (const [spec, fresh] of changed) {
		const statement = edits.section.statements[file.imports.indexOf(spec)] as Import;
		edits.remove(statement);
		if (fresh) edits.add(importOf(fresh), { beside: statement });
	}
	for (const each of added) edits.add(importOf(each));
	return edits.render().splices;
}
