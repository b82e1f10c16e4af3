// What the running program reaches with no name in the code: an enum's constants by text or number, and a class's
// constructor by the class's name.

import { pathFrom } from "../../../system/paths.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, isCode, mentionsOf, wordsIn } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import { type Declaration, filesNaming, type JavaFile, typesAround } from "./files.ts";
import { fullNamePlaces } from "./full-names.ts";

/** The method that gives a constant's number, and the annotation with which JPA stores that. */
const READ_NUMBERS = ["ordinal", "Enumerated"];

/** The calls of an enum's `valueOf` that are given no literal. */
function parsingCalls(view: View, file: JavaFile, type: Declaration): Place[] {
	const { source, selections, strings } = file;
	const typeStarts = new Set(wordsIn(view, source, type.name.text).map(({ start }) => start));
	return wordsIn(view, source, "valueOf").filter((call) => {
		const argumentStart = call.end + 1;
		if (strings.some(({ start }) => start === argumentStart)) return false;
		const selection = selections.find(({ member }) => member === call.start);
		const isGivenClass = source.text.startsWith(`${type.name.text}.class`, argumentStart);
		if (selection) return typeStarts.has(selection.receiver) || isGivenClass;
		return typesAround(file, call).includes(type) && file.names.some(({ start }) => start === call.start);
	});
}

/** Where text is turned into a constant of the enum, and where a resource has this one's name. */
export async function constantGaps(view: View, { owner, name }: Declaration): Promise<Gap[]> {
	if (!owner) return [];
	const calls = (await filesNaming(view, [owner.name.text])).flatMap((file) => parsingCalls(view, file, owner));
	const resources = (await mentionsOf(view, name.text)).sources.filter(
		(source) =>
			textKindOf(view, source) === "config" &&
			pathFrom(view.workspace.root, source.path).split("/").includes("resources"),
	);
	const words = resources.flatMap((source) => wordsIn(view, source, name.text));
	return [
		...words.map((word) => gapAt(word, `this may be read as a constant of \`${owner.name.text}\``)),
		...calls.map((call) => gapAt(call, `the text that is read here may be \`${name.text}\``)),
	];
}

/** The constant that would get another number without this one, where code may read the numbers. */
export async function renumberedBy(view: View, constant: Declaration): Promise<Declaration | undefined> {
	const { owner } = constant;
	const constants = owner?.members.filter(({ keyword }) => keyword === "constant") ?? [];
	const next = constants[constants.indexOf(constant) + 1];
	if (!owner || !next) return undefined;
	const sources = (await filesNaming(view, [owner.name.text])).map(({ source }) => source);
	for (const word of READ_NUMBERS) if ((await hitsIn(view, sources, word)).some(isCode)) return next;
	return undefined;
}

/** Whatever loads a class by its name, such as `ServiceLoader`, runs its constructor with no arguments. */
export async function instantiationGaps(view: View, declaration: Declaration): Promise<Gap[]> {
	const type = declaration.kind === "type" ? declaration : declaration.owner;
	if (!type || declaration.parameters.length > 0) return [];
	const places = (await fullNamePlaces(view, type)).filter(({ source }) => textKindOf(view, source) !== "docs");
	return places.map((place) => gapAt(place, "a class that is named here may be made with no arguments"));
}
