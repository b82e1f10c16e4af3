// Decides which program a name stands for, and which variables a child process gets.
//
// The user's own environment may point into the project: `PYTHONPATH=.`, a relative folder on PATH, or the
// `node_modules/.bin` that `npm run` adds. Until the project is trusted, a child gets none of that.

import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { attempt } from "./attempt.ts";
import { isInside, realPath, statOf } from "./paths.ts";

export type Variables = Record<string, string | undefined>;

export const NO_NODE = "Node.js was not found on PATH";

const PROGRAM_SUFFIXES = process.platform === "win32" ? [".exe", ".com", ".cmd", ".bat", ""] : [""];
const SEARCH_PATH_NAME = /PATH$/i;
// These set a path apart in a value such as `-javaagent:agent.jar` or `-toolexec=./wrap`. A drive's colon does not.
const WORD_SEPARATOR = /[\s=,;"']+|(?<!\b[A-Za-z]):|:(?![\\/])/;

export function isExecutable(path: string): boolean {
	const mayRun = attempt(() => accessSync(path, constants.X_OK) === undefined);
	return mayRun === true && statOf(path)?.isFile() === true;
}

export class Environment {
	readonly #untrustedRoot: string | undefined;
	/** What was decided for each variable, by its name and value. */
	readonly #decided = new Map<string, string | undefined>();

	/** `untrustedRoot` is the real path of a project that must supply no code. Without it, the user's environment holds. */
	constructor(untrustedRoot?: string) {
		this.#untrustedRoot = untrustedRoot;
	}

	/** For a child process. `own` are set by us or by a config that is trusted, and pass unchanged. */
	variables(own: Variables = {}): Variables {
		if (this.#untrustedRoot === undefined) return { ...process.env, ...own };
		const inherited = Object.keys(process.env).map((name) => [name, this.variable(name)]);
		// Windows would otherwise look for a program in the working folder first.
		return { ...Object.fromEntries(inherited), NoDefaultCurrentDirectoryInExePath: "1", ...own };
	}

	/** As much of one of the user's variables as a child may get. */
	variable(name: string): string | undefined {
		const value = process.env[name];
		if (value === undefined || this.#untrustedRoot === undefined) return value;
		const key = `${name}=${value}`;
		if (!this.#decided.has(key)) this.#decided.set(key, this.#withoutProject(name, value, this.#untrustedRoot));
		return this.#decided.get(key);
	}

	/** Each program of that name, in the order of the search path. A relative folder never counts. */
	findAll(name: string, searchPath = process.env.PATH ?? ""): string[] {
		return searchPath
			.split(delimiter)
			.filter((folder) => isAbsolute(folder))
			.flatMap((folder) => PROGRAM_SUFFIXES.map((suffix) => join(folder, name + suffix)))
			.filter((path) => this.mayRun(path));
	}

	find(name: string, searchPath?: string): string | undefined {
		return this.findAll(name, searchPath)[0];
	}

	/** In a standalone build of the host, `process.execPath` is the host itself. */
	findNode(): string | undefined {
		const isNode = !process.versions.bun && /^node(js)?[\d.-]*(\.exe)?$/i.test(basename(process.execPath));
		return isNode ? process.execPath : this.find("node");
	}

	/** Whether the absolute path is a program, and not one of an untrusted project. */
	mayRun(path: string): boolean {
		return isExecutable(path) && !this.isUntrusted(path);
	}

	/** Whether an untrusted project decides what is at the absolute path, also by way of a link. */
	isUntrusted(path: string): boolean {
		const root = this.#untrustedRoot;
		if (root === undefined) return false;
		const spellings = [resolve(path), join(realPath(dirname(path)), basename(path)), realPath(path)];
		return spellings.some((spelling) => belongsToProject(spelling, root));
	}

	#withoutProject(name: string, value: string, root: string): string | undefined {
		// Its preloads may be named as packages, which Node looks for in the project.
		if (name === "NODE_OPTIONS") return undefined;
		if (SEARCH_PATH_NAME.test(name)) {
			const kept = value.split(delimiter).filter((entry) => isAbsolute(entry) && !this.isUntrusted(entry));
			return kept.length > 0 ? kept.join(delimiter) : undefined;
		}
		const leadsIntoProject = (word: string) =>
			isAbsolute(word) ? this.isUntrusted(word) : /^\.\.?([\\/]|$)/.test(word) || existsSync(join(root, word));
		const words = [value, ...value.split(WORD_SEPARATOR)].filter((word) => word !== "");
		return words.some(leadsIntoProject) ? undefined : value;
	}
}

/** For a trusted project, and for what only names a program and does not run it. */
export const USER_ENVIRONMENT = new Environment();

function belongsToProject(path: string, root: string): boolean {
	const home = realPath(homedir());
	// A workspace that takes in the home folder holds the user's own programs, too.
	if (isInside(root, path) && !isInside(root, home)) return true;
	// The workspace may be only a part of the package whose programs `npm run` puts on PATH.
	const [packageFolder, installed] = path.split(/[\\/]node_modules[\\/]\.bin/);
	if (installed === undefined || packageFolder === undefined || packageFolder === home) return false;
	return isInside(packageFolder, root) || isInside(root, packageFolder);
}
