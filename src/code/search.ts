// Regex search over files. Ripgrep, or its stand-in, only narrows the files down: our own regex decides every match.
import { statSync } from "node:fs";
import { type Match, Matcher } from "../../fallback/regex/matcher.ts";
import type { Pattern } from "../../fallback/regex/pattern.ts";
import { type Found, MAX_NAMED_BYTES, MAX_SEARCHED_BYTES } from "../../fallback/search/finder.ts";
import { decodesAsText, type Source } from "./source.ts";
import type { View } from "./view.ts";

const BATCH_CHARACTERS = 1 << 20;
const BATCH_FILES = 200;

export interface FileChoice {
	files: readonly string[];
	excludeFiles?: readonly string[];
}

export interface Searched extends Omit<Found, "paths"> {
	files: { source: Source; matches: Match[] }[];
	/** Says which files may hold a match, and could not be searched in this way. */
	unparsed?: string;
}

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export function matcherFor({ call: { config, signal } }: View, pattern: Pattern, withCaptures: boolean): Matcher {
	return new Matcher(pattern, { withCaptures, timeoutSeconds: config.search.timeoutSeconds, signal });
}

export async function search(
	view: View,
	pattern: Pattern,
	{ files: include, excludeFiles }: FileChoice,
	withCaptures: boolean,
): Promise<Searched> {
	const { sources } = view.workspace;
	const selection = view.selection(include, excludeFiles);
	const matcher = matcherFor(view, pattern, withCaptures);
	try {
		const { paths, ...coverage } = await (pattern.literals
			? view.containing(pattern.literals, selection, pattern.flags.includes("i"))
			: view.list(selection));
		const searched: Searched = { ...coverage, files: [] };
		const named = new Set(include.map((entry) => view.resolve(entry)));
		const read = (path: string): Source | undefined => {
			const size = view.hasRead(path) ? (view.readText(path)?.length ?? 0) : sizeOf(path);
			if (size > (named.has(path) ? MAX_NAMED_BYTES : MAX_SEARCHED_BYTES)) {
				if (decodesAsText(path)) searched.oversized.push(path);
				return undefined;
			}
			// The view would hold on to every file that was tried.
			const source = view.lookUp(path, (at) => (view.hasRead(at) ? view.onDisk(at) : sources.read(at)));
			if (!("problem" in source)) return source;
			if (source.cause === "denied") searched.unreadable.push(path);
			return undefined;
		};

		for (let next = 0; next < paths.length; ) {
			const batch: Source[] = [];
			for (let [size, tried] = [0, 0]; next < paths.length && size < BATCH_CHARACTERS && tried < BATCH_FILES; tried++) {
				const source = read(paths[next++] as string);
				if (source) size += batch[batch.push(source) - 1]?.text.length ?? 0;
			}
			const { matches, incomplete } = await matcher.match(batch.map(({ text }) => text));
			searched.files.push(
				...batch
					.map((source, index) => ({ source, matches: matches[index] ?? [] }))
					.filter((file) => file.matches.length > 0),
			);
			if (incomplete) return { ...searched, incomplete };
		}
		return searched;
	} finally {
		matcher.close();
	}
}
