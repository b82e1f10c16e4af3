// Strings that a generic type takes as keys of another type, as in `Omit<Invoice, "id">`. Servers follow only some of them.
import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import { type Hit, hitsIn } from "../../code/hits.ts";
import { keyOf } from "../../code/source.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { Spot } from "../../code/uses/shapes.ts";
import { checkerInput } from "./checker-input.ts";
import { projectFolderOf } from "./dependencies.ts";
import { modules } from "./modules.ts";
import { askChecker } from "./parser.ts";

const mayBeKeyArgument = ({ source, isQuoted, isTypeArgument }: Hit) =>
	isQuoted && isTypeArgument && modules.isModulePath(source.path);

export async function keyArgumentVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	if (!mayBeKeyArgument(hit)) return undefined;
	const { view, target, claims } = search;
	const folder = projectFolderOf(view, hit.source.path);
	try {
		const members = await view.memo(`keyed members ${target.name} ${folder}`, () => membersIn(folder, search));
		const isClaimed = ({ path, start }: Spot) =>
			claims.all().some((each) => each.start === start && each.source.path === path);
		return members.get(keyOf(hit))?.some(isClaimed) ? "use" : undefined;
	} catch (error) {
		if (error instanceof AnalyzerUnavailable) return { gap: "it could not be found out whose key it is" };
		throw error;
	}
}

/** What each such string of the target's name in a project names, by the string's place. */
async function membersIn(folder: string | undefined, { view, target, mentions }: Search): Promise<Map<string, Spot[]>> {
	const sources = mentions.sources.filter(
		({ path }) => modules.isModulePath(path) && projectFolderOf(view, path) === folder,
	);
	const strings = (await hitsIn(view, sources, target.name)).filter(mayBeKeyArgument);
	const { globals, overlay } = await checkerInput(view, (strings[0] as Hit).source.path, mentions.sources);
	const spots = strings.map(({ source, start }) => ({ path: source.path, start }));
	const members = await askChecker(view, "keyedMembers", spots, globals, overlay);
	return new Map(strings.map((hit, index) => [keyOf(hit), members[index] ?? []]));
}
