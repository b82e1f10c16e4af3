import { entryOf } from "../code/naming.ts";
import { planDelete } from "../refactor/delete.ts";
import { restyle } from "../refactor/style/style.ts";
import { describeLaterLines, lineShiftOf } from "./diff.ts";
import type { WriteTool } from "./write-tool.ts";

export const deleteSymbol: WriteTool<"delete_symbol"> = async (view, args) => {
	const plan = await planDelete(view, args);
	await restyle(plan.draft);
	if (plan.backEnd !== "server")
		view.call.notes.add("Its uses were sought by syntax, with no language server: build or test to confirm it.");
	const { kind, qualifiedName, file, line, endLine } = entryOf(view, plan.symbol);
	const shift = lineShiftOf(plan.draft.changeOf(plan.symbol.source.path) ?? {});
	const instead = plan.substitute ? ` Its uses go to ${plan.substitute.qualifiedName}.` : "";
	const headline = `${args.dryRun ? "Would delete" : "Deleted"} ${kind} ${qualifiedName} (${file}:${line}-${endLine}).${instead} ${describeLaterLines(shift)}`;
	// Imports that went along are shown.
	const isOneRemoval = plan.draft.files.length === 1 && !plan.dropsImports;
	return { ...plan, headline, ...(isOneRemoval && { details: [() => ""] }) };
};
