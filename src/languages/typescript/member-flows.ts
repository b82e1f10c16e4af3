// Chooses the files in which a value may pass between two members of one name, and has the compiler link those members.
import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import { listedInline } from "../../../text/lists.ts";
import { type Hit, mentionsOf } from "../../code/hits.ts";
import type { FlowQuestion, MemberFlows, MemberLink } from "../../code/uses/shapes.ts";
import type { View } from "../../code/view.ts";
import { checkerInput } from "./checker-input.ts";
import { projectFolderOf } from "./dependencies.ts";
import { keyFactsAt } from "./keys.ts";
import { modules } from "./modules.ts";
import { askChecker } from "./parser.ts";
import { filesSeeing } from "./visibility.ts";

async function declaresMember(view: View, hit: Hit): Promise<boolean> {
	if (!modules.isModulePath(hit.source.path) || hit.isDestructured || hit.binding === "local") return false;
	// JavaScript declares a member by assigning to it.
	if (hit.role === "member") return Boolean(hit.isAssigned && hit.hasOwnReceiver);
	if (hit.role !== "key" && hit.role !== "declaration" && !hit.isShorthand) return false;
	const { holder } = await keyFactsAt(view, hit);
	return holder !== undefined && holder !== "pattern";
}

async function isObjectEntry(view: View, hit: Hit): Promise<boolean> {
	return modules.isModulePath(hit.source.path) && (await keyFactsAt(view, hit)).holder === "object";
}

async function linksIn(view: View, questions: readonly FlowQuestion[]): Promise<MemberLink[][] | undefined> {
	const answers = questions.map((): MemberLink[] => []);
	const parts = questions.flatMap((question, index) =>
		[...Map.groupBy(question.sources, ({ path }) => projectFolderOf(view, path))].map(([folder, sources]) => ({
			...question,
			sources,
			folder,
			index,
		})),
	);
	try {
		for (const inProject of Map.groupBy(parts, ({ folder }) => folder).values()) {
			const found = await linksInProject(view, inProject);
			for (const [position, { index }] of inProject.entries()) answers[index]?.push(...(found[position] ?? []));
		}
	} catch (error) {
		if (error instanceof AnalyzerUnavailable) return undefined;
		throw error;
	}
	return answers;
}

async function linksInProject(view: View, questions: readonly FlowQuestion[]): Promise<MemberLink[][]> {
	const asked = questions.map(({ name, namesakes, sources, toLibraries }) => ({
		name,
		toLibraries,
		namesakes: namesakes.map(({ source, start }) => ({ path: source.path, start })),
		paths: sources.map(({ path }) => path),
	}));
	const mentions = await Promise.all(asked.map(({ name }) => mentionsOf(view, name)));
	const holding = mentions.flatMap(({ sources }) => sources);
	const { globals, overlay } = await checkerInput(view, asked[0]?.paths[0] as string, holding);
	const names = asked.map(({ name }) => `\`${name}\``);
	view.call.progress(`Following the values that have ${listedInline(names, 3)}`);
	return askChecker(view, "memberLinks", asked, globals, overlay);
}

export const memberFlows: MemberFlows = { declaresMember, isObjectEntry, filesSeeing, linksIn };
