// TypeScript 6 changed the defaults of many options. A project on an older version is judged by its own: the server is
// shown each of its configs with those defaults spelt out. TypeScript 7 is also shown a `baseUrl` as the `paths` that it means.
import { basename, dirname, join, parse, resolve } from "node:path";
import { foldersAbove, isInside, readIfPresent } from "../../system/paths.ts";
import { configChain, includedFolders, parseJson, pathsForBaseUrl } from "../../system/typescript-layout.ts";
import { isBeforeTypeScript6 } from "../../system/typescript-version.ts";
import type { AmendedSetting, ReadText } from "../profile.ts";

type Options = Record<string, unknown>;

interface Config {
	compilerOptions?: Options;
	files?: unknown[];
	include?: unknown[];
	references?: { path?: unknown }[];
}

const PROJECT_CONFIG = /^[tj]sconfig\.json$/;
// `module` for `namespace`, and `assert` for `with` in an import.
const DROPPED_SYNTAX_CODES = [1540, 2880];
const ES5_LIBRARIES = ["es5", "dom", "webworker.importscripts", "scripthost"];
const IMPLIED_BY_MODULE: Record<string, { target?: string; moduleResolution: string }> = {
	commonjs: { moduleResolution: "node10" },
	node16: { target: "es2022", moduleResolution: "node16" },
	node18: { target: "es2022", moduleResolution: "node16" },
	node20: { target: "es2023", moduleResolution: "node16" },
	nodenext: { target: "esnext", moduleResolution: "nodenext" },
	preserve: { moduleResolution: "bundler" },
};

const wordOf = (value: unknown) => (typeof value === "string" ? value.toLowerCase() : undefined);

function declaredOptions(path: string, read: ReadText): Options {
	const weakestFirst = configChain(path, read).toReversed();
	return Object.assign({}, ...weakestFirst.map(({ config }) => config.compilerOptions));
}

/** What TypeScript 5 takes for the options that depend on each other. */
function moduleOptions(declared: Options) {
	const target = wordOf(declared.target) ?? IMPLIED_BY_MODULE[wordOf(declared.module) ?? ""]?.target ?? "es5";
	const isEs5 = target === "es5" || target === "es3";
	const module = wordOf(declared.module) ?? (isEs5 ? "commonjs" : "es2015");
	const resolution = wordOf(declared.moduleResolution) ?? IMPLIED_BY_MODULE[module]?.moduleResolution ?? "classic";
	const esModuleInterop = declared.esModuleInterop ?? /^(node|preserve)/.test(module);
	return { target, isEs5, module, resolution: resolution === "node" ? "node10" : resolution, esModuleInterop };
}

/** Null unsets an option. A config has to, where the one that it extends may have been amended otherwise. */
function formerOptions(path: string, declared: Options, isNative: boolean): Options {
	const general = {
		strict: declared.strict ?? false,
		types: declared.types ?? ["*"],
		noUncheckedSideEffectImports: declared.noUncheckedSideEffectImports ?? false,
		libReplacement: declared.libReplacement ?? true,
		ignoreDeprecations: "6.0",
	};
	// No build reads a jsconfig, and ES5 for a default would only hide what its code uses.
	if (basename(path) === "jsconfig.json") return general;

	const { target, isEs5, module, resolution, esModuleInterop } = moduleOptions(declared);
	const isNode10 = resolution === "node10";
	const isBundler = resolution === "bundler";
	return {
		...general,
		target,
		module,
		esModuleInterop,
		lib: declared.lib ?? (isEs5 && !declared.noLib ? ES5_LIBRARIES : null),
		alwaysStrict: declared.alwaysStrict ?? general.strict,
		allowSyntheticDefaultImports:
			declared.allowSyntheticDefaultImports ?? (esModuleInterop || isBundler || module === "system"),
		resolveJsonModule: declared.resolveJsonModule ?? (isBundler || module === "node20" || module === "nodenext"),
		// TypeScript 7 has no node10. A bundler that ignores `exports` and `imports` finds the same files.
		moduleResolution: isNode10 && isNative ? "bundler" : resolution,
		resolvePackageJsonExports: isNode10 ? false : (declared.resolvePackageJsonExports ?? null),
		resolvePackageJsonImports: isNode10 ? false : (declared.resolvePackageJsonImports ?? null),
	};
}

/** It was the folder that holds all sources, wherever they are. A declared one is relative to its config, and stays there. */
function formerRoot(path: string, read: ReadText, { rootDir, composite }: Options): Options {
	if (rootDir === undefined) return { rootDir: composite ? dirname(path) : parse(path).root };
	const setter = configChain(path, read).find(({ config }) => config.compilerOptions?.rootDir !== undefined);
	const isRelative = typeof rootDir === "string" && !rootDir.startsWith("$");
	return { rootDir: isRelative ? resolve(dirname(setter?.path ?? path), rootDir) : rootDir };
}

/** The config, and those of the projects that it refers to, at any depth. */
function withReferences(path: string, read: ReadText): string[] {
	const paths = new Set([path]);
	for (const config of paths) {
		for (const reference of [parseJson<Config>(read(config))?.references ?? []].flat()) {
			if (typeof reference?.path !== "string") continue;
			const target = resolve(dirname(config), reference.path);
			paths.add(target.endsWith(".json") ? target : join(target, "tsconfig.json"));
		}
	}
	return [...paths];
}

const projectConfigsIn = (files: readonly string[]) =>
	files.filter((path) => path.endsWith("sconfig.json") && PROJECT_CONFIG.test(basename(path)));

/** The configs of a monorepo ask for the same few files. */
function readingOnce(read: ReadText): ReadText {
	const texts = new Map<string, string | undefined>();
	return (path) => {
		if (!texts.has(path)) texts.set(path, read(path));
		return texts.get(path);
	};
}

export function amendedConfigs(files: readonly string[], readText: ReadText, isNative: boolean): AmendedSetting[] {
	const read = readingOnce(readText);
	const folders = new Map<string, string[]>();
	for (const top of projectConfigsIn(files))
		for (const path of withReferences(top, read)) folders.set(path, [...(folders.get(path) ?? []), dirname(top)]);
	return [...folders].flatMap(([path, scopes]) => {
		const text = read(path);
		if (text === undefined) return [];
		const isOlder = isBeforeTypeScript6(path, read);
		const paths = isNative ? pathsForBaseUrl(path, read) : undefined;
		if (!isOlder && !paths) return [];
		const config = parseJson<Config>(text);
		const declared = declaredOptions(path, read);
		const former = isOlder && { ...formerOptions(path, declared, isNative), ...formerRoot(path, read, declared) };
		const compilerOptions = { ...config?.compilerOptions, ...former, ...(paths && { baseUrl: null, paths }) };
		const waivedCodes = isOlder ? DROPPED_SYNTAX_CODES : [];
		return { path, scopes, waivedCodes, text: JSON.stringify({ ...config, compilerOptions }) };
	});
}

const SMALLEST_SHARE = 0.01;

/**
 * Whether the project relies on what TypeScript 7 cannot be told to do. Only its outermost configs and their references
 * count, and only if they cover a fair share of its files, so that one sample does not put all on the slower server.
 */
export function needsRemovedOptions(files: readonly string[]): boolean {
	const read = readingOnce(readIfPresent);
	const configs = new Set(projectConfigsIn(files).filter((path) => basename(path) === "tsconfig.json"));
	const isNested = (path: string) =>
		foldersAbove(dirname(path), parse(path).root).some((folder) => configs.has(join(folder, "tsconfig.json")));
	const reliesOnThem = (path: string) => {
		const config = parseJson<Config>(read(path));
		const hasNoFiles = !config || ((config.files ?? config.include)?.length === 0 && !config.include?.length);
		if (hasNoFiles || !isBeforeTypeScript6(path, read)) return false;
		const declared = declaredOptions(path, read);
		const { isEs5, module, resolution, esModuleInterop } = moduleOptions(declared);
		// Without interop, CommonJS code may call what it imports with `import * as`.
		const callsNamespaces = !esModuleInterop && !module.startsWith("es");
		return callsNamespaces || resolution === "classic" || (isEs5 && !declared.downlevelIteration);
	};
	const needing = [...configs].filter((path) => !isNested(path) && withReferences(path, read).some(reliesOnThem));
	const folders = needing.flatMap((path) => withReferences(path, read)).flatMap((path) => includedFolders(path, read));
	const covered = files.filter((file) => folders.some((folder) => isInside(folder, file)));
	return covered.length > 0 && covered.length >= SMALLEST_SHARE * files.length;
}
