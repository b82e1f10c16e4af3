// Long-lived child processes that cannot outlive this one.

import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { attempt } from "./attempt.ts";

export interface Child {
	process: ChildProcess;
	/** Ends the child and whatever it started. */
	kill(): void;
}

// The pipe closes however we end, SIGKILL included. The script is fixed; its one argument is a process id.
const WATCHDOG = 'read -r _; kill -s KILL -- "-$0"';

/** Node refuses to start the batch files that npm installs programs as on Windows. */
export function spawnProgram(command: string, args: readonly string[], options: SpawnOptions): ChildProcess {
	const isBatch = process.platform === "win32" && /\.(cmd|bat)$/i.test(command);
	const start: typeof spawn = isBatch ? createRequire(import.meta.url)("cross-spawn").spawn : spawn;
	return start(command, args, { ...options, windowsHide: true });
}

/** Listen for `error` on the process: a command that is missing fails after this returns. */
export function startChild(command: string, args: readonly string[], options: SpawnOptions): Child {
	if (process.platform === "win32") return startOnWindows(command, args, options);
	const child = spawn(command, args, { ...options, detached: true });
	const { pid } = child;
	if (pid === undefined) return { process: child, kill() {} };

	const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, String(pid)], {
		detached: true,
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
function startOnWindows(command: string, args: readonly string[], options: SpawnOptions): Child {
	const child = spawnProgram(command, args, options);
	const kill = () => {
		if (child.pid === undefined || child.exitCode !== null) return;
		spawn("taskkill", ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore", windowsHide: true }).on("error", () =>
			child.kill(),
		);
	};
	return { process: child, kill };
}
