// Gaps in files such as `.mdx` and notebooks, which can import a language and whose imports nothing here reads.

import { basename, extname } from "node:path";
import { stemOf } from "../../system/paths.ts";
import { holds } from "../../text/spans.ts";
import { type Gap, gapAt } from "../code/gaps.ts";
import { wordsIn } from "../code/hits.ts";
import type { Target } from "../code/locate.ts";
import { moduleNameOf } from "../code/naming.ts";
import { type Place, type Source, textOf } from "../code/source.ts";
import { otherExports } from "../code/uses/aliases.ts";
import type { Search } from "../code/uses/search.ts";
import type { View } from "../code/view.ts";
import { mayLeadTo } from "./unresolved.ts";

const unreadReason = ({ path }: Source) => `no server reads ${extname(path)} files`;

export async function foreignGaps(search: Search): Promise<Gap[]> {
	const { view, link, target, home, mentions, isMember } = search;
	const isForeign = (source: Source) =>
		view.languageOf(home.source).references.isForeignFile?.(source.path) &&
		!link.reads(source) &&
		!view.languageOf(source).modules;
	const gapsIn = (source: Source, named: Target) => gapsAmong(view, wordsIn(view, source, named.name), named, isMember);
	const gaps = mentions.sources.filter(isForeign).flatMap((source) => gapsIn(source, target));
	for (const [hit, importers] of await otherExports(search)) {
		const alias = { name: textOf(hit), places: [hit] };
		for (const source of importers.filter(isForeign)) {
			const found = hit.exported === "default" ? defaultImportGaps(view, source, hit.source) : gapsIn(source, alias);
			// The file keeps its own name for the symbol, so a rename does not break it.
			gaps.push(...found.map((gap) => ({ ...gap, imports: false })));
		}
	}
	return gaps;
}

/** The words of one such file that may be uses, judged by its text alone. */
function gapsAmong(view: View, words: readonly Place[], target: Target, isMember: boolean): Gap[] {
	const [first] = words;
	if (!first) return [];
	const { text } = first.source;
	const reason = unreadReason(first.source);
	const inCode = words.filter((word) => !/(^|\s)(\/\/|\/\*|<!--|#\s)|^\s*\*/.test(lineBeforeWord(word)));
	if (isMember) return inCode.filter(({ start }) => text[start - 1] === ".").map((word) => gapAt(word, reason));

	const home = (target.places[0] as Place).source;
	const statements = [...text.matchAll(IMPORT)].map(({ index, 0: whole, groups }) => ({
		start: index,
		end: index + whole.length,
		module: groups?.path ?? groups?.dotted ?? "",
	}));
	const importOf = ({ start, end }: Place) =>
		statements.find((statement) => holds(statement, { start }) && !/^[\w./-]*["']/.test(text.slice(end)));
	const imported = inCode.flatMap((word) => importOf(word) ?? []);
	const leadsHome = ({ module }: { module: string }) => mayLeadTo(view, module, home);
	const declaresItsOwn = inCode.some((word) => /\b(function|class|const|let|var|def)\s+$/.test(lineBeforeWord(word)));
	const isOwnName = imported.length > 0 ? !imported.some(leadsHome) : declaresItsOwn;
	const uses = inCode.filter(({ start }) => (text[start - 1] === "." ? statements.some(leadsHome) : !isOwnName));
	// With no import of the name, only a use that looks like code counts: the rest of such a file is prose.
	const looksLikeCode = ({ start, end }: Place) => text[start - 1] === "." || text[end] === "(";
	const likely = imported.length > 0 ? uses : uses.filter(looksLikeCode);
	return likely.map((word) => gapAt(word, reason, Boolean(importOf(word))));
}

const IMPORT =
	/\b(?:import|export)\b[\w$\s,{}*]{1,2000}?\bfrom\s*["'](?<path>[^"'\n]+)["']|\bfrom\s+(?<dotted>[\w.]+)\s+c?import\s+(?:\([^)]*\)|[\w ,]+)/g;

function lineBeforeWord({ source: { lines, text }, start }: Place): string {
	return text.slice(Math.max(start - 400, lines.startOf(lines.lineAt(start))), start);
}

const DEFAULT_IMPORT =
	/(?:\bimport\s+(?:type\s+)?[\w$]+\s*(?:,[\w$\s,{}*]*?)?\bfrom|\{[^{}]*\bdefault\b[^{}]*\}\s*from|\b(?:import|require)\s*\()\s*["']([^"'\n]+)["']/g;

/** Where such a file takes the default export of `home`, under whatever name. */
function defaultImportGaps(view: View, source: Source, home: Source): Gap[] {
	const names = [stemOf(home.path), moduleNameOf(view, home.path)];
	const isNamed = (module: string) => names.includes(basename(module).replace(/\.[cm]?[jt]sx?$/, ""));
	return [...source.text.matchAll(DEFAULT_IMPORT)]
		.filter(([, module = ""]) => isNamed(module) && mayLeadTo(view, module, home))
		.map(({ index }) => gapAt({ source, start: index, end: index }, unreadReason(source)));
}
