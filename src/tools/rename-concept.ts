import { count, listedInline } from "../../text/lists.ts";
import { planConcept } from "../refactor/concept/concept.ts";
import { refuseLeakedFiles } from "../refactor/leaks.ts";
import { restyle } from "../refactor/style/style.ts";
import type { WriteTool } from "./write-tool.ts";

const MOST_LISTED = 20;
const MOST_LISTED_IN_DRY_RUN = 300;

export const renameConcept: WriteTool<"rename_concept"> = async (view, args) => {
	const { renamedPaths, ...plan } = await planConcept(view, args);
	if (!args.force) await refuseLeakedFiles(plan.draft);
	await restyle(plan.draft);
	const verb = args.dryRun ? "Would rename" : "Renamed";
	const paths = renamedPaths.length > 0 ? ` and ${count(renamedPaths.length, "path")}` : "";
	const what = `${count(plan.renamed.length, "name")}${paths} in ${count(plan.draft.files.length, "file")}`;
	const pairs = new Set([...plan.renamed, ...renamedPaths].map(([old, fresh]) => `${old} → ${fresh}`));
	const list = listedInline([...pairs], args.dryRun ? MOST_LISTED_IN_DRY_RUN : MOST_LISTED);
	const retired = plan.renamed.map(([name]) => ({ name, keepsNamesakes: false }));
	return { ...plan, headline: `${verb} ${what}: ${list}.`, retired: retired.length > 0 ? retired : undefined };
};
