// What the user has said about trusting folders, as it is saved in the agent's folder.
import { readFileSync } from "node:fs";
import { join, parse, relative } from "node:path";
import { attempt } from "../../system/attempt.ts";
import { foldersAbove } from "../../system/paths.ts";

export const PI_ANSWERS = "trust.json";
/** A file of our own, because an entry in Pi's would also let Pi load the project's extensions. */
export const OUR_ANSWERS = "refactor-trust.json";

export function readAnswers(path: string): Map<string, boolean> {
	const entries = attempt(() => Object.entries(JSON.parse(new TextDecoder().decode(readFileSync(path))))) ?? [];
	return new Map(entries.filter((entry): entry is [string, boolean] => typeof entry[1] === "boolean"));
}

/** Pi's answer for the nearest folder that has one, or else ours for this very folder. */
export function isSavedAsTrusted(agentDir: string, folder: string): boolean {
	const saved = [...readAnswers(join(agentDir, PI_ANSWERS))];
	const [nearest] = foldersAbove(join(folder, "file"), parse(folder).root).flatMap((each) =>
		saved.filter(([path]) => parse(path).root !== "" && relative(path, each) === ""),
	);
	return nearest?.[1] ?? readAnswers(join(agentDir, OUR_ANSWERS)).get(folder) ?? false;
}
