import { count } from "../../text/lists.ts";
import { entryOf } from "../code/naming.ts";
import { NO_OVERLAY } from "../code/overlay.ts";
import type { View } from "../code/view.ts";
import { type DeletePlan, planDelete } from "../refactor/delete/delete.ts";
import { isFollowedByStep } from "../refactor/objections.ts";
import { restyle } from "../refactor/style/style.ts";
import { keptAliveBy } from "../refactor/unused/cascade.ts";
import { Refusal } from "../refusal.ts";
import { describeLaterLines, lineShiftOf } from "./diff.ts";
import { namesByFile } from "./find-unused.ts";
import { cut } from "./reply.ts";
import type { WriteTool } from "./write-tool.ts";

const ROOM_FOR_NAMES = 1200;

export const deleteSymbol: WriteTool<"delete_symbol"> = async (view, args) => {
	const plan = await planDelete(view, args);
	await restyle(plan.draft);
	if (plan.backEnd !== "server")
		view.call.notes.add("Its uses were sought by syntax, with no language server: build or test to confirm it.");
	// Among steps, a later one may delete or use what this one leaves.
	const isStep = view.overlay !== NO_OVERLAY || isFollowedByStep(view);
	if (!args.cascade && !args.useInstead && !isStep) await noteWhatIsLeft(view, plan);
	const headline = `${args.dryRun ? "Would delete" : "Deleted"} ${describeDeleted(view, plan)}`;
	// Imports that went along are shown.
	const isOneRemoval = plan.draft.files.length === 1 && !plan.dropsImports;
	return { ...plan, headline, ...(isOneRemoval && { details: [() => ""] }) };
};

function describeDeleted(view: View, { symbols, along, substitute, draft }: DeletePlan): string {
	const [symbol, other] = [...symbols, ...along];
	if (!symbol || other) {
		const cascade = along.length > 0 ? `\nWith what only that code used:\n${namesByFile(view, along)}` : "";
		return cut(
			`${count(symbols.length, "declaration")} in ${namesByFile(view, symbols)}.${cascade}`,
			4 * ROOM_FOR_NAMES,
		);
	}
	const { kind, qualifiedName, file, line, endLine } = entryOf(view, symbol);
	const shift = lineShiftOf(draft.changeOf(symbol.source.path) ?? {});
	const instead = substitute ? ` Its uses go to ${substitute.qualifiedName}.` : "";
	return `${kind} ${qualifiedName} (${file}:${line}-${endLine}).${instead} ${describeLaterLines(shift)}`;
}

async function noteWhatIsLeft(view: View, { symbols }: DeletePlan): Promise<void> {
	try {
		const left = await keptAliveBy(view, symbols);
		const names = cut(namesByFile(view, left), ROOM_FOR_NAMES);
		if (left.length > 0)
			view.call.notes.add(`Only the deleted code used these, which \`cascade\` deletes too:\n${names}`);
	} catch (error) {
		// The delete itself does not depend on the answer.
		if (!(error instanceof Refusal)) throw error;
		view.call.notes.add("What only the deleted code used could not be told.");
	}
}
