// When files move: imports, and the paths in mocks, references, stylesheets, pages and components.
import { dirname, relative, resolve } from "node:path";
import { gapAt } from "../../../code/gaps.ts";
import type { Source } from "../../../code/source.ts";
import { moduleOf } from "../../../refactor/imports/modules.ts";
import {
	type FileMoves,
	filesNaming,
	type Mended,
	type Relocation,
	respellQuoted,
} from "../../../refactor/move-file/file-moves.ts";
import { modules } from "../modules.ts";
import { names } from "../names.ts";
import { isRelative, resolveAll } from "../resolve.ts";
import { dotted, slashed } from "../specifiers.ts";
import { lostEntryPoints, settings } from "./settings.ts";
import { scriptName } from "./specifiers.ts";

const SCRIPT_SPECIFIER =
	/(?:\bdeclare\s+module\s+|\b(?:vi|jest)\s*\.(?:mock|unmock|doMock|doUnmock|(?:import|require)(?:Actual|Mock))(?:<.*?>)?\(\s*|\b(?:require|import\.meta)\.resolve\(\s*|@\w+\s*\{[^}\n]*?\bimport\(|@import\b[^"'\n]*)["']([^"'\n]+)["']/dg;
const SCRIPT_PATH =
	/(?:^\/\/\/\s*<reference\s+path=|\bnew URL\(\s*(?=["'][^"'\n]+["'],\s*import\.meta\.url))["']([^"'\n]+)["']/dgm;
const COMPONENT_SPECIFIER = /\b(?:from|import|require|src=)\s*\(?\s*["']([^"'\n]+)["']/dg;
const STYLE_PATH = /(?:@(?:import|use|forward)\s+["']|\burl\(\s*["']?|\bfrom\s+["'])([^"'()\s?#]+)/dg;
const PAGE_PATH = /\b(?:src|href)=["']([^"'\s?#]+)/dg;

const STYLE = /\.(css|scss|sass|less)$/;
const PAGE = /\.html?$/;

async function mend(relocation: Relocation, source: Source): Promise<Mended> {
	const { before, map } = relocation;
	const asSpecifier = async (name: string) => {
		const [path] = await resolveAll(before, source.path, [name]);
		return (await scriptName(relocation, { source, resolved: new Map(path ? [[name, path]] : []) }, name)).text;
	};
	const asPath = (name: string) => {
		const [old, folder] = [resolve(dirname(source.path), name), dirname(map(source.path))];
		const exists = before.isFile(old) || before.isFolder(old);
		if (name.startsWith("/") || !exists || resolve(folder, name) === map(old)) return name;
		const steps = slashed(relative(folder, map(old)));
		return (isRelative(name) ? dotted(steps) : steps) + (name.endsWith("/") ? "/" : "");
	};

	const paths = STYLE.test(source.path) ? STYLE_PATH : PAGE.test(source.path) ? PAGE_PATH : undefined;
	if (paths) return { splices: await respellQuoted(source, paths, asPath), gaps: [] };
	if (!before.languageOf(source).modules) {
		// No compiler would check an edit to a component, so it is left to the caller.
		const gaps = (await respellQuoted(source, COMPONENT_SPECIFIER, asSpecifier)).map((splice) =>
			gapAt({ source, ...splice }, `no server reads this importer, which must name ${splice.text}`, true),
		);
		return { splices: [], gaps };
	}
	const module = await moduleOf(before, modules, source);
	const splices = [
		...(await respellQuoted(source, SCRIPT_SPECIFIER, asSpecifier)),
		...(await respellQuoted(source, SCRIPT_PATH, asPath)),
	];
	const gaps = [];
	for (const { module: written, specifier } of module.facts.imports) {
		const { text, problem } = await scriptName(relocation, module, written);
		if (problem) gaps.push(gapAt({ source, ...specifier }, problem.reason, problem.breaks));
		if (text !== written) splices.push({ ...specifier, text });
	}
	return { splices: [...new Map(splices.map((splice) => [splice.start, splice])).values()], gaps };
}

export const moves: FileMoves = {
	companionOf: (path) => (/\.[cm]?jsx?$/.test(path) ? path.replace(/\.([cm]?)jsx?$/, ".d.$1ts") : undefined),
	settings,
	concernedFiles: (relocation) => filesNaming(relocation, (path) => modules.clues(relocation.before, path)),
	alsoMends: (path) => STYLE.test(path) || PAGE.test(path) || Boolean(names.isForeignFile?.(path)),
	mend,
	lostEntryPoints,
	ownPlace: /\b(__dirname|import\.meta\.(dirname|glob))\b|\b(import|require)\(\s*`\.[^`]*\$\{/,
};
