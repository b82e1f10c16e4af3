// The tools over the Model Context Protocol, on standard input and output.
import { McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { checkedArguments } from "../../tools/arguments.ts";
import type { Definition } from "../../tools/definitions/definition.ts";
import { DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import type { Schema } from "../../tools/schema.ts";
import { type Standalone, version } from "../standalone.ts";
import { textParts } from "../text-parts.ts";

const TOOLS = Object.entries(DEFINITIONS) as [ToolName, Definition][];

/** Resolves when the client has gone, and the language servers with it. */
export async function serve(host: Standalone, interruption: AbortSignal): Promise<void> {
	const ending = new AbortController();
	const handle = serveStdio(() => serverFor(host, ending.signal), { onerror: (error) => console.error(error.message) });
	await new Promise((resolve) => {
		process.stdin.once("end", resolve).once("close", resolve);
		process.stdout.once("error", resolve);
		interruption.addEventListener("abort", resolve);
	});
	ending.abort();
	await host.stop();
	await handle.close();
}

function serverFor(host: Standalone, ending: AbortSignal): McpServer {
	const guidelines = TOOLS.flatMap(([, { guideline }]) => guideline ?? []);
	const instructions = [...guidelines, "Where a reply says /trust, the user can start this server with --trust."].join(
		"\n",
	);
	const server = new McpServer({ name: "pi-refactor", version: version() }, { instructions });
	for (const [name, { summary, description, parameters, result, readOnly = false }] of TOOLS) {
		const inputSchema = standard(parameters, (given) => {
			const checked = checkedArguments(parameters, given ?? {});
			return "problem" in checked ? { issues: [{ message: checked.problem }] } : { value: checked.args };
		});
		const outputSchema = standard(result, (value) => ({ value }));
		const annotations = {
			readOnlyHint: readOnly,
			destructiveHint: !readOnly,
			idempotentHint: readOnly,
			openWorldHint: false,
		};
		server.registerTool(
			name,
			{ title: summary, description, inputSchema, outputSchema, annotations },
			async (args, { mcpReq }) => {
				const progressToken = mcpReq._meta?.progressToken;
				let steps = 0;
				let isAnswered = false;
				const progress = (message: string) => {
					if (progressToken === undefined || isAnswered) return;
					mcpReq
						.notify({ method: "notifications/progress", params: { progressToken, progress: ++steps, message } })
						.catch(() => {});
				};
				const { text, data, isError, notice } = await host.call(name, args, {
					signal: AbortSignal.any([mcpReq.signal, ending]),
					progress,
				});
				isAnswered = true;
				return { content: textParts(text, notice), structuredContent: data, isError };
			},
		);
	}
	return server;
}

/** Our own check, which repairs the typos that models make, in the form that the MCP package takes. */
function standard({ json }: Schema, validate: StandardSchemaWithJSON["~standard"]["validate"]): StandardSchemaWithJSON {
	return {
		"~standard": { version: 1, vendor: "pi-refactor", validate, jsonSchema: { input: () => json, output: () => json } },
	};
}
