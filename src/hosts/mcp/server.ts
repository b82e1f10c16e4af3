// The tools over the Model Context Protocol, on standard input and output.
import { fileURLToPath } from "node:url";
import { McpServer, type ServerContext, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { attempt } from "../../../system/attempt.ts";
import { statOf } from "../../../system/paths.ts";
import { useRemedies } from "../../../system/remedies.ts";
import { checkedArguments } from "../../tools/arguments.ts";
import type { Definition } from "../../tools/definitions/definition.ts";
import { DEFINITIONS, GUIDELINES, type ToolName } from "../../tools/definitions.ts";
import type { Schema } from "../../tools/schema.ts";
import { version } from "../package.ts";
import { type PlainAnswer, Standalone, whyNoProject } from "../standalone.ts";
import { textParts } from "../text-parts.ts";
import { fitted, outlineOf } from "./results.ts";

const TOOLS = Object.entries(DEFINITIONS) as [ToolName, Definition][];
/** Some clients give up on a call that has been silent for a minute. */
const PROGRESS_MS = 5000;
const ROOTS_MS = 5000;
const REMEDIES = { trust: "--trust in this server's arguments", restart: "a restart of this MCP server" };
const NAME_A_FOLDER = "Give the project's folder after `mcp` in this server's arguments: pi-refactor mcp FOLDER.";

export interface Settings {
	folder: string | undefined;
	isTrusted: boolean;
}

/** Resolves when the client has gone, and the language servers with it. */
export async function serve(settings: Settings, interruption: AbortSignal): Promise<void> {
	useRemedies(REMEDIES);
	const host = new Standalone();
	const ending = new AbortController();
	const handle = serveStdio(() => serverFor(host, settings, ending.signal), {
		onerror: (error) => console.error(error.message),
	});
	await new Promise((resolve) => {
		process.stdin.once("end", resolve).once("close", resolve);
		process.stdout.once("error", resolve);
		interruption.addEventListener("abort", resolve);
	});
	ending.abort();
	await host.stop();
	await handle.close();
}

function serverFor(host: Standalone, { folder, isTrusted }: Settings, ending: AbortSignal): McpServer {
	const server = new McpServer({ name: "pi-refactor", version: version() }, { instructions: GUIDELINES.join("\n") });
	let workspace: Promise<string> | undefined;
	const answer = async (name: ToolName, args: unknown, context: ServerContext): Promise<PlainAnswer> => {
		workspace ??= folder === undefined ? clientFolderOf(server) : Promise.resolve(folder);
		const cwd = await workspace;
		const problem = whyNoProject(cwd);
		if (problem) return refusal(`${problem} ${NAME_A_FOLDER}`);
		const signal = AbortSignal.any([context.mcpReq.signal, ending]);
		return withProgress(context, (progress) => host.call({ name, args, cwd, isTrusted }, { signal, progress }));
	};
	for (const [name, definition] of TOOLS)
		server.registerTool(name, described(definition), async (args, context) => {
			const { text, data, isError, notice } = await answer(name, args, context);
			return { content: textParts(text, notice), structuredContent: fitted(data), isError };
		});
	return server;
}

const refusal = (text: string): PlainAnswer => ({ text, data: { text }, isError: true });

/** The client's first root, or else the folder in which it started the server. */
async function clientFolderOf({ server }: McpServer): Promise<string> {
	const asked = server.getClientCapabilities()?.roots && server.listRoots(undefined, { timeout: ROOTS_MS });
	const { roots = [] } = (await asked?.catch(() => undefined)) ?? {};
	const folders = roots.map(({ uri }) => attempt(() => fileURLToPath(uri)));
	return folders.find((each) => each && statOf(each)?.isDirectory()) ?? process.cwd();
}

function described({ summary, description, parameters, result, readOnly = false }: Definition) {
	const inputSchema = standard(parameters, (given) => {
		const checked = checkedArguments(parameters, given ?? {});
		return "problem" in checked ? { issues: [{ message: checked.problem }] } : { value: checked.args };
	});
	const outputSchema = standard(outlineOf(result), (value) => ({ value }));
	const annotations = {
		readOnlyHint: readOnly,
		destructiveHint: !readOnly,
		idempotentHint: readOnly,
		openWorldHint: false,
	};
	return { title: summary, description, inputSchema, outputSchema, annotations };
}

/** The latest message is sent again while a step takes long. */
async function withProgress<Result>(
	{ mcpReq }: ServerContext,
	run: (progress: (message: string) => void) => Promise<Result>,
): Promise<Result> {
	let progressToken = mcpReq._meta?.progressToken;
	let steps = 0;
	let latest = "Working";
	const send = (message = latest) => {
		latest = message;
		if (progressToken === undefined) return;
		const params = { progressToken, progress: ++steps, message };
		mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
	};
	const timer = setInterval(send, PROGRESS_MS);
	try {
		return await run(send);
	} finally {
		clearInterval(timer);
		progressToken = undefined;
	}
}

/** Our own check, which repairs the typos that models make, in the form that the MCP package takes. */
function standard({ json }: Schema, validate: StandardSchemaWithJSON["~standard"]["validate"]): StandardSchemaWithJSON {
	return {
		"~standard": { version: 1, vendor: "pi-refactor", validate, jsonSchema: { input: () => json, output: () => json } },
	};
}
