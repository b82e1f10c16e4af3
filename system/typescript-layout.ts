// How a TypeScript project lies on disk: what its configs say, and where its build writes.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { attempt } from "./attempt.ts";
import { entriesOf, isInside, readIfPresent } from "./paths.ts";

const require = createRequire(import.meta.url);
export const CONFIG_NAME = /^[tj]sconfig(\..+)?\.json$/;
const DECLARATIONS_FOLDER = /^(?:\.\/)?([\w-]+)\/.*\.d\.[cm]?ts$/;
const BUILT_SCRIPT = /^(?:\.\/)?([\w-]+)\/(.+)\.[cm]?js$/;
const USUAL_OUTPUT = ["dist", "build"];

/** Bundlers for several platforms try these before a file's extension, with no setting to say so. */
export const PLATFORM_SUFFIXES = [".native", ".ios", ".android", ".web", ".macos", ".windows"];

interface Config {
	extends?: string | string[];
	compilerOptions?: Record<string, unknown>;
	files?: unknown;
	include?: unknown;
}

export interface ConfigFile {
	path: string;
	config: Config;
}

export const readJson = <Shape>(path: string) => parseJson<Shape>(readIfPresent(path));

/** Takes comments and trailing commas, and gives what it can of a broken text. */
export function parseJson<Shape>(text: string | undefined): Shape | undefined {
	if (text === undefined) return undefined;
	return attempt(() => JSON.parse(text)) ?? require("jsonc-parser").parse(text) ?? undefined;
}

/** A config and all that it extends, the strongest first. */
export function configChain(path: string, read = readIfPresent, seen = new Set<string>()): ConfigFile[] {
	if (seen.has(path)) return [];
	seen.add(path);
	const config = parseJson<Config>(read(path)) ?? {};
	const parents = [config.extends ?? []].flat().toReversed();
	const inherited = parents.flatMap((parent) => {
		const found = typeof parent === "string" && extended(path, parent);
		return found ? configChain(found, read, seen) : [];
	});
	return [{ path, config }, ...inherited];
}

/** A compiler option, through `extends`, and the config that sets it. */
export function compilerOption(
	path: string,
	option: string,
	read = readIfPresent,
): { value: unknown; config: string } | undefined {
	const setter = configChain(path, read).find(({ config }) => config.compilerOptions?.[option] !== undefined);
	return setter && { value: setter.config.compilerOptions?.[option], config: setter.path };
}

const withConfigDir = (value: string, config: string) => value.replace(/^\$\{configDir\}/, () => dirname(config));

/** One that holds a path, made absolute. */
function pathOption(path: string, option: string, read = readIfPresent): string | undefined {
	const { value, config = path } = compilerOption(path, option, read) ?? {};
	return typeof value === "string" ? resolve(dirname(config), withConfigDir(value, path)) : undefined;
}

function extended(from: string, name: string): string | undefined {
	return [name, `${name}.json`, `${name}/tsconfig.json`]
		.map((candidate) => attempt(() => createRequire(from).resolve(candidate)))
		.find((found) => found?.endsWith(".json"));
}

/** The absolute `paths` that find the same files with no `baseUrl`. Undefined if the config has none. */
export function pathsForBaseUrl(path: string, read = readIfPresent): Record<string, string[]> | undefined {
	const base = pathOption(path, "baseUrl", read);
	if (base === undefined) return undefined;
	// The compiler looks under the `baseUrl` only for a specifier that matches no pattern.
	const patterns = { "*": ["*"], ...Object(compilerOption(path, "paths", read)?.value) };
	const absolute = (targets: unknown) => stringsIn(targets).map((target) => resolve(base, withConfigDir(target, path)));
	return Object.fromEntries(Object.entries(patterns).map(([pattern, targets]) => [pattern, absolute(targets)]));
}

export const stringsIn = (value: unknown): string[] =>
	typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** The folder of a script that a manifest names, if the script has its source at the same place in `src`. */
function folderOfBuilt(packageFolder: string, path: string): string[] {
	const [, folder, stem] = BUILT_SCRIPT.exec(path) ?? [];
	const hasSource = (extension: string) => existsSync(join(packageFolder, "src", `${stem}.${extension}`));
	return folder && ["ts", "tsx", "mts", "cts"].some(hasSource) ? [folder] : [];
}

/** Where a package's build may write: its configs' output folders, its manifest's types and scripts, and the usual names. */
export function outputFolders(packageFolder: string): string[] {
	const configs = entriesOf(packageFolder).filter(({ name }) => CONFIG_NAME.test(name));
	const configured = configs.flatMap(({ name }) =>
		["outDir", "declarationDir"].flatMap((option) => pathOption(join(packageFolder, name), option) ?? []),
	);
	const manifest = readJson<Record<string, unknown>>(join(packageFolder, "package.json"));
	const typed = stringsIn(manifest).flatMap((path) => DECLARATIONS_FOLDER.exec(path)?.[1] ?? []);
	const { main, module, exports } = manifest ?? {};
	const built = stringsIn([main, module, exports]).flatMap((path) => folderOfBuilt(packageFolder, path));
	const named = [...typed, ...built, ...USUAL_OUTPUT]
		.filter((name) => name !== "src")
		.map((name) => join(packageFolder, name));
	return [...new Set([...configured, ...named])].filter((folder) => !isInside(folder, packageFolder));
}

export function declarationFilesIn(folder: string): string[] {
	return entriesOf(folder).flatMap((entry) => {
		const path = join(folder, entry.name);
		if (entry.isDirectory()) return entry.name === "node_modules" ? [] : declarationFilesIn(path);
		return /\.d\.[cm]?ts$/.test(entry.name) ? [path] : [];
	});
}

export function versionIn(manifest: string): string | undefined {
	return readJson<{ version?: string }>(manifest)?.version;
}

/** Where a config's own lists may take files from: its folder, and what the entries lead to before any wildcard. */
export function includedFolders(config: string, read = readIfPresent): string[] {
	const entries = configChain(config, read).flatMap(({ path: setter, config: { files, include, compilerOptions } }) =>
		stringsIn([files, include, compilerOptions?.typeRoots, compilerOptions?.types]).map((entry) =>
			resolve(dirname(setter), entry.replace(/[^/]*[*?$].*/, "")),
		),
	);
	return [dirname(config), ...entries];
}
