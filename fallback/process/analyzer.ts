// The host's side. The child answers in order, and a request is kept here until then: killing it loses only the running one.
import { type Environment, NO_NODE, USER_ENVIRONMENT } from "../../system/environment.ts";
import { textCache } from "../../text/cache.ts";
import type { Span } from "../../text/lines.ts";
import type { Declaration, MultilineString, Occurrence, SyntaxProblem } from "../declarations.ts";
import { hasGrammar } from "../heuristics/file-types.ts";
import type { GrammarModules } from "../syntax/grammar-modules.ts";
import { Connection } from "./connection.ts";
import type { Reply } from "./messages.ts";
import type { Inputs, RequestKind, Result } from "./requests.ts";

/** No Node, a grammar that cannot load, or a child that crashed or ran out of time. The message says which. */
export class AnalyzerUnavailable extends Error {}

interface RequestOptions {
	/** An abort rejects with the signal's reason. */
	signal?: AbortSignal;
	/** Counts from when the child takes the request up. */
	timeoutMs?: number;
}

interface Job {
	message: [RequestKind, ...unknown[]];
	timeoutMs: number;
	isRetry: boolean;
	/** Cancelled after it was sent, so an answer will come. */
	isDropped?: boolean;
	resolve(result: unknown): void;
	reject(reason: unknown): void;
}

// So that the child has the next request while we read its last answer.
const MOST_SENT = 8;

/** Results may be shared between callers: do not change them. */
export class Analyzer {
	readonly #limits: { timeoutMs: number; idleMs: number };
	readonly #grammars: GrammarModules;
	readonly #environment: Environment;
	readonly #results = textCache<object>(1000, 8_000_000);
	/** The first is running. */
	#jobs: Job[] = [];
	/** How many of them this child has been sent. */
	#sent = 0;
	#connection: Connection | undefined;
	/** The running job's deadline, or the idle limit. */
	#timer: NodeJS.Timeout | undefined;

	constructor(grammars: GrammarModules, { timeoutMs = 30_000, idleMs = 600_000, environment = USER_ENVIRONMENT } = {}) {
		this.#grammars = grammars;
		this.#environment = environment;
		this.#limits = { timeoutMs, idleMs };
	}

	/** Flat, in source order, parents before children. */
	declarations(language: string, text: string, signal?: AbortSignal): Promise<Declaration[]> {
		return this.#cached("declarations", [language, text], signal);
	}

	/** One for each span, which is a whole word. */
	async occurrences(language: string, text: string, spans: Span[], signal?: AbortSignal): Promise<Occurrence[]> {
		const bare = spans.map(({ start, end }) => ({ start, end }));
		return bare.length === 0 ? [] : this.#cached("occurrences", [language, text, bare], signal);
	}

	problems(language: string, text: string, signal?: AbortSignal): Promise<SyntaxProblem[]> {
		return this.#cached("problems", [language, text], signal);
	}

	multilineStrings(language: string, text: string, signal?: AbortSignal): Promise<MultilineString[]> {
		return this.#cached("multilineStrings", [language, text], signal);
	}

	/** Any kind in `requests.ts`, uncached. */
	request<K extends RequestKind>(kind: K, inputs: Inputs<K>, options: RequestOptions = {}): Promise<Result<K>> {
		const { signal, timeoutMs = this.#limits.timeoutMs } = options;
		if (signal?.aborted) return Promise.reject(signal.reason);
		const { promise, resolve, reject } = Promise.withResolvers<unknown>();
		const job: Job = { message: [kind, ...inputs], timeoutMs, isRetry: false, resolve, reject };
		const abort = () => this.#cancel(job, signal?.reason);
		signal?.addEventListener("abort", abort);
		if (this.#jobs.push(job) === 1) this.#runFirst();
		else this.#sendMore();
		return promise.finally(() => signal?.removeEventListener("abort", abort)) as Promise<Result<K>>;
	}

	/** Ends the child and fails what was waiting. A later call starts another. */
	stop(): void {
		clearTimeout(this.#timer);
		this.#disconnect();
		for (const job of this.#jobs.splice(0)) job.reject(new AnalyzerUnavailable("the parser was stopped"));
	}

	async #cached<K extends RequestKind>(kind: K, inputs: Inputs<K>, signal?: AbortSignal): Promise<Result<K>> {
		const [language, text, spans] = inputs as unknown[];
		if (!hasGrammar(String(language))) throw new AnalyzerUnavailable(`there is no grammar for ${language}`);
		signal?.throwIfAborted();
		const key = `${kind} ${language} ${JSON.stringify(spans)} ${text}`;
		const result = this.#results.get(key) ?? (await this.request(kind, inputs, { signal }));
		this.#results.set(key, result as object);
		return result as Result<K>;
	}

	#runFirst(): void {
		clearTimeout(this.#timer);
		const job = this.#jobs[0];
		if (!job) {
			this.#timer = setTimeout(() => this.stop(), this.#limits.idleMs).unref();
			return;
		}
		const overdue = () =>
			this.#cancel(job, new AnalyzerUnavailable(`the parser timed out after ${job.timeoutMs / 1000} s`));
		// This timer alone keeps the host alive, and only while someone waits for an answer.
		this.#timer = setTimeout(overdue, job.timeoutMs);
		try {
			this.#connection ??= this.#connect();
			this.#sendMore();
		} catch (cause) {
			const failure = new AnalyzerUnavailable(cause instanceof Error ? cause.message : String(cause));
			for (const waiting of this.#jobs.splice(0)) waiting.reject(failure);
			this.stop();
		}
	}

	#sendMore(): void {
		if (!this.#connection) return;
		for (const { message } of this.#jobs.slice(this.#sent, MOST_SENT)) this.#connection.send(message);
		this.#sent = Math.min(this.#jobs.length, MOST_SENT);
	}

	#connect(): Connection {
		const node = this.#environment.findNode();
		if (!node) throw new Error(NO_NODE);
		return new Connection(node, this.#environment, this.#grammars, {
			onReply: (reply) => this.#onReply(reply),
			onEnd: (reason) => this.#onEnd(reason),
		});
	}

	#onReply(reply: Reply): void {
		const job = this.#jobs.shift();
		this.#sent--;
		if ("error" in reply && reply.isFatal) this.#disconnect();
		if ("error" in reply) job?.reject(new AnalyzerUnavailable(reply.error));
		else job?.resolve(reply.result);
		this.#runFirst();
	}

	/** The child may have died of something other than the running job, so that gets a second try. */
	#onEnd(reason: string): void {
		const job = this.#jobs[0];
		if (job?.isRetry) this.#jobs.shift()?.reject(new AnalyzerUnavailable(`the parser process ${reason}`));
		else if (job) job.isRetry = true;
		this.#disconnect();
		this.#runFirst();
	}

	#cancel(job: Job, reason: unknown): void {
		const place = this.#jobs.indexOf(job);
		if (place < 0) return;
		job.reject(reason);
		if (place > 0 && place < this.#sent) job.isDropped = true;
		else this.#jobs.splice(place, 1);
		if (place > 0) return;
		this.#disconnect();
		// One signal often aborts many jobs: let it, before starting a child for the next.
		clearTimeout(this.#timer);
		const next = this.#jobs[0];
		if (next) queueMicrotask(() => this.#jobs[0] === next && !this.#connection && this.#runFirst());
	}

	#disconnect(): void {
		this.#connection?.close();
		this.#connection = undefined;
		this.#sent = 0;
		this.#jobs = this.#jobs.filter(({ isDropped }) => !isDropped);
	}
}
