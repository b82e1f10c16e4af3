// What has to be put right in the edits of gopls.
import type { Draft } from "../../changes/draft.ts";
import { fileOf, type GoFile, isGo, misplacedFlagsIn } from "./packages.ts";

const functionsOf = ({ declarations }: GoFile) =>
	declarations.filter(({ keyword }) => keyword === "func").flatMap(({ names }) => names.map(({ text }) => text));

export async function repairAction(draft: Draft): Promise<void> {
	for (const { before, after } of draft.edits.filter((file) => isGo(file.after.path))) {
		const old = functionsOf(await fileOf(draft.base, before));
		const made = functionsOf(await fileOf(draft.view, after)).find((name) => !old.includes(name));
		const splices = made ? await misplacedFlagsIn(draft.view, after, made) : [];
		if (splices.length > 0) draft.edit(after.path, splices);
	}
}
