import { planExtract } from "../refactor/extract/extract-function.ts";
import { restyle } from "../refactor/style/style.ts";
import { WriteRefusal } from "../refusal.ts";
import type { WriteTool } from "./write-tool.ts";

export const extractFunction: WriteTool<"extract_function"> = async (view, args) => {
	const source = view.read(view.resolve(args.file));
	const rules = view.languageOf(source).functions?.extraction;
	if (!rules) throw new WriteRefusal("functions cannot be extracted in this language.");
	const plan = await planExtract(view, source, rules, args);
	await restyle(plan.draft);
	const kind = plan.made.receiver ? "method" : "function";
	return { ...plan, headline: `${args.dryRun ? "Would extract" : "Extracted"} the ${kind} ${args.name}.` };
};
