// How TypeScript and JavaScript name files.

import { basename, dirname, extname, join, posix, resolve } from "node:path";
import { pathFrom, stemOf } from "../../../system/paths.ts";
import { PLATFORM_SUFFIXES, stringsIn } from "../../../system/typescript-layout.ts";
import type { View } from "../../code/view.ts";
import type { Module, ResolvedSpecifier } from "../../refactor/imports/module-system.ts";
import { WriteRefusal } from "../../refusal.ts";
import { compilerOptionFor, manifestOf, packageOf } from "./packages.ts";
import { EXTENSIONS, isRelative, resolveAll } from "./resolve.ts";

export const SCRIPT = /(\.d)?\.([cm]?)([jt])sx?$/;

export const dotted = (path: string) => (isRelative(path) ? path : path === "" ? "." : `./${path}`);

/**
 * A character that the new specifier gains and cannot hold. An ES module's is a URL, and its escapes would not help,
 * as the compiler and bundlers do not decode them.
 */
export function unspellableIn(specifier: string, old: string, isUrl = true, quotes = `"'`): string | undefined {
	const characters = [...quotes, "\\", "?", ...(isUrl ? ["#", "%"] : [])];
	return characters.find((character) => specifier.includes(character, 1) && !old.includes(character, 1));
}

export const unspellable = (character: string): string =>
	`an import cannot hold the ${character} of the new path; choose a path without it`;

export function suffixOf(view: View, path: string): string {
	const suffixes = [...stringsIn(compilerOptionFor(view, path, "moduleSuffixes")), ...PLATFORM_SUFFIXES];
	const rest = stemOf(path).slice(1);
	return suffixes.find((suffix) => suffix !== "" && rest.endsWith(suffix)) ?? "";
}

/** The path by which an import reaches a file and its variants: without the platform and the extension. */
export function sharedPath(view: View, path: string): string {
	const stem = stemOf(path);
	return join(dirname(path), stem.slice(0, stem.length - suffixOf(view, path).length));
}

type Extension = false | "own" | "output";

/** The platform's part of a file's name, as in `a.ios.ts`, if the specifier leaves it out. */
function unspeltSuffix({ specifier, path }: ResolvedSpecifier): string {
	const stem = stemOf(path);
	const written = posix.basename(specifier).replace(SCRIPT, "");
	const shared = [written, "index"].find((each) => stem.startsWith(each) && /^[._-]\w+$/.test(stem.slice(each.length)));
	return shared && stem !== written ? stem.slice(shared.length) : "";
}

/** `to` without its folder, spelt as the model is: with no extension, the output's, or its own. */
export function fileNameLike(to: string, model: ResolvedSpecifier | undefined, needed: Extension): string {
	if (!SCRIPT.test(to)) return basename(to);
	const suffix = model ? unspeltSuffix(model) : "";
	const name = basename(to).replace(suffix + extname(to), extname(to));
	const written = model ? /\.[cm]?([jt])sx?$/.exec(model.specifier)?.[1] : needed && (needed === "own" ? "t" : "j");
	if (written === "t") return name;
	if (name.endsWith(".tsx") && model?.specifier.endsWith(".jsx")) return name.replace(SCRIPT, ".jsx");
	if (written === "j" || /\.[cm][jt]s$/.test(name)) return name.endsWith(".jsx") ? name : name.replace(SCRIPT, ".$2js");
	return stemOf(name) === "index" && !model?.specifier.endsWith("/index") ? "" : stemOf(name);
}

export async function specifierFor(
	view: View,
	from: Module,
	to: string,
	given: ResolvedSpecifier | undefined,
): Promise<string | undefined> {
	const here = from.source.path;
	const own = [...from.resolved]
		.filter(([, path]) => view.isOurs(path) && SCRIPT.test(path))
		.map(([specifier, path]) => ({ specifier, path }));
	const existing = own.find(({ path }) => path === to);
	if (existing) return existing.specifier;
	const isOwn = own.some(({ specifier }) => specifier === given?.specifier);
	const models =
		isOwn && given
			? [given]
			: own.length > 0
				? own.toSorted((a, b) => Number(isRelative(b.specifier)) - Number(isRelative(a.specifier)))
				: [given ?? []].flat();
	for (const model of models.slice(0, 3)) {
		if (isRelative(model.specifier)) break;
		const namesFolder = stemOf(model.path) === "index" && !/\/index(\.\w+)?$/.test(model.specifier);
		const folder = posix.join(
			namesFolder ? model.specifier : posix.dirname(model.specifier),
			pathFrom(dirname(model.path), dirname(to)),
		);
		const name = fileNameLike(to, model, false);
		for (const alias of name ? [posix.join(folder, name)] : [folder, posix.join(folder, "index")])
			if (!isRelative(alias) && (await resolveAll(view, here, [alias]))[0] === to) return alias;
	}
	const crossesPackages = packageOf(view, here) !== packageOf(view, to);
	if (
		crossesPackages &&
		!(given && isRelative(given.specifier) && packageOf(view, given.path) === packageOf(view, to) && isOwn)
	)
		return byPackageName(view, here, to);
	const model = [...models, ...own, ...(given ? [given] : [])].find(
		({ specifier }) => isRelative(specifier) && !/(^|\/)\.*$/.test(specifier),
	);
	const name = fileNameLike(to, model, neededExtension(view, here));
	// A file beside a folder wins over the index in it.
	const isHidden = name === "" && EXTENSIONS.some((extension) => view.isFile(dirname(to) + extension));
	const steps = posix.join(pathFrom(dirname(here), dirname(to)), isHidden ? "index" : name);
	const specifier = dotted(steps.replace(/^\.$|\/$/, ""));
	const character = unspellableIn(specifier, "", from.facts.format !== "commonjs");
	if (character) throw new WriteRefusal(`${unspellable(character)}.`);
	return specifier;
}

export function packageNameOf(view: View, folder: string | undefined): string | undefined {
	const name = folder && manifestOf(view, folder).name;
	return typeof name === "string" ? name : undefined;
}

/** From one package into another, only by what that one exports; a nested folder of the same build may use a path. */
export async function byPackageName(view: View, from: string, to: string): Promise<string | undefined> {
	const folder = packageOf(view, to);
	const name = packageNameOf(view, folder);
	const inside = folder ? pathFrom(folder, to).replace(SCRIPT, "") : "";
	const candidates = name
		? [name, ...[inside, inside.replace(/^src\//, "")].flatMap((path) => [`${name}/${path}`, `${name}/${path}.js`])]
		: [];
	const found = await resolveAll(view, from, candidates);
	return candidates.find((_, index) => found[index] === to);
}

/** With no import to follow: Node's own rules for ES modules, unless a bundler's apply. */
function neededExtension(view: View, path: string): Extension {
	const manifest = manifestOf(view, packageOf(view, path) ?? view.workspace.root);
	const option = (name: string) => compilerOptionFor(view, path, name);
	const isSet = (mode: RegExp) => ["module", "moduleResolution"].some((name) => mode.test(String(option(name))));
	const isEsPackage = manifest.type === "module" && !isSet(/^(bundler|preserve)$/i);
	// Such code may be run unbuilt, and then no output is there to be named.
	if (option("allowImportingTsExtensions") || option("rewriteRelativeImportExtensions")) return "own";
	return /\.m[jt]s$/.test(path) || isSet(/^node(next|(?!10)\d\d)$/i) || isEsPackage ? "output" : false;
}

export function relocated(specifier: string, from: string, to: string): string {
	if (!isRelative(specifier) || dirname(from) === dirname(to)) return specifier;
	return dotted(pathFrom(dirname(to), resolve(dirname(from), specifier)));
}

export function clues(view: View, path: string): string[] {
	const folder = packageOf(view, path);
	const byPackage = folder && isEntryPoint(view, path) ? [packageNameOf(view, folder) ?? []].flat() : [];
	const shared = basename(sharedPath(view, path));
	const byFolder =
		shared === "index" ? [basename(dirname(path)), ...['"', "'"].flatMap((quote) => [`.${quote}`, `./${quote}`])] : [];
	return [shared, ...byFolder, ...byPackage];
}

/** Named by its package's manifest, itself or as build output. */
export function isEntryPoint(view: View, path: string): boolean {
	const folder = packageOf(view, path);
	if (folder === undefined) return false;
	const { main, module, types, typings, exports, browser } = manifestOf(view, folder);
	const pathsIn = (value: unknown): string[] =>
		typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(pathsIn);
	const named = pathsIn([module, types, typings, exports, browser]).filter((file) => SCRIPT.test(file));
	const own = withoutLayout(pathFrom(folder, path));
	return [...named, ...pathsIn(main)].some((file) => withoutLayout(file) === own);
}

/** What a path in a package has in common with that of its build output. */
export const withoutLayout = (file: string): string =>
	posix
		.normalize(file)
		.replace(SCRIPT, "")
		.replace(/^(?:(?:src|dist|lib|build|out|esm|cjs|types)\/)+/, "");
