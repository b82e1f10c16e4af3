// A folder for each server's own files, outside the project. It lives as long as the server does.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function scratchFolder(parent: string, key: string): string {
	return join(parent, `${process.pid}-${createHash("sha256").update(key).digest("hex").slice(0, 16)}`);
}

/** Also clears away the folders of hosts that were killed. */
export function makeScratch(parent: string, folder: string): void {
	try {
		mkdirSync(folder, { recursive: true, mode: 0o700 });
		for (const name of readdirSync(parent)) if (!isAlive(Number.parseInt(name, 10))) removeScratch(join(parent, name));
	} catch {
		// A server that cannot do without its folder will say so.
	}
}

/** The variables that name it, on any system. */
export const temporaryFolder = (folder: string) => ({ TMPDIR: folder, TEMP: folder, TMP: folder });

/** Returns the folder that holds the files. */
export function writeStandIn(scratch: string, files: Record<string, string>): string {
	const folder = join(scratch, "project");
	for (const [name, text] of Object.entries(files)) {
		mkdirSync(dirname(join(folder, name)), { recursive: true });
		writeFileSync(join(folder, name), text);
	}
	return folder;
}

/** A junction, unlike a symlink, needs no privilege on Windows. */
export function writeLinks(scratch: string, links: Record<string, string>): void {
	for (const [name, target] of Object.entries(links)) {
		const path = join(scratch, name);
		mkdirSync(dirname(path), { recursive: true });
		if (!existsSync(path)) symlinkSync(target, path, "junction");
	}
}

export function removeScratch(folder: string): void {
	try {
		rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
	} catch {
		// The next host to start a server tries again.
	}
}

function isAlive(pid: number): boolean {
	try {
		return !(pid > 0) || process.kill(pid, 0);
	} catch (error) {
		return (error as NodeJS.ErrnoException).code !== "ESRCH";
	}
}
