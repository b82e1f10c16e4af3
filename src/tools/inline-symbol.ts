import { count } from "../../text/lists.ts";
import type { View } from "../code/view.ts";
import { planInline } from "../refactor/inline/inline.ts";
import { type Retry, retriesFor } from "../refactor/inline/retries.ts";
import { restyle } from "../refactor/style/style.ts";
import type { Arguments } from "./definitions.ts";
import type { ToolPlan } from "./write-tool.ts";

export async function inlineSymbol(view: View, args: Arguments<"inline_symbol">, retry?: Retry): Promise<ToolPlan> {
	const plan = await planInline(view, { ...args, ...retry });
	await restyle(plan.draft);
	const inlined = plan.inlined.map(({ name, uses }) => `${name} (${count(uses, "use")})`).join(", ");
	return {
		...plan,
		headline: `${args.dryRun ? "Would inline and delete" : "Inlined and deleted"} ${inlined}.`,
		retries: (checked, errors) => retriesFor(checked, errors).map((each) => (fresh) => inlineSymbol(fresh, args, each)),
	};
}
