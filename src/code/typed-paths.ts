// A path as a model or a user types it.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt } from "../../system/attempt.ts";
import { Refusal } from "../refusal.ts";

export function expandPath(input: string, cwd: string): string {
	if (input.trim() === "") throw new Refusal("A path is empty. Name a file.");
	if (input.includes("\0")) throw new Refusal("A path holds a NUL character. Name a file.");
	// Hosts mark a mention of a file with an `@`.
	const startExists = (path: string) =>
		existsSync(resolve(cwd, path.replace(/^~/, homedir).split(/(?<=.)[\\/]/)[0] as string));
	const isMarked = input.startsWith("@") && !startExists(input) && startExists(input.slice(1));
	const path = isMarked ? input.slice(1) : input;
	if (/^file:\//i.test(path)) {
		const local = attempt(() => fileURLToPath(path));
		if (local === undefined) throw new Refusal(`${path} is not the URL of a file on this machine.`);
		return local;
	}
	if (/^~($|[\\/])/.test(path)) return homedir() + path.slice(1);
	// The POSIX shells of Windows spell a drive as a folder.
	return process.platform === "win32" ? path.replace(/^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i, "$1:/") : path;
}
