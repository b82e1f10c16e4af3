// What changed on disk since a server last heard. Asked at the start of each call, because any watcher lags that call.
import { MISSING, stampOf } from "../system/stamp.ts";

export interface DiskChange {
	path: string;
	type: "created" | "changed" | "deleted";
}

export class DiskChanges {
	readonly #stamps = new Map<string, string | undefined>();
	readonly #startedAt = Date.now();
	#scannedAt: number | undefined;

	/** Follows a file that no listing has, such as a generated one that the server named in an answer. */
	follow(path: string): void {
		if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(path, this.#scannedAt ?? this.#startedAt));
	}

	/** The first scan finds nothing: it records what the server is about to read. */
	scan(paths: Iterable<string>): DiskChange[] {
		const isFirst = this.#scannedAt === undefined;
		const now = isFirst ? this.#startedAt : Date.now();
		this.#scannedAt = now;
		const changes: DiskChange[] = [];
		for (const path of new Set([...this.#stamps.keys(), ...paths])) {
			const known = this.#stamps.has(path) ? this.#stamps.get(path) : MISSING;
			const stamp = stampOf(path, now);
			if (stamp === MISSING) this.#stamps.delete(path);
			else this.#stamps.set(path, stamp);
			if (isFirst || (stamp === known && stamp !== undefined)) continue;
			if (stamp === MISSING) changes.push({ path, type: "deleted" });
			else changes.push({ path, type: known === MISSING ? "created" : "changed" });
		}
		return changes;
	}
}
