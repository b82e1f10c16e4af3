// Which files a call covers, and which of them contain a word. All three tiers give the same answer.
import { Budget } from "./budget.ts";
import { compileWords, examine, textsOf, type Words } from "./contents.ts";
import { type Coverage, cover } from "./coverage.ts";
import { TrackedCache } from "./tracked.ts";
import type { Found, SearchSettings, Selection } from "./types.ts";

export { compileWords } from "./contents.ts";
export { findRipgrep } from "./ripgrep-path.ts";
export { selectionFilter } from "./selection.ts";
export { type Found, SearchFailure, type SearchSettings, type Selection } from "./types.ts";

export const MAX_SEARCHED_BYTES = 4 * 1024 * 1024;
export const MAX_NAMED_BYTES = 16 * 1024 * 1024;
const MOST_HELD_BYTES = 64 * 1024 * 1024;

/** The files of a selection as they were once, so that many searches need neither walk nor read them again. */
export interface HeldFiles {
	coverage: Coverage;
	/** Less the files that are oversized, unreadable or no text. */
	texts: Map<string, string>;
}

/** An aborted call rejects with the signal's reason. One that reaches a limit gives what it has, with `incomplete`. */
export class Finder {
	readonly #settings: () => SearchSettings;
	readonly #cache = new TrackedCache();

	constructor(settings: () => SearchSettings) {
		this.#settings = settings;
	}

	/** Reads no file, so binary and oversized files are among the paths. */
	list(selection: Selection, signal?: AbortSignal): Promise<Found> {
		return this.#find(selection, undefined, signal);
	}

	/** Text files in which any of the literal words occurs, also inside a longer word. `decode` says what is text. */
	containing(
		words: string[],
		selection: Selection,
		options: { ignoreCase?: boolean; signal?: AbortSignal; held?: HeldFiles } = {},
	): Promise<Found> {
		return this.#find(selection, compileWords(words, options.ignoreCase ?? false), options.signal, options.held);
	}

	/** Undefined if the files are too many to hold. */
	async hold(selection: Selection, signal?: AbortSignal): Promise<HeldFiles | undefined> {
		const settings = this.#settings();
		const budget = new Budget(settings.timeoutSeconds, signal);
		try {
			const coverage = await cover({ settings, selection, budget, cache: this.#cache }, undefined);
			const texts = await textsOf(coverage.files, { each: MAX_SEARCHED_BYTES, total: MOST_HELD_BYTES }, budget);
			signal?.throwIfAborted();
			return texts && !budget.reached ? { coverage, texts } : undefined;
		} finally {
			budget.end();
		}
	}

	async #find(selection: Selection, words?: Words, signal?: AbortSignal, held?: HeldFiles): Promise<Found> {
		signal?.throwIfAborted();
		const settings = this.#settings();
		const budget = new Budget(settings.timeoutSeconds, signal);
		try {
			const call = { settings, selection, budget, cache: this.#cache };
			const coverage = held?.coverage ?? (await cover(call, words?.patterns));
			const { files, named, unmatched, git } = coverage;
			const unreadable = new Set(coverage.unreadable);
			const covered = [...files].sort();
			const found: Found = {
				paths: words ? [] : covered,
				oversized: [],
				unmatched,
				unreadable: [],
				...(git && { git }),
			};
			for (const path of covered) {
				if (!words || !(await budget.proceed())) break;
				const text = held?.texts.get(path);
				if (text !== undefined) {
					if (words.occurIn(text)) found.paths.push(path);
					continue;
				}
				const verdict = await examine(path, words, named.has(path) ? MAX_NAMED_BYTES : MAX_SEARCHED_BYTES, budget);
				if (verdict === "found") found.paths.push(path);
				if (verdict === "oversized") found.oversized.push(path);
				if (verdict === "binary" && selection.trackedHidden) found.binary = [...(found.binary ?? []), path];
				if (verdict === "unreadable") unreadable.add(path);
			}
			signal?.throwIfAborted();
			found.unreadable = [...unreadable].sort();
			return budget.reached ? { ...found, incomplete: budget.reached } : found;
		} finally {
			budget.end();
		}
	}
}
