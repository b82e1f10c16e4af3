import { entryOf } from "../code/naming.ts";
import { outlineOf } from "../code/symbols.ts";
import { planMemberMove } from "../refactor/move-member/move-member.ts";
import { planMoveSymbol } from "../refactor/move-symbol/move-symbol.ts";
import type { WriteTool } from "./write-tool.ts";

export const moveSymbol: WriteTool<"move_symbol"> = async (view, args) => {
	const plan = (await planMemberMove(view, args)) ?? (await planMoveSymbol(view, args));
	const { symbol, along, to, draft } = plan;
	if (draft.files.length === 0)
		return { ...plan, headline: `Nothing changed: ${symbol.qualifiedName} is already there.` };
	const { symbols } = await outlineOf(draft.view, draft.view.read(to));
	const moved =
		symbols.find(({ qualifiedName }) => qualifiedName === symbol.qualifiedName) ??
		symbols.findLast(({ name }) => name === symbol.name);
	const { line, endLine } = moved ? entryOf(view, moved) : { line: 0, endLine: 0 };
	const taken = along.length > 0 ? ` It takes along ${along.join(", ")}.` : "";
	const headline = `${args.dryRun ? "Would move" : "Moved"} ${symbol.qualifiedName} to ${view.display(to)}${moved ? `:${line}-${endLine}` : ""}.${taken}`;
	return { ...plan, headline };
};
