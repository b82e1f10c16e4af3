// Most files in a folder that moves need nothing, and most importers only a change at their head. No more is parsed.
import { dirname } from "node:path";
import type { Source } from "../../../code/source.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { headOfModule, moduleOf } from "../../../refactor/imports/modules.ts";
import { holdsMovedName, isOneFolder, type Relocation } from "../../../refactor/move-file/file-moves.ts";
import { modules } from "../modules.ts";
import { quickImports } from "../quick-imports.ts";
import { SCRIPT } from "../specifiers.ts";
import { partedVariant } from "../variants.ts";
import { keepsFormat } from "./formats.ts";
import { scriptName } from "./specifiers.ts";

export function concernedPart(relocation: Relocation, source: Source): Promise<Module | undefined> {
	const { before, after } = relocation;
	return after.memo(`concerned part ${source.path}`, async () => {
		const imports = SCRIPT.test(source.path) && keepsFormat(relocation, source.path) && quickImports(source.text);
		if (!imports) return moduleOf(before, modules, source);
		// The files of a folder that moves fare alike.
		const place = isOneFolder(relocation) ? dirname(source.path) : source.path;
		const verdicts = await Promise.all(
			imports.map(({ specifier }) =>
				after.memo(`settled ${place}\0${specifier}`, () => isSettled(relocation, source, specifier)),
			),
		);
		const last = imports[verdicts.lastIndexOf(false)];
		return last && headOfModule(before, modules, source, last.end);
	});
}

async function isSettled(relocation: Relocation, source: Source, specifier: string): Promise<boolean> {
	const { map } = relocation;
	const { path, text, problem, note } = await scriptName(relocation, source, specifier);
	if (!path && holdsMovedName(relocation, specifier)) return false;
	// A file that moves is checked anyway. One that stays has to be, if it imports such a file.
	if (path && map(path) !== path && map(source.path) === source.path) return false;
	if (path && partedVariant(relocation, specifier, path)) return false;
	return text === specifier && !problem && !note;
}
