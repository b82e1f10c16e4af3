// A script in a string or in a command imports the target. No server reads it, and it may well be run.
//     -c "from shop.tax import levy; levy()"
import { extname } from "node:path";
import { possibleImportsAround, UNKNOWN } from "../../../fallback/heuristics/scripts.ts";
import { wordOffsets } from "../../../text/words.ts";
import { type Hit, hitAt, hitsIn, isCode, wordsIn } from "../hits.ts";
import { moduleNameOf } from "../naming.ts";
import { createSource, type Place } from "../source.ts";
import type { Search, Verdict } from "./search.ts";

const IMPORTED = { gap: "a script that is written here imports it" };

export async function scriptVerdict(word: Place, search: Search): Promise<Verdict | undefined> {
	if (search.isLocal || search.isMember) return undefined;
	for (const hit of await readAsCode(word, search)) if (await takesTarget(hit, search)) return IMPORTED;
	return (await isTakenFromImportedModule(word, search)) ? IMPORTED : undefined;
}

/** The word in each statement that may import it, as the target's language reads that. */
function readAsCode(word: Place, { view, home }: Search): Promise<Hit[]> {
	const hits = possibleImportsAround(word.source.text, word).map(({ start, code }) => {
		const source = createSource(`${word.source.path}.script${start}${extname(home.source.path)}`, code, "utf8", true);
		return hitAt(view, { source, start: word.start - start, end: word.end - start });
	});
	return Promise.all(hits);
}

/** Nothing tells where the script runs, so a specifier is judged by its words. */
async function takesTarget(hit: Hit, search: Search): Promise<boolean> {
	const { view, home } = search;
	if (!isCode(hit)) return false;
	if (hit.role === "import") {
		const specifier = hit.module?.trim() ?? UNKNOWN;
		const isOwnPackage = view.languageOf(home.source).modules?.isPackageOf?.(view, specifier, home.source.path);
		const isNamed = (module: string) => wordOffsets(specifier, module).length > 0;
		return specifier.endsWith(UNKNOWN) || isOwnPackage || modulesHolding(search).some(isNamed);
	}
	// As in `require("./tax").levy`.
	const named = await Promise.all(modulesHolding(search).map((module) => hitsIn(view, [hit.source], module)));
	return named.flat().some(({ role }) => role === "string");
}

/** The names of the target's module, and of those that may pass it on. */
function modulesHolding({ view, claims, mentions }: Search): string[] {
	const holders = mentions.sources.filter(({ path }) => claims.touches(path));
	return [...new Set(holders.map(({ path }) => moduleNameOf(view, path)))];
}

/** As in `from shop import tax; tax.levy()`. */
async function isTakenFromImportedModule({ source, start }: Place, search: Search): Promise<boolean> {
	const { view, home } = search;
	const module = moduleNameOf(view, home.source.path);
	if (!source.text.endsWith(`${module}.`, start)) return false;
	for (const word of wordsIn(view, source, module).filter((each) => each.start < start)) {
		const isOwnImport =
			(await hitAt(view, word)).role === "import" && view.languageId(source) === view.languageId(home.source);
		if (!isOwnImport && (await readAsCode(word, search)).some(({ role }) => role === "import")) return true;
	}
	return false;
}
