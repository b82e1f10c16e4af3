// A lock between processes. A contender leaves a claim in a folder and holds the lock if no other live claim is there.
// Claims have unique names, so removing a dead one can never remove a live one.

import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "../../../system/attempt.ts";
import { Refusal } from "../../refusal.ts";
import { ifPossible, PRIVATE_FILE, PRIVATE_FOLDER, statOf } from "./disk.ts";

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 30_000;
const PATIENCE_MS = 300_000;
const CLAIM = /^([0-9a-f]+)-([1-9]\d*)-(\d*)-[0-9a-f]+$/;

export class Lock {
	readonly #folder: string;
	#claim: string | undefined;
	#heartbeat: NodeJS.Timeout | undefined;
	#holder = String(process.pid);

	constructor(folder: string) {
		this.#folder = folder;
	}

	/** False also when another process took us for dead. */
	get isHeld(): boolean {
		return this.#heartbeat !== undefined && statOf(this.#path) !== undefined;
	}

	tryAcquire(): boolean {
		if (this.#heartbeat) return false;
		const path = this.#path;
		fs.mkdirSync(this.#folder, PRIVATE_FOLDER);
		try {
			fs.writeFileSync(path, "", PRIVATE_FILE);
			for (const name of fs.readdirSync(this.#folder)) {
				const other = join(this.#folder, name);
				const [, machine, pid = "", start] = CLAIM.exec(name) ?? [];
				if (other === path || !machine) continue;
				if (isLive(other, machine, Number(pid), start)) {
					this.#holder = pid;
					return false;
				}
				fs.rmSync(other, { force: true });
			}
			const beat = () => ifPossible(() => fs.utimesSync(path, new Date(), new Date()));
			this.#heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
			return true;
		} finally {
			if (!this.#heartbeat) this.release();
		}
	}

	async acquire(signal?: AbortSignal): Promise<void> {
		const deadline = Date.now() + PATIENCE_MS;
		for (let pause = 4; ; pause = Math.min(pause * 2, 50)) {
			signal?.throwIfAborted();
			if (this.tryAcquire()) return;
			if (Date.now() > deadline) {
				throw new Refusal(`Process ${this.#holder} is still changing this workspace. Let it finish, or end it.`);
			}
			// Two contenders that saw each other both stepped back; chance parts them.
			await sleep(pause * Math.random());
		}
	}

	release(): void {
		clearInterval(this.#heartbeat);
		this.#heartbeat = undefined;
		ifPossible(() => fs.unlinkSync(this.#path));
	}

	get #path(): string {
		this.#claim ??= [thisMachine(), process.pid, startOf(process.pid) ?? "", randomBytes(6).toString("hex")].join("-");
		return join(this.#folder, this.#claim);
	}
}

function isLive(claim: string, machine: string, pid: number, start: string | undefined): boolean {
	if (machine === thisMachine()) {
		try {
			process.kill(pid, 0);
		} catch (error) {
			if ((error as NodeJS.ErrnoException).code !== "EPERM") return false;
		}
		const actual = startOf(pid);
		if (start && actual) return start === actual;
	}
	// The process id proves nothing here: it may be reused, or belong to another machine.
	return Date.now() - (statOf(claim)?.mtimeMs ?? 0) < SILENCE_MS;
}

/** When the process started, in clock ticks, where the system tells. A zombie matches no claim. */
function startOf(pid: number): string | undefined {
	const line = attempt(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1")) ?? "";
	const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
	return fields[0] === "Z" ? "ended" : fields[19];
}

let machineName: string | undefined;

/** Names the space in which process ids have their meaning; a container has its own. */
function thisMachine(): string {
	if (machineName) return machineName;
	const hash = createHash("sha256").update(hostname());
	ifPossible(() => hash.update(fs.readlinkSync("/proc/self/ns/pid")));
	machineName = hash.digest("hex").slice(0, 12);
	return machineName;
}
