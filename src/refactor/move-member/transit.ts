// The steps by which a member moves. On its way it is a function, or stands in a class, with a name that nothing uses.

import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import { type CodeSymbol, outlineOf, symbolIn } from "../../code/symbols.ts";
import { Refusal } from "../../refusal.ts";
import { blocksOf } from "../layout/blocks.ts";
import { fitted } from "../layout/indentation.ts";
import { insertionAt, lastSlotIn, type Slot, slotBeside } from "../layout/placement.ts";
import { cut } from "../move-symbol/cut-and-paste.ts";
import { planMoveSymbol } from "../move-symbol/move-symbol.ts";
import type { MovePlan, MoveRequest } from "../move-symbol/request.ts";
import { UNIQUE } from "../redirect/marks.ts";

export const IN_TRANSIT = `function${UNIQUE}`;

/** Cuts a symbol whose file has been edited by `map`, and puts it at the slot that is found afterwards. */
export async function relocate(
	draft: Draft,
	symbol: CodeSymbol,
	map: (offset: number) => number,
	find: (file: Source) => Promise<Slot>,
): Promise<void> {
	const { path } = symbol.source;
	const blocks = blocksOf(symbol).map(({ start, end }) => ({ start: start && map(start - 1) + 1, end: map(end) }));
	const code = cut(draft, path, blocks);
	const file = draft.read(path);
	const slot = await find(file);
	const at = file.lines.startOf(slot.below + 1);
	const text = await fitted(draft.view, file, { start: at, end: at }, code, slot.indent, true);
	draft.edit(path, await insertionAt(draft.view, file, slot, text));
}

export const moveOutOfClass = (draft: Draft, method: CodeSymbol, owner: CodeSymbol) =>
	relocate(draft, method, draft.changeOf(method.source.path)?.map ?? ((offset) => offset), async (file) =>
		slotBeside((await symbolIn(draft.view, file, owner.qualifiedName)) as CodeSymbol, "after"),
	);

export const moveIntoClass = (
	draft: Draft,
	symbol: CodeSymbol,
	splices: Splice[],
	into: Pick<CodeSymbol, "qualifiedName">,
	from: string,
) =>
	relocate(draft, symbol, draft.edit(symbol.source.path, splices), async (file) => {
		const { symbols } = await outlineOf(draft.view, file);
		const type = symbols.find(
			(each) => each.qualifiedName === into.qualifiedName && each.kind === "class",
		) as CodeSymbol;
		return lastSlotIn(draft.view, type, draft.base.tryRead(from) ?? file);
	});

/** The ordinary move, whose words give the function its real name. */
export async function moveInTransit(draft: Draft, name: string, request: MoveRequest): Promise<MovePlan> {
	const { notes } = draft.base.call;
	const plan = await planMoveSymbol(draft.view, { ...request, symbol: IN_TRANSIT, line: undefined }).catch((error) => {
		throw error instanceof Refusal ? new Refusal(error.message.replaceAll(IN_TRANSIT, name), error.data) : error;
	});
	for (const note of [...notes])
		if (note.includes(IN_TRANSIT) && notes.delete(note)) notes.add(note.replaceAll(IN_TRANSIT, name));
	draft.append(plan.draft);
	return plan;
}
