import type { Span } from "../../../text/lines.ts";
import type { CodeError } from "../../code/errors.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "./graph.ts";

/**
 * Some servers look for a module on disk alone. They call an import of a file that is yet to be made an error, and any
 * import of what that one passes on. Such an error is no error if we can follow the name to that file ourselves.
 */
export async function isImportOfPlannedFile(after: View, { source, start, end, code }: CodeError): Promise<boolean> {
	const system = after.languageOf(source).modules;
	if (!system) return false;
	const graph = await after.memo(`graph ${source.path}`, () => new Graph(after, system).load([source.path]));
	const module = graph.modules.get(source.path);
	if (!module) return false;
	const isPlanned = (path: string | undefined) => path !== undefined && "problem" in after.onDisk(path);
	const namesPlanned = async (specifier: string | undefined) =>
		specifier !== undefined && isPlanned((await system.resolve(after, source.path, [specifier]))[0]);
	const hasMovedFiles = [...after.unsaved.values()].some(({ isGone }) => isGone);
	const touches = (span: Span) => span.start <= end && start <= span.end;

	for (const entry of module.facts.imports) {
		const isOnSpecifier = touches(entry.specifier) && end <= entry.specifier.end + 1;
		if (isOnSpecifier && system.specifiersOf(entry).some((specifier) => isPlanned(module.resolved.get(specifier))))
			return true;
		if (!system.exportsEverything) continue;
		await graph.load([module.resolved.get(entry.module) ?? source.path]);
		for (const binding of entry.bindings) {
			const access = binding.accesses?.find(({ ends }) => ends.includes(end));
			if (!access && !touches(binding)) continue;
			// A module that moves and keeps its name is still looked for at its old path, where it is now empty.
			if (hasMovedFiles && isPlanned(module.resolved.get(entry.module))) return true;
			const path = access?.path.slice(0, access.ends.indexOf(end)) ?? [];
			if (await namesPlanned(system.receiver(entry, binding, path))) return true;
			if (
				isPlanned(graph.through(module, entry, binding, path)?.module.source.path) &&
				!isPlanned(module.resolved.get(entry.module))
			)
				return true;
		}
	}
	// Without the moved module's types, code that has not changed seems wrong. Only a name can really be lost.
	const isOnImport = module.facts.imports.some(
		(entry) =>
			touches(entry) ||
			entry.bindings.some(({ accesses }) => accesses?.some(({ ends }) => ends.slice(1).includes(end))),
	);
	if (hasMovedFiles && system.exportsEverything && !isOnImport && !/undefined|unbound/i.test(String(code))) return true;
	// A name that comes by a star import from such a file.
	const name = source.text.slice(start, end);
	return (
		system.exportsEverything &&
		module.facts.imports.some(({ isStar }) => isStar) &&
		isPlanned(graph.originOf(module, name)?.module.source.path) &&
		!isPlanned(source.path)
	);
}
