// When files move: imports, and the paths in mocks, references, stylesheets, pages and components.
import { dirname, resolve } from "node:path";
import { percentEncoded } from "../../../../fallback/heuristics/quoting.ts";
import { pathFrom } from "../../../../system/paths.ts";
import type { Splice } from "../../../../text/splices.ts";
import { type Gap, gapAt } from "../../../code/gaps.ts";
import { type Source, textOf } from "../../../code/source.ts";
import {
	type FileMoves,
	filesNaming,
	type Naming,
	type Relocation,
	rewriteQuoted,
	type Updated,
} from "../../../refactor/move-file/file-moves.ts";
import type { Replacement } from "../../../refactor/server-edits.ts";
import { componentGaps, inStyles, tagsFor } from "../../components/moves.ts";
import { isComponent } from "../../components/syntax/markup.ts";
import { meaningOf } from "../libraries.ts";
import { modules } from "../modules.ts";
import { isForeignFile } from "../names.ts";
import { isRelative } from "../resolve.ts";
import { dotted, unspellable, unspellableIn } from "../specifiers.ts";
import { partedVariant, variantMoves } from "../variants.ts";
import { concernedPart } from "./concerned.ts";
import { formatGaps } from "./formats.ts";
import { lostEntryPoints, settings } from "./settings.ts";
import { scriptName } from "./specifiers.ts";
import { testFilesOf } from "./test-files.ts";

const FOREIGN_SPECIFIER = /\b(?:from|import|require|src=)\s*\(?\s*["']([^"'\n]+)["']/dg;
const STYLE_PATH = /(?:@(?:import|use|forward)\s+["']|\burl\(\s*["']?|\bfrom\s+["'])([^"'()\s?#]+)/dg;
const PAGE_PATH = /\b(?:src|href)=["']([^"'\s?#]+)/dg;

const STYLE = /\.(css|scss|sass|less)$/;
const PAGE = /\.html?$/;

function unloadableGap(edit: Replacement): Gap[] {
	const before = edit.source.text.slice(Math.max(0, edit.start - 40), edit.start);
	const isUrl = !/\brequire(\.resolve)?\s*\(\s*.$/.test(before);
	const character = unspellableIn(edit.text, textOf(edit), isUrl, before.slice(-1));
	return character ? [gapAt(edit, unspellable(character), true)] : [];
}

async function update(relocation: Relocation, source: Source): Promise<Updated> {
	const { before, map } = relocation;
	const named = async (name: string) => {
		const naming = await scriptName(relocation, source, name);
		if (naming.note) before.call.notes.add(naming.note);
		return naming;
	};
	const asSpecifier = async (name: string) => (await named(name)).text;
	const asPath = (name: string) => {
		const old = resolve(dirname(source.path), name);
		const folder = dirname(map(source.path));
		const exists = before.exists(old);
		if (name.startsWith("/") || !exists || resolve(folder, name) === map(old)) return name;
		const steps = pathFrom(folder, map(old));
		return (isRelative(name) ? dotted(steps) : steps) + (name.endsWith("/") ? "/" : "");
	};
	// The folder that a pattern starts from is a path like any other.
	const asPattern = (pattern: string) =>
		pattern.replace(/(?<=^!?)\.\.?\/([^*?{[(]*\/)?/, (folder) => asPath(folder).replace(/\/+$/, "/"));

	const paths = STYLE.test(source.path) ? STYLE_PATH : PAGE.test(source.path) ? PAGE_PATH : undefined;
	const asUrl = (name: string) => (asPath(name) === name ? name : percentEncoded(asPath(name)));
	if (paths) return { splices: await rewriteQuoted(source, paths, asUrl), gaps: [] };
	if (!before.languageOf(source).modules) {
		// Its imports cannot be told from its prose, so the edit is left to the caller.
		const gaps = (await rewriteQuoted(source, FOREIGN_SPECIFIER, asSpecifier)).map((splice) =>
			gapAt({ source, ...splice }, `no server reads this importer, which must name ${splice.text}`, true),
		);
		return { splices: [], gaps };
	}
	const module = await concernedPart(relocation, source);
	if (!module) return { splices: [], gaps: [] };
	const splices: Splice[] = [];
	const gaps = isComponent(source.path) ? componentGaps(relocation, module) : formatGaps(relocation, module);
	if (isComponent(source.path)) splices.push(...inStyles(source, await rewriteQuoted(source, STYLE_PATH, asUrl)));
	for (const quoted of module.facts.quoted ?? []) {
		const meaning = meaningOf(quoted);
		const { start, end, text: written } = quoted;
		if (!meaning) continue;
		const { text, problem }: Naming =
			meaning === "specifier"
				? await named(written)
				: { text: meaning === "path" ? asPath(written) : asPattern(written) };
		if (problem) gaps.push(gapAt({ source, start, end }, problem.reason, problem.breaks));
		if (text !== written) splices.push({ start, end, text });
	}
	const renamed = await Promise.all(
		module.facts.imports.map(async (entry) => ({ ...(await named(entry.module)), entry })),
	);
	for (const { text, problem, entry } of renamed) {
		const { module: written, specifier } = entry;
		if (problem) gaps.push(gapAt({ source, ...specifier }, problem.reason, problem.breaks));
		const parted = partedVariant(relocation, written, module.resolved.get(written) ?? "");
		if (parted) gaps.push(gapAt({ source, ...specifier }, parted, true));
		if (text !== written) splices.push({ ...specifier, text });
	}
	gaps.push(...splices.flatMap((splice) => unloadableGap({ source, ...splice })));
	const assumed = renamed.flatMap((each) => each.assumed ?? []);
	return { splices: [...new Map(splices.map((splice) => [splice.start, splice])).values()], gaps, assumed };
}

export const moves: FileMoves = {
	companionOf: (path) => (/\.[cm]?jsx?$/.test(path) ? path.replace(/\.([cm]?)jsx?$/, ".d.$1ts") : undefined),
	followersOf(view, move) {
		const variants = variantMoves(view, move);
		return [...variants, ...[move, ...variants].flatMap((each) => testFilesOf(view, each))];
	},
	settings,
	concernedFiles: (relocation) =>
		filesNaming(relocation, (path) => [...modules.clues(relocation.before, path), ...tagsFor(path)]),
	alsoUpdates: (path) => STYLE.test(path) || PAGE.test(path) || isForeignFile(path),
	concernedPart,
	update,
	lostEntryPoints,
	loadsByPattern:
		/\b(import|require)\s*\((?!\s*["'][^"'\n]*["']\s*[,)])|\bimport\.meta\.(glob|url)|\brequire\.context\b/,
	ownPlace: /\b(__dirname|import\.meta\.dirname)\b/,
};
