// What the words of a command ask for.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { statOf } from "../../../system/paths.ts";
import { DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import { overview } from "./help.ts";

const FLAG = { type: "boolean" } as const;
const OPTIONS = {
	json: FLAG,
	trust: FLAG,
	once: FLAG,
	"dry-run": FLAG,
	version: FLAG,
	help: { ...FLAG, short: "h" },
	directory: { type: "string", short: "C" },
} as const;

type Flag = Exclude<keyof typeof OPTIONS, "directory">;

export class WrongCall extends Error {}

export interface CommandLine {
	/** Undefined for a command that only asks for help or the version. */
	name: ToolName | "mcp" | "stop" | undefined;
	/** A tool's arguments, as JSON or `-`. */
	input: string | undefined;
	/** The folder that the command names, as an absolute path. */
	folder: string | undefined;
	has(flag: Flag): boolean;
}

const isTool = (name: string): name is ToolName => Object.hasOwn(DEFINITIONS, name);

/** It also has to be known of a command that is wrong. */
export const wantsJson = (argv: readonly string[]): boolean => argv.includes("--json");

export function commandLineOf(argv: string[]): CommandLine {
	const { values, positionals } = parseArgs({ args: argv, options: OPTIONS, allowPositionals: true, strict: false });
	const { directory, ...flags } = values;
	const unknown = Object.keys(flags).find((flag) => !Object.hasOwn(OPTIONS, flag) || values[flag] !== true);
	if (unknown)
		throw new WrongCall(
			`--${unknown} is no option, or takes no value. A tool's arguments go in one JSON object; see --help.`,
		);
	if (directory === true) throw new WrongCall("-C needs a folder.");

	const [name, operand, ...rest] = positionals;
	const has = (flag: Flag) => values[flag] === true;
	if (name !== undefined && name !== "mcp" && name !== "stop" && !isTool(name))
		throw new WrongCall(`there is no tool "${name}". These there are: ${Object.keys(DEFINITIONS).join(", ")}.`);
	if (name === undefined && !has("help") && !has("version")) throw new WrongCall(`name a tool.\n\n${overview()}`);
	if (rest.length > 0 || (name === "stop" && operand !== undefined))
		throw new WrongCall("too many arguments. Put a tool's JSON in quotes, as one argument.");

	const named = [directory, name === "mcp" ? operand : undefined].filter((each) => typeof each === "string");
	const folder = named.length > 0 ? resolve(...named) : undefined;
	if (folder !== undefined && !statOf(folder)?.isDirectory()) throw new WrongCall(`${folder} is no folder.`);
	return { name, input: name === "mcp" ? undefined : operand, folder, has };
}
