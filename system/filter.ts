// A trusted project's program that takes a text on standard input and prints another.
import { startChild } from "./child.ts";
import { USER_ENVIRONMENT } from "./environment.ts";

/** Rejects with the first thing that the program said, unless it ends with status 0. */
export function filter([program = "", ...args]: readonly string[], input: string, cwd: string, signal: AbortSignal) {
	return new Promise<string>((resolve, reject) => {
		signal.throwIfAborted();
		const { process: child, kill } = startChild(program, args, { cwd, environment: USER_ENVIRONMENT });
		const abort = () => {
			kill();
			reject(signal.reason);
		};
		signal.addEventListener("abort", abort);
		const output: Buffer[] = [];
		const errors: Buffer[] = [];
		child.stdout?.on("data", (chunk) => output.push(chunk));
		child.stderr?.on("data", (chunk) => errors.push(chunk));
		child.on("error", reject);
		child.on("close", (status) => {
			signal.removeEventListener("abort", abort);
			const said = Buffer.concat(errors).toString().trim().split("\n")[0]?.slice(0, 200);
			if (status === 0) resolve(Buffer.concat(output).toString());
			else reject(new Error(said || `it ended with status ${status}`));
		});
		child.stdin?.on("error", () => {}).end(input);
	});
}
