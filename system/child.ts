// Starts every child process. Each gets its variables from an Environment, and its program as a path.

import { type ChildProcess, type SpawnOptions, type StdioOptions, spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { attempt } from "./attempt.ts";
import type { Environment, Variables } from "./environment.ts";

export interface ChildOptions {
	cwd: string;
	environment: Environment;
	/** Laid over what the environment gives. */
	variables?: Variables | undefined;
	stdio?: StdioOptions;
}

export interface Child {
	process: ChildProcess;
	/** Ends the child and whatever it started. */
	kill(): void;
}

// The pipe closes however we end, SIGKILL included. The script is fixed; its one argument is a process id.
const WATCHDOG = 'read -r _; kill -s KILL -- "-$0"';

function spawnOptions({ cwd, environment, variables, stdio = "pipe" }: ChildOptions): SpawnOptions {
	return { cwd, env: environment.variables(variables), stdio, windowsHide: true };
}

/** For a program of our own choosing that ends by itself and starts no others. The signal kills it. */
export function startBrief(program: string, args: readonly string[], options: ChildOptions, signal: AbortSignal) {
	return spawnProgram(program, args, { ...spawnOptions(options), signal, killSignal: "SIGKILL" });
}

/** For a program of our own that is to outlive this process. It has a message channel, and no other tie to it. */
export function startDetached(program: string, args: readonly string[], options: ChildOptions): ChildProcess {
	const stdio: StdioOptions = ["ignore", "ignore", "ignore", "ipc"];
	const child = spawn(program, args, { ...spawnOptions({ ...options, stdio }), detached: true });
	child.unref();
	return child;
}

/** What a program prints, if it succeeds within the time. This blocks, so it is for questions such as a version. */
export function askProgram(program: string, args: readonly string[], options: ChildOptions, timeoutMs: number) {
	const { status, stdout } = spawnSync(program, args, { ...spawnOptions(options), timeout: timeoutMs });
	return status === 0 ? stdout.toString().trim() : undefined;
}

/**
 * For a program that may run for long or hang. Neither it nor what it starts can outlive this process.
 * Listen for `error` on the process: a program that is missing fails after this returns.
 */
export function startChild(program: string, args: readonly string[], options: ChildOptions): Child {
	if (process.platform === "win32") return startOnWindows(program, args, options);
	const child = spawn(program, args, { ...spawnOptions(options), detached: true });
	const { pid } = child;
	if (pid === undefined) return { process: child, kill() {} };

	const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, String(pid)], {
		detached: true,
		env: {},
		stdio: ["pipe", "ignore", "ignore"],
	});
	watchdog.on("error", () => {});
	watchdog.stdin.on("error", () => {});
	watchdog.unref();
	(watchdog.stdin as unknown as { unref?(): void }).unref?.();

	let killed = false;
	const kill = () => {
		if (killed) return;
		killed = true;
		// The group may have gone already.
		attempt(() => process.kill(-pid, "SIGKILL"));
		watchdog.kill("SIGKILL");
	};
	child.once("exit", kill);
	return { process: child, kill };
}

/** Node puts children that are not detached in a job object, which Windows ends with us. */
function startOnWindows(program: string, args: readonly string[], options: ChildOptions): Child {
	const child = spawnProgram(program, args, spawnOptions(options));
	const kill = () => {
		if (child.pid === undefined || child.exitCode !== null) return;
		const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
		const killer = spawn(taskkill, ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
		killer.on("error", () => child.kill());
	};
	return { process: child, kill };
}

/** Node refuses to start the batch files that npm installs programs as on Windows. */
function spawnProgram(program: string, args: readonly string[], options: SpawnOptions): ChildProcess {
	const isBatch = process.platform === "win32" && /\.(cmd|bat)$/i.test(program);
	const start: typeof spawn = isBatch ? createRequire(import.meta.url)("cross-spawn").spawn : spawn;
	return start(program, args, options);
}
