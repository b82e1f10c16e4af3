// Pi's first `read` of a file in a language starts that language's server, while the model is still reading.
import { extname } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Runner } from "./runner.ts";

export function registerWarmUp(pi: ExtensionAPI, runner: Runner): void {
	const seen = new Set<string>();
	pi.on("tool_result", ({ toolName, input, isError }, ctx) => {
		const { path } = input as { path?: unknown };
		if (toolName !== "read" || isError || typeof path !== "string") return;
		const kind = `${extname(path)} ${ctx.cwd}`;
		if (seen.has(kind) || !runner.config(ctx).warmUp) return;
		const { trusted } = runner.options(ctx);
		// The read does not wait for it, and whoever needs the server meets any failure.
		runner
			.host(ctx)
			.then((host) => host.warmUp(path, trusted) && seen.add(kind))
			.catch(() => {});
	});
}
