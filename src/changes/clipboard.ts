// One text per workspace, on disk beside the history. Use it while holding the store's lock.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../refusal.ts";

const VERSION = 1;
const MOST_BYTES = 16 * 1024 * 1024;

export interface Clip {
	text: string;
	time: number;
}

const pathIn = (folder: string) => join(folder, "clipboard.json");

export function readClipboard(folder: string): Clip | undefined {
	let stored: Partial<Clip> & { version?: number };
	try {
		stored = JSON.parse(readFileSync(pathIn(folder), "utf8")) ?? {};
	} catch (error) {
		if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
		stored = {};
	}
	const { version, text, time } = stored;
	if (version === VERSION && typeof text === "string" && typeof time === "number") return { text, time };
	throw new Refusal(
		`The clipboard (${pathIn(folder)}) is damaged, or was written by a newer version. \`store\` or \`clear\` replaces it.`,
	);
}

export function writeClipboard(folder: string, text: string): void {
	if (Buffer.byteLength(text) > MOST_BYTES)
		throw new Refusal("The text is over the clipboard's limit of 16 MB. Write it to a file.");
	const draft = `${pathIn(folder)}.draft`;
	try {
		writeFileSync(draft, JSON.stringify({ version: VERSION, time: Date.now(), text }), { mode: 0o600 });
		renameSync(draft, pathIn(folder));
	} catch (error) {
		rmSync(draft, { force: true });
		throw new Refusal(`The clipboard could not be saved (${(error as Error).message}). It holds what it held before.`);
	}
}

export function clearClipboard(folder: string): void {
	rmSync(pathIn(folder), { force: true });
}
