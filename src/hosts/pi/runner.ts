// Connects Pi to a host. The host's code is loaded when it is first needed, so that Pi starts as fast as without it.
import { type ExtensionContext, getAgentDir, withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import { workspaceRoot } from "../../../fallback/search/git.ts";
import { type Config, configLoader, type LoadedConfig } from "../../config/config.ts";
import type { CallOptions, Host } from "../../tools/host.ts";
import { isSavedAsTrusted } from "../trust-files.ts";
import { trustKeeper } from "./trust.ts";

const PARTS = { host: () => import("../../tools/host.ts"), guard: () => import("../../guard/guard.ts") };
type Part<Name extends keyof typeof PARTS> = ReturnType<(typeof PARTS)[Name]>;

export class Runner {
	readonly agentDir = getAgentDir();
	readonly #trust = trustKeeper(this.agentDir);
	readonly #hosts = new Map<string, Host>();
	readonly #configs = new Map<string, (trusted: boolean) => LoadedConfig>();
	readonly #parts = new Map<string, Promise<unknown>>();

	/** One after another: under Pi's loader, an import that overlaps another can see modules that are half loaded. */
	load<Name extends keyof typeof PARTS>(name: Name): Part<Name> {
		const loading =
			this.#parts.get(name) ?? Promise.allSettled(this.#parts.values()).then((): Promise<unknown> => PARTS[name]());
		this.#parts.set(name, loading);
		return loading as Part<Name>;
	}

	/** For what needs no trust and no host. */
	config({ cwd }: ExtensionContext): Config {
		const load = this.#configs.get(cwd) ?? configLoader({ agentDir: this.agentDir, cwd, root: workspaceRoot(cwd) });
		this.#configs.set(cwd, load);
		return load(false).config;
	}

	async host(ctx: ExtensionContext): Promise<Host> {
		const { cwd, mode, ui } = ctx;
		const { createHost } = await this.load("host");
		const host =
			this.#hosts.get(cwd) ?? createHost({ cwd, agentDir: this.agentDir, withFileQueue: withFileMutationQueue });
		this.#hosts.set(cwd, host);
		if (mode === "tui")
			host.onServersChange((names) =>
				ui.setStatus("refactor", names.length > 0 ? ui.theme.fg("dim", `refactor: ${names.join(", ")}`) : undefined),
			);
		return host;
	}

	startedHost({ cwd }: ExtensionContext): Host | undefined {
		return this.#hosts.get(cwd);
	}

	/** Any that has been made, for completions, which are given no context. */
	get someHost(): Host | undefined {
		return [...this.#hosts.values()].at(-1);
	}

	options(ctx: ExtensionContext): CallOptions {
		return {
			trusted: this.#trust.isTrusted(ctx),
			trusts: (folder) => isSavedAsTrusted(this.agentDir, folder),
			askForTrust: (why) => this.#trust.ask(ctx, why),
			warn: (message) => ctx.hasUI && ctx.ui.notify(message, "warning"),
		};
	}

	async stop(): Promise<void> {
		const hosts = [...this.#hosts.values()];
		this.#hosts.clear();
		await Promise.all(hosts.map((host) => host.stop()));
	}
}
