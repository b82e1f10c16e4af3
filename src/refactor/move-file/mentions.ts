// The old name or path outside the imports that a language mends. Each place is rewritten, a gap, prose or nothing.

import { basename, dirname, resolve } from "node:path";
import { declaresModule } from "../../../fallback/heuristics/snippets.ts";
import { stemOf } from "../../../system/paths.ts";
import { listedInline } from "../../../text/lists.ts";
import type { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt, skippedFiles } from "../../code/gaps.ts";
import { classify, type Hit, isCode, mentionsOf, wordsIn } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/language.ts";
import { isRelated } from "../../code/references.ts";
import { keyOf, lineOf, type Place, type Source, textOf } from "../../code/source.ts";
import { isForReaders, textKindOf } from "../../code/text-kinds.ts";
import { listProse, settleProse } from "../prose.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import type { Relocation, Respelling } from "./file-moves.ts";
import { outgoingLinks, respellPath } from "./paths.ts";

const MOST_NAMED = 12;

export const nameInText = ({ before, from }: Relocation): string =>
	(!before.isFolder(from) && stemOf(from)) || basename(from);

/** `unmended` are the moved files whose importers nobody mends. `described` are the rewritten places that only people read. */
export async function settleMentions(relocation: Relocation, unmended: readonly Source[], draft: Draft, prose = false) {
	const { before: view, from, moved, paths } = relocation;
	const stem = nameInText(relocation);
	const kinds = [...new Map(moved.map((source) => [view.languageId(source), source])).values()];
	const languages = kinds.map((source) => view.languageOf(source));
	const isForeign = (path: string) => languages.some(({ isForeignFile }) => isForeignFile?.(path));
	const matters = (path: string) => isForeign(path) || kinds.some((source) => isRelated(view, source, { path }));
	const gaps: Gap[] = [];
	const found = new Map<string, Respelling & { hit: Hit }>();
	for (const name of new Set([stem, (!view.isFolder(from) && moduleNameOf(view, from)) || stem])) {
		const mentions = await mentionsOf(view, name);
		refuseIncompleteSearch(mentions.incomplete);
		gaps.push(...skippedFiles(mentions, matters));
		for (const source of mentions.sources.filter((each) => textKindOf(view, each) !== "record")) {
			const words = wordsIn(view, source, name).filter((word) => !draft.isEdited(word));
			const isUnmended = unmended.some((home) => isRelated(view, home, source));
			for (const hit of await hitsAmong(relocation, words, isUnmended)) {
				const line = source.lines.textOf(lineOf(hit));
				if (isForeign(source.path) && languages.some(({ moves }) => moves?.foreignImport?.test(line)))
					gaps.push(gapAt(hit, "no server reads this importer", true));
				else if (isUnmended && (hit.role === "import" || hit.role === "string" || declaresModule(line)))
					gaps.push(gapAt(hit, "may name the old path"));
				else if (!isCode(hit) && !hit.isSpecifier) {
					let respelt = name === stem ? respellPath(relocation, hit) : undefined;
					for (const { moves } of languages) respelt ??= await moves?.respell?.(relocation, hit);
					if (respelt && respelt.text !== textOf(respelt) && !draft.isEdited(respelt))
						found.set(keyOf(respelt), { ...respelt, hit });
				}
			}
		}
	}
	const isGap = ({ certainty, hit }: Respelling & { hit: Hit }) => certainty === "likely" && !isForReaders(view, hit);
	const {
		sure = [],
		gap = [],
		prose: left = [],
	} = Object.groupBy(found.values(), (each) => (each.certainty === "sure" ? "sure" : isGap(each) ? "gap" : "prose"));
	draft.editBase(editsOf(sure));
	const isText = (path: string) => ["docs", "config"].includes(textKindOf(view, { path })) && !view.isLink(path);
	const links = paths.filter(isText).flatMap((path) => view.tryRead(path) ?? []);
	draft.editBase(editsOf(links.flatMap((each) => outgoingLinks(relocation, each)).filter((at) => !draft.isEdited(at))));
	// A string that a program may read is never rewritten on a guess.
	const [readable, doubtful] = [true, false].map((is) => left.filter(({ hit }) => isForReaders(view, hit) === is));
	settleProse(draft, "path", readable ?? [], prose);
	listProse(draft, "Text that may name the old path was left", doubtful ?? []);
	gaps.push(...gap.map((place) => gapAt(place, `may have to be ${place.text}`)));
	const described: Place[] = sure.filter(({ hit }) => isForReaders(view, hit));
	return { gaps, described };
}

/** Code is parsed only where a word could be part of a path, a full name or a string of its own. */
async function hitsAmong({ before: view }: Relocation, words: Place[], isUnmended: boolean): Promise<Hit[]> {
	if (words[0] && textKindOf(view, words[0].source) !== "code")
		return words.map((word) => ({ ...word, role: "string", isCall: false }));
	const isJoined = ({ source: { text }, start, end }: Place) =>
		/[/.:"'`]/.test(text.charAt(start - 1)) || /[/.:]/.test(text.charAt(end));
	return classify(view, isUnmended ? words : words.filter(isJoined));
}

/** A link moves as it is, so it may lead elsewhere afterwards. */
export function strayLinks({ before, paths, map }: Relocation): Gap[] {
	return paths.flatMap((path) => {
		const target = before.linkTarget(path);
		if (target === undefined) return [];
		const holds = resolve(dirname(map(path)), target) === map(resolve(dirname(path), target));
		return holds ? [] : { path, line: 1, reason: `this link to ${target} leads elsewhere after the move` };
	});
}

/** Code that finds files from its own place is not followed. In a folder that moves, its neighbours come along. */
export function ownPathGaps({ before: view, moved, from, to, map }: Relocation): Gap[] {
	if (dirname(from) === dirname(to)) return [];
	const gaps = moved.flatMap(({ path, text, lines }) => {
		const at = view.languageOf({ path }).moves?.ownPlace?.exec(text)?.index ?? -1;
		return at < 0 ? [] : { path, line: lines.lineAt(at), reason: "a path that is built from the file's own place" };
	});
	if (gaps.every(({ path }) => path === from)) return gaps;
	const places = gaps.map(({ path, line }) => `${view.display(map(path))}:${line}`);
	view.call.notes.add(`Check paths that are built from the file's own place: ${listedInline(places, MOST_NAMED)}.`);
	return [];
}
