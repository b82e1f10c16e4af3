import { count } from "../../text/lists.ts";
import { addImports } from "../refactor/imports/named-imports.ts";
import { planChangeSignature } from "../refactor/signature/change-signature.ts";
import { restyle } from "../refactor/style/style.ts";
import { changedLines } from "./diff.ts";
import type { WriteTool } from "./write-tool.ts";

export const changeSignature: WriteTool<"change_signature"> = async (view, args) => {
	const plan = await planChangeSignature(view, args);
	await addImports(plan.draft, args.imports ?? [], args.force, restyle);
	await restyle(plan.draft);
	const { symbol, draft, declarations, calls } = plan;
	if (draft.files.length === 0)
		return { ...plan, headline: `Nothing changed: ${symbol.qualifiedName} has that signature.` };
	const reached = `${count(declarations, "declaration")} and ${count(calls, "call")}`;
	const headline = `${args.dryRun ? "Would change" : "Changed"} the signature of ${symbol.qualifiedName}: ${reached}.`;
	return { ...plan, headline, details: [() => changedLines(draft)] };
};
