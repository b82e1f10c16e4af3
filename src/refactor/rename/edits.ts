// The text changes of a rename: the server's own, and then a swap of each use that it left.
import { ServerRejection } from "../../../servers/failure.ts";
import { classify, type Hit, hitAt, isDeclaration } from "../../code/hits.ts";
import { comparePlaces, keyOf, lineOf, type Place, textOf } from "../../code/source.ts";
import type { Seed } from "../../code/uses/claims.ts";
import { mayDeclineOneSeed } from "../../code/uses/quirks.ts";
import { namesakesAmong } from "../../code/uses/resolution.ts";
import { isOutput } from "../../code/uses/search.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { type Refusal, WriteRefusal } from "../../refusal.ts";
import { type Replacement, replacementsOf, unexpectedText } from "../server-edits.ts";
import { asSwaps, fits } from "./swaps.ts";

/** By place. */
type Edits = Map<string, Replacement>;

/** `moves` are the files named after the symbol, which the server moves along. */
export async function renameEdits(view: View, uses: Uses, newName: string) {
	const { ownRename, ownRenameMoves } = view.languageOf(uses.home.source).renames;
	const own = await ownRename?.(uses, newName);
	if (uses.target.known)
		return { replacements: await knownEdits(uses, newName), moves: (await ownRenameMoves?.(uses, newName)) ?? [] };
	// A server that cannot rename has still found every use.
	const canRename = Boolean(uses.link.server.capabilities.renameProvider) && !own;
	const { edits, moves } = canRename
		? await serverEdits(view, uses, newName)
		: {
				edits: new Map(own?.map((edit) => [keyOf(edit), edit])) as Edits,
				moves: (await ownRenameMoves?.(uses, newName)) ?? [],
			};
	if (canRename && edits.size === 0 && (await isPassedOver(uses)))
		edits.set(keyOf(uses.home), { ...uses.home, text: newName });
	if (edits.size > 0 || !canRename) await swapTheRest(view, uses, newName, edits);
	const replacements = await Promise.all([...edits.values()].map((edit) => withoutNeedlessAlias(view, edit, newName)));
	return { replacements: replacements.sort(comparePlaces), moves };
}

/**
 * A server neither resolves nor renames what is declared in code that it skips, such as a branch for another platform.
 * It may also leave an alias alone for the sake of the original, which is not meant to change.
 */
async function isPassedOver({ link, home }: Uses): Promise<boolean> {
	if (home.alias?.side === "alias") return true;
	if (!isDeclaration(home) && !home.isAssigned) return false;
	return (await link.definitions(home)).places.length === 0;
}

/** Unless only a key is meant, all that has the name changes, and so no shorthand or import has a side to keep. */
async function knownEdits({ view, places, target: { name, isKey } }: Uses, newName: string): Promise<Replacement[]> {
	const hits = await classify(
		view,
		places.filter((place) => textOf(place) === name),
	);
	const isVariable = (hit: Hit) => !hit.isShorthand && (hit.role === "plain" || hit.role === "import" || hit.binding);
	return hits
		.filter((hit) => !isKey || !isVariable(hit))
		.map(({ source, start, end, isShorthand }) => ({
			source,
			start,
			end,
			text: isKey && isShorthand ? `${newName}: ${name}` : newName,
		}));
}

async function serverEdits(view: View, { target: { name }, claims, declarationFiles }: Uses, newName: string) {
	const edits: Edits = new Map();
	const moves = new Map<string, string>();
	const asked = new Set<string>();
	const keepsExport = `${newName} as ${name}`;
	const keepsImport = `${name} as ${newName}`;
	let declined: Refusal | undefined;

	const renameAt = async ({ link, place }: Seed) => {
		asked.add(keyOf(place));
		const answer = await link.rename(place, newName).catch((error) => {
			if (!(error instanceof ServerRejection)) throw error;
			declined ??= new WriteRefusal(`${link.profile.name} will not rename \`${name}\`: ${error.said}`);
			if (!mayDeclineOneSeed(link)) throw declined;
		});
		if (!answer) return;
		for (const { from, to } of answer.moves) moves.set(from, to);
		for (const edit of asSwaps(replacementsOf(view, link, answer), name, newName)) {
			if (claims.isRejected(edit)) continue;
			if (!fits(edit, name)) {
				// A stale map in build output leads to any place at all. The right ones come from the source's own project.
				if (declarationFiles.outputs.length > 0) continue;
				// From an alias, a server may go on to places that have the original's name, which stays.
				const { alias } = await hitAt(view, place);
				if (alias && textOf(edit) === textOf({ source: place.source, ...alias.other })) continue;
				throw unexpectedText(view, link, edit.source, lineOf(edit));
			}
			// No alias keeps the old name, as every user is accounted for. Nor do two edits that each keep one side of it.
			const other = edits.get(keyOf(edit)) ?? edit;
			const isWhole = [keepsExport, keepsImport].includes(edit.text) || other.text !== edit.text;
			edits.set(keyOf(edit), isWhole ? { ...edit, text: newName } : edit);
			// A server stops at a barrel, to keep what it exports. A rename of the exported name goes on from there.
			if (edit.text === keepsExport && !asked.has(keyOf(edit))) await renameAt({ link, place: edit });
		}
	};
	for (const { link, place } of claims.seeds) {
		const isMapped =
			isOutput(declarationFiles, place) &&
			view.languageOf(place.source).renames.buildOutput?.isMapped(view, place.source.path);
		if (!isMapped && !edits.has(keyOf(place))) await renameAt({ link, place });
	}
	if (declined && edits.size === 0) throw declined;
	return { edits, moves: [...moves].map(([from, to]) => ({ from, to })) };
}

/** Renames the uses that the server found and left, each by its form. The binding check has the last word on them. */
async function swapTheRest(view: View, uses: Uses, newName: string, edits: Edits): Promise<void> {
	const { link, places, unseen, isLocal, isMember } = uses;
	const { name } = uses.target;
	const keepsKey = `${name}: ${newName}`;
	const keepsVariable = `${newName}: ${name}`;
	const swap = (place: Place, text = newName) => edits.set(keyOf(place), { ...place, text });
	const isEdited = (place: Place) => edits.has(keyOf(place)) || edits.has(keyOf({ ...place, start: place.end }));
	const textAt = (place: Place) => edits.get(keyOf(place))?.text;
	for (const hit of await classify(view, unseen)) swap(hit, hit.isShorthand ? keepsVariable : newName);
	if (isLocal && link.server.capabilities.renameProvider) return;
	const unedited = places.filter((place) => textOf(place) === name && !isEdited(place));
	const left = await classify(view, unedited);

	// Where a shorthand only imports or exports the name, both its sides are the symbol.
	const passesOn = ({ role, exported }: Hit) => role === "import" || exported !== undefined;
	const usedBare = new Set(left.filter(({ role }) => role === "plain").map(({ source }) => source));
	const halves = [...edits.values()].filter(({ text }) => text === keepsKey || text === keepsVariable);
	const split = await classify(view, halves);
	for (const hit of split.filter(passesOn)) if (textAt(hit) === keepsKey || usedBare.has(hit.source)) swap(hit);

	// References run on through any other shorthand, and through an alias back to the old name, to symbols that stay.
	const hasOtherSide = !split.every(passesOn);
	const aliasing = new Set(left.filter(({ alias }) => alias?.side === "alias").map(({ source }) => source));
	for (const hit of left) {
		if (aliasing.has(hit.source) && hit.role !== "member" && hit.alias?.side !== "original") continue;
		if (hasOtherSide && !passesOn(hit)) {
			const definitions = namesakesAmong((await link.definitions(hit)).places, hit);
			if (definitions.length === 0 || definitions.some((place) => textAt(place) !== newName)) continue;
		}
		const isKey = isMember || hit.isDestructured;
		swap(hit, !hit.isShorthand || passesOn(hit) ? newName : isKey ? keepsVariable : keepsKey);
	}
}

/** `old as fresh` would become `fresh as fresh`. */
async function withoutNeedlessAlias(view: View, edit: Replacement, newName: string): Promise<Replacement> {
	const { source, text } = edit;
	const hasNewName = view.memo(`has ${newName} ${source.path}`, () => source.text.includes(` as ${newName}`));
	if (text !== newName || !hasNewName || !view.languageOf(source).names.hasExportLists) return edit;
	const { alias } = await hitAt(view, edit);
	const isNeedless = alias?.side === "original" && textOf({ source, ...alias.other }) === newName;
	return isNeedless ? { ...edit, end: alias.other.end } : edit;
}
