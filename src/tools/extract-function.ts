import type { View } from "../code/view.ts";
import { extractByServer } from "../refactor/code-action/by-server.ts";
import { planExtract, type Retry, retriesFor } from "../refactor/extract/extract-function.ts";
import { restyle } from "../refactor/style/style.ts";
import type { Arguments } from "./definitions.ts";
import type { ToolPlan } from "./write-tool.ts";

export async function extractFunction(
	view: View,
	args: Arguments<"extract_function">,
	retry?: Retry,
): Promise<ToolPlan> {
	const source = view.read(view.resolve(args.file));
	const rules = view.languageOf(source).functions?.extraction;
	const own = rules && (await planExtract(view, source, rules, { ...args, retry }));
	const plan = own ?? (await extractByServer(view, source, args));
	await restyle(plan.draft);
	const kind = own?.made.component ? "component" : own?.made.receiver ? "method" : "function";
	return {
		...plan,
		headline: `${args.dryRun ? "Would extract" : "Extracted"} the ${kind} ${args.name}.`,
		retries: (checked, errors) =>
			retriesFor(checked, errors).map((each) => (fresh) => extractFunction(fresh, args, each)),
	};
}
