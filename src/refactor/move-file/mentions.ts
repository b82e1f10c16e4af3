// The old name or path outside the imports that a language updates. Each place is rewritten, a gap, prose or nothing.

import { basename, dirname } from "node:path";
import { percentEncoded, quotedInPlace, specialsIn } from "../../../fallback/heuristics/quoting.ts";
import { declaresModule } from "../../../fallback/heuristics/snippets.ts";
import { pathFrom, stemOf } from "../../../system/paths.ts";
import { listedInline } from "../../../text/lists.ts";
import type { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, type Hit, isCode, isForReaders, mentionsOf, skippedFiles, wordsIn } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { isRelated } from "../../code/references.ts";
import { keyOf, lineOf, type Place, type Source, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import type { Language } from "../../language.ts";
import { listProse, settleProse } from "../prose.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { builtPathGaps, rewriteJoinedPaths } from "./built-paths.ts";
import type { Relocation, Rewriting } from "./file-moves.ts";
import { hasNearerNamesake, mayNameOutput, outgoingLinks, rewritePath } from "./paths.ts";

const MOST_NAMED = 12;

export const nameInText = ({ before, from }: Pick<Relocation, "before" | "from">): string =>
	(!before.isFolder(from) && stemOf(from)) || basename(from);

/** The words by which text can name a file or a folder. */
export function namesInText(view: View, path: string): string[] {
	const stem = nameInText({ before: view, from: path });
	return [...new Set([stem, (!view.isFolder(path) && moduleNameOf(view, path)) || stem])];
}

/** What has to stand around one of those words after the move; undefined if it does not name what moves. */
export async function rewritingAt(relocation: Relocation, word: Hit, languages: readonly Language[]) {
	let rewritten = textOf(word) === nameInText(relocation) ? rewritePath(relocation, word) : undefined;
	if (rewritten?.certainty === "sure" && (await hasNearerNamesake(relocation, rewritten)))
		return { ...rewritten, certainty: "likely" as const };
	for (const { fileMoves } of languages) rewritten ??= await fileMoves?.rewrite?.(relocation, word);
	return rewritten;
}

/** `outdated` are the moved files whose importers nobody updates. `described` are the rewritten places that only people read. */
export async function settleMentions(
	relocations: readonly Relocation[],
	outdated: readonly Source[],
	draft: Draft,
	prose = false,
) {
	const gaps: Gap[] = [];
	const described: Place[] = [];
	for (const relocation of relocations) {
		const settled = await rewriteMentions(relocation, outdated, draft, prose);
		gaps.push(...settled.gaps);
		described.push(...settled.described);
	}
	// One path may pass through several of the moves, so it is judged only once all are rewritten.
	for (const relocation of relocations)
		gaps.push(...(await builtPathGaps(relocation, draft)), ...(await escapedPathGaps(relocation)));
	return { gaps, described };
}

async function rewriteMentions(relocation: Relocation, outdated: readonly Source[], draft: Draft, prose: boolean) {
	const { before: view, from, moved, paths } = relocation;
	const kinds = [...new Map(moved.map((source) => [view.languageId(source), source])).values()];
	const languages = kinds.map((source) => view.languageOf(source));
	const isForeign = (path: string) => languages.some(({ references }) => references.isForeignFile?.(path));
	const matters = (path: string) => isForeign(path) || kinds.some((source) => isRelated(view, source, { path }));
	const gaps: Gap[] = [];
	await rewriteJoinedPaths(relocation, draft);
	// Imports are followed to the real files, which stay where they are when only a link to their folder moves.
	const isLinkedFolder = view.isLink(from) && view.isFolder(from);
	const outputs: Hit[] = [];
	const found = new Map<string, Rewriting & { hit: Hit }>();
	for (const name of namesInText(view, from)) {
		const mentions = await mentionsOf(view, name);
		refuseIncompleteSearch(mentions.incomplete);
		gaps.push(...skippedFiles(mentions, matters));
		for (const source of mentions.sources.filter((each) => textKindOf(view, each) !== "record")) {
			const words = wordsIn(view, source, name).filter((word) => !draft.isEdited(word));
			const isOutdated =
				(isLinkedFolder && textKindOf(view, source) === "code") ||
				outdated.some((home) => isRelated(view, home, source));
			for (const hit of await hitsAmong(relocation, words, isOutdated)) {
				const line = source.lines.textOf(lineOf(hit));
				if (isForeign(source.path) && languages.some(({ fileMoves: moves }) => moves?.foreignImport?.test(line)))
					gaps.push(gapAt(hit, "no server reads this importer", true));
				else if (isOutdated && (hit.role === "import" || hit.role === "string" || declaresModule(line)))
					gaps.push(gapAt(hit, "may name the old path"));
				else if (!isCode(hit) && !hit.isSpecifier) {
					const rewritten = await rewritingAt(relocation, hit, languages);
					if (rewritten && rewritten.text !== textOf(rewritten) && !draft.isEdited(rewritten))
						found.set(keyOf(rewritten), { ...rewritten, hit });
					if (!rewritten && !isForReaders(view, hit) && (await mayNameOutput(relocation, hit))) outputs.push(hit);
				}
			}
		}
	}
	const isGap = ({ certainty, hit }: Rewriting & { hit: Hit }) => certainty === "likely" && !isForReaders(view, hit);
	const {
		sure = [],
		gap = [],
		prose: left = [],
	} = Object.groupBy(found.values(), (each) => (each.certainty === "sure" ? "sure" : isGap(each) ? "gap" : "prose"));
	const write = (edits: readonly (Replacement & { hit?: Hit })[]) => {
		const quoted = edits.flatMap((edit) => {
			const isComment = edit.hit?.role === "comment" || edit.hit?.isDocstring;
			const spelt = quotedInPlace(edit, isComment ? "comment" : textKindOf(view, edit.source));
			if (!spelt) gaps.push(gapAt(edit, `${edit.text} would not be read as one path here; choose a plainer one`, true));
			return spelt ? { ...edit, ...spelt } : [];
		});
		draft.editBase(editsOf(quoted));
	};
	write(sure);
	const isText = (path: string) => ["docs", "config"].includes(textKindOf(view, { path })) && !view.isLink(path);
	const links = paths.filter(isText).flatMap((path) => view.tryRead(path) ?? []);
	write(links.flatMap((each) => outgoingLinks(relocation, each)).filter((at) => !draft.isEdited(at)));
	// A string that a program may read is never rewritten on a guess.
	const readable = left.filter(({ hit }) => isForReaders(view, hit));
	const doubtful = left.filter(({ hit }) => !isForReaders(view, hit));
	settleProse(draft, "path", readable, prose);
	listProse(draft, "Text that may name the old path was left", doubtful);
	gaps.push(...gap.map((place) => gapAt(place, `may have to be ${place.text}`)));
	gaps.push(...outputs.map((hit) => gapAt(hit, `may name what is built from ${view.display(from)}`)));
	const described: Place[] = sure.filter(({ hit }) => isForReaders(view, hit));
	return { gaps, described };
}

/** A link or a command may spell the old path with escapes, which a search for its name does not find. */
async function escapedPathGaps({ before: view, from }: Relocation): Promise<Gap[]> {
	const steps = pathFrom(view.workspace.root, from).split("/");
	const first = steps.findLastIndex((step) => specialsIn(step).length > 0);
	if (first < 0) return [];
	const plain = steps.slice(first).join("/");
	const escaped = [...plain].map((character) => (specialsIn(character).length > 0 ? `\\${character}` : character));
	const spellings = [percentEncoded(plain), encodeURI(plain), escaped.join("")].filter((each) => each !== plain);
	const { paths } = await view.containing(spellings);
	const sources = paths
		.flatMap((path) => view.tryRead(path) ?? [])
		.filter((each) => textKindOf(view, each) !== "record");
	const places = sources.flatMap((source) => spellings.flatMap((spelling) => wordsIn(view, source, spelling)));
	return places.map((place) => gapAt(place, "names the old path with escapes"));
}

/** Code is parsed only where a word could be part of a path, a full name or a string of its own. */
async function hitsAmong({ before: view }: Relocation, words: Place[], isOutdated: boolean): Promise<Hit[]> {
	if (words[0] && textKindOf(view, words[0].source) !== "code")
		return words.map((word) => ({ ...word, role: "string", isCall: false }));
	const isJoined = ({ source: { text }, start, end }: Place) =>
		/[/.:"'`]/.test(text.charAt(start - 1)) || /[/.:]/.test(text.charAt(end));
	return classify(view, isOutdated ? words : words.filter(isJoined));
}

/** Code that finds files from its own place is not followed. In a folder that moves, its neighbours come along. */
export function ownPathGaps({ before: view, moved, from, to, map }: Relocation): Gap[] {
	if (map(dirname(from)) === dirname(to)) return [];
	const gaps = moved.flatMap(({ path, text, lines }) => {
		const at = view.languageOf({ path }).fileMoves?.ownPlace?.exec(text)?.index ?? -1;
		return at < 0 ? [] : { path, line: lines.lineAt(at), reason: "a path that is built from the file's own place" };
	});
	if (gaps.every(({ path }) => path === from)) return gaps;
	const places = gaps.map(({ path, line }) => `${view.display(map(path))}:${line}`);
	view.call.notes.add(`Check paths that are built from the file's own place: ${listedInline(places, MOST_NAMED)}.`);
	return [];
}
