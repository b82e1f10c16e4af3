// What may name the old path and cannot be mended: gaps where it is code, a note where it is text.

import { basename, dirname, resolve } from "node:path";
import { declaresModule } from "../../../fallback/heuristics/snippets.ts";
import type { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt, skippedFiles } from "../../code/gaps.ts";
import { classify, mentionsOf, wordsIn } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/language.ts";
import { isRelated } from "../../code/references.ts";
import { lineOf, type Source } from "../../code/source.ts";
import { fileMovesFor, type Relocation } from "./file-moves.ts";

const MOST_NAMED = 6;

/** `unmended` are the moved files whose importers nobody mends. */
export async function otherMentions(
	{ before: view, from, moved }: Relocation,
	unmended: readonly Source[],
	draft: Draft,
): Promise<Gap[]> {
	const stem = moduleNameOf(view, from) || basename(from);
	const mentions = await mentionsOf(view, stem);
	const kinds = [...new Map(moved.map((source) => [view.languageId(source), source])).values()];
	const isForeign = (path: string) => kinds.some((source) => view.languageOf(source).isForeignFile?.(path));
	const gaps = skippedFiles(
		mentions,
		(path) => isForeign(path) || kinds.some((source) => isRelated(view, source, { path })),
	);
	const named = new Set<string>();
	for (const source of mentions.sources) {
		const edited = new Set(draft.changeOf(source.path)?.splices.map(({ start }) => source.lines.lineAt(start)));
		const words = wordsIn(view, source, stem).filter((word) => !edited.has(lineOf(word)));
		if (unmended.some((home) => isRelated(view, home, source))) {
			const importing = (await classify(view, words)).filter(
				(hit) => hit.role === "import" || hit.role === "string" || declaresModule(source.lines.textOf(lineOf(hit))),
			);
			gaps.push(...importing.map((place) => gapAt(place, "may name the old path")));
			continue;
		}
		const isRead = view.languageOf(source).modules || isForeign(source.path);
		for (const word of words) {
			const line = source.lines.textOf(lineOf(word));
			const isInPath =
				/["'`(][^"'`\s]*\/$|["'`][\w.]*\.$/.test(source.text.slice(Math.max(0, word.start - 200), word.start)) ||
				(stem !== basename(from) && source.text.startsWith(basename(from), word.start));
			const isJudged = isRead && fileMovesFor(view, source)?.judgedImport?.test(line);
			if (isForeign(source.path) && kinds.some((home) => view.languageOf(home).moves?.foreignImport?.test(line)))
				gaps.push(gapAt(word, "no server reads this importer", true));
			else if (isInPath && !isJudged) named.add(`${view.display(source.path)}:${lineOf(word)}`);
		}
	}
	if (named.size > 0) {
		const places = [...named].slice(0, MOST_NAMED).join(", ") + (named.size > MOST_NAMED ? ", …" : "");
		view.call.notes.add(`Text that may name the old path was left: ${places}.`);
	}
	return gaps;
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

/** Code that finds files from its own place is not followed. */
export function noteOwnPaths({ before: view, moved, from, to, map }: Relocation): void {
	if (dirname(from) === dirname(to)) return;
	const places = moved.flatMap(({ path, text, lines }) => {
		const at = view.languageOf({ path }).moves?.ownPlace?.exec(text)?.index ?? -1;
		return at < 0 ? [] : `${view.display(map(path))}:${lines.lineAt(at)}`;
	});
	if (places.length > 0)
		view.call.notes.add(
			`Check paths that are built from the file's own place: ${places.slice(0, MOST_NAMED).join(", ")}.`,
		);
}
