// The pi-refactor command: one tool call, the MCP server, or help.
import { text as readAll } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { checkedArguments } from "../../tools/arguments.ts";
import { DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import { helpFor, overview } from "./help.ts";

const DONE = 0;
const REFUSED = 1;
const WRONG_CALL = 2;
const FAILED = 3;
const FLAG = { type: "boolean" } as const;
const OPTIONS = { json: FLAG, trust: FLAG, version: FLAG, help: { ...FLAG, short: "h" } };

function wrong(problem: string): number {
	console.error(`pi-refactor: ${problem}`);
	return WRONG_CALL;
}

/** Resolves to the exit status. */
export async function main(argv: string[]): Promise<number> {
	const { values: flags, positionals } = parseArgs({
		args: argv,
		options: OPTIONS,
		allowPositionals: true,
		strict: false,
	});
	const unknown = Object.keys(flags).find((name) => !Object.hasOwn(OPTIONS, name) || flags[name] !== true);
	if (unknown)
		return wrong(`--${unknown} is no option, or takes no value. A tool's arguments go in one JSON object; see --help.`);
	const [name, json, ...rest] = positionals;
	const isTool = name !== undefined && Object.hasOwn(DEFINITIONS, name);
	if (name !== undefined && name !== "mcp" && !isTool)
		return wrong(`there is no tool "${name}". These there are: ${Object.keys(DEFINITIONS).join(", ")}.`);
	if (flags.help) {
		console.log(isTool ? helpFor(name as ToolName) : overview());
		return DONE;
	}
	if (name === undefined && !flags.version) return wrong(`name a tool.\n\n${overview()}`);
	if (rest.length > 0 || (name === "mcp" && json !== undefined))
		return wrong("too many arguments. Put a tool's JSON in quotes, as one argument.");

	const { interruption, standalone, version } = await import("../standalone.ts");
	if (flags.version) {
		console.log(version());
		return DONE;
	}
	if (name === "mcp") {
		await (await import("../mcp/server.ts")).serve(standalone(flags.trust === true), interruption());
		return DONE;
	}
	const tool = name as ToolName;
	const checked = checkedArguments(
		DEFINITIONS[tool].parameters,
		json === "-" ? await readAll(process.stdin) : (json ?? {}),
	);
	if ("problem" in checked) return wrong(`${checked.problem} See --help ${tool}.`);
	const host = standalone(flags.trust === true);
	try {
		const { text, data, isError, notice } = await host.call(tool, checked.args, { signal: interruption() });
		if (notice) console.error(notice);
		console.log(flags.json ? JSON.stringify(data) : text);
		return isError ? REFUSED : DONE;
	} catch (error) {
		console.error("pi-refactor failed:", error);
		return FAILED;
	} finally {
		await host.stop();
	}
}
