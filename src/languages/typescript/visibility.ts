// Which files can hold a value of a type, by the imports alone.
import type { Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { dependencies, isPlainModule, projectFolderOf, projectOf } from "./dependencies.ts";
import { importersOf } from "./import-graph.ts";

async function declaresGlobals(view: View, source: Source): Promise<boolean> {
	if (isPlainModule(source)) return false;
	const { parts } = await dependencies.interfaceOf(view, source);
	return parts.some(({ decidesAllOf }) => decidesAllOf === "project");
}

/** A file can hold a value of a type only if its imports lead to the type's file, or if that file declares globals. */
export async function filesSeeing(view: View, sources: readonly Source[]): Promise<Set<Source>> {
	const seeing = new Set(sources);
	for (const source of new Set(sources))
		if (await declaresGlobals(view, source)) for (const other of await projectOf(view, source.path)) seeing.add(other);
	for (const { path } of seeing) for (const { source } of await importersOf(view, path)) seeing.add(source);
	return seeing;
}

/** A project has to do with a member if one of its files sees that, or is imported by one that does and may hand it a value. */
export async function unrelatedFiles(sources: readonly Source[], { view, home, claims }: Search): Promise<Source[]> {
	const folderOf = ({ path }: Source) => projectFolderOf(view, path);
	const using = [...new Set([home, ...claims.all()].map(({ source }) => source))];
	const usingProjects = new Set(using.map(folderOf));
	const elsewhere = sources.filter((source) => !usingProjects.has(folderOf(source)));
	if (elsewhere.length === 0) return [];

	const seeing = await filesSeeing(
		view,
		using.filter(({ path }) => view.isOurs(path)),
	);
	const seeingProjects = new Set([...seeing].map(folderOf));
	const unrelated: Source[] = [];
	for (const [folder, files] of Map.groupBy(elsewhere, folderOf))
		if (!seeingProjects.has(folder) && seeing.isDisjointFrom(await filesSeeing(view, files))) unrelated.push(...files);
	return unrelated;
}
