// Whether to block a shell command, and what to do instead. It never rewrites one.
import { join } from "node:path";
import { findRipgrep } from "../../fallback/search/ripgrep-path.ts";
import { USER_ENVIRONMENT as environment } from "../../system/environment.ts";
import type { Config } from "../config/config.ts";
import { type Invocation, invocationsOf } from "./commands.ts";
import { readOptions } from "./options.ts";

const GREP = /^[efz]?grep$/;
const GREP_OPTIONS = {
	short: "efmABCdD",
	long: "regexp file max-count after-context before-context context directories devices include exclude exclude-dir label",
};
const SYMBOL =
	/^(?:\^|\\[b<])?(?:(?:export|async|function|class|interface|type|const|def|func|fn|struct)(?: |\\s[+*]?))*([A-Za-z_][\w.]{2,})(?:\\?\(|\\[b>])?$/;

/** The reason to block the command; undefined to let it run. */
export function judge(
	command: string,
	{ substitutions, allowPipeFilters }: Config["guard"],
	agentDir: string,
): string | undefined {
	const isDisallowed = (invocation: Invocation) =>
		Object.hasOwn(substitutions, invocation.program) && !(allowPipeFilters && isPipeFilter(invocation));
	const disallowed = invocationsOf(command)?.filter(isDisallowed) ?? [];
	if (disallowed.length === 0) return undefined;

	const programs = [...new Set(disallowed.map(({ program }) => program))];
	const pairs = programs.map((program) => `\`${program}\` (use \`${substitutions[program]}\` instead)`);
	const replacements = new Set(programs.map((program) => substitutions[program] as string));
	const symbol = disallowed.map(symbolSought).find(Boolean);
	return [
		`Blocked: this command uses disallowed command(s): ${pairs.join(", ")}.`,
		...[...replacements].flatMap((replacement) => ifMissing(replacement, agentDir) ?? []),
		...(symbol
			? [`For the symbol \`${symbol}\`, find_symbol gives its declaration and find_references its uses.`]
			: []),
	].join(" ");
}

function readGrep(args: readonly string[]) {
	const { given, operands } = readOptions(args, GREP_OPTIONS, false);
	const patterns = given.filter(([name]) => ["e", "f", "regexp", "file"].includes(name));
	const isRecursive = given.some(
		([name, value]) => /^(r|R|(dereference-)?recursive)$/.test(name) || value === "recurse",
	);
	const pattern = patterns.length > 0 ? patterns[0]?.[1] : operands.shift();
	return { pattern, files: operands, isRecursive };
}

function isPipeFilter({ program, args, isPiped }: Invocation): boolean {
	if (!isPiped || !GREP.test(program)) return false;
	const { files, isRecursive } = readGrep(args);
	return files.length === 0 && !isRecursive;
}

function symbolSought(invocation: Invocation): string | undefined {
	if (!GREP.test(invocation.program) || isPipeFilter(invocation)) return undefined;
	const name = SYMBOL.exec(readGrep(invocation.args).pattern ?? "")?.[1];
	// Such as TODO.
	return name && !/^[A-Z]+$/.test(name) ? name : undefined;
}

/** A way that works, where the replacement is not installed. Pi adds its own `bin` folder to the shell's PATH. */
function ifMissing(replacement: string, agentDir: string): string | undefined {
	const isInstalled = (name: string) => environment.find(name) ?? environment.find(name, join(agentDir, "bin"));
	const program = replacement.split(" ")[0] as string;
	if (isInstalled(program) || /[\\/]/.test(program)) return undefined;
	const path = findRipgrep({ tier: "auto", timeoutSeconds: 0, agentDir, environment })?.replaceAll("\\", "/");
	const ripgrep = path && (/^[\w@:./+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);
	const missing = `\`${program}\` is not installed here`;
	if (program === "rg")
		return ripgrep ? `${missing}: run \`${ripgrep}\` in its place.` : `${missing}: search with the find_replace tool.`;
	if (program === "fd") return `${missing}: list files with \`${ripgrep ? `${ripgrep} --files -g 'GLOB'` : "ls -R"}\`.`;
	return `${missing}: install it, or ask the user to remove the pair from guard.substitutions in refactor.json.`;
}
