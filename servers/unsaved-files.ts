// Shows a server the workspace as it would be with unsaved changes written.
import { existsSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt } from "../system/attempt.ts";
import type { Environment } from "../system/environment.ts";
import { readIfPresent } from "../system/paths.ts";
import type { Document } from "./documents.ts";
import type { AmendedSetting, Audience, DiskChange, Unsaved } from "./profile.ts";

export const NOTHING_UNSAVED: Unsaved = { files: [], goneFolders: [] };

const MOST_REBUILDS = 50;

const manifestIn = (folder: string) => join(folder, "overlay.json");

/** Makes a server that runs on Node read through `overlay-fs.cjs`, and keep its compiled code. */
export function overlayVariables(folder: string, environment: Environment): Record<string, string> {
	const preload = (file: string) => `--require ${JSON.stringify(fileURLToPath(new URL(file, import.meta.url)))}`;
	return {
		NODE_OPTIONS: `${environment.variable("NODE_OPTIONS") ?? ""} ${preload("./overlay-fs.cjs")} ${preload("./compile-cache.cjs")}`,
		PI_REFACTOR_OVERLAY: manifestIn(folder),
	};
}

export function writeOverlay(folder: string, { files, ...folders }: Unsaved): void {
	const path = manifestIn(folder);
	writeFileSync(`${path}.new`, JSON.stringify({ files: files.map(({ path, text }) => [path, text]), ...folders }));
	renameSync(`${path}.new`, path);
}

/** Before the server starts. */
export function writeAmendedSettings(folder: string, settings: readonly AmendedSetting[]): void {
	writeFileSync(join(folder, "amended.json"), JSON.stringify(settings.map(({ path, text }) => [path, text])));
}

/** The files that the server has read through the overlay since this was last asked. */
export function takeReadFiles(folder: string): string[] {
	const path = join(folder, "read.txt");
	const taken = `${path}.taken`;
	// It is renamed first, so that a line which the server adds meanwhile is not lost.
	if (!existsSync(path) || !attempt(() => renameSync(path, taken) === undefined)) return [];
	return readIfPresent(taken)?.split("\0").slice(0, -1) ?? [];
}

/** Takes a server from one set of unsaved files to another. `onDisk` gives a file's saved text. */
export function switchUnsaved(
	server: Audience,
	shown: Unsaved,
	wanted: Unsaved,
	onDisk: (path: string) => string | undefined,
): void {
	const { profile, documents } = server;
	const [old, fresh] = [shown, wanted].map(({ files }) => new Map(files.map((file) => [file.path, file])));
	const textIn = (files: typeof old, path: string) => (files?.has(path) ? files.get(path)?.text : onDisk(path));
	const changes: DiskChange[] = [];
	const opened: Document[] = [];
	for (const [path, { languageId }] of new Map([...(old ?? []), ...(fresh ?? [])])) {
		const was = textIn(old, path);
		const now = textIn(fresh, path);
		if ((was === undefined) !== (now === undefined))
			changes.push({ path, type: now === undefined ? "deleted" : "created" });
		// With no overlay a server goes on finding a removed file, so it is shown one that says nothing.
		const isLingering = now === undefined && !profile.readsOverlay && onDisk(path) !== undefined;
		const text = isLingering ? (profile.removedText?.(basename(path)) ?? "") : now;
		const isUnsaved = Boolean(fresh?.has(path));
		if (text === undefined || (languageId === "" && (profile.readsOverlay || !isUnsaved))) documents.close(path);
		else opened.push({ path, text, languageId: languageId || "plaintext", isUnsaved });
		if (languageId === "" && was !== undefined && now !== undefined && was !== now)
			changes.push({ path, type: "changed" });
	}
	if (profile.readsOverlay && shown.files.length + wanted.files.length > 0) {
		writeOverlay(server.dataFolder, wanted);
		server.announce(changes);
	}
	// A new file belongs to the project of what imports it, so its importers go first.
	const isNew = ({ path }: Document) => Number(onDisk(path) === undefined);
	const unopened = opened.filter((document) => !isNew(document) && !documents.get(document.path));
	if (profile.missesChangeOnOpen || (profile.rebuildsOnOpen && unopened.length > MOST_REBUILDS))
		for (const document of unopened) documents.show({ ...document, text: onDisk(document.path) as string });
	for (const document of opened.sort((a, b) => isNew(a) - isNew(b))) documents.show(document);
	if (profile.onUnsaved) profile.onUnsaved(server, wanted);
	else if (!profile.readsOverlay) server.announce(changes);
}
