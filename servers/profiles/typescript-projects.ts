// How TypeScript projects lie on disk: what both TypeScript servers need to know.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { isInside, readIfPresent } from "../../system/paths.ts";
import type { Profile, Project } from "../profile.ts";

const require = createRequire(import.meta.url);
const CONFIG_NAME = /^[tj]sconfig(\..+)?\.json$/;
const INSTALL_MARKS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
// The parser's own errors. Many other codes from 1000 up depend on types or on options.
const SYNTAX_CODE =
	/^(100[2359]|101[0-2]|1068|1109|1110|112[5-9]|113[0-9]|114[0-6]|116[01]|118[015]|138[12]|143[4-9]|144[0-3]|1472|1700[28]|1701[45])$/;
const USUAL_OUTPUT = ["dist", "build"];

interface Config {
	extends?: string | string[];
	compilerOptions?: Record<string, unknown>;
}

function readJson<Shape>(path: string): Shape | undefined {
	const text = readIfPresent(path);
	if (text === undefined) return undefined;
	try {
		return JSON.parse(text) ?? undefined;
	} catch {
		return (require("jsonc-parser") as typeof import("jsonc-parser")).parse(text) ?? undefined;
	}
}

/** A compiler option that holds a path, through `extends`, made absolute. Null where a config switches it off. */
function pathOption(path: string, option: string, origin = path, depth = 0): string | null | undefined {
	const config = depth < 16 ? readJson<Config>(path) : undefined;
	const own = config?.compilerOptions?.[option];
	if (typeof own === "string") return resolve(dirname(path), own.replace(/^\$\{configDir\}/, dirname(origin)));
	if (own === null) return null;
	for (const parent of [config?.extends ?? []].flat().toReversed()) {
		const found = typeof parent === "string" && extended(path, parent);
		const inherited = found ? pathOption(found, option, origin, depth + 1) : undefined;
		if (inherited !== undefined) return inherited;
	}
	return undefined;
}

function extended(from: string, name: string): string | undefined {
	for (const candidate of [name, `${name}.json`, `${name}/tsconfig.json`]) {
		try {
			const found = createRequire(from).resolve(candidate);
			if (found.endsWith(".json")) return found;
		} catch {
			// Try the next spelling.
		}
	}
	return undefined;
}

export function usesBaseUrl(files: readonly string[]): boolean {
	return files.some(
		(path) => path.endsWith(".json") && CONFIG_NAME.test(basename(path)) && pathOption(path, "baseUrl"),
	);
}

function entriesOf(folder: string) {
	try {
		return readdirSync(folder, { withFileTypes: true });
	} catch {
		return [];
	}
}

/** Where a package's build may write: its configs' output folders, its manifest's `types`, and the usual names. */
export function outputFolders(packageFolder: string): string[] {
	const configs = entriesOf(packageFolder).filter(({ name }) => CONFIG_NAME.test(name));
	const configured = configs.flatMap(({ name }) =>
		["outDir", "declarationDir"].flatMap((option) => pathOption(join(packageFolder, name), option) ?? []),
	);
	const manifest = readIfPresent(join(packageFolder, "package.json")) ?? "";
	const typed = [...manifest.matchAll(/"(?:\.\/)?([\w-]+)\/[^"]*\.d\.[cm]?ts"/g)].map((match) => match[1] as string);
	const named = [...typed, ...USUAL_OUTPUT].filter((name) => name !== "src").map((name) => join(packageFolder, name));
	return [...new Set([...configured, ...named])].filter((folder) => !isInside(folder, packageFolder));
}

export function declarationFilesIn(folder: string): string[] {
	return entriesOf(folder).flatMap((entry) => {
		const path = join(folder, entry.name);
		if (entry.isDirectory()) return entry.name === "node_modules" ? [] : declarationFilesIn(path);
		return /\.d\.[cm]?ts$/.test(entry.name) ? [path] : [];
	});
}

function unlistedFiles({ root, files }: Project): string[] {
	const packages = files.filter((path) => path.endsWith("package.json")).map(dirname);
	const marks = [root, ...packages].flatMap((folder) =>
		INSTALL_MARKS.map((mark) => join(folder, "node_modules", mark)),
	);
	return packages.length < 2 ? marks : [...marks, ...packages.flatMap(outputFolders).flatMap(declarationFilesIn)];
}

/** The parts of a profile that the two servers share. `version` is that of the compiler inside the server. */
export function typescriptBasics(version: () => string | undefined) {
	return {
		languages: ["typescript", "tsx", "javascript"],
		watches: /\.json$/,
		restartsOn:
			/^([tj]sconfig(\..+)?\.json|package\.json|\.package-lock\.json|\.modules\.yaml|\.yarn-(integrity|state\.yml))$/,
		unlistedFiles,
		isSyntaxError: ({ code }) => SYNTAX_CODE.test(String(code)),
		compilerNote(root: string) {
			const [ours, theirs] = [version(), versionIn(join(root, "node_modules/typescript/package.json"))];
			if (!theirs || theirs === ours) return undefined;
			return `These errors come from TypeScript ${ours}; the project has ${theirs}, which may differ.`;
		},
	} satisfies Partial<Profile>;
}

export function versionIn(manifest: string): string | undefined {
	return readJson<{ version?: string }>(manifest)?.version;
}
