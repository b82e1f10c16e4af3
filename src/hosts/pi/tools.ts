import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { TSchema } from "typebox";
import { repairArguments } from "../../tools/argument-repair.ts";
import type { Definition } from "../../tools/definitions/definition.ts";
import { type Arguments, DEFINITIONS, type ToolName } from "../../tools/definitions.ts";
import { textParts } from "../text-parts.ts";
import { type Details, renderers } from "./rendering.ts";
import type { Runner } from "./runner.ts";

export function registerTools(pi: ExtensionAPI, runner: Runner): void {
	for (const [name, definition] of Object.entries(DEFINITIONS) as [ToolName, Definition][]) {
		const { description, summary, guideline, parameters, result, readOnly = false } = definition;
		pi.registerTool<TSchema, Details>({
			name,
			label: name,
			description,
			promptSnippet: summary,
			...(guideline && { promptGuidelines: [guideline] }),
			parameters: parameters.json as TSchema,
			outputSchema: result.json as TSchema,
			annotations: { readOnlyHint: readOnly, openWorldHint: false },
			...(!readOnly && { executionMode: "sequential" }),
			prepareArguments: (args) => repairArguments(parameters, args),
			...renderers(name),
			async execute(_id, args, signal, onUpdate, ctx) {
				const isWatched = ctx.mode === "tui";
				const progress = (text: string) => isWatched && onUpdate?.({ content: [{ type: "text", text }], details: {} });
				const host = await runner.host(ctx);
				const { text, isError, data, diff, notice } = await host.call(name, args as Arguments<ToolName>, {
					...runner.options(ctx),
					signal,
					progress,
				});
				const details: Details = {
					newErrors: (data.newErrors as unknown[] | undefined)?.length,
					isIncomplete: data.complete === false,
					diff: isWatched ? diff?.() : undefined,
				};
				return { content: textParts(text, notice), details, structuredContent: data as never, isError };
			},
		});
	}
}
