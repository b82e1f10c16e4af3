// The examples in a library's doc comments, each as the crate that `cargo test` makes of it.

import type { View } from "../../code/view.ts";
import { type Crate, isLibrary, parseFile, readCrate } from "./crates.ts";
import { blankAround, docTestsIn } from "./syntax/doc-tests.ts";

/** Only those that have one of the words. */
export async function docTestsOf(view: View, crates: readonly Crate[], words: readonly string[]): Promise<Crate[]> {
	const all = crates.filter(isLibrary).flatMap((library) =>
		[...new Set(library.modules.map(({ file }) => file.source))].flatMap((source) =>
			docTestsIn(source.text)
				.filter((lines) =>
					lines.some(({ start, end }) => words.some((word) => source.text.slice(start, end).includes(word))),
				)
				.map((lines) =>
					view.memo(`rust doc test ${words} ${source.path} ${lines[0]?.start}`, async () => {
						const file = await parseFile(view, source, blankAround(source.text, lines));
						const crate = await readCrate(view, library.owner, file, `${source.path}:${lines[0]?.start}`);
						const externs = new Map([...library.externs, [library.owner.library?.name ?? "", library]]);
						return Object.assign(crate, { externs, isDocTest: true });
					}),
				),
		),
	);
	return Promise.all(all);
}
