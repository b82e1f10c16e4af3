// No server takes a name for what it extracts, so the name that it made up is found and renamed.

import { isFunctionKind } from "../../../fallback/declarations.ts";
import { wordOffsets } from "../../../text/words.ts";
import type { Draft, EditedFile } from "../../changes/draft.ts";
import { classify, isDeclaration, wordsIn } from "../../code/hits.ts";
import { lineOf, type Place, textOf } from "../../code/source.ts";
import { namesOf, outlineOf } from "../../code/symbols.ts";
import { WriteRefusal } from "../../refusal.ts";
import { planRename } from "../rename/rename.ts";

export async function nameWhatIsNew(draft: Draft, newName: string, force: boolean): Promise<void> {
	const declared = await Promise.all(draft.edits.map((file) => newDeclarationIn(draft, file)));
	const place = declared.find(Boolean);
	if (!place) throw new WriteRefusal("this action declares nothing that `name` could name. Leave it out.");
	if (textOf(place) === newName) return;
	const request = { file: place.source.path, symbol: textOf(place), line: lineOf(place), newName, force };
	draft.append((await planRename(draft.view, request)).draft);
}

/** A function before its parameters, and a word that the file did not have before one that it had. */
async function newDeclarationIn(
	{ base, view }: Draft,
	{ before, after, splices, map }: EditedFile,
): Promise<Place | undefined> {
	const known = new Set((await outlineOf(base, before)).symbols.map(({ name }) => name));
	const fresh = (await outlineOf(view, after)).symbols.filter(({ name }) => !known.has(name));
	const symbol = fresh.find(({ kind }) => isFunctionKind(kind)) ?? fresh[0];
	if (symbol) return namesOf(symbol)[0];
	const growth = (word: string) => wordOffsets(after.text, word).length - wordOffsets(before.text, word).length;
	const words = new Set(splices.flatMap(({ text }) => text.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu) ?? []));
	const isWritten = ({ start }: Place) =>
		splices.some(({ end, text }) => map(end) - text.length <= start && start < map(end));
	const places = [...words]
		.filter((word) => growth(word) > 0)
		.flatMap((word) => wordsIn(view, after, word).filter(isWritten));
	const declarations = (await classify(view, places)).filter(isDeclaration);
	return declarations.find((hit) => wordOffsets(before.text, textOf(hit)).length === 0) ?? declarations[0];
}
