import { extractByServer } from "../refactor/code-action/by-server.ts";
import { planExtract } from "../refactor/extract/extract-function.ts";
import { restyle } from "../refactor/style/style.ts";
import type { WriteTool } from "./write-tool.ts";

export const extractFunction: WriteTool<"extract_function"> = async (view, args) => {
	const source = view.read(view.resolve(args.file));
	const rules = view.languageOf(source).functions?.extraction;
	const own = rules && (await planExtract(view, source, rules, args));
	const plan = own ?? (await extractByServer(view, source, args));
	await restyle(plan.draft);
	const kind = own?.made.component ? "component" : own?.made.receiver ? "method" : "function";
	return { ...plan, headline: `${args.dryRun ? "Would extract" : "Extracted"} the ${kind} ${args.name}.` };
};
