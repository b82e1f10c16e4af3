// The code that a walk passes over, as it is ignored or hidden. Programs still import it, and servers read it.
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
	const unlisted: Unlisted = { sources: [], others: [], links: new Set(), crowded: new Map(), read: [] };
	const listed = new Set(listing.paths);
	const folders = new Set([root, ...listing.paths.map(dirname)]);
	for (const folder of folders) if (folder !== root) folders.add(dirname(folder));
	const inner = (path: string) => withSlashes(path.slice(prefixOf(root).length));
	// Where git cannot say what it tracks, that is taken to be all that is not ignored.
	const isNamedByIgnoreFile = ignoreTest(root, []);
	const isIgnored = listing.git?.failure ? isNamedByIgnoreFile : () => true;
	const isInOutput = (path: string) => inner(path).split("/").some(isOutputName);
	const isOnlyHidden = (path: string) => /(^|\/)\./.test(inner(path)) && !isNamedByIgnoreFile(path);
	let stems: Set<string> | undefined;

	/** `own` is the listed folder that the files lie in; without it, they fill a folder of their own. */
	const sort = (files: string[], own?: string): string[] => {
		const code = files.filter((path) => languageOf(path) !== undefined);
		const emitted = code.filter((path) => EMITTED.test(path));
		if (emitted.length > 0) stems ??= new Set(listing.paths.map(stemOf));
		const hasOrigin = (path: string) =>
			[".ts", ".tsx", ".mts", ".cts"].some((ending) => listed.has(path.replace(EMITTED, ending)));
		const isBuilt = !own && 2 * emitted.filter((path) => stems?.has(stemOf(path))).length > code.length;
		const all = new Set(files);
		const isOutput = (path: string) =>
			isInOutput(path) ||
			isWrittenByProgram(inner(path)) ||
			(EMITTED.test(path) && (isBuilt || all.has(`${path}.map`) || hasOrigin(path)));
		const taken = new Set([
			...code.filter((path) => !isIgnored(path) || !(SETTINGS.test(path) || isOutput(path))),
			...files.filter((path) => nameOf(path) !== ".git" && isOnlyHidden(path) && !isOutput(path)),
		]);
		const sources = [...taken];
		unlisted.sources.push(...sources);
		unlisted.others.push(...code.filter((path) => !taken.has(path)).slice(0, MOST_OUTPUT_ENTRIES));
		return sources;
	};

	const visit = (folder: string, entries: Dirent[], files: string[], below: string[]) => {
		unlisted.read.push(folder);
		for (const entry of entries) {
			const path = prefixOf(folder) + entry.name;
			if (IGNORE_FILES.includes(entry.name)) unlisted.read.push(path);
			else if (entry.isSymbolicLink() && !(!folders.has(folder) && isInOutput(folder)) && !NOT_OURS.test(entry.name))
				unlisted.links.add(path);
			else if (entry.isFile() && !listed.has(path)) files.push(path);
			else if (entry.isDirectory() && !folders.has(path) && !NOT_OURS.test(entry.name)) below.push(path);
		}
	};

	for (const folder of folders) {
		const files: string[] = [];
		const tops: string[] = [];
		visit(folder, entriesOf(folder), files, tops);
		if (files.length > 0) sort(files, folder);
		for (const top of tops) {
			const inside: string[] = [];
			const pending: string[] = [top];
			const isOutput = isOutputName(nameOf(top)) && isIgnored(join(top, "inside"));
			let left = isOutput ? MOST_OUTPUT_ENTRIES : MOST_UNLISTED_ENTRIES;
			for (const next of pending) {
				const entries = entriesOf(next);
				if (entries.some(({ name }) => FOREIGN_MARK.test(name))) continue;
				visit(next, entries.slice(0, left), inside, pending);
				left -= entries.length;
				if (left < 0) break;
			}
			const sources = sort(inside);
			if (left < 0 && sources.length > 0) unlisted.crowded.set(top, sources);
		}
	}
	return unlisted;
}
