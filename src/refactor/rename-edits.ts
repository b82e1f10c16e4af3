// The text changes of a rename: the server's own, from every seed and on through every barrel.
import { ServerRejection } from "../../servers/failure.ts";
import { escapeRegex } from "../../text/words.ts";
import type { Seed } from "../code/claims.ts";
import { comparePlaces, keyOf, lineOf, textOf } from "../code/source.ts";
import type { Uses } from "../code/uses.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { type Replacement, replacementsOf, unexpectedText } from "./server-edits.ts";

export interface Renaming {
	replacements: Replacement[];
	/** Files named after the symbol, which the server moves along. */
	moves: { from: string; to: string }[];
}

export async function renameEdits(view: View, uses: Uses, newName: string): Promise<Renaming> {
	const { name } = uses.target;
	const byPlace = new Map<string, Replacement>();
	const moves = new Map<string, string>();
	const seeds: Seed[] = [...uses.seeds];
	const asked = new Set<string>();
	const keepsOldExport = `${newName} as ${name}`;

	for (const { link, place } of seeds) {
		const known = byPlace.get(keyOf(place));
		if (asked.has(keyOf(place)) || (known && known.text !== keepsOldExport)) continue;
		asked.add(keyOf(place));
		const answer = await link.rename(place, newName).catch((error) => {
			if (!(error instanceof ServerRejection)) throw error;
			throw new Refusal(`Nothing was written: ${link.profile.name} will not rename \`${name}\`: ${error.said}`);
		});
		for (const { from, to } of answer.moves) moves.set(from, to);
		for (const whole of replacementsOf(view, link, answer)) {
			for (const replacement of narrowed(whole, name, newName)) {
				if (!fits(replacement, name)) throw unexpectedText(view, link, replacement.source, lineOf(replacement));
				const other = byPlace.get(keyOf(replacement));
				// Two renames that each keep the other's side of one name add up to renaming both sides.
				const text = other && other.text !== replacement.text ? newName : replacement.text;
				byPlace.set(keyOf(replacement), { ...replacement, text });
				// A server stops at a barrel, to keep what it exports. A rename of the exported name goes on from there.
				if (text === keepsOldExport) seeds.push({ link, place: replacement });
			}
		}
	}

	const replacements = [...byPlace.values()].sort(comparePlaces).map((replacement) => {
		// Both sides of these are renamed: every file that uses the name has been accounted for.
		const isAliased = [keepsOldExport, `${name} as ${newName}`].includes(replacement.text);
		return isAliased ? { ...replacement, text: newName } : withoutRedundantAlias(replacement, newName);
	});
	return { replacements, moves: [...moves].map(([from, to]) => ({ from, to })) };
}

/** A rename replaces the old name, or adds text beside it. Anything else means that the server's text is not ours. */
function fits(replacement: Replacement, name: string): boolean {
	const { source, start, end } = replacement;
	if (start === end) return source.text.startsWith(name, start) || source.text.endsWith(name, start);
	return textOf(replacement).includes(name);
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
	const { source, start, end } = replacement;
	const alias = new RegExp(`^ as ${escapeRegex(newName)}(?=\\s*[,}])`).exec(
		source.text.slice(end, end + newName.length + 40),
	);
	const isInList = /\b(import|export)\b[\w\s,]*\{[^{}]*$/.test(source.text.slice(Math.max(0, start - 2000), start));
	return alias && isInList && replacement.text === newName
		? { ...replacement, end: end + alias[0].length }
		: replacement;
}

/** Where the new name stands in a replacement's text, which may keep the old one as a key: `old: fresh`. */
export function nameOffset({ text }: Replacement, newName: string): number {
	return text.startsWith(`${newName}:`) || text === newName ? 0 : Math.max(0, text.lastIndexOf(newName));
}
