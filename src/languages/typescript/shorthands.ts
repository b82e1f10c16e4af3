// A rename that makes `name: name` leaves `name`.
import type { Draft } from "../../changes/draft.ts";
import type { Place } from "../../code/source.ts";
import { modules } from "./modules.ts";
import { ask } from "./parser.ts";

export async function shortenRenamed(draft: Draft, renamed: readonly Place[], newName: string): Promise<void> {
	for (const [{ path, text }, places] of Map.groupBy(renamed, ({ source }) => source)) {
		// Most files have no such pair, and need no parse.
		const mayRepeat = text.split(newName).some((between) => between.trim() === ":");
		if (!mayRepeat || !modules.isModulePath(path)) continue;
		const offsets = places.map(({ start }) => start);
		const keys = await ask(draft.view, "longhandsAt", path, text, offsets);
		const removals = keys.map((span) => ({ ...span, text: "" }));
		if (removals.length > 0) draft.edit(path, removals);
	}
}
