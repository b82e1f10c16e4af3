// One javac for all the tests in a process, because starting it costs ten times what a small compilation does.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

let compiler: ReturnType<typeof start> | undefined;

/** It ends when its input closes, which happens as this process ends. */
function start() {
	const source = join(import.meta.dirname, "Compiler.java");
	const { stdin, stdout } = spawn("java", [...QUICK_START, source], { stdio: ["pipe", "pipe", "inherit"] });
	return { stdin, answers: createInterface(stdout)[Symbol.asyncIterator]() };
}

/** Paths must be absolute. Each compilation starts from nothing. */
export async function javac(...args: string[]): Promise<{ status: number; messages: string }> {
	compiler ??= start();
	compiler.stdin.write(`${args.join("\t")}\n`);
	const { done, value } = await compiler.answers.next();
	if (done) throw new Error("The Java compiler ended");
	const [status, messages] = value.split(" ");
	return { status: Number(status), messages: Buffer.from(messages, "base64").toString() };
}
