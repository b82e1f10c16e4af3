// Places that the reply must point out. They follow the edits and moves that a draft makes after they were set.
import { isInside } from "../../system/paths.ts";
import { countBefore } from "../../text/spans.ts";
import { offsetMapper, type Splice, sortSplices } from "../../text/splices.ts";

/** Something that still has an old name or path, and that breaks nothing. */
export interface Leftover {
	/** The sentence that its list completes. */
	heading: string;
	/** The name that stands there, if it is not the old name itself. */
	name?: string | undefined;
	advice?: string | undefined;
}

export interface Mark {
	path: string;
	/** Absent if it is about the file's name. */
	start?: number | undefined;
	/** Without it, the mark is on an edit that the reply shows although it only changes a name. */
	leftover?: Leftover | undefined;
}

type Numbered = Mark & { number: number };

export class Marks {
	readonly #byPath = new Map<string, Numbered[]>();
	#count = 0;

	/** In the order that they were set. */
	get all(): Mark[] {
		return [...this.#byPath.values()].flat().sort((a, b) => a.number - b.number);
	}

	in(path: string): readonly Numbered[] {
		return this.#byPath.get(path) ?? [];
	}

	add(marks: readonly Mark[]): void {
		this.#keep(marks.map((mark) => ({ ...mark, number: this.#count++ })));
	}

	#keep(marks: readonly Numbered[]): void {
		for (const [path, inFile] of Map.groupBy(marks, (mark) => mark.path))
			this.#byPath.set(path, [...this.in(path), ...inFile]);
	}

	/** A leftover that is written over is left no more. */
	followEdit(path: string, splices: readonly Splice[]): void {
		if (!this.#byPath.has(path)) return;
		const sorted = sortSplices(splices);
		const map = offsetMapper(sorted);
		const isWrittenOver = (start: number) => (sorted[countBefore(sorted, start + 1) - 1]?.end ?? 0) > start;
		const followed = this.in(path).flatMap((mark) => {
			if (mark.start === undefined) return mark;
			return mark.leftover && isWrittenOver(mark.start) ? [] : { ...mark, start: map(mark.start) };
		});
		this.#byPath.set(path, followed);
	}

	/** Of a file or a folder. Without `to`, it is removed. */
	followMove(from: string, to?: string): void {
		for (const [path, marks] of [...this.#byPath].filter(([each]) => isInside(from, each))) {
			this.#byPath.delete(path);
			if (to === undefined) continue;
			const kept = marks.filter(({ start }) => start !== undefined || path !== from);
			this.#keep(kept.map((mark) => ({ ...mark, path: to + path.slice(from.length) })));
		}
	}
}
