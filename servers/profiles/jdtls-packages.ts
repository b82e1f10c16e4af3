// jdtls finds an unsaved class, but not its package while that has no folder. So the folder is made in the server's
// own scratch space, and put on the class path.
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { foldersAbove } from "../../system/paths.ts";
import type { Connection } from "../connection.ts";
import type { Audience, Unsaved } from "../profile.ts";
import { pathOf } from "../uri.ts";

/** A source folder of the stand-in project. */
export const PACKAGES = "packages";

const LIBRARY = 1;
const SOURCE = 3;
const CONTAINER = 5;
const ENTRIES = "org.eclipse.jdt.ls.core.classpathEntries";
const RUNTIME = "org.eclipse.jdt.ls.core.vm.location";

const known = new WeakMap<Connection, Set<string>>();

export const packageIn = (text = ""): string | undefined => /^\s*package\s+([\w.]+)/m.exec(text)?.[1];

export const execute = <Result>(connection: Connection, command: string, ...given: unknown[]) =>
	connection.request<Result>("workspace/executeCommand", { command, arguments: given });

const homeless = ({ files }: Unsaved) =>
	files.filter(({ path, text }) => packageIn(text) && !existsSync(dirname(path)));

/** A named module does not look on the class path, and a project's own `.classpath` is not ours to change. */
export function firstUnseen(unsaved: Unsaved, isFile: (path: string) => boolean): string | undefined {
	const isSealed = (folder: string) => ["module-info.java", ".classpath"].some((name) => isFile(join(folder, name)));
	return homeless(unsaved).find(({ path }) => foldersAbove(path, parse(path).root).some(isSealed))?.path;
}

/** An imported project takes no source folder from outside, but a folder of classes. */
async function addLibrary(connection: Connection, folder: string): Promise<void> {
	for (const uri of await execute<string[]>(connection, "java.project.getAll")) {
		type Settings = { [ENTRIES]: { kind: number; path: string }[]; [RUNTIME]: string };
		const settings = await execute<Settings>(connection, "java.project.getSettings", uri, [ENTRIES, RUNTIME]);
		const classpathEntries = [
			...settings[ENTRIES].map(({ kind, path }) => ({
				kind,
				path: kind === SOURCE ? relative(pathOf(uri), path) : path,
			})),
			{ kind: CONTAINER, path: `org.eclipse.jdt.launching.JRE_CONTAINER${settings[RUNTIME]}` },
			{ kind: LIBRARY, path: folder },
		];
		await execute(connection, "java.project.updateClassPaths", uri, JSON.stringify({ classpathEntries }));
	}
}

/** Returns the work that has to end before the server is asked anything. */
export function showPackages({ connection, dataFolder, documents }: Audience, unsaved: Unsaved) {
	const shown = known.get(connection) ?? new Set();
	known.set(connection, shown);
	const names = new Set(homeless(unsaved).flatMap(({ text }) => packageIn(text) ?? []));
	const fresh = [...names].filter((name) => !shown.has(name));
	if (fresh.length === 0 || firstUnseen(unsaved, existsSync)) return undefined;
	const standIn = join(dataFolder, "project", PACKAGES);
	const parent = existsSync(standIn) ? standIn : mkdtempSync(join(dataFolder, PACKAGES));
	for (const name of fresh) {
		shown.add(name);
		const folder = join(parent, ...name.split("."));
		mkdirSync(folder, { recursive: true });
		if (parent !== standIn) continue;
		// To open a file is the one way to make it read the disk at once.
		const path = join(folder, "Empty$.java");
		writeFileSync(path, "");
		documents.show({ path, text: "", languageId: "java", isUnsaved: false });
		documents.close(path);
	}
	return parent === standIn ? undefined : () => addLibrary(connection, parent);
}
