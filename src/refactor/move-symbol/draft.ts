// Texts that are edited in several steps, each on the result of the last, and end as one edit per file.
import type { Span } from "../../../text/lines.ts";
import { applySplices, offsetMapper, type Splice } from "../../../text/splices.ts";
import { Draft as Changes } from "../../changes/draft.ts";
import { createSource, emptySource, type Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { removalOf } from "../layout/blocks.ts";
import { differences } from "../layout/rewrite.ts";

export class Draft {
	/** With all the steps so far. */
	view: View;
	readonly #original: View;

	constructor(view: View, original = view) {
		this.view = view;
		this.#original = original;
	}

	read(path: string): Source {
		return this.view.tryRead(path) ?? emptySource(path);
	}

	/** Returns the mapping of offsets. A file that does not exist is created. */
	apply(path: string, splices: readonly Splice[]): (offset: number) => number {
		const { text, encoding } = this.read(path);
		if (splices.length > 0 || !this.view.isFile(path))
			this.view = this.view.with([createSource(path, applySplices(text, splices), encoding, true)]);
		return offsetMapper(splices);
	}

	/** Takes blocks out, and gives their text with the blank lines that were between them. */
	cut(path: string, blocks: readonly Span[]): string {
		const { text, lines } = this.read(path);
		const lineBreak = lines.breakOf(1);
		const pieces = blocks.map(({ start, end }, index) => {
			const before = text.slice(Math.max(0, start - 200), start);
			const indent = /(?:^|[\r\n])([ \t]*)$/.exec(before)?.[1] ?? "";
			const between = text.slice(blocks[index - 1]?.end ?? 0, start);
			const breaks =
				between.trim() === ""
					? between.match(/\n/g)?.length
					: Math.max(2, /\s*$/.exec(before)?.[0].match(/\n/g)?.length ?? 0);
			return lineBreak.repeat(index === 0 ? 0 : (breaks ?? 1)) + indent + text.slice(start, end);
		});
		for (const block of blocks.toReversed())
			this.apply(path, removalOf(this.read(path), block, this.view.languageOf({ path }).layout ?? {}));
		return pieces.join("");
	}

	changes(): Changes {
		const draft = new Changes(this.#original);
		for (const [path, source] of this.view.overlay.files)
			if (source) draft.edit(path, differences(draft.read(path), source.text));
		return draft;
	}
}
