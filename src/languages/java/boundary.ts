// What a move may break that the compiler's check does not show.
import { basename, dirname } from "node:path";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { filesOfPackage, isTest, type JavaFile, moduleOf, topTypes, typesAround } from "./files.ts";
import { wildcardsFor } from "./imports.ts";
import { looksLikeType } from "./names.ts";
import type { BoundName } from "./qualifier.ts";
import { supertypesOf } from "./scope.ts";

/** `leaving` are the files that move, and so free their names. */
export async function refuseTaken(
	view: View,
	from: JavaFile,
	home: string,
	fullName: string,
	path: string,
	leaving: readonly JavaFile[] = [],
) {
	const others = (await filesOfPackage(view, home, from)).filter(
		(file) => !leaving.includes(file) && moduleOf(view, file.source.path) === moduleOf(view, path),
	);
	const variant = others.flatMap(topTypes).find((type) => type.fullName === fullName);
	if (variant)
		throw new WriteRefusal(
			`${view.display(variant.file.source.path)} already declares \`${fullName}\`. Rename one of them first.`,
		);
}

/** Each module, and its tests, have a class path of their own. A server that has not imported the build sees only one. */
export function buildGaps(view: View, place: Place, to: string): Gap[] {
	const from = place.source.path;
	if (moduleOf(view, from) !== moduleOf(view, to))
		return [
			gapAt(
				place,
				"it moves to another module: the build has to give that its dependencies, and its users that module",
			),
		];
	return isTest(view, from) && !isTest(view, to) ? [gapAt(place, "it leaves the tests, and their libraries")] : [];
}

/** A type that no file declares and no import names is generated into the package that the code leaves. */
export async function unknownTypeGaps(view: View, bindings: readonly BoundName[]): Promise<Gap[]> {
	const gaps = new Map<string, Gap>();
	for (const { file, name, meaning } of bindings) {
		const word = name.words[0]?.text ?? "";
		const mayBeType = name.kind === "type" || name.words.length > 1;
		if (meaning || name.isInDoc || !mayBeType || !looksLikeType(word) || gaps.has(word)) continue;
		const supertypeSets = await Promise.all(typesAround(file, name).map((type) => supertypesOf(view, type)));
		if (supertypeSets.some(({ hasLibraryBase }) => hasLibraryBase) || (await wildcardsFor(view, file, name)).length > 0)
			continue;
		gaps.set(
			word,
			gapAt({ ...name, source: file.source }, `no file declares \`${word}\`: if it is generated, it needs an import`),
		);
	}
	return [...gaps.values()];
}

/** `ServiceLoader` finds a file by the full name of its interface. */
export async function serviceGaps(view: View, types: ReadonlyMap<string, unknown>): Promise<Gap[]> {
	const lists = types.size > 0 ? (await view.files()).filter((path) => basename(dirname(path)) === "services") : [];
	return lists.flatMap((path) =>
		types.has(basename(path)) ? { path, line: 1, reason: "this file has to have the full name of its service" } : [],
	);
}
