// The formatters that take far longer to start than to work. Each stays running, and answers one line of JSON with another.
import { once } from "node:events";
import type { Socket } from "node:net";
import { dirname } from "node:path";
import { createInterface, type Interface } from "node:readline";
import { LRUCache } from "lru-cache";
import { type Child, startChild } from "../../system/child.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { complaintIn } from "../../system/filter.ts";
import { statOf } from "../../system/paths.ts";
import { stampFrom } from "../../system/stamp.ts";
import type { Setup } from "./formatter.ts";

const MOST_RUNNING = 4;
const IDLE_MS = 300_000;

class Resident {
	readonly #child: Child;
	readonly #lines: Interface;
	/** Resolves to what went wrong, once the process is gone. */
	readonly #ended: Promise<Error>;
	hasEnded = false;

	constructor([program = "", ...args]: readonly string[], cwd: string) {
		this.#child = startChild(program, args, { cwd, environment: USER_ENVIRONMENT });
		const { process: child } = this.#child;
		const errors: Buffer[] = [];
		child.stderr?.on("data", (chunk) => errors.push(chunk));
		child.stdin?.on("error", () => {});
		this.#lines = createInterface({ input: child.stdout as Socket });
		this.#ended = once(child, "close")
			.then(
				([status]) => new Error(complaintIn(errors, status)),
				(error) => error,
			)
			.finally(() => {
				this.hasEnded = true;
			});
	}

	async ask(question: unknown, signal: AbortSignal): Promise<unknown> {
		this.#holdHost(true);
		this.#child.process.stdin?.write(`${JSON.stringify(question)}\n`);
		const answer = await Promise.race([once(this.#lines, "line", { signal }), this.#ended]);
		if (answer instanceof Error) throw answer;
		this.#holdHost(false);
		return JSON.parse(answer[0]);
	}

	stop(): void {
		this.#child.kill();
	}

	/** An idle process must not keep its host from ending. */
	#holdHost(isHeld: boolean): void {
		const { process: child } = this.#child;
		for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle[isHeld ? "ref" : "unref"]();
	}
}

export class Residents {
	readonly #idle = new LRUCache<string, Resident>({
		max: MOST_RUNNING,
		ttl: IDLE_MS,
		ttlAutopurge: true,
		dispose: (resident) => this.#busy.has(resident) || resident.stop(),
	});
	readonly #busy = new Set<Resident>();

	async ask(command: readonly string[], setup: Setup, question: unknown, signal: AbortSignal): Promise<unknown> {
		signal.throwIfAborted();
		// A process cannot load a config that is code a second time, nor another version of its formatter.
		const key = JSON.stringify([command, setup.configPath, setup.config, stampFrom(statOf(setup.program))]);
		const known = this.#idle.get(key);
		const resident = known && !known.hasEnded ? known : new Resident(command, dirname(setup.configPath));
		this.#busy.add(resident);
		this.#idle.delete(key);
		try {
			const answer = await resident.ask(question, signal);
			this.#idle.set(key, resident);
			return answer;
		} catch (error) {
			resident.stop();
			throw error;
		} finally {
			this.#busy.delete(resident);
		}
	}

	stop(): void {
		for (const resident of this.#busy) resident.stop();
		this.#idle.clear();
	}
}
