// Servers spell one rename in many ways. This brings their edits down to one for each name.
import { applySplices, sortSplices } from "../../../text/splices.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { Replacement } from "../server-edits.ts";

/** A rename replaces the old name, or adds text beside it. Anything else means that the server's text is not ours. */
export function fits(replacement: Replacement, name: string): boolean {
	const { source, start, end } = replacement;
	if (start === end) return source.text.startsWith(name, start) || source.text.endsWith(name, start);
	return textOf(replacement).includes(name);
}

/** Some servers send the least that differs, which may be part of a name. The file's result then tells what they meant. */
export function asSwaps(replacements: readonly Replacement[], name: string, newName: string): Replacement[] {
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
	let from = 0;
	let to = 0;
	while (from < old.length || to < text.length) {
		if (isWord(old, from, name) && isWord(text, to, newName)) {
			swaps.push({ source, start: start + from, end: start + from + name.length, text: newName });
			[from, to] = [from + name.length, to + newName.length];
		} else if (old[from++] !== text[to++]) return [replacement];
	}
	return swaps;
}

/** An edit that only adds text beside a use becomes one that replaces it, so that all edits of a use have one span. */
export function overWholeName(replacement: Replacement, name: string, uses: readonly Place[]): Replacement {
	const { source, start, end, text } = replacement;
	const isBeside = (use: Place) => use.source === source && (use.start === start || use.end === start);
	const use = start === end && uses.find((each) => isBeside(each) && textOf(each) === name);
	if (!use) return replacement;
	return { source, start: use.start, end: use.end, text: use.start === start ? text + name : name + text };
}

/** Where the new name stands in a replacement's text, which may keep the old one as a key: `old: fresh`. */
export function nameOffset({ text }: Replacement, newName: string): number {
	return text.startsWith(`${newName}:`) || text === newName ? 0 : Math.max(0, text.lastIndexOf(newName));
}
