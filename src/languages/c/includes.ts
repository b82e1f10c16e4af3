// Which file an `#include` means, and how it has to be spelt once files have moved.
import { basename, dirname, resolve } from "node:path";
import { isInside, pathFrom, withSlashes } from "../../../system/paths.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Relocation } from "../../refactor/move-file/file-moves.ts";
import { type IncludePath, includePathsOf, searchOrder } from "./include-path.ts";
import type { Include } from "./syntax/facts.ts";

interface Meaning {
	file: string;
	/** The folder that the name counts from. */
	folder: string;
	/** It takes the include path to find it. */
	isSearched: boolean;
	/** No database has the folder: the file merely ends as the name does. */
	isGuess?: boolean;
}

/** With its quotes or brackets. `problem` is why the include may not work, and `breaks` that it is sure not to. */
export interface Spelling {
	text?: string;
	problem?: string;
	breaks?: boolean;
	/** The problem is updated in the build, once for all the includes that have it. */
	isOfBuild?: boolean;
}

const NO_FLAGS: IncludePath = { quoted: [], angled: [] };

function lookUp(view: View, path: string, { name, isAngled }: Pick<Include, "name" | "isAngled">, flags: IncludePath) {
	const order = searchOrder(path, isAngled, flags);
	const at = order.findIndex((folder) => view.isFile(resolve(folder, name)));
	const folder = order[at];
	return folder === undefined ? [] : [{ file: resolve(folder, name), folder, isSearched: isAngled || at > 0 }];
}

async function meaningsOf(view: View, path: string, include: Include, all: IncludePath[]): Promise<Meaning[]> {
	const found = all.flatMap((flags) => lookUp(view, path, include, flags));
	if (found.length > 0) return [...new Map(found.map((meaning) => [meaning.file, meaning])).values()];
	const byName = await view.memo("files by name", async () =>
		Map.groupBy(await view.files(), (each) => basename(each)),
	);
	const name = include.name.replace(/^(\.\/)+/, "");
	return (byName.get(basename(name)) ?? [])
		.filter((file) => withSlashes(file).endsWith(`/${name}`))
		.map((file) => ({ file, folder: resolve(file.slice(0, -name.length)), isSearched: true, isGuess: true }));
}

/** `<time.h>` may be the system's, whatever the project has under that name. */
async function mayBeLibrary(view: View, source: Source, include: Include): Promise<boolean> {
	const link = await serverFor(view, source);
	if (!link) return true;
	const { places, unreadable } = await link.definitions({ source, ...include });
	return unreadable.length > 0 || places.some((place) => !view.isOurs(place.source.path));
}

export async function spellingOf(relocation: Relocation, source: Source, include: Include): Promise<Spelling> {
	const { before, after, map } = relocation;
	const known = includePathsOf(before, source.path);
	const path = map(source.path);
	const all = known.length > 0 ? known : [NO_FLAGS];
	const meanings = await meaningsOf(before, source.path, include, all);
	const [meaning] = meanings;
	const isMoved = ({ file }: Meaning) => map(file) !== file;
	const now = all.flatMap((flags) => lookUp(after, path, include, flags));
	const captor = now.find(({ file }) => !meanings.some((each) => map(each.file) === file));
	if (captor && meanings.length !== 1)
		return { problem: `it would come to mean ${before.display(captor.file)}`, breaks: true };
	if (!meaning || (!captor && !meanings.some(isMoved) && meanings.every(({ isSearched }) => isSearched))) return {};
	if (meanings.length > 1)
		return { problem: `it may mean ${meanings.map(({ file }) => before.display(file)).join(" or ")}` };
	if (meaning.isGuess && include.isAngled && (await mayBeLibrary(before, source, include)))
		return { problem: `it may mean ${before.display(meaning.file)}, or a library's header` };

	const { folder, isSearched } = meaning;
	const file = map(meaning.file);
	if (isSearched && map(folder) !== folder) {
		const [was, is] = [folder, map(folder)].map((each) => before.display(each));
		return { problem: `the build's include path needs ${is} in place of ${was}`, isOfBuild: true };
	}
	const paths = all.map(({ quoted, angled }) =>
		meaning.isGuess ? { quoted: [...quoted, folder], angled: [...angled, folder] } : { quoted, angled },
	);
	const relevant = paths.filter((flags) => lookUp(before, source.path, include, flags).length > 0);
	const works = (name: string, isAngled: boolean) =>
		relevant.every((flags) => lookUp(after, path, { name, isAngled }, flags)[0]?.file === file);
	const { isAngled } = include;
	const roots = [...(isSearched ? [folder] : []), ...relevant.flatMap(({ quoted }) => quoted)];
	const searched = roots.filter((root) => isInside(root, file)).map((root) => pathFrom(root, file));
	const beside = pathFrom(dirname(path), file);
	const ordered = isSearched || beside.startsWith("../") ? searched : [];
	const name = [include.name, ...ordered].find((each) => works(each, isAngled));
	if (name === include.name) return {};
	return { text: name && isAngled ? `<${name}>` : `"${name ?? beside}"` };
}
