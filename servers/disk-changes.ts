// What changed on disk since a server last heard. Asked at the start of each call, because any watcher lags that call.
import { hash } from "node:crypto";
import { basename, join } from "node:path";
import { entriesOf, readIfPresent, statOf } from "../system/paths.ts";
import { MISSING, stampFrom, stampOf } from "../system/stamp.ts";

export interface DiskChange {
	path: string;
	type: "created" | "changed" | "deleted";
}

const PACKAGE_FOLDER = /^(node_modules|@[\w-]+|site-packages)$/;

/** Tools keep their caches beside the packages, and those come and go with each run. */
function packagesIn(folder: string): string {
	const names = entriesOf(folder).flatMap(({ name }) => (/^(\.|__pycache__$)/.test(name) ? [] : name));
	return names.map((name) => `${name} ${stampFrom(statOf(join(folder, name)))}`).join();
}

export class DiskChanges {
	readonly #stamps = new Map<string, string | undefined>();
	readonly #packages = new Map<string, string>();
	readonly #startedAt = Date.now();
	readonly #hashes = new Map<string, string | undefined>();
	readonly #restartsOn: RegExp | undefined;
	#scannedAt: number | undefined;

	/** A change to a file with such a name costs a restart, so it counts only if the text differs. */
	constructor(restartsOn?: RegExp) {
		this.#restartsOn = restartsOn;
	}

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
			if (stamp === known && stamp !== undefined) continue;
			if (this.#holdsSamePackages(path) || this.#holdsSameSettings(path) || isFirst) continue;
			if (stamp === MISSING) changes.push({ path, type: "deleted" });
			else changes.push({ path, type: known === MISSING ? "created" : "changed" });
		}
		return changes;
	}

	/** A switch to another branch and back writes a file anew with the text that it had. */
	#holdsSameSettings(path: string): boolean {
		if (!this.#restartsOn?.test(basename(path))) return false;
		const known = this.#hashes.get(path);
		const text = readIfPresent(path);
		const present = text === undefined ? undefined : hash("sha256", text);
		this.#hashes.set(path, present);
		return present !== undefined && present === known;
	}

	#holdsSamePackages(path: string): boolean {
		if (!PACKAGE_FOLDER.test(basename(path))) return false;
		const [known = "", packages] = [this.#packages.get(path), packagesIn(path)];
		this.#packages.set(path, packages);
		return packages === known;
	}
}
