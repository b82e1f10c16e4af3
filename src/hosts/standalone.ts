// A host without Pi, for one workspace. It works on Pi's config, trust and history.
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { workspaceRoot } from "../../fallback/search/git.ts";
import { realPath } from "../../system/paths.ts";
import { expandPath } from "../code/typed-paths.ts";
import type { Arguments, ToolName } from "../tools/definitions.ts";
import type { Answer, CallOptions, Host } from "../tools/host.ts";
import { isSavedAsTrusted } from "./trust-files.ts";

export interface StandaloneCall {
	name: ToolName;
	/** They must have been checked. */
	args: unknown;
	/** A folder of the workspace. */
	cwd: string;
	/** The user has said so for this call, whatever is saved. */
	isTrusted: boolean;
}

export type PlainAnswer = Omit<Answer, "diff">;

export function agentFolder(): string {
	const chosen = process.env.PI_CODING_AGENT_DIR;
	return chosen?.trim() ? resolve(expandPath(chosen, process.cwd())) : join(homedir(), ".pi", "agent");
}

/** Why a folder must not be taken for a project, if it must not. Some clients start a server there. */
export function whyNoProject(folder: string): string | undefined {
	const root = workspaceRoot(folder);
	if (root === dirname(root)) return `${root} is the top of the disk, and no project.`;
	return root === realPath(homedir()) ? `${root} is the home folder, and no project.` : undefined;
}

export class Standalone {
	readonly #agentDir: string;
	readonly #running = new Set<Promise<unknown>>();
	/** The first host holds the servers and the caches, which those of later calls share. */
	#first: Promise<Host> | undefined;

	constructor(agentDir = agentFolder()) {
		this.#agentDir = agentDir;
	}

	call(call: StandaloneCall, options: Pick<CallOptions, "signal" | "progress">, isAlone = false): Promise<PlainAnswer> {
		const answer = this.#answer(call, options, isAlone).finally(() => this.#running.delete(answer));
		this.#running.add(answer);
		return answer;
	}

	/** Waits for the calls that are running, so that a commit is not cut short. */
	async stop(): Promise<void> {
		await Promise.allSettled(this.#running);
		await (await this.#first)?.stop();
	}

	/** A call that `isAlone` belongs to no conversation, so it is told all that an earlier one was told. */
	async #answer(
		{ name, args, cwd, isTrusted }: StandaloneCall,
		options: Pick<CallOptions, "signal" | "progress">,
		isAlone: boolean,
	) {
		const agentDir = this.#agentDir;
		this.#first ??= import("../tools/host.ts").then(({ createHost }) =>
			createHost({ cwd, agentDir, withFileQueue: (_path, run) => run() }),
		);
		const first = await this.#first;
		const host = isAlone ? first.startedIn(cwd) : first;
		const trusts = (folder: string) => isTrusted || isSavedAsTrusted(agentDir, folder);
		const trusted = trusts(host.workspace.cwd);
		const { diff: _, ...answer } = await host.call(name, args as Arguments<ToolName>, { ...options, trusted, trusts });
		return answer;
	}
}
