// Live processes, for tests of what is started and what is left behind. Not for Windows.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessEntry {
	pid: number;
	parent: number;
	command: string;
}

export function descendantsOf(pid: number, all = liveProcesses()): ProcessEntry[] {
	return all.filter((entry) => entry.parent === pid).flatMap((entry) => [entry, ...descendantsOf(entry.pid, all)]);
}

/** Use with `expect.poll`: a process takes a moment to end. */
export function stillAlive(entries: ProcessEntry[]): ProcessEntry[] {
	const live = new Set(liveProcesses().map(({ pid }) => pid));
	return entries.filter(({ pid }) => live.has(pid));
}

export function liveProcesses(): ProcessEntry[] {
	// Small Linux images have no `ps`.
	const rows = process.platform === "linux" ? readdirSync("/proc").map(rowFromProc) : rowsFromPs();
	return rows.flatMap((row) => {
		const [, pid, state, parent, command] = /^\s*(\d+) +(\S+) +(\d+) +(.*)/s.exec(row) ?? [];
		return pid && !state.startsWith("Z") ? { pid: Number(pid), parent: Number(parent), command: command.trim() } : [];
	});
}

function rowsFromPs(): string[] {
	return execFileSync("ps", ["-Aww", "-o", "pid=,state=,ppid=,command="], { encoding: "utf8" }).split("\n");
}

function rowFromProc(name: string): string {
	try {
		const read = (file: string) => readFileSync(`/proc/${name}/${file}`, "utf8");
		const [, state, parent] = /^State:\s+(\S).*^PPid:\s+(\d+)/ms.exec(read("status")) ?? [];
		return `${name} ${state} ${parent} ${read("cmdline").split("\0").join(" ")}`;
	} catch {
		// Not a process, or one that has just ended.
		return "";
	}
}
