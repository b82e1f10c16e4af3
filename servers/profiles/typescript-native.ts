import { existsSync } from "node:fs";
import { totalmem } from "node:os";
import { dirname, join, parse } from "node:path";
import { foldersAbove, isInside, realPath, stemOf } from "../../system/paths.ts";
import { readJson, versionIn } from "../../system/typescript-layout.ts";
import type { Profile, Unsaved } from "../profile.ts";
import { packageFile } from "./bundled.ts";
import { amendedConfigs } from "./typescript-defaults.ts";
import { typescriptBasics } from "./typescript-projects.ts";
import { loadedFiles, snapshots } from "./typescript-snapshots.ts";

const NAME = "typescript-native";
const ENDINGS = [".ts", ".tsx", ".d.ts", ".js", ".jsx"];
const manifest = () => packageFile(NAME, "typescript-native", "package.json");

// Type acquisition would run `npm install`.
const PREFERENCES = {
	disableAutomaticTypeAcquisition: true,
	// It would index every export after each change, for completions that nobody asks for.
	suggest: { autoImports: false },
	// An unused name fails the build where the tsconfig says so.
	reportStyleChecksAsWarnings: false,
	tsserver: { automaticTypeAcquisition: { enabled: false } },
};

/** Whether a link in some `node_modules` above the file leads to the package. Its own files and docs may name it without one. */
function seesLink(path: string, name: string, folder: string): boolean {
	const candidates = foldersAbove(path, parse(path).root).map((each) => join(each, "node_modules", name));
	const realFolder = realPath(folder);
	return candidates.some((link) => realPath(link) === realFolder);
}

/** A removed file goes on hiding another of its stem, and a new one is not found through its package's link. */
function firstUnseen({ files, goneFolders }: Unsaved, isFile: (path: string) => boolean): string | undefined {
	const emptied = goneFolders.filter(
		(folder) => !files.some(({ path, text }) => text !== undefined && isInside(folder, path)),
	);
	const hidesAnother = (path: string) => {
		if (emptied.some((folder) => isInside(folder, path))) return false;
		const stem = join(dirname(path), stemOf(path));
		return [stem, join(stem, "index")].some((each) => ENDINGS.some((ending) => isFile(each + ending)));
	};
	const verdicts = new Map<string, boolean>();
	const isImportedByPackage = (path: string) => {
		const manifests = foldersAbove(path, parse(path).root).map((folder) => join(folder, "package.json"));
		const manifest = manifests.find(isFile) ?? "";
		if (!verdicts.has(manifest)) {
			const name = readJson<{ name?: string }>(manifest)?.name;
			const names = (text = "") => text.includes(`"${name}/`) || text.includes(`'${name}/`);
			const isUser = (file: Unsaved["files"][number]) =>
				names(file.text) && seesLink(file.path, name ?? "", dirname(manifest));
			verdicts.set(manifest, Boolean(name) && files.some(isUser));
		}
		return verdicts.get(manifest);
	};
	const code = files.filter(({ languageId }) => languageId !== "");
	return code.find(({ path, text }) =>
		text === undefined ? hidesAnother(path) : !existsSync(path) && isImportedByPackage(path),
	)?.path;
}

/** TypeScript 7. Requests block until the project is loaded, so it needs no readiness signal. */
export const typescriptNative: Profile = {
	name: NAME,
	...typescriptBasics(() => versionIn(manifest())),
	checksClosedFiles: true,
	// The open files that no config lists make one project, and see each other's globals.
	dependsOnCompany: true,
	rebuildsOnOpen: true,
	snapshots,
	actions: { areElsewhere: true },
	firstUnseen,
	amendedSettings: (files, read) => amendedConfigs(files, read, true),
	loadedFiles,
	launch() {
		const platformPackage = `@typescript/typescript-${process.platform}-${process.arch}`;
		const program = packageFile(
			NAME,
			platformPackage,
			process.platform === "win32" ? "lib/tsc.exe" : "lib/tsc",
			manifest(),
		);
		return {
			command: [program, "--lsp", "--stdio"],
			// Less collecting of garbage makes a check quicker. Past this, the heap grows to gigabytes for little gain.
			env: {
				GOGC: process.env.GOGC ?? "150",
				GOMEMLIMIT: process.env.GOMEMLIMIT ?? String(Math.round(totalmem() / 2)),
			},
			// Its log is a kilobyte for each file that is opened.
			initializationOptions: { logVerbosity: 4, disablePushDiagnostics: true },
			settings: { "js/ts": PREFERENCES, typescript: PREFERENCES, javascript: PREFERENCES },
		};
	},
};
