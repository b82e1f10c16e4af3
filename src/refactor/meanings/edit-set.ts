import type { Splice } from "../../../text/splices.ts";
import type { FileEdit } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";

/** Gathers edits by file. A file that is built in several ways may get the same edit from each, and takes it once. */
export class EditSet {
	readonly #byFile = new Map<Source, Map<string, Splice>>();

	add(source: Source, ...splices: Splice[]): void {
		for (const { start, end, text } of splices) {
			const known = this.#byFile.get(source) ?? new Map<string, Splice>();
			// Removals of neighbouring lines may share a blank line.
			const other = text
				? undefined
				: [...known].find(([, each]) => !each.text && each.start < end && start < each.end);
			if (other) known.delete(other[0]);
			const span = { start: Math.min(start, other?.[1].start ?? start), end: Math.max(end, other?.[1].end ?? end) };
			this.#byFile.set(source, known.set(`${span.start} ${span.end} ${text}`, { ...span, text }));
		}
	}

	get all(): FileEdit[] {
		return [...this.#byFile].map(([source, splices]) => ({ source, splices: [...splices.values()] }));
	}
}
