// What the next build will make of a rename, so that the check does not trip over stale declaration files.
import { declarationFilesIn } from "../../../system/typescript-layout.ts";
import { classify, isCode, wordsIn } from "../../code/hits.ts";
import { mappedSources } from "../../code/mirrors.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import type { Replacement } from "../server-edits.ts";

/** For output that has declaration maps. A server follows those back to the source, and so gives no edits for it. */
export async function mappedOutputEdits(
	view: View,
	uses: Uses,
	written: readonly Replacement[],
	newName: string,
): Promise<Replacement[]> {
	const edits: Replacement[] = [];
	for (const path of uses.mirrors.outputs.flatMap(declarationFilesIn)) {
		const output = view.tryRead(path);
		if (!output?.text.includes(uses.target.name)) continue;
		const origins = mappedSources(path);
		const inOrigin = written.filter(({ source }) => origins.includes(source.path));
		if (inOrigin.length === 0) continue;
		const renamed = await Promise.all(inOrigin.map(async (place) => (await symbolNamedAt(view, place))?.qualifiedName));
		for (const hit of (await classify(view, wordsIn(view, output, uses.target.name))).filter(isCode)) {
			const declared = await symbolNamedAt(view, hit);
			if (declared ? renamed.includes(declared.qualifiedName) : !uses.isMember) edits.push({ ...hit, text: newName });
		}
	}
	return edits;
}
