// Chooses the files in which a value may pass between two members of one name, and has the compiler link those members.
import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import type { Hit } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { MemberFlows, MemberLink } from "../../code/uses/shapes.ts";
import { isPlainModule, mayInclude, projectFolderOf, scriptsIn } from "./dependencies.ts";
import { keyFactsAt } from "./keys.ts";
import { modules } from "./modules.ts";
import { configOf } from "./packages.ts";
import { askChecker } from "./parser.ts";
import { overlayOf } from "./resolve.ts";
import { filesSeeing } from "./visibility.ts";

async function declaresMember(hit: Hit, { view }: Search): Promise<boolean> {
	if (!modules.isModulePath(hit.source.path) || hit.isDestructured || hit.binding === "local") return false;
	// JavaScript declares a member by assigning to it.
	if (hit.role === "member") return Boolean(hit.isAssigned && hit.hasOwnReceiver);
	if (hit.role !== "key" && hit.role !== "declaration" && !hit.isShorthand) return false;
	const { holder } = await keyFactsAt(view, hit);
	return holder !== undefined && holder !== "pattern";
}

async function linksIn(
	sources: readonly Source[],
	namesakes: readonly Hit[],
	search: Search,
): Promise<MemberLink[] | undefined> {
	const links: MemberLink[] = [];
	try {
		for (const [folder, files] of Map.groupBy(sources, ({ path }) => projectFolderOf(search.view, path)))
			links.push(...(await linksInProject(folder, files, namesakes, search)));
	} catch (error) {
		if (error instanceof AnalyzerUnavailable) return undefined;
		throw error;
	}
	return links;
}

async function linksInProject(
	folder: string | undefined,
	sources: Source[],
	namesakes: readonly Hit[],
	search: Search,
) {
	const { view, target, mentions } = search;
	const paths = sources.map(({ path }) => path);
	const config = configOf(view, paths[0] as string);
	const mayBeGlobal = (source: Source) => !isPlainModule(source) && (!config || mayInclude(view, config, source.path));
	const globals = (await scriptsIn(view, new Set([folder]))).filter(mayBeGlobal);
	const overlay = overlayOf(view, (path) => modules.isModulePath(path) || path.endsWith(".json"));
	// Offsets in the files that hold the name must count in this view's text, however those files are encoded.
	for (const { path, text } of mentions.sources) if (modules.isModulePath(path)) overlay.texts[path] = text;
	const spots = namesakes.map(({ source, start }) => ({ path: source.path, start }));
	const question = { name: target.name, namesakes: spots, paths, globals: globals.map(({ path }) => path) };
	view.call.progress(`Following the values that have \`${target.name}\``);
	return askChecker(view, "memberLinks", question, overlay);
}

export const memberFlows: MemberFlows = { declaresMember, filesSeeing, linksIn };
