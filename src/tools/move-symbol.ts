import { entryOf } from "../code/naming.ts";
import { outlineOf } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { refuseLeakedCode } from "../refactor/leaks.ts";
import { planMemberMove } from "../refactor/move-member/move-member.ts";
import { planMoveSymbol } from "../refactor/move-symbol/move-symbol.ts";
import type { MovePlan, MoveRequest } from "../refactor/move-symbol/request.ts";
import { restyle } from "../refactor/style/style.ts";
import type { WriteTool } from "./write-tool.ts";

/** A method that becomes a function, or the reverse, has a planner of its own. */
const planMove = async (view: View, request: MoveRequest): Promise<MovePlan> =>
	(await planMemberMove(view, request)) ?? planMoveSymbol(view, request, planMove);

export const moveSymbol: WriteTool<"move_symbol"> = async (view, args) => {
	const plan = await planMove(view, args);
	if (!args.force) await refuseLeakedCode(plan.draft, { from: view.resolve(args.from), to: plan.to });
	await restyle(plan.draft, view.read(view.resolve(args.from)));
	const { symbols: asked, along, to, draft } = plan;
	const [symbol] = asked;
	if (!symbol) {
		const from = view.display(view.resolve(args.from));
		const headline = args.dryRun
			? `Would merge ${from} into ${view.display(to)} and remove it.`
			: `Merged ${from} into ${view.display(to)} and removed it.`;
		return { ...plan, headline };
	}
	const names = asked.map(({ qualifiedName }) => qualifiedName).join(", ");
	if (draft.files.length === 0)
		return { ...plan, headline: `Nothing changed: ${names} ${asked.length > 1 ? "are" : "is"} already there.` };
	const { symbols } = await outlineOf(draft.view, draft.view.read(to));
	const moved =
		symbols.find(({ qualifiedName }) => qualifiedName === symbol.qualifiedName) ??
		symbols.findLast(({ name }) => name === symbol.name);
	const { line, endLine } = moved ? entryOf(view, moved) : { line: 0, endLine: 0 };
	const taken = along.length > 0 ? ` It takes along ${along.join(", ")}.` : "";
	const headline = `${args.dryRun ? "Would move" : "Moved"} ${names} to ${view.display(to)}${moved && asked.length === 1 ? `:${line}-${endLine}` : ""}.${taken}`;
	return { ...plan, headline };
};
