// A server takes a file behind a link for another file, and reads that one from the disk.
import type { Draft } from "../changes/draft.ts";
import { pathsThroughLinks } from "../code/links.ts";

/** Shows the check each changed file under its other paths too. */
export async function assumeBehindLinks(draft: Draft): Promise<void> {
	const texts = new Map(draft.files.flatMap(({ after }) => (after ? [[after.path, after.text] as const] : [])));
	for (const { path, alias } of await pathsThroughLinks(draft.base, [...texts.keys()]))
		draft.assume(alias, [{ start: 0, end: draft.read(alias).text.length, text: texts.get(path) as string }]);
}
