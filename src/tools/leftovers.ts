// What still has an old name or path after a change, as the reply lists it.
import { firstOfEach, listedInline } from "../../text/lists.ts";
import type { Draft } from "../changes/draft.ts";
import type { Leftover } from "../changes/marks.ts";

const MOST_LISTED = 12;

interface Entry {
	file: string;
	/** Absent if it is the file's own name. */
	line?: number;
}

export function leftoversOf({ marks, view }: Draft): (Entry & Leftover)[] {
	return marks.all.flatMap(({ path, start, leftover }) => {
		if (!leftover) return [];
		const line = start === undefined ? undefined : view.tryRead(path)?.lines.lineAt(start);
		return { ...leftover, file: view.display(path), ...(line && { line }) };
	});
}

const placeOf = ({ file, line }: Entry) => (line ? `${file}:${line}` : file);

export function leftoverEntries(leftovers: readonly Entry[]): Entry[] {
	const entries = leftovers.map(({ file, line }) => ({ file, ...(line && { line }) }));
	return [...new Map(entries.map((entry) => [placeOf(entry), entry])).values()];
}

/** One sentence for each kind. */
export function describeLeftovers(leftovers: readonly (Entry & Leftover)[]): string {
	const sentences = [...Map.groupBy(leftovers, ({ heading }) => heading)].map(([heading, alike]) => {
		// The structured result has each place of a name. The sentence has its first, so that more names fit.
		const firsts = firstOfEach(alike, (each) => each.name ?? each);
		const rows = firsts.map((each) => (each.name ? `${each.name} (${placeOf(each)})` : placeOf(each)));
		const advice = alike.find((each) => each.advice)?.advice;
		return `${heading}: ${listedInline([...new Set(rows)], MOST_LISTED)}.${advice ? ` ${advice}` : ""}`;
	});
	return sentences.join("\n");
}

export interface RetiredName {
	name: string;
	/** Whether it still stands somewhere with another meaning. */
	keepsNamesakes: boolean;
}

export function describeRetired(names: readonly RetiredName[]): string {
	const isOne = new Set(names.map(({ name }) => name)).size === 1;
	const exception = `, but where ${isOne ? "it means" : "they mean"} something else`;
	const hasException = names.some(({ keepsNamesakes }) => keepsNamesakes);
	return `The old ${isOne ? "name is" : "names are"} left nowhere${hasException ? exception : ""}.`;
}
