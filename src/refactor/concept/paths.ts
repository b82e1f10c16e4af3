// The files and folders that are named after a concept.
import { basename, dirname, join } from "node:path";
import { foldersAbove, isInside, pathFrom } from "../../../system/paths.ts";
import type { Move } from "../../changes/draft.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import type { Concept } from "./occurrences.ts";

/** Each changes only the last step of a path, and comes before the move of any folder above it. */
export async function movesFor(view: View, { wording, covers, except }: Concept): Promise<Move[]> {
	const { root, cwd } = view.workspace;
	const holds = (name: string) => wording.phrasesIn(name).length > 0;
	const isNamed = (path: string) => holds(basename(path)) && holds(renamablePart(view, path));
	const filesAt = new Map<string, string[]>();
	for (const file of (await view.files()).filter((path) => view.isOurs(path))) {
		const paths = [file, ...foldersAbove(file, root)].filter((path) => !isInside(path, cwd));
		for (const path of paths.filter(isNamed))
			filesAt
				.set(path, filesAt.get(path) ?? [])
				.get(path)
				?.push(file);
	}
	const isExcepted = (path: string) =>
		[basename(path), renamablePart(view, path), view.display(path)].some((name) => except.has(name));
	const filesByName = Map.groupBy(await view.files(), (file) => basename(file));
	const isRecord = (path: string) => textKindOf(view, { path }) === "record";
	const candidates = [...filesAt].filter(
		([path, files]) =>
			!isExcepted(path) && !isSettings(view, path, filesByName) && files.every(covers) && !files.every(isRecord),
	);
	const isLeft = await Promise.all(candidates.map(([path]) => hasUnknownReader(view, path)));
	return candidates
		.filter((_, at) => !isLeft[at])
		.sort(([a], [b]) => b.length - a.length)
		.map(([from, files]) => {
			const name = renamablePart(view, from);
			const fresh = wording.renamed(name, jointFor(view, from, files));
			return { from, to: join(dirname(from), fresh + basename(from).slice(name.length)) };
		});
}

/** What follows a file's first dot says what kind it is, as in `cart.test.ts`, and so stays. */
function renamablePart(view: View, path: string): string {
	const name = basename(path);
	return view.isFolder(path) ? name : (name.split(".")[0] as string);
}

/** Tools find their settings by name: in hidden folders, at the root, and under the same names in each package. */
function isSettings(view: View, path: string, filesByName: ReadonlyMap<string, string[]>): boolean {
	const { root } = view.workspace;
	if (
		pathFrom(root, path)
			.split("/")
			.some((step) => step.startsWith("."))
	)
		return true;
	if (!view.isFile(path) || textKindOf(view, { path }) !== "config") return false;
	const namesakes = filesByName.get(basename(path)) ?? [];
	return namesakes.length > 1 || view.isFile(join(root, basename(path)));
}

/** A data file that no code names is read by something else, which would not find it under another name. */
async function hasUnknownReader(view: View, path: string): Promise<boolean> {
	if (!view.isFile(path) || textKindOf(view, { path }) !== "config") return false;
	const { paths } = await view.containing([basename(path)]);
	return !paths.some((each) => textKindOf(view, { path: each }) === "code");
}

/** As the language requires, or else as the neighbours have it. Undefined if capitals join the words. */
function jointFor(view: View, path: string, files: readonly string[]): string | undefined {
	const required = files
		.map((file) => view.languageOf({ path: file }).names.joints?.path)
		.find((each) => each !== undefined);
	if (required !== undefined) return required;
	const neighbours = view
		.entriesOf(dirname(path))
		.map(({ name }) => name)
		.filter((name) => view.isOurs(join(dirname(path), name, "inside")));
	const countOf = (style: RegExp) => neighbours.filter((name) => style.test(name)).length;
	const hyphens = countOf(/^\p{Ll}+-/u);
	const underscores = countOf(/^\p{Ll}+_/u);
	if (countOf(/^\p{Ll}+\p{Lu}/u) > Math.max(hyphens, underscores)) return undefined;
	return underscores > hyphens ? "_" : "-";
}
