// One server process and its JSON-RPC channel. Every way it can go wrong ends as a ServerFailure.

import type { Readable, Writable } from "node:stream";
import {
	CancellationTokenSource,
	createMessageConnection,
	type MessageConnection,
	ResponseError,
	StreamMessageReader,
	StreamMessageWriter,
} from "vscode-jsonrpc/node";
import { attempt } from "../system/attempt.ts";
import { type Child, startChild } from "../system/child.ts";
import type { Environment, Variables } from "../system/environment.ts";
import { ServerFailure, ServerRejection } from "./failure.ts";

interface ConnectionOptions {
	name: string;
	command: string[];
	cwd: string;
	environment: Environment;
	variables: Variables;
	timeoutSeconds: number;
	log(line: string): void;
}

// Codes that the JSON-RPC library makes up when the channel itself fails.
const TRANSPORT_CODES = new Set([-32099, -32098, -32097, -32096]);
const EXIT_GRACE_MS = 300;
const SHUTDOWN_MS = 500;
const ABANDON_MS = 1000;

export class Connection {
	readonly name: string;
	failure: ServerFailure | undefined;
	onFailure = () => {};
	readonly #child: Child;
	readonly #rpc: MessageConnection;
	readonly #timeoutSeconds: number;
	readonly #listeners = new Map<string, ((params: never) => void)[]>();
	readonly #waiting = new Set<(failure: ServerFailure) => void>();
	readonly #log: (line: string) => void;
	#silence: NodeJS.Timeout | undefined;
	#lastWords = "";
	#isEnding = false;

	constructor({ name, command, cwd, environment, variables, timeoutSeconds, log }: ConnectionOptions) {
		this.name = name;
		this.#timeoutSeconds = timeoutSeconds;
		this.#log = log;
		const [program = "", ...args] = command;
		this.#child = startChild(program, args, { cwd, environment, variables });
		const child = this.#child.process;
		child.on("error", (error) => this.#fail(`could not be started (${error.message})`));
		child.on("close", (code, signal) => this.#fail(`exited (${signal ?? `code ${code}`})${this.#lastWords}`));
		child.stdin?.on("error", () => this.#failUnlessExiting());
		child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
			const line = chunk.trim().split("\n").at(-1)?.slice(0, 200);
			if (line) this.#lastWords = `: ${line}`;
			log(chunk.trimEnd());
		});

		const reader = new StreamMessageReader(child.stdout as Readable);
		reader.partialMessageTimeout = 0;
		reader.onError(() => this.#fail("sent something that is not LSP"));
		reader.onClose(() => this.#failUnlessExiting());
		this.#rpc = createMessageConnection(reader, new QuietWriter(child.stdin as Writable));
		this.#rpc.onNotification((method, params) => this.#dispatch(method, params));
		// The library would swallow progress that no request of ours asked for.
		this.#rpc.onUnhandledProgress((params) => this.#dispatch("$/progress", params));
		this.#rpc.listen();
	}

	get isBusy(): boolean {
		return this.#waiting.size > 0;
	}

	onNotification<Params>(method: string, listener: (params: Params) => void): void {
		this.#listeners.set(method, [...(this.#listeners.get(method) ?? []), listener]);
	}

	onRequest(answer: (method: string, params: unknown) => unknown): void {
		this.#rpc.onRequest((method, params) => answer(method, params) ?? null);
	}

	notify(method: string, params: object): void {
		try {
			if (!this.failure) void this.#rpc.sendNotification(method, params).catch(() => {});
		} catch {
			this.#failUnlessExiting();
		}
	}

	async request<Result>(method: string, params: object, signal?: AbortSignal): Promise<Result> {
		signal?.throwIfAborted();
		const cancellation = new CancellationTokenSource();
		const answer = new Promise<Result>((resolve, reject) => {
			const failed = (error: unknown) => {
				if (error instanceof ResponseError && !TRANSPORT_CODES.has(error.code)) {
					reject(new ServerRejection(this.name, method, error.code, error.message));
				} else this.#failUnlessExiting();
			};
			try {
				this.#rpc.sendRequest<Result>(method, params, cancellation.token).then(resolve, failed);
			} catch (error) {
				failed(error);
			}
		});
		try {
			return await this.wait(answer, `answer ${method}`, signal);
		} finally {
			if (signal?.aborted && !this.failure) {
				cancellation.cancel();
				// What it was sent before the request cannot be cancelled, and would hold up the next call.
				const timer = setTimeout(() => this.stop(), ABANDON_MS).unref();
				answer.catch(() => {}).then(() => clearTimeout(timer));
			}
		}
	}

	/** Waits on the server. The timeout runs from its last answer, so that a long queue of requests is no hang. */
	wait<Result>(promise: Promise<Result>, what: string, signal?: AbortSignal): Promise<Result> {
		let stopWaiting = () => {};
		return new Promise<Result>((resolve, reject) => {
			promise.then(resolve, reject);
			if (this.failure) return reject(this.failure);
			if (signal?.aborted) return reject(signal.reason);
			const abort = () => reject(signal?.reason);
			signal?.addEventListener("abort", abort);
			this.#waiting.add(reject);
			this.#silence ??= setTimeout(
				() => this.#fail(`did not ${what} within ${this.#timeoutSeconds} s`),
				this.#timeoutSeconds * 1000,
			);
			stopWaiting = () => {
				signal?.removeEventListener("abort", abort);
				this.#waiting.delete(reject);
				if (this.#waiting.size > 0) return void this.#silence?.refresh();
				clearTimeout(this.#silence);
				this.#silence = undefined;
			};
		}).finally(() => stopWaiting());
	}

	stop(cause?: unknown): void {
		if (cause instanceof ServerFailure) this.#fail(cause.detail);
		else this.#fail("was stopped");
	}

	/** Lets the server end by itself, for a moment. */
	async shutDown(): Promise<void> {
		if (this.failure) return;
		this.#isEnding = true;
		const timer = setTimeout(() => this.stop(), SHUTDOWN_MS);
		const ended = this.wait(new Promise(() => {}), "exit").catch(() => {});
		const exit = () => this.#rpc.sendNotification("exit");
		attempt(() =>
			this.#rpc
				.sendRequest("shutdown")
				.then(exit)
				.catch(() => {}),
		);
		await ended;
		clearTimeout(timer);
	}

	#dispatch(method: string, params: unknown): void {
		try {
			for (const listener of this.#listeners.get(method) ?? []) listener(params as never);
		} catch {
			this.#log(`sent a malformed ${method}`);
		}
	}

	/** A broken pipe usually comes just before the exit, which says more. */
	#failUnlessExiting(): void {
		if (this.failure) return;
		setTimeout(() => this.#fail(`closed its connection${this.#lastWords}`), EXIT_GRACE_MS).unref();
	}

	#fail(detail: string): void {
		if (this.failure) return;
		this.failure = new ServerFailure(this.name, this.#isEnding ? "was stopped" : detail);
		this.#log(this.failure.detail);
		for (const reject of this.#waiting) reject(this.failure);
		this.#child.kill();
		this.#rpc.dispose();
		this.onFailure();
	}
}

/** The library rethrows a failed write where nobody can catch it. The pipe's own error event reports it. */
class QuietWriter extends StreamMessageWriter {
	override write(message: Parameters<StreamMessageWriter["write"]>[0]): Promise<void> {
		return super.write(message).catch(() => {});
	}
}
