// Runs a pattern on another thread, which can be stopped in the middle of a runaway match.
import { Worker } from "node:worker_threads";
import type { Span } from "../../text/lines.ts";
import { SearchFailure } from "../search/types.ts";
import type { Pattern } from "./pattern.ts";

export interface Match extends Span {
	/** By number from 1, and by name. Only if captures were asked for. */
	captures?: Record<string, Span | undefined>;
}

export interface Matched {
	/** For each text, in order. */
	matches: Match[][];
	/** Says which limit was reached. */
	incomplete?: string;
}

interface Job {
	pattern: Pattern;
	withCaptures: boolean;
	texts: string[];
	room: { characters: number; matches: number };
}

const MOST_CHARACTERS = 10 * 1024 * 1024;
const MOST_MATCHES = 500_000;

/** Its source text is what the worker runs, so it may use nothing from outside itself. */
function runJob({ pattern, withCaptures, texts, room }: Job) {
	const regex = new RegExp(pattern.source, pattern.flags + (withCaptures ? "d" : ""));
	const matches = texts.map((original) => {
		const found: Match[] = [];
		// Where each CRLF is, once the ones before it have been shortened.
		const breaks: number[] = [];
		const text = pattern.seesCarriageReturns
			? original
			: original.replace(/\r\n/g, (_, at) => (breaks.push(at - breaks.length) ? "\n" : ""));
		const restored = (offset: number) => {
			let low = 0;
			let high = breaks.length;
			while (low < high) {
				const middle = (low + high) >> 1;
				if ((breaks[middle] as number) < offset) low = middle + 1;
				else high = middle;
			}
			return offset + low;
		};
		for (const { index, 0: whole, indices } of text.matchAll(regex)) {
			if (index === text.length && text.endsWith("\n") && !pattern.looksAhead) break;
			room.characters -= whole.length;
			if (room.characters < 0 || --room.matches < 0) break;
			const match: Match = { start: restored(index), end: restored(index + whole.length) };
			if (indices) {
				const groups = [...indices.entries(), ...Object.entries(indices.groups ?? {})].slice(1);
				match.captures = Object.fromEntries(
					groups.map(([key, span]) => [key, span && { start: restored(span[0]), end: restored(span[1]) }]),
				);
			}
			found.push(match);
		}
		return found;
	});
	return { matches, room };
}

const WORKER = `const { parentPort } = require("node:worker_threads");
const runJob = ${runJob.toString()};
parentPort.on("message", (job) => parentPort.postMessage(runJob(job)));`;

/** One search: its time and its room for matches run on from batch to batch. Always `close` it. */
export class Matcher {
	readonly #worker = new Worker(WORKER, { eval: true, execArgv: [], env: {} });
	readonly #job: Omit<Job, "texts">;
	readonly #timeoutSeconds: number;
	readonly #deadline: number;
	readonly #signal: AbortSignal | undefined;

	constructor(
		pattern: Pattern,
		options: { withCaptures: boolean; timeoutSeconds: number; signal: AbortSignal | undefined },
	) {
		const room = { characters: MOST_CHARACTERS, matches: MOST_MATCHES };
		this.#job = { pattern, withCaptures: options.withCaptures, room };
		this.#timeoutSeconds = options.timeoutSeconds;
		this.#deadline = Date.now() + options.timeoutSeconds * 1000;
		this.#signal = options.signal;
		this.#worker.on("error", () => {});
	}

	/** One batch at a time, and none after one that was incomplete. */
	async match(texts: string[]): Promise<Matched> {
		const worker = this.#worker;
		const signal = this.#signal;
		signal?.throwIfAborted();
		const { promise, resolve, reject } = Promise.withResolvers<ReturnType<typeof runJob> | undefined>();
		const fail = (error: Error) =>
			reject(new SearchFailure(`The pattern could not be run: ${error.message}. Simplify it.`));
		const abort = () => reject(signal?.reason);
		const timer = setTimeout(() => resolve(undefined), Math.min(2 ** 31 - 1, this.#deadline - Date.now()));
		worker
			.once("message", resolve)
			.once("error", fail)
			.postMessage({ ...this.#job, texts } satisfies Job);
		signal?.addEventListener("abort", abort);
		const answer = await promise.finally(() => {
			clearTimeout(timer);
			worker.off("message", resolve).off("error", fail);
			signal?.removeEventListener("abort", abort);
		});
		if (!answer) {
			const incomplete = `The search timed out after ${this.#timeoutSeconds} s. Narrow the files, or simplify the pattern: nested repeats such as (a+)+ can run for ever.`;
			return { matches: texts.map(() => []), incomplete };
		}
		const { matches, room } = answer;
		this.#job.room = room;
		const limit = room.characters < 0 ? "10 MB of matched text" : room.matches < 0 && "500,000 matches";
		return limit
			? { matches, incomplete: `The search stopped at its limit of ${limit}. Narrow the pattern or the files.` }
			: { matches };
	}

	close(): void {
		void this.#worker.terminate();
	}
}
