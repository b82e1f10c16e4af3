// How a formatter or an import sorter is described.

/** By file name, what that file must hold to count. */
export type Configs = Record<string, { test(text: string): boolean }>;

/** A formatter as it is installed and configured for some files. */
export interface Setup {
	root: string;
	program: string;
	configPath: string;
	/** The text of that file. */
	config: string;
	/** Where to look for the project's own modules. Given only if some are not written yet. */
	sourceFolders?: string[] | undefined;
}

export interface Formatter {
	name: string;
	files: RegExp;
	/** What shows that the project uses it. */
	configs: Configs;
	/** What shows only that it is there, such as a dependency. That is enough, unless one of `rivals` is found. */
	hints?: { configs: Configs; rivals: Configs[] };
	/** Where it may be installed, below a folder above the file. */
	installed: string[];
	/** It may also be on PATH, under this name. */
	onPath?: string;
	/** It looks for imported modules on disk, and so needs stand-ins for those that are not written yet. */
	sourceFolders?: { command(setup: Setup): string[]; read(printed: string): string[] };
	/** Reads one file's text from standard input. */
	command?(setup: Setup, path: string): string[];
	/** Takes long to start, and so stays running and reads all the files of a change at once. */
	batch?(setup: Setup): string[];
	/** A `command` that does less, for the files where the output of the first cannot be used. */
	lesserCommand?(setup: Setup, path: string): string[];
	/** Takes the text out of what `command` printed. */
	textIn?(printed: string): string;
	/** Where `command` overrides the project's settings, this one obeys them: it must turn `sample` into `expected`. */
	probe?: { command(setup: Setup, path: string): string[]; sample: string; expected: RegExp };
}

export const ANY = /^/;

/** `names` are separated by spaces. */
export const each = (names: string, holds: Configs[string] = ANY): Configs =>
	Object.fromEntries(names.split(" ").map((name) => [name, holds]));
