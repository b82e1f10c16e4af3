// Files that are named outside import statements: in mocks, references, stylesheets and components.
import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { gapAt } from "../../code/gaps.ts";
import type { Source } from "../../code/source.ts";
import { dottedName, modules as python } from "../../languages/python/modules.ts";
import { modules as typescript } from "../../languages/typescript/modules.ts";
import { isRelative, resolveAll } from "../../languages/typescript/resolve.ts";
import { dotted, slashed } from "../../languages/typescript/specifiers.ts";
import { rootAfter } from "./python-names.ts";
import type { Mended, Relocation } from "./relocation.ts";
import { scriptName } from "./script-names.ts";

// Each pattern's last group is the name.
const SCRIPT_SPECIFIER =
	/(?:\bdeclare\s+module\s+|\b(?:vi|jest)\s*\.(?:mock|unmock|doMock|doUnmock|(?:import|require)(?:Actual|Mock))(?:<.*?>)?\(\s*|\b(?:require|import\.meta)\.resolve\(\s*|@\w+\s*\{[^}\n]*?\bimport\(|@import\b[^"'\n]*)["']([^"'\n]+)["']/dg;
const SCRIPT_PATH =
	/(?:^\/\/\/\s*<reference\s+path=|\bnew URL\(\s*(?=["'][^"'\n]+["'],\s*import\.meta\.url))["']([^"'\n]+)["']/dgm;
const COMPONENT_SPECIFIER = /\b(?:from|import|require|src=)\s*\(?\s*["']([^"'\n]+)["']/dg;
const STYLE_PATH = /(?:@(?:import|use|forward)\s+["']|\burl\(\s*["']?|\bfrom\s+["'])([^"'()\s?#]+)/dg;
const PAGE_PATH = /\b(?:src|href)=["']([^"'\s?#]+)/dg;
const PYTHON_NAME = /\b(?:import_module|patch(?:\.dict|\.multiple)?|monkeypatch\.setattr)\(\s*["'](\w[\w.]*)["']/dg;

const STYLE = /\.(css|scss|sass|less)$/;
const PAGE = /\.html?$/;

export const mayQuotePaths = (path: string): boolean =>
	STYLE.test(path) || PAGE.test(path) || /\.(vue|svelte|astro|mdx|gts|gjs|marko)$/.test(path);

const namesIn = ({ text }: Source, pattern: RegExp) =>
	[...text.matchAll(pattern)].map(({ 1: name = "", indices }) => {
		const [start = 0, end = 0] = indices?.[1] ?? [];
		return { name, start, end };
	});

export async function mendQuotedPaths(relocation: Relocation, source: Source): Promise<Mended> {
	const { before, map } = relocation;
	const mend = async (pattern: RegExp, respell: (name: string) => string | Promise<string>) => {
		const all = namesIn(source, pattern).map(async ({ name, start, end }) => {
			const text = await respell(name);
			return text === name ? [] : [{ start, end, text }];
		});
		return (await Promise.all(all)).flat();
	};
	const asSpecifier = async (name: string) => {
		const [path] = await resolveAll(before, source.path, [name]);
		return (await scriptName(relocation, { source, resolved: new Map(path ? [[name, path]] : []) }, name)).text;
	};
	const asPath = (name: string) => {
		const [old, folder] = [resolve(dirname(source.path), name), dirname(map(source.path))];
		if (name.startsWith("/") || !existsSync(old) || resolve(folder, name) === map(old)) return name;
		const steps = slashed(relative(folder, map(old)));
		return (isRelative(name) ? dotted(steps) : steps) + (name.endsWith("/") ? "/" : "");
	};
	const asModuleName = async (name: string) => {
		const names = name.split(".");
		const prefixes = names.map((_, index) => names.slice(0, index + 1).join("."));
		const found = await python.resolve(before, source.path, prefixes);
		const depth = found.findLastIndex(Boolean);
		const path = found[depth];
		if (!path || map(path) === path) return name;
		const root = resolve(path, ...Array<string>(depth + (path.endsWith("__init__.py") ? 2 : 1)).fill(".."));
		return [dottedName(rootAfter(relocation, root, path), map(path)), ...names.slice(depth + 1)].join(".");
	};

	const system = before.languageOf(source).modules;
	if (system === python) return { splices: await mend(PYTHON_NAME, asModuleName), gaps: [] };
	if (system === typescript)
		return {
			splices: [...(await mend(SCRIPT_SPECIFIER, asSpecifier)), ...(await mend(SCRIPT_PATH, asPath))],
			gaps: [],
		};
	if (STYLE.test(source.path)) return { splices: await mend(STYLE_PATH, asPath), gaps: [] };
	if (PAGE.test(source.path)) return { splices: await mend(PAGE_PATH, asPath), gaps: [] };
	// No compiler would check an edit to a component, so it is left to the caller.
	const stale = await mend(COMPONENT_SPECIFIER, asSpecifier);
	const gaps = stale.map((splice) =>
		gapAt({ source, ...splice }, `no server reads this importer, which must name ${splice.text}`, true),
	);
	return { splices: [], gaps };
}
