// Where a specifier leads, by the compiler's own resolver.
import type { Dirent } from "node:fs";
import { basename, dirname, extname, resolve, sep } from "node:path";
import type TS from "typescript";
import { entriesOf, folded, isInside, realPath } from "../../../../system/paths.ts";
import { PLATFORM_SUFFIXES } from "../../../../system/typescript-layout.ts";
import { ts } from "./compiler.ts";

/** How the workspace differs from the disk. */
export interface Overlay {
	present: string[];
	removed: string[];
	goneFolders: readonly string[];
	/** The texts that are not to be read from the disk. */
	texts: Record<string, string>;
}

type Host = typeof ts.sys;
type Resolver = (from: string, specifier: string) => string | null;

const MOST_RESOLVERS = 6;
const resolvers = new Map<number, Resolver>();

/** What is read for one `id` is kept. Undefined if that id is not known and its overlay is needed. */
export function resolveSpecifiers(id: number, overlay: Overlay | null, asked: [from: string, specifier: string][]) {
	if (overlay) resolvers.set(id, resolverFor(hostWith(overlay, listedDisk())));
	for (const oldest of [...resolvers.keys()].slice(0, -MOST_RESOLVERS)) resolvers.delete(oldest);
	const resolver = resolvers.get(id);
	return resolver && asked.map(([from, specifier]) => resolver(from, specifier));
}

/** The compiler looks for `a.css` as `a.d.css.ts`, which lets its rules find files that are not code. */
const assetOf = (path: string) => path.replace(/\.d(\.\w+)\.ts$/, "$1");

function resolverFor(files: Host): Resolver {
	const projects = new Map<string | undefined, { options: TS.CompilerOptions; cache: TS.ModuleResolutionCache }>();
	const configs = new Map<string, string | undefined>();
	const host = { ...files, fileExists: (path: string) => files.fileExists(assetOf(path)) };
	return (from, written) => {
		if (!configs.has(dirname(from))) configs.set(dirname(from), nearestConfig(files, dirname(from)));
		const config = configs.get(dirname(from));
		const options = projects.get(config)?.options ?? optionsOf(files, config);
		const cache = projects.get(config)?.cache ?? ts.createModuleResolutionCache(dirname(from), String, options);
		projects.set(config, { options, cache });
		const specifier = written.replace(/\?.*/, "");
		const isRelative = ts.isExternalModuleNameRelative(specifier);
		if (isRelative && !options.rootDirs && !files.directoryExists(dirname(resolve(dirname(from), specifier))))
			return null;
		// The compiler adds no ending of its own but `.ts` and `.js`; bundlers and `require` add more.
		const endings = isRelative ? ["", ".mjs", ".cjs", ".json", "/index.mjs", "/index.cjs", ".vue", "/index.vue"] : [""];
		for (const ending of endings) {
			const found = ts.resolveModuleName(specifier + ending, from, options, host, cache).resolvedModule;
			// It also takes `a.ts` for `a.tsx`, which nothing that runs the code does.
			if (found?.resolvedUsingTsExtension && extname(found.resolvedFileName) !== extname(specifier)) return null;
			if (found) return codeBehind(files, resolve(assetOf(found.resolvedFileName)));
		}
		if (!/^([.~#]|@\/)/.test(specifier)) return null;
		const byPlatform = ts.resolveModuleName(specifier, from, { ...options, moduleSuffixes: PLATFORM_SUFFIXES }, files);
		return byPlatform.resolvedModule ? resolve(byPlatform.resolvedModule.resolvedFileName) : null;
	};
}

/** Declarations beside JavaScript only describe it. */
function codeBehind(files: Host, path: string): string {
	const code = path.replace(/\.d\.([cm]?)ts$/, ".$1js");
	return files.fileExists(code) ? code : path;
}

export function nearestConfig(host: Host, folder: string): string | undefined {
	const paths = ["tsconfig.json", "jsconfig.json"].flatMap(
		(name) => ts.findConfigFile(folder, host.fileExists, name) ?? [],
	);
	return paths.sort((a, b) => b.length - a.length)[0];
}

export function optionsOf(host: Host, path: string | undefined): TS.CompilerOptions {
	const reader = { ...host, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
	const parsed = (file: string) => ts.getParsedCommandLineOfConfigFile(file, {}, reader);
	const config = path === undefined ? undefined : parsed(path);
	// A config that only lists other projects has its aliases in one of them.
	const referenced = config?.options.paths
		? []
		: (config?.projectReferences ?? []).filter((other) => dirname(other.path) === dirname(path ?? ""));
	const options = referenced.map((other) => parsed(other.path)?.options).find((each) => each?.paths) ?? config?.options;
	// The most lenient rules, since the project's own compiler has the last word on what is allowed.
	return {
		...options,
		allowJs: true,
		resolveJsonModule: true,
		module: ts.ModuleKind.Preserve,
		moduleResolution: ts.ModuleResolutionKind.Bundler,
		...(path && { configFilePath: path }),
	};
}

/** The compiler tries many endings for each name. One listing of a folder answers for most of them. */
export function listedDisk(): Host {
	const folders = new Map<string, Map<string, Dirent>>();
	const exists = (kind: "isFile" | "isDirectory", onDisk: (path: string) => boolean) => (path: string) => {
		const folder = dirname(path);
		const name = basename(path);
		if (!folders.has(folder)) folders.set(folder, new Map(entriesOf(folder).map((each) => [folded(each.name), each])));
		const listed = folders.get(folder);
		const entry = folders.get(folder)?.get(folded(name));
		if (!entry && listed?.size && name !== "") return false;
		return entry?.name === name && !entry.isSymbolicLink() ? entry[kind]() : onDisk(path);
	};
	return {
		...ts.sys,
		fileExists: exists("isFile", ts.sys.fileExists),
		directoryExists: exists("isDirectory", ts.sys.directoryExists),
	};
}

export function hostWith({ present, removed, goneFolders, texts }: Overlay, disk: Host): Host {
	if (present.length + removed.length + Object.keys(texts).length === 0) return disk;
	const added = new Set(present);
	const gone = new Set(removed);
	const folders = new Set(present.map(dirname));
	for (const folder of folders) folders.add(dirname(folder));
	const realFolders = new Map<string, string>();
	const realFolder = (folder: string) => {
		if (!realFolders.has(folder)) realFolders.set(folder, realPath(resolve(folder)));
		return realFolders.get(folder) as string;
	};
	const real = (path: string) => resolve(realFolder(dirname(path)), basename(path));
	const hasFolder = (given: string) => {
		// A workspace package is reached through its link in node_modules.
		const folder = resolve(given).includes(`${sep}node_modules${sep}`) ? realFolder(given) : real(given);
		return folders.has(folder) || (!goneFolders.some((each) => isInside(each, folder)) && disk.directoryExists(given));
	};
	return {
		...disk,
		fileExists: (path) => added.has(real(path)) || (!gone.has(real(path)) && disk.fileExists(path)),
		directoryExists: folders.size + goneFolders.length > 0 ? hasFolder : disk.directoryExists,
		readFile: (path) => texts[real(path)] ?? ts.sys.readFile(path),
		realpath: (path) => realPath(resolve(path)),
	};
}

/** Whether the file's project has its compiler write imports as they stand. */
export function keepsUnusedImports(path: string): boolean {
	const disk = listedDisk();
	return optionsOf(disk, nearestConfig(disk, dirname(path))).verbatimModuleSyntax === true;
}
