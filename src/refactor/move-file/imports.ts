// The imports of one module, mended for files that move: itself, what it imports, or both.
import { type Gap, gapAt } from "../../code/gaps.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import { mendPythonImports } from "./python-imports.ts";
import type { Mended, Relocation } from "./relocation.ts";
import { scriptName } from "./script-names.ts";

/** `others` are the modules that may take a name from this one. */
export async function mendImports(
	relocation: Relocation,
	system: ModuleSystem,
	module: Module,
	others: readonly Module[],
): Promise<Mended> {
	if (system.exportsEverything) return mendPythonImports(relocation, system, module, others);
	const edits = new ImportEdits(system, module, module);
	const gaps: Gap[] = [];
	for (const entry of module.facts.imports) {
		const { text, problem } = await scriptName(relocation, module, entry.module);
		if (problem) gaps.push(gapAt({ source: module.source, ...entry.specifier }, problem.reason, problem.breaks));
		if (text !== entry.module) edits.splice({ ...entry.specifier, text });
	}
	return { splices: edits.render().splices, gaps };
}
