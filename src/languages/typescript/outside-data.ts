// A renamed member is missing from data that comes from outside the program, such as a response or a file.
import { kebabCase } from "change-case";
import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import { escapeRegex } from "../../../text/words.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Source } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { checkerInput } from "./checker-input.ts";
import { projectFolderOf } from "./dependencies.ts";
import { modules } from "./modules.ts";
import { ask, askChecker } from "./parser.ts";
import { filesSeeing } from "./visibility.ts";

/** A file with none of these has nothing that `mayTakeData` looks for, and need not be parsed. */
const SIGNS = [".parse(", ".json(", ".load(", ">(", ".body", ".query", ".params", ".env", ".data"];

async function filesTakingData(view: View, fields: readonly Uses[]): Promise<Source[]> {
	const seeing = await filesSeeing(view, [...new Set(fields.map(({ home }) => home.source))]);
	const likely = [...seeing].filter(
		({ path, text }) => modules.isModulePath(path) && SIGNS.some((sign) => text.includes(sign)),
	);
	const answers = await Promise.all(likely.map(({ path, text }) => ask(view, "mayTakeData", path, text)));
	return likely.filter((_, index) => answers[index]);
}

export async function outsideDataGaps(view: View, renamed: readonly Uses[]): Promise<Gap[]> {
	const fields = renamed.filter(({ isMember, target }) => isMember && target.symbol?.kind !== "method");
	try {
		return fields.length > 0 ? [...fields.flatMap(optionGaps), ...(await entryGaps(view, fields))] : [];
	} catch (error) {
		if (!(error instanceof AnalyzerUnavailable)) throw error;
		return fields.map(({ home }) => gapAt(home, "it could not be found out whether data from outside has this key"));
	}
}

/** A parser of command lines makes the key `dryRun` of `.option("--dry-run")`. */
function optionGaps({ target, places }: Uses): Gap[] {
	const flag = escapeRegex(kebabCase(target.name));
	const option = new RegExp(`[oO]ption\\(\\s*["'][^"'\\n]*--(no-)?${flag}(?![\\w-])`, "g");
	return [...new Set(places.map(({ source }) => source))].flatMap((source) =>
		[...source.text.matchAll(option)].map(({ index }) =>
			gapAt({ source, start: index, end: index }, `this option may still give the key \`${target.name}\``),
		),
	);
}

async function entryGaps(view: View, fields: readonly Uses[]): Promise<Gap[]> {
	const questions = fields.map(({ target, places }) => ({
		name: target.name,
		places: places.map(({ source, start }) => ({ path: source.path, start })),
	}));
	const declaring = fields.map(({ home }) => home.source);
	const gaps: Gap[] = [];
	const taking = await filesTakingData(view, fields);
	for (const sources of Map.groupBy(taking, ({ path }) => projectFolderOf(view, path)).values()) {
		const paths = sources.map(({ path }) => path);
		const { globals, overlay } = await checkerInput(view, paths[0] as string, [...declaring, ...sources]);
		const answers = await askChecker(view, "dataEntries", questions, paths, globals, overlay);
		for (const [index, entries] of answers.entries()) {
			const reason = `the data that is read here may still have the key \`${questions[index]?.name}\``;
			gaps.push(...entries.map(({ path, start }) => gapAt({ source: view.read(path), start, end: start }, reason)));
		}
	}
	return gaps;
}
