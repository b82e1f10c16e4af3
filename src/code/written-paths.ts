// A file's path as config, scripts and docs write it: from their own folder, or from one above.
import { join } from "node:path";
import { foldersAbove, pathFrom } from "../../system/paths.ts";
import type { Place, Source } from "./source.ts";
import type { View } from "./view.ts";

export interface WrittenPath extends Place {
	/** The folder that it counts from. */
	base: string;
	/** What stands before it: `./`, a variable that holds a folder, a bare `/`, or nothing. */
	lead: "dot" | "variable" | "slash" | "none";
}

const IN_PATH = /[\p{L}\p{N}_.@+~/-]$/u;
const VARIABLE = /(\$\w+|[}>)%])\/$/;

function leadOf(before: string): WrittenPath["lead"] | undefined {
	if (VARIABLE.test(before)) return "variable";
	const lead = before.endsWith("./") ? "dot" : before.endsWith("/") ? "slash" : "none";
	return IN_PATH.test(before.replace(/\.?\/$/, "")) ? undefined : lead;
}

/** The spelling of `path` that ends at `end`. `omitted` is the ending that the spelling leaves out. */
export function pathEndingAt(view: View, source: Source, end: number, path: string, omitted = "") {
	const bases = foldersAbove(source.path, view.workspace.root);
	for (const [index, base] of bases.entries()) {
		const steps = pathFrom(base, path);
		const start = end - steps.length + omitted.length;
		if (steps === "" || source.text.slice(Math.max(0, start), end) + omitted !== steps) continue;
		const lead = leadOf(source.text.slice(Math.max(0, start - 80), start));
		const isNearer = (folder: string) => view.exists(join(folder, steps));
		if (lead && !bases.slice(0, index).some(isNearer)) return { source, start, end, base, lead } satisfies WrittenPath;
	}
	return undefined;
}

export function isInUrl({ source, start }: Place): boolean {
	return /\w:\/\/[^\s"'`)>]*$/.test(source.text.slice(Math.max(0, start - 400), start));
}
