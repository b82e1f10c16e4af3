// The folders in which a compiler looks for included files, as far as the project's compile database tells.
import { dirname, join, resolve } from "node:path";
import { attempt } from "../../../system/attempt.ts";
import { foldersAbove, realPath } from "../../../system/paths.ts";
import type { View } from "../../code/view.ts";

/** Each in the order of the search. */
export interface IncludePath {
	quoted: string[];
	angled: string[];
}

interface Command {
	directory?: string;
	file?: string;
	arguments?: string[];
	command?: string;
}

const FLAG = /^(-iquote|-I|\/I|-isystem|-idirafter)(.*)$/;
const WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;

function pathOf(words: readonly string[], directory: string): IncludePath {
	const given = words.flatMap((word, index) => {
		const [, flag, folder] = FLAG.exec(word) ?? [];
		return flag ? { flag, folder: realPath(resolve(directory, folder || (words[index + 1] ?? ""))) } : [];
	});
	const after = (...flags: string[]) => given.flatMap(({ flag, folder }) => (flags.includes(flag) ? folder : []));
	const angled = [...after("-I", "/I"), ...after("-isystem"), ...after("-idirafter")];
	return { quoted: [...after("-iquote"), ...angled], angled };
}

function databaseIn(view: View, folder: string): Map<string, IncludePath> | undefined {
	const text = ["", "build"].map((at) => view.readText(join(folder, at, "compile_commands.json"))).find(Boolean);
	const entriesOf = (commands: Command[]) =>
		commands.map(({ directory = "", file = "", arguments: words, command = "" }) => {
			const base = resolve(folder, directory);
			const split = command.match(WORD) ?? [];
			const path = pathOf(words ?? split.map((word) => word.replace(/["']/g, "")), base);
			return [realPath(resolve(base, file)), path] as const;
		});
	const database = text ? attempt(() => new Map(entriesOf(JSON.parse(text)))) : undefined;
	const flags = view.readText(join(folder, "compile_flags.txt"))?.split(/\r?\n/);
	return database ?? (flags && new Map([[folder, pathOf(flags, folder)]]));
}

/** One for each way in which the file may be compiled: a header has no command of its own, so it has all. */
export function includePathsOf(view: View, path: string): IncludePath[] {
	for (const folder of foldersAbove(path, view.workspace.root)) {
		const database = view.memo(`compile database ${folder}`, () => databaseIn(view, folder));
		if (!database) continue;
		const own = database.get(path);
		const distinct = () => [...new Map([...database.values()].map((each) => [JSON.stringify(each), each])).values()];
		return own ? [own] : view.memo(`include paths ${folder}`, distinct);
	}
	return [];
}

/** Where a compiler looks for an include in the file at `path`. */
export const searchOrder = (path: string, isAngled: boolean, { quoted, angled }: IncludePath): string[] =>
	isAngled ? angled : [dirname(path), ...quoted];
