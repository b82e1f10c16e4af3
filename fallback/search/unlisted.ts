// The code that a walk passes over, as it is ignored or hidden. Programs still import it, and servers read it.
//
//     With `generated/` and `dist/` ignored:   generated/api.ts is among `sources`, and dist/main.js among `others`.
import type { Dirent } from "node:fs";
import { dirname, join } from "node:path";
import { entriesOf, prefixOf, withSlashes } from "../../system/paths.ts";
import { languageOf } from "../heuristics/file-types.ts";
import { isWrittenByProgram, nameOf } from "../heuristics/files.ts";
import { IGNORE_FILES, ignoreTest } from "./ignore-rules.ts";
import { BUILD_FOLDERS } from "./scope.ts";
import type { Found } from "./types.ts";

export interface Unlisted {
	/** Code that may use the workspace's own, and hidden files that git would add: no dependency, and no build output. */
	sources: string[];
	/** Build output and ignored settings, which a server may read. */
	others: string[];
	/** Symbolic links, outside build output. */
	links: Set<string>;
	/** Folders that were not read to their end, each with the sources seen in it. */
	crowded: Map<string, string[]>;
	/** The folders and ignore files on which this and the listing rest. */
	read: string[];
}

export const MOST_UNLISTED_ENTRIES = 5000;
const MOST_OUTPUT_ENTRIES = 1000;
const NOT_OURS =
	/^(\.(git|hg|svn|jj|cache|yarn|tox|nox)|node_modules|bower_components|(site|dist)-packages|__py(cache|packages)__|vendor|third_party|venv|Pods|Carthage|DerivedData)$/;
/** What lies in another repository, a virtual environment, a folder of installed packages or a cache. */
const FOREIGN_MARK = /^(\.git|pyvenv\.cfg|conda-meta|.*\.dist-info|CACHEDIR\.TAG)$/;
const OUTPUT = /^(out|target|obj|coverage|htmlcov|_?site|_build|storybook-static|(dist|build|cmake-build)[-_].*)$/;
/** Hidden folders that tools fill with output, caches and copies of the source. */
const TOOL_FOLDER =
	/^\.(next|nuxt|output|svelte-kit|astro|angular|docusaurus|expo|vite|vercel|netlify|wrangler|serverless|turbo|nx|nyc_output|tsbuild|build|dist|out|gradle|dart_tool|terraform|eggs|hypothesis|ipynb_checkpoints|history|idea|direnv|devenv|pixi|npm|pnpm-store|pnp\..*|.*cache)$/;
const SETTINGS = /\.(jsonc?|toml|ya?ml)$/;
const EMITTED = /\.([cm]?js|d\.[cm]?ts)$/;

const stemOf = (path: string) => nameOf(path).replace(/\..*/, "");
const isOutputName = (name: string) => TOOL_FOLDER.test(name) || BUILD_FOLDERS.has(name) || OUTPUT.test(name);

/** `listing` is that of the whole of `root`. */
export function unlistedBeside(root: string, listing: Found): Unlisted {
	const walk = startWalk(root, listing);
	for (const folder of walk.listedFolders) {
		const { files, subfolders } = readFolder(walk, folder, entriesOf(folder));
		if (files.length > 0) recordFiles(walk, files, true);
		for (const top of subfolders) readUnlistedTree(walk, top);
	}
	return walk.unlisted;
}

interface Walk {
	root: string;
	listed: Set<string>;
	/** The root, and each folder with a listed file somewhere below it. */
	listedFolders: Set<string>;
	/** The names of the listed files without their endings. They are worked out when first needed. */
	listedStems?: Set<string>;
	isNamedByIgnoreFile(path: string): boolean;
	isIgnored(path: string): boolean;
	unlisted: Unlisted;
}

function startWalk(root: string, listing: Found): Walk {
	const listedFolders = new Set([root, ...listing.paths.map(dirname)]);
	for (const folder of listedFolders) if (folder !== root) listedFolders.add(dirname(folder));
	const isNamedByIgnoreFile = ignoreTest(root, []);
	// Where git cannot say what it tracks, that is taken to be all that is not ignored.
	const isIgnored = listing.git?.failure ? isNamedByIgnoreFile : () => true;
	const unlisted: Unlisted = { sources: [], others: [], links: new Set(), crowded: new Map(), read: [] };
	return { root, listed: new Set(listing.paths), listedFolders, isNamedByIgnoreFile, isIgnored, unlisted };
}

const innerPath = ({ root }: Walk, path: string) => withSlashes(path.slice(prefixOf(root).length));
const isInOutput = (walk: Walk, path: string) => innerPath(walk, path).split("/").some(isOutputName);
const isOnlyHidden = (walk: Walk, path: string) =>
	/(^|\/)\./.test(innerPath(walk, path)) && !walk.isNamedByIgnoreFile(path);

/** Records the links and ignore files among the entries, and returns the others that are not listed. */
function readFolder(walk: Walk, folder: string, entries: Dirent[]): { files: string[]; subfolders: string[] } {
	const { listed, listedFolders, unlisted } = walk;
	const files: string[] = [];
	const subfolders: string[] = [];
	const isUnlistedOutput = () => !listedFolders.has(folder) && isInOutput(walk, folder);
	unlisted.read.push(folder);
	for (const entry of entries) {
		const path = prefixOf(folder) + entry.name;
		if (IGNORE_FILES.includes(entry.name)) unlisted.read.push(path);
		else if (entry.isSymbolicLink() && !isUnlistedOutput() && !NOT_OURS.test(entry.name)) unlisted.links.add(path);
		else if (entry.isFile() && !listed.has(path)) files.push(path);
		else if (entry.isDirectory() && !listedFolders.has(path) && !NOT_OURS.test(entry.name)) subfolders.push(path);
	}
	return { files, subfolders };
}

/** Reads a folder that holds no listed file, breadth first and up to a limit. */
function readUnlistedTree(walk: Walk, top: string): void {
	const isOutput = isOutputName(nameOf(top)) && walk.isIgnored(join(top, "inside"));
	let entriesLeft = isOutput ? MOST_OUTPUT_ENTRIES : MOST_UNLISTED_ENTRIES;
	const inside: string[] = [];
	const pending = [top];
	for (const folder of pending) {
		const entries = entriesOf(folder);
		if (entries.some(({ name }) => FOREIGN_MARK.test(name))) continue;
		const { files, subfolders } = readFolder(walk, folder, entries.slice(0, entriesLeft));
		inside.push(...files);
		pending.push(...subfolders);
		entriesLeft -= entries.length;
		if (entriesLeft < 0) break;
	}
	const sources = recordFiles(walk, inside, false);
	if (entriesLeft < 0 && sources.length > 0) walk.unlisted.crowded.set(top, sources);
}

/** Records each file among the sources or the others, and returns the sources. */
function recordFiles(walk: Walk, files: string[], isInListedFolder: boolean): string[] {
	const code = files.filter((path) => languageOf(path) !== undefined);
	const isBuilt = !isInListedFolder && isMostlyEmitted(walk, code);
	const all = new Set(files);
	const isOutput = (path: string) =>
		isInOutput(walk, path) ||
		isWrittenByProgram(innerPath(walk, path)) ||
		(EMITTED.test(path) && (isBuilt || all.has(`${path}.map`) || hasListedOrigin(walk, path)));
	const sources = new Set([
		...code.filter((path) => !walk.isIgnored(path) || !(SETTINGS.test(path) || isOutput(path))),
		...files.filter((path) => nameOf(path) !== ".git" && isOnlyHidden(walk, path) && !isOutput(path)),
	]);
	walk.unlisted.sources.push(...sources);
	walk.unlisted.others.push(...code.filter((path) => !sources.has(path)).slice(0, MOST_OUTPUT_ENTRIES));
	return [...sources];
}

/** A folder is taken for a compiler's output if most of its code is scripts that are named like listed files. */
function isMostlyEmitted(walk: Walk, code: string[]): boolean {
	const emitted = code.filter((path) => EMITTED.test(path));
	if (emitted.length === 0) return false;
	walk.listedStems ??= new Set([...walk.listed].map(stemOf));
	const { listedStems } = walk;
	return 2 * emitted.filter((path) => listedStems.has(stemOf(path))).length > code.length;
}

function hasListedOrigin({ listed }: Walk, emitted: string): boolean {
	return [".ts", ".tsx", ".mts", ".cts"].some((ending) => listed.has(emitted.replace(EMITTED, ending)));
}
