// What changed on disk since a server last heard. Asked at the start of each call, because any watcher lags that call.
import { hash } from "node:crypto";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { entriesOf, readIfPresent, statOf } from "../system/paths.ts";
import { MISSING, stampFrom, stampOf } from "../system/stamp.ts";
import type { DiskChange, Profile } from "./profile.ts";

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
	readonly #digests = new Map<string, string | undefined>();
	readonly #profile: Profile;
	#scannedAt: number | undefined;

	constructor(profile: Profile) {
		this.#profile = profile;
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
		const name = basename(path);
		if (!this.#profile.restartsOn?.test(name)) return false;
		const known = this.#digests.has(path) ? this.#digests.get(path) : this.#digest(name, undefined);
		const present = this.#digest(name, readIfPresent(path));
		this.#digests.set(path, present);
		return present !== undefined && present === known;
	}

	/** A file that holds only other tools' settings is as good as none. Undefined if there is no text to go by. */
	#digest(name: string, text: string | undefined): string | undefined {
		if (isDeepStrictEqual(this.#profile.settingsIn?.(name, text ?? ""), [])) return "no settings";
		return text === undefined ? undefined : hash("sha256", text);
	}

	#holdsSamePackages(path: string): boolean {
		if (!PACKAGE_FOLDER.test(basename(path))) return false;
		const known = this.#packages.get(path) ?? "";
		const packages = packagesIn(path);
		this.#packages.set(path, packages);
		return packages === known;
	}
}
