// Finds a concept's words in any case style, and writes the new ones in the style that it found.
//
//     cover art → front image:     loadCoverArts → loadFrontImages     MAX_COVER_ART → MAX_FRONT_IMAGE
import { split } from "change-case";
import pluralize from "pluralize";
import type { Span } from "../../../text/lines.ts";
import { applySplices } from "../../../text/splices.ts";
import { escapeRegex } from "../../../text/words.ts";
import { Refusal } from "../../refusal.ts";

/** What may stand between two words. In a comment, that may be the end of a line and the next one's margin. */
const JOINT = String.raw`([_-]?| |[ \t]*\r?\n[ \t]*(?:[#*>]|//+)?[ \t]*)`;

/** One place where the old words stand. */
export interface Phrase extends Span {
	/** As they are written there. */
	words: string[];
	joints: string[];
	/** The new words, in the same grammatical number. */
	newWords: string[];
}

const isUpper = (character = "") => /\p{Lu}/u.test(character);
const isLower = (character = "") => /\p{Ll}/u.test(character);
const hasLower = (text: string) => /\p{Ll}/u.test(text);
const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** Whether one word ends and another may begin at this offset: `cover|Art`, `URL|Parser`, `art|2`. */
function isBoundary(text: string, at: number): boolean {
	const before = text.charAt(at - 1);
	const after = text.charAt(at);
	if (/\d/.test(before) && /\d/.test(after)) return false;
	if (!/[\p{L}\p{M}]/u.test(before) || !/[\p{L}\p{M}]/u.test(after)) return true;
	return isUpper(after) && (!isUpper(before) || isLower(text[at + 1]));
}

function wordsOf(argument: string, text: string): string[] {
	const words = split(text);
	if (!/\p{L}/u.test(text) || /[^\p{L}\p{M}\p{N}\s_-]/u.test(text))
		throw new Refusal(`\`${argument}\` must be one or more words, such as \`cover art\` or \`CoverArt\`.`);
	return words;
}

const withLast = (words: string[], inflect: (word: string) => string) =>
	words.with(-1, inflect((words.at(-1) as string).toLowerCase()));

const patternOf = (words: readonly string[]) =>
	new RegExp(words.map((word) => `(${escapeRegex(word)})`).join(JOINT), "giu");

export class Wording {
	/** Any text that holds the concept holds one of these, in some case. */
	readonly clues: string[];
	readonly #forms: { pattern: RegExp; newWords: string[] }[];
	/** Where the new words hold the old ones, what already says them is not renamed again. */
	readonly #newPatterns: RegExp[];

	constructor(from: string, to: string) {
		const old = wordsOf("from", from);
		// Capitals within `to` are an acronym's, unless the whole call is written in capitals.
		const keepsAcronyms = hasLower(from + to) && !to.includes("_");
		const isAcronym = (word: string) => keepsAcronyms && word.length > 1 && !hasLower(word);
		const fresh = wordsOf("to", to).map((word) => (isAcronym(word) ? word : word.toLowerCase()));
		if (old.join(" ").toLowerCase() === fresh.join(" ").toLowerCase())
			throw new Refusal("`from` and `to` are the same words. Each name keeps its case style, so nothing would change.");
		const inflect = pluralize.isSingular(old.at(-1) as string) ? pluralize.plural : pluralize.singular;
		const forms = [
			{ words: old, newWords: fresh },
			{ words: withLast(old, inflect), newWords: withLast(fresh, inflect) },
		];
		this.clues = [...new Set(forms.map(({ words }) => (words[0] as string).toLowerCase()))];
		this.#forms = forms.map(({ words, newWords }) => ({ pattern: patternOf(words), newWords }));
		this.#newPatterns = fresh.length > old.length ? forms.map(({ newWords }) => patternOf(newWords)) : [];
	}

	/** In the order of the text. */
	phrasesIn(text: string): Phrase[] {
		const matchesOf = (pattern: RegExp) =>
			[...text.matchAll(pattern)]
				.map((match) => ({ start: match.index, end: match.index + match[0].length, groups: match.slice(1) }))
				.filter(({ start, end }) => isBoundary(text, start) && isBoundary(text, end));
		const alreadyNew = this.#newPatterns.flatMap(matchesOf);
		const phrases = this.#forms.flatMap(({ pattern, newWords }) =>
			matchesOf(pattern).map(({ start, end, groups }) => ({
				start,
				end,
				words: groups.filter((_, index) => index % 2 === 0),
				joints: groups.filter((_, index) => index % 2 === 1),
				newWords,
			})),
		);
		return phrases
			.sort((a, b) => a.start - b.start)
			.filter(({ start }, index) => start >= (phrases[index - 1]?.end ?? 0))
			.filter(({ start, end }) => !alreadyNew.some((span) => span.start <= start && end <= span.end));
	}

	/** `usualJoint` joins the new words where the name does not show how; without it, capitals do. */
	renamed(name: string, usualJoint?: string): string {
		const splices = this.phrasesIn(name).map((phrase) => ({ ...phrase, text: inName(phrase, name, usualJoint) }));
		return applySplices(name, splices);
	}
}

function inName({ words, joints, newWords }: Phrase, name: string, usualJoint: string | undefined): string {
	const first = words[0] as string;
	const [ownJoint] = joints;
	const otherJoint = /[\p{L}\p{N}]([_-])[\p{L}\p{N}]/u.exec(name)?.[1];
	const isInCapitals = !hasLower(words.join("")) && (!hasLower(name) || (otherJoint !== undefined && first.length > 1));
	if (isInCapitals) return newWords.join(ownJoint ?? otherJoint ?? "_").toUpperCase();

	const startsUpper = isUpper(first[0]);
	const hasHumps = startsUpper || /\p{Ll}\p{Lu}/u.test(name);
	const joint = ownJoint ?? (startsUpper ? undefined : (otherJoint ?? (hasHumps ? undefined : usualJoint)));
	const capitalizesRest = words[1] === undefined ? joint === undefined : isUpper(words[1][0]);
	const isCapitalized = (index: number) => (index === 0 ? startsUpper : capitalizesRest);
	return newWords
		.map((word, index) => (isCapitalized(index) ? capitalized(word) : word.toLowerCase()))
		.join(joint ?? "");
}

/** The new words as a sentence has them. A line break between the old ones is kept. */
export function inSentence({ words, joints, newWords }: Phrase): string {
	const first = words[0] as string;
	const isTitle = isUpper(words[1]?.[0]) && words.every(hasLower);
	const spelt = newWords.map((word, index) => ((index === 0 ? isUpper(first[0]) : isTitle) ? capitalized(word) : word));
	const lineBreak = joints.find((joint) => joint.includes("\n"));
	const joint = joints[0] === "-" ? "-" : " ";
	const [head, ...tail] = words.some(hasLower) ? spelt : spelt.map((word) => word.toUpperCase());
	return tail.length === 0 ? `${head}${lineBreak ?? ""}` : `${head}${lineBreak ?? joint}${tail.join(joint)}`;
}
