// The full path of what moves, where a comment or a README gives it.

import { holds } from "../../../text/spans.ts";
import { wordOffsets } from "../../../text/words.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { EditSet } from "../../refactor/meanings/edit-set.ts";
import { type CrateMove, nameOf } from "./crate-move.ts";
import { type Crate, isLibrary, modulesOf, parentId } from "./crates.ts";
import { docTestsIn } from "./syntax/doc-tests.ts";

/** Doc tests are code, and are updated as such. */
export async function rewriteMentions({ view, crates, ids, aliased }: CrateMove, edits: EditSet): Promise<void> {
	const files = new Map(modulesOf(crates).map(({ file }) => [file.source.path, file]));
	for (const [old, fresh] of [...ids].filter(([id]) => !aliased.has(id))) {
		const crate = crates.find(({ root }) => old.startsWith(`${root.id}::`)) as Crate;
		const pathInCrate = (id: string) => `${parentId(id).slice(crate.root.id.length)}::${nameOf(id)}`;
		const was = pathInCrate(old);
		const is = pathInCrate(fresh);
		for (const source of (await view.containing([nameOf(old)])).paths.flatMap((path) => view.tryRead(path) ?? [])) {
			const file = files.get(source.path);
			const tests = docTestsIn(source.text).flat();
			const isOwn = crate.modules.some((module) => module.file === file);
			const heads = [...(isOwn ? ["crate"] : []), ...(isLibrary(crate) ? [crate.owner.library?.name ?? ""] : [])];
			for (const head of file || textKindOf(view, source) === "docs" ? heads : [])
				for (const start of wordOffsets(source.text, head + was)) {
					const span = { start, end: start + (head + was).length };
					const isProse =
						!file || (file.comments.some((each) => holds(each, span)) && !tests.some((each) => holds(each, span)));
					if (isProse) edits.add(source, { ...span, text: head + is });
				}
		}
	}
}
