// Connects Pi to a host. The host's code is loaded by the first call, so that Pi starts as fast as without it.
import { type ExtensionContext, getAgentDir, withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import type { CallOptions, Host } from "../tools/host.ts";
import { trustKeeper } from "./trust.ts";

export class Runner {
	readonly #agentDir = getAgentDir();
	readonly #trust = trustKeeper(this.#agentDir);
	readonly #hosts = new Map<string, Host>();
	// One import for all calls: under Pi's loader, a second one can see modules that are only half loaded.
	#loading: Promise<typeof import("../tools/host.ts")> | undefined;

	async host({ cwd }: ExtensionContext): Promise<Host> {
		this.#loading ??= import("../tools/host.ts");
		const { createHost } = await this.#loading;
		const host =
			this.#hosts.get(cwd) ?? createHost({ cwd, agentDir: this.#agentDir, withFileQueue: withFileMutationQueue });
		this.#hosts.set(cwd, host);
		return host;
	}

	options(ctx: ExtensionContext): CallOptions {
		return {
			trusted: this.#trust.isTrusted(ctx),
			askForTrust: (why) => this.#trust.ask(ctx, why),
			warn: (message) => ctx.hasUI && ctx.ui.notify(message, "warning"),
		};
	}

	stop(): void {
		for (const host of this.#hosts.values()) host.stop();
		this.#hosts.clear();
	}
}
