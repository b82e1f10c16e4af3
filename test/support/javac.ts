// One Java for all the tests in a process, because starting it costs ten times what a small compilation or run does.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";

const QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

let compiler: ReturnType<typeof start> | undefined;

/** It ends when its input closes, which happens as this process ends. */
function start() {
	const source = join(import.meta.dirname, "Compiler.java");
	const { stdin, stdout } = spawn("java", [...QUICK_START, source], { stdio: ["pipe", "pipe", "inherit"] });
	return { stdin, answers: createInterface(stdout)[Symbol.asyncIterator]() };
}

/** `args` are for javac, and paths must be absolute. Gives what the program printed, or else why it failed. */
export async function compileAndRun(mainClass: string, classFolder: string, ...args: string[]) {
	compiler ??= start();
	compiler.stdin.write(`${[mainClass, classFolder, ...args].join("\t")}\n`);
	const { done, value } = await compiler.answers.next();
	if (done) throw new Error("The Java compiler ended");
	const [status, printed] = value.split(" ");
	return { status: Number(status), printed: Buffer.from(printed, "base64").toString() };
}
