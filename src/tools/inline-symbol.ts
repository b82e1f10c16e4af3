import { count } from "../../text/lists.ts";
import { planInline } from "../refactor/inline/inline.ts";
import { restyle } from "../refactor/style/style.ts";
import type { WriteTool } from "./write-tool.ts";

export const inlineSymbol: WriteTool<"inline_symbol"> = async (view, args) => {
	const plan = await planInline(view, args);
	await restyle(plan.draft);
	const inlined = plan.inlined.map(({ name, uses }) => `${name} (${count(uses, "use")})`).join(", ");
	return { ...plan, headline: `${args.dryRun ? "Would inline and delete" : "Inlined and deleted"} ${inlined}.` };
};
