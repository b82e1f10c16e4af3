import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { TSchema } from "typebox";
import { type Arguments, DEFINITIONS, type Definition, type ToolName } from "../tools/definitions.ts";
import type { Runner } from "./runner.ts";

export function registerTools(pi: ExtensionAPI, runner: Runner): void {
	for (const [name, definition] of Object.entries(DEFINITIONS) as [ToolName, Definition][]) {
		pi.registerTool({
			name,
			label: name,
			description: definition.description,
			parameters: definition.parameters.json as TSchema,
			outputSchema: definition.result.json as TSchema,
			annotations: { readOnlyHint: definition.readOnly ?? false },
			async execute(_id, args, signal, _onUpdate, ctx) {
				const host = await runner.host(ctx);
				const { text, isError, data } = await host.call(name, args as Arguments<ToolName>, {
					...runner.options(ctx),
					signal,
				});
				return { content: [{ type: "text", text }], details: {}, structuredContent: data as never, isError };
			},
		});
	}
}
