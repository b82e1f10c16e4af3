// The pi-refactor command: one tool call, the MCP server, or help.
import { text as readAll } from "node:stream/consumers";
import { useRemedies } from "../../../system/remedies.ts";
import { checkedArguments } from "../../tools/arguments.ts";
import type { Definition } from "../../tools/definitions/definition.ts";
import { DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import { Interrupted, interruption } from "../interruption.ts";
import { version } from "../package.ts";
import { type PlainAnswer, Standalone, type StandaloneCall, whyNoProject } from "../standalone.ts";
import { type CommandLine, commandLineOf, WrongCall, wantsJson } from "./command-line.ts";
import { COMMAND_REMEDIES, helpFor, overview } from "./help.ts";

const DONE = 0;
const REFUSED = 1;
const WRONG_CALL = 2;
const FAILED = 3;

interface Outcome {
	status: number;
	text: string;
	data?: Record<string, unknown>;
	/** The text says what went wrong with the command itself, and is no tool's reply. */
	isComplaint?: boolean;
}

/** Resolves to the exit status. */
export async function main(argv: string[]): Promise<number> {
	const { status, text, data = { text }, isComplaint } = await run(argv).catch(outcomeOfError);
	if (isComplaint) console.error(`pi-refactor: ${text}`);
	const output = wantsJson(argv) ? JSON.stringify(data) : isComplaint ? "" : text;
	const error = text === "" || output === "" ? undefined : await print(output);
	// The reader may go before the reply is out, as `head` does.
	if (!error || error.code === "EPIPE") return status;
	console.error(`pi-refactor: the reply could not be written (${error.code}). It began: ${text.split("\n", 1)[0]}`);
	return FAILED;
}

const print = (text: string) =>
	new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => process.stdout.write(`${text}\n`, resolve));

function outcomeOfError(error: unknown): Outcome {
	if (error instanceof WrongCall) return { status: WRONG_CALL, text: error.message, isComplaint: true };
	if (error instanceof Interrupted) return { status: error.status, text: "interrupted.", isComplaint: true };
	return { status: FAILED, text: `failed: ${error instanceof Error ? error.stack : error}`, isComplaint: true };
}

async function run(argv: string[]): Promise<Outcome> {
	const line = commandLineOf(argv);
	const { name, folder, has } = line;
	const isTool = name !== undefined && name !== "mcp" && name !== "stop";
	if (has("help")) return { status: DONE, text: isTool ? helpFor(name) : overview() };
	if (has("version")) return { status: DONE, text: version() };
	if (isTool) return runTool(name, line);
	if (name === "mcp") {
		await (await import("../mcp/server.ts")).serve({ folder, isTrusted: has("trust") }, interruption());
		return { status: DONE, text: "" };
	}
	const wasRunning = await (await import("../background/client.ts")).stopBackground(folder ?? process.cwd());
	return { status: DONE, text: wasRunning ? "Stopped." : "Nothing was running for this workspace." };
}

async function runTool(name: ToolName, line: CommandLine): Promise<Outcome> {
	const cwd = line.folder ?? process.cwd();
	const call = { name, args: await argumentsOf(name, line), cwd, isTrusted: line.has("trust") };
	const signal = interruption();
	// Nothing stays behind in a folder that is no project.
	const staysWarm = !line.has("once") && !process.env.CI && !whyNoProject(cwd);
	const inBackground = staysWarm && (await (await import("../background/client.ts")).callInBackground(call, signal));
	const { text, data, isError, notice } = inBackground || (await callHere(call, signal));
	if (notice) console.error(notice);
	const status = signal.aborted ? (signal.reason as Interrupted).status : isError ? REFUSED : DONE;
	return { status, text, data };
}

async function argumentsOf(name: ToolName, { input, has }: CommandLine): Promise<object> {
	const { parameters, readOnly }: Definition = DEFINITIONS[name];
	const checked = checkedArguments(parameters, input === "-" ? await readAll(process.stdin) : (input ?? {}));
	if ("problem" in checked) throw new WrongCall(`${checked.problem} See --help ${name}.`);
	if (!has("dry-run") || readOnly) return checked.args;
	if (!Object.hasOwn(parameters.json.properties as object, "dryRun")) throw new WrongCall(`${name} has no dry run.`);
	return { ...checked.args, dryRun: true };
}

async function callHere(call: StandaloneCall, signal: AbortSignal): Promise<PlainAnswer> {
	useRemedies(COMMAND_REMEDIES);
	const host = new Standalone();
	return host.call(call, { signal }).finally(() => host.stop());
}
