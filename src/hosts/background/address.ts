// How a command finds the background process of its workspace: by a file that names its socket, in a folder that only
// their user can enter.
import { hash, randomUUID } from "node:crypto";
import { linkSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attempt } from "../../../system/attempt.ts";
import { readIfPresent } from "../../../system/paths.ts";

const OTHERS = 0o077;

/** Undefined if there is none that is safe to use, as when another user has taken its name. */
export function privateFolder(): string | undefined {
	// Windows has no such ids, and gives each user a temporary folder of their own.
	const user = process.getuid?.();
	const folder = join(tmpdir(), `pi-refactor-${user ?? "user"}`);
	attempt(() => mkdirSync(folder, { mode: 0o700 }));
	const stats = attempt(() => lstatSync(folder));
	const isPrivate = user === undefined || (stats?.uid === user && (stats.mode & OTHERS) === 0);
	return stats?.isDirectory() && isPrivate ? folder : undefined;
}

export class AddressFile {
	readonly #folder: string;
	readonly #path: string;

	constructor(folder: string, root: string, agentDir: string) {
		this.#folder = folder;
		this.#path = join(folder, hash("sha256", `${root}\0${agentDir}`).slice(0, 32));
	}

	read(): string | undefined {
		return readIfPresent(this.#path);
	}

	/** Nobody can take the name first. It is short, since the path of a socket may have only about a hundred bytes. */
	newAddress(): string {
		const name = randomUUID().replaceAll("-", "").slice(0, 20);
		return process.platform === "win32" ? `\\\\.\\pipe\\pi-refactor-${name}` : join(this.#folder, name);
	}

	/** False if another process has published its own first. */
	publish(address: string): boolean {
		const draft = `${this.#path}.${process.pid}`;
		writeFileSync(draft, address);
		const isFirst = attempt(() => linkSync(draft, this.#path) === undefined);
		rmSync(draft);
		return isFirst === true;
	}

	/** Unless it has come to name another process. */
	withdraw(address: string): void {
		if (this.read() === address) rmSync(this.#path, { force: true });
		if (address.startsWith(this.#folder)) rmSync(address, { force: true });
	}
}
