// A host without Pi. It works in the current folder, on Pi's config, trust and history.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expandPath } from "../code/typed-paths.ts";
import type { Arguments, ToolName } from "../tools/definitions.ts";
import { type Answer, type CallOptions, createHost } from "../tools/host.ts";
import { isSavedAsTrusted } from "./trust-files.ts";

export interface Standalone {
	call(name: ToolName, args: unknown, options: Pick<CallOptions, "signal" | "progress">): Promise<Answer>;
	/** Waits for the calls that are running, so that a commit is not cut short. */
	stop(): Promise<void>;
}

export const version = (): string =>
	JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version;

/** `args` must have been checked. */
export function standalone(isTrusted: boolean): Standalone {
	const cwd = process.cwd();
	const chosen = process.env.PI_CODING_AGENT_DIR;
	const agentDir = chosen?.trim() ? resolve(expandPath(chosen, cwd)) : join(homedir(), ".pi", "agent");
	const host = createHost({ cwd, agentDir, withFileQueue: (_path, run) => run() });
	const running = new Set<Promise<Answer>>();
	return {
		call(name, args, options) {
			const trusted = isTrusted || isSavedAsTrusted(agentDir, host.workspace.cwd);
			const answer = host
				.call(name, args as Arguments<ToolName>, { ...options, trusted })
				.finally(() => running.delete(answer));
			running.add(answer);
			return answer;
		},
		async stop() {
			await Promise.allSettled(running);
			await host.stop();
		},
	};
}

/** Fires when the process is asked to end. */
export function interruption(): AbortSignal {
	const controller = new AbortController();
	for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => controller.abort());
	return controller.signal;
}
