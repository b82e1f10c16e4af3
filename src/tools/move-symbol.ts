import type { CallContext } from "../changes/context.ts";
import { entryOf } from "../code/naming.ts";
import { outlineOf } from "../code/symbols.ts";
import { planMoveSymbol } from "../refactor/move-symbol/move-symbol.ts";
import type { Arguments } from "./definitions.ts";
import type { Reply } from "./reply.ts";
import { writeReply } from "./write-reply.ts";

export async function moveSymbol(context: CallContext, args: Arguments<"move_symbol">): Promise<Reply> {
	const outcome = await context.write((view) => planMoveSymbol(view, args), args);
	const { view, plan, result } = outcome;
	const { symbol, along, to } = plan;
	if (result.files.length === 0)
		return writeReply(outcome, `Nothing changed: ${symbol.qualifiedName} is already there.`);
	const { symbols } = await outlineOf(result.view, result.view.read(to));
	const moved =
		symbols.find(({ qualifiedName }) => qualifiedName === symbol.qualifiedName) ??
		symbols.findLast(({ name }) => name === symbol.name);
	const { line, endLine } = moved ? entryOf(view, moved) : { line: 0, endLine: 0 };
	const taken = along.length > 0 ? ` It takes along ${along.join(", ")}.` : "";
	return writeReply(
		outcome,
		`${args.dryRun ? "Would move" : "Moved"} ${symbol.qualifiedName} to ${view.display(to)}${moved ? `:${line}-${endLine}` : ""}.${taken}`,
	);
}
