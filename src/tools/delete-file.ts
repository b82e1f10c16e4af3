import { count } from "../../text/lists.ts";
import { planDeleteFile } from "../refactor/delete-file.ts";
import type { WriteTool } from "./write-tool.ts";

export const deleteFile: WriteTool<"delete_file"> = async (view, args) => {
	const plan = await planDeleteFile(view, args);
	const { files } = plan.draft;
	const size = files.length === 1 && files[0]?.from === plan.path ? "" : ` (${count(files.length, "file")})`;
	const headline = `${args.dryRun ? "Would delete" : "Deleted"} ${view.display(plan.path)}${size}.`;
	return { ...plan, headline, ...(size === "" && { details: [() => ""] }) };
};
