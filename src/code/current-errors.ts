// The errors that files have now, each by the best back end that answers.

import { MAX_SEARCHED_BYTES } from "../../fallback/search/finder.ts";
import { type CodeError, compilerErrors, grammarErrors } from "./errors.ts";
import { noteAbsentServer } from "./server-choice.ts";
import { serverFor, unlessServerFails } from "./server-start.ts";
import { comparePlaces, type Source } from "./source.ts";
import type { View } from "./view.ts";

const BATCH = 100;

export interface CurrentErrors {
	errors: CodeError[];
	/** How many files a server checked, and how many only a grammar. */
	compiled: number;
	parsed: number;
	unchecked: string[];
	oversized: string[];
}

/** A file in `named` that cannot be read is a refusal; any other is left out. */
export async function currentErrors(
	view: View,
	paths: readonly string[],
	named: ReadonlySet<string>,
): Promise<CurrentErrors> {
	const result: CurrentErrors = { errors: [], compiled: 0, parsed: 0, unchecked: [], oversized: [] };
	const read = (path: string): Source[] => {
		if (named.has(path)) return [view.read(path)];
		const source = view.languageId({ path }) === undefined ? undefined : view.onDisk(path);
		const isOversized =
			source && ("problem" in source ? source.cause === "oversized" : source.text.length > MAX_SEARCHED_BYTES);
		if (source && !isOversized && !("problem" in source)) return [source];
		(isOversized ? result.oversized : result.unchecked).push(path);
		return [];
	};
	for (let done = 0; done < paths.length; done += BATCH) {
		view.call.progress(`Checking files: ${done} of ${paths.length}`);
		const sources = paths.slice(done, done + BATCH).flatMap(read);
		const links = await Promise.all(sources.map((source) => unlessServerFails(view, () => serverFor(view, source))));
		for (const [link, own] of Map.groupBy(sources, (_, index) => links[index]))
			link?.prepareCheck(own.map((source) => ({ source })));
		const check = async (source: Source, index: number) => {
			const link = links[index];
			const compiled = link && (await unlessServerFails(view, () => compilerErrors(link, { source })));
			if (!link) noteAbsentServer(view, source);
			const errors = compiled ?? (await grammarErrors(view, source));
			if (errors) result[compiled ? "compiled" : "parsed"]++;
			else result.unchecked.push(source.path);
			const note = compiled?.length ? link?.profile.compilerNote?.(link.root) : undefined;
			for (const each of [note, link?.profile.checkNote]) if (each) view.call.notes.add(each);
			result.errors = result.errors.concat(errors ?? []);
		};
		await Promise.all(sources.map(check));
	}
	result.errors.sort(comparePlaces);
	return result;
}
