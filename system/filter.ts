// A trusted project's program that takes a text on standard input and prints another.
import { startChild } from "./child.ts";
import { USER_ENVIRONMENT } from "./environment.ts";

interface Outcome {
	status: number | null;
	output: string;
	complaint: string;
}

/** The first thing that a program said on standard error, or else its status. */
export function complaintIn(errors: readonly Buffer[], status: number | null): string {
	const said = Buffer.concat(errors).toString().trim().split("\n")[0]?.slice(0, 200);
	return said || `it ended with status ${status}`;
}

/** Rejects with the program's complaint, unless it ends with status 0. */
export async function filter(command: readonly string[], input: string, cwd: string, signal: AbortSignal) {
	const { status, output, complaint } = await outputOf(command, input, cwd, signal);
	if (status !== 0) throw new Error(complaint);
	return output;
}

export function outputOf([program = "", ...args]: readonly string[], input: string, cwd: string, signal: AbortSignal) {
	return new Promise<Outcome>((resolve, reject) => {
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
			resolve({ status, output: Buffer.concat(output).toString(), complaint: complaintIn(errors, status) });
		});
		child.stdin?.on("error", () => {}).end(input);
	});
}
