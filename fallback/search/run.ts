import { type ChildOptions, startBrief } from "../../system/child.ts";

export interface Output {
	/** Undefined if the program could not start or was ended. */
	status: number | undefined;
	/** The NUL-terminated records of stdout; one that was cut short is dropped. */
	records: string[];
	errors: string;
}

export interface RunOptions extends ChildOptions {
	signal: AbortSignal;
	input?: string;
}

/** Runs a short-lived program. It never rejects: on abort it gives what has come so far. */
export function run(command: string, args: string[], { signal, input, ...options }: RunOptions): Promise<Output> {
	return new Promise((resolve) => {
		const output: Buffer[] = [];
		const errors: Buffer[] = [];
		const finish = (status: number | undefined, failure = "") =>
			resolve({
				status,
				records: Buffer.concat(output).toString().split("\0").slice(0, -1),
				errors: Buffer.concat(errors).toString() + failure,
			});
		try {
			signal.throwIfAborted();
			const stdin = input === undefined ? "ignore" : "pipe";
			const child = startBrief(command, args, { ...options, stdio: [stdin, "pipe", "pipe"] }, signal);
			child.on("error", (error) => finish(undefined, error.message));
			child.on("close", (status) => finish(status ?? undefined));
			child.stdout?.on("data", (chunk) => output.push(chunk));
			child.stderr?.on("data", (chunk) => errors.push(chunk));
			child.stdin?.on("error", () => {}).end(input);
		} catch (error) {
			finish(undefined, (error as Error).message);
		}
	});
}
