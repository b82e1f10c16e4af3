// Adds the errors that Pi's own `edit` and `write` cause to their results. Whatever goes wrong in here, the edit stands.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Runner } from "./runner.ts";

const PATIENCE_MS = 2800;

export function registerEditCheck(pi: ExtensionAPI, runner: Runner): void {
	pi.on("tool_call", async ({ toolName, toolCallId, input }, ctx) => {
		try {
			const { path } = input as { path?: unknown };
			if (!["edit", "write"].includes(toolName) || typeof path !== "string" || !runner.config(ctx).checkEdits) return;
			const host = await runner.host(ctx);
			host.edits.begin(host.quietContext(runner.options(ctx).trusted), toolCallId, path);
		} catch {
			// The edit goes unchecked.
		}
	});

	pi.on("tool_result", async ({ toolName, toolCallId, content, structuredContent }, ctx) => {
		const host = runner.startedHost(ctx);
		if (!host) return undefined;
		const isEdit = ["edit", "write"].includes(toolName);
		if (isEdit) {
			const check = host.edits.end(host.quietContext(runner.options(ctx).trusted), toolCallId);
			const waiting = new AbortController();
			await Promise.race([check, sleep(PATIENCE_MS, undefined, { signal: waiting.signal }).catch(() => {})]);
			waiting.abort();
		}
		const findings = host.edits.takeFindings();
		if (findings === "") return undefined;
		const text = isEdit ? findings : `An earlier edit added ${findings}`;
		return { content: [...content, { type: "text", text }], structuredContent };
	});

	pi.on("turn_end", (_, ctx) => runner.startedHost(ctx)?.edits.forgetRunning());
}
