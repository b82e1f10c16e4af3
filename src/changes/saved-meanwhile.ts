// The files that someone else saved while a plan was made, and that the plan read or should have read.
import { basename } from "node:path";
import { compileWords, selectionFilter } from "../../fallback/search/finder.ts";
import type { Profile } from "../../servers/profile.ts";
import { kindOf } from "../../system/paths.ts";
import { isSavedAfter } from "../../system/stamp.ts";
import { textKindOf } from "../code/text-kinds.ts";
import { View } from "../code/view.ts";

const LOG_FILE = /\.log(\.\d+)?$/;

const textIn = (view: View, path: string) => view.tryRead(path)?.text;

export interface Saves {
	/** Each may make the plan wrong. */
	paths: string[];
	/** Those that are code which the plan read or searched for, or a server's settings. No plan stands without them. */
	essential: string[];
}

/** `view` is the one that the plan was made on, and `since` the time just before its first read. */
export async function savedMeanwhile(view: View, since: number): Promise<Saves> {
	const now = new View(view.call);
	const profiles = await profilesUsedBy(view);
	const saves: Saves = { paths: [], essential: [] };
	for (const path of await possiblySaved(view, now, since)) {
		const relevance = relevanceOf(path, view, now, profiles);
		if (relevance !== "none") saves.paths.push(path);
		if (relevance === "essential") saves.essential.push(path);
	}
	return saves;
}

async function profilesUsedBy(view: View): Promise<Profile[]> {
	const servers = await Promise.allSettled(view.servers.values());
	return servers.flatMap((server) => (server.status === "fulfilled" ? server.value.profile : []));
}

async function possiblySaved(view: View, now: View, since: number): Promise<Set<string>> {
	const { disk, kinds, listing, queries } = view.consulted;
	const saved = new Set<string>();
	for (const path of disk.keys()) if (textIn(view, path) !== textIn(now, path)) saved.add(path);
	for (const [path, kind] of kinds) if (kindOf(path) !== kind) saved.add(path);
	if (!listing && queries.length === 0) return saved;

	const present = await now.diskListing();
	const former = (await listing) ?? present;
	for (const path of present.paths) if (!disk.has(path) && isSavedAfter(path, since)) saved.add(path);
	// Two listings that were cut short differ by chance.
	if (former === present || former.incomplete || present.incomplete) return saved;
	const vanished = new Set(former.paths);
	for (const path of present.paths) if (!vanished.delete(path)) saved.add(path);
	return new Set([...saved, ...vanished]);
}

function relevanceOf(path: string, view: View, now: View, profiles: Profile[]): "essential" | "possible" | "none" {
	const kind = textKindOf(view, { path });
	if (kind === "record" || LOG_FILE.test(path)) return "none";
	if (profiles.some(({ restartsOn }) => restartsOn?.test(basename(path)))) return "essential";

	const wasRead = view.consulted.disk.has(path);
	const formerMatches = wasRead ? soughtLines(view, path, textIn(view, path)) : "";
	const hasOtherMatches = formerMatches !== soughtLines(view, path, textIn(now, path));
	if (kind === "code" && (wasRead || hasOtherMatches)) return "essential";
	// A server may have read it for its types, although it names nothing that the plan looked for.
	const isServed = profiles.some(({ languages }) => languages.includes(view.languageId({ path }) ?? ""));
	const isSetting = view.consulted.settings.has(path);
	const cameOrWent = view.consulted.kinds.has(path) && view.exists(path) !== now.exists(path);
	return isServed || hasOtherMatches || isSetting || cameOrWent ? "possible" : "none";
}

/** The lines of a file's text that the view's searches would find. A search with no words finds them all. */
function soughtLines(view: View, path: string, text = ""): string {
	const queries = view.consulted.queries.filter(({ selection }) => selectionFilter(selection)(path));
	if (queries.some(({ words }) => !words)) return text;
	const searches = queries.map(({ words = [], ignoreCase = false }) => compileWords(words, ignoreCase));
	const matching = searches.filter((search) => search.occurIn(text));
	const isFound = (line: string) => matching.some((search) => search.occurIn(line));
	return text.split("\n").filter(isFound).join("\n");
}
