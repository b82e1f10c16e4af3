// The text changes of a rename: the server's own, from every seed and on through every barrel.

import { ServerRejection } from "../../../servers/failure.ts";
import { applySplices, sortSplices } from "../../../text/splices.ts";
import { escapeRegex } from "../../../text/words.ts";
import { isAlias, isInModuleExports } from "../../code/aliases.ts";
import type { Seed } from "../../code/claims.ts";
import { classify } from "../../code/hits.ts";
import { isOutput, mappedSources } from "../../code/mirrors.ts";
import { type ServerLink, serverFor } from "../../code/server-link.ts";
import { comparePlaces, keyOf, lineOf, type Place, textAfter, textBefore, textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { type Replacement, replacementsOf, unexpectedText } from "../server-edits.ts";

export interface Renaming {
	replacements: Replacement[];
	/** Files named after the symbol, which the server moves along. */
	moves: { from: string; to: string }[];
	/** Uses that the server would not rename, even when asked at them. */
	missed: Place[];
}

export async function renameEdits(view: View, uses: Uses, newName: string): Promise<Renaming> {
	const { name } = uses.target;
	const byPlace = new Map<string, Replacement>();
	const moves = new Map<string, string>();

	const asked = new Set<string>();
	const [keepsOldExport, keepsOldKey] = [`${newName} as ${name}`, `${name}: ${newName}`];

	const postponed: Refusal[] = [];
	const renameAt = async ({ link, place }: Seed) => {
		const known = byPlace.get(keyOf(place));
		if (asked.has(keyOf(place)) || (known && known.text !== keepsOldExport)) return;
		asked.add(keyOf(place));
		const answer = await link.rename(place, newName).catch((error) => {
			if (!(error instanceof ServerRejection)) throw error;
			const refusal = new Refusal(
				`Nothing was written: ${link.profile.name} will not rename \`${name}\`: ${error.said}`,
			);
			// It may refuse a method for the sake of an interface that is being renamed too.
			if (!link.profile.listsOverridesApart || uses.seeds.length === 1) throw refusal;
			postponed.push(refusal);
			return undefined;
		});
		if (!answer) return;
		for (const { from, to } of answer.moves) moves.set(from, to);
		for (const replacement of asSwaps(replacementsOf(view, link, answer), name, newName)) {
			if (!fits(replacement, name)) {
				// A stale declaration map leads to any place at all. The right ones come from the source's own project.
				if (uses.mirrors.outputs.length > 0) continue;
				throw unexpectedText(view, link, replacement.source, lineOf(replacement));
			}
			const other = byPlace.get(keyOf(replacement));
			// Two renames that each keep the other's side of one name add up to renaming both sides.
			const isExport = replacement.text === keepsOldKey && (isInModuleExports(replacement) || isRequired(replacement));
			const text = isExport || (other && other.text !== replacement.text) ? newName : replacement.text;
			byPlace.set(keyOf(replacement), { ...replacement, text });
			// A server stops at a barrel, to keep what it exports. A rename of the exported name goes on from there.
			if (text === keepsOldExport) await renameAt({ link, place: replacement });
		}
	};
	const swap = (place: Place) => byPlace.set(keyOf(place), { ...place, text: newName });
	uses.unseen.forEach(swap);
	for (const seed of uses.seeds) if (!isOutput(uses.mirrors, seed.place) || !hasMap(seed.place)) await renameAt(seed);

	// References run on through a shorthand to the property of that name, which is another symbol and stays.
	const keepsKey = (place: Place) => byPlace.get(keyOf(place))?.text === keepsOldKey;
	const doubtful = uses.places.some(keepsKey) ? await classify(view, uses.places) : [];
	const properties = new Set(doubtful.filter(({ role }) => role !== "import").map(keyOf));
	const aliasing = new Set(
		uses.places.filter((place) => textOf(place) === name && isAlias(place)).map(({ source }) => source),
	);
	const isEdited = (place: Place) => byPlace.has(keyOf(place)) || byPlace.has(keyOf({ ...place, start: place.end }));
	const missed = () =>
		uses.isLocal
			? []
			: uses.places.filter(
					(place) =>
						textOf(place) === name && !isEdited(place) && !aliasing.has(place.source) && !properties.has(keyOf(place)),
				);
	for (const place of missed()) await renameAt({ link: (await serverFor(view, place.source)) as ServerLink, place });
	// A server finds `Type["name"]` and the uses of a CommonJS export, and does not always rename them.
	const isPlainSwap = (place: Place) =>
		/^["']$/.test(textBefore(place, 1)) ||
		(view.languageId(place.source) === "javascript" && (textBefore(place, 1) === "." || isRequired(place)));
	if (postponed.length > 0 && byPlace.size === 0) throw postponed[0];
	if (postponed.length > 0) missed().forEach(swap);
	if (view.languageOf((uses.target.places[0] as Place).source).hasModules) missed().filter(isPlainSwap).forEach(swap);

	const replacements = [...byPlace.values()].sort(comparePlaces).map((replacement) => {
		// Both sides of these are renamed: every file that uses the name has been accounted for.
		const isAliased = [keepsOldExport, `${name} as ${newName}`].includes(replacement.text);
		return isAliased ? { ...replacement, text: newName } : withoutRedundantAlias(replacement, newName);
	});

	return { replacements, moves: [...moves].map(([from, to]) => ({ from, to })), missed: missed() };
}

const isRequired = (place: Place) => /^[^{}]*\}\s*=\s*(require|await\s+import)\s*\(/.test(textAfter(place, 4000));

const hasMap = ({ source }: Place) => mappedSources(source.path).length > 0;

/** A rename replaces the old name, or adds text beside it. Anything else means that the server's text is not ours. */
function fits(replacement: Replacement, name: string): boolean {
	const { source, start, end } = replacement;
	if (start === end) return source.text.startsWith(name, start) || source.text.endsWith(name, start);
	return textOf(replacement).includes(name);
}

/** Some servers send the least that differs, which may be part of a name. The file's result then tells what they meant. */
function asSwaps(replacements: readonly Replacement[], name: string, newName: string): Replacement[] {
	return [...Map.groupBy(replacements, ({ source }) => source)].flatMap(([source, inFile]) => {
		const each = inFile.flatMap((replacement) => narrowed(replacement, name, newName));
		const overlaps = sortSplices(inFile).some((splice, index, all) => splice.start < (all[index - 1]?.end ?? 0));
		if (overlaps || each.every((replacement) => textOf(replacement) === name)) return each;
		const whole = { source, start: 0, end: source.text.length, text: applySplices(source.text, inFile) };
		const swaps = narrowed(whole, name, newName);
		return swaps[0] === whole ? each : swaps;
	});
}

/** Some servers send one edit over many uses. Where it only swaps names, it is split into those swaps. */
function narrowed(replacement: Replacement, name: string, newName: string): Replacement[] {
	const { source, start, text } = replacement;
	const old = textOf(replacement);
	if (old === name) return [replacement];
	const swaps: Replacement[] = [];
	const isWord = (within: string, at: number, word: string) =>
		within.startsWith(word, at) && !/\w/.test(within[at - 1] ?? "") && !/\w/.test(within[at + word.length] ?? "");
	let [from, to] = [0, 0];
	while (from < old.length || to < text.length) {
		if (isWord(old, from, name) && isWord(text, to, newName)) {
			swaps.push({ source, start: start + from, end: start + from + name.length, text: newName });
			[from, to] = [from + name.length, to + newName.length];
		} else if (old[from++] !== text[to++]) return [replacement];
	}
	return swaps;
}

/** `old as fresh` would become `fresh as fresh`. */
function withoutRedundantAlias(replacement: Replacement, newName: string): Replacement {
	const { end } = replacement;
	const alias = new RegExp(`^ as ${escapeRegex(newName)}(?=\\s*[,}])`).exec(
		textAfter(replacement, newName.length + 40),
	);
	const isInList = /\b(import|export)\b[\w\s,]*\{[^{}]*$/.test(textBefore(replacement, 2000));
	return alias && isInList && replacement.text === newName
		? { ...replacement, end: end + alias[0].length }
		: replacement;
}

/** Where the new name stands in a replacement's text, which may keep the old one as a key: `old: fresh`. */
export function nameOffset({ text }: Replacement, newName: string): number {
	return text.startsWith(`${newName}:`) || text === newName ? 0 : Math.max(0, text.lastIndexOf(newName));
}
