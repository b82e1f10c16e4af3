// The packages of a workspace, and the files at which Cargo begins each of their crates.
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "smol-toml";
import { foldersAbove } from "../../../system/paths.ts";
import type { View } from "../../code/view.ts";

export interface Package {
	folder: string;
	name: string;
	/** Its imports begin at the crate's root. */
	isEdition2015: boolean;
	library?: { name: string; path: string };
	/** Of its library, programs, tests, examples, benchmarks and build script. */
	roots: string[];
	/** By the name that the manifest gives it, the name of each package that it depends on. */
	dependencies: Map<string, string>;
}

type Table = Record<string, unknown>;

const TARGET_FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" };
const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];

const tableOf = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});
const stringOf = (value: unknown) => (typeof value === "string" ? value : undefined);

export const isManifest = (path: string): boolean => basename(path) === "Cargo.toml";
export const crateName = (name: string): string => name.replaceAll("-", "_");

function manifestIn(view: View, folder: string): Table {
	try {
		return parse(view.readText(join(folder, "Cargo.toml")) ?? "");
	} catch {
		return {};
	}
}

function packageIn(view: View, folder: string): Package | undefined {
	const manifest = manifestIn(view, folder);
	const about = tableOf(manifest.package);
	const lib = tableOf(manifest.lib);
	const name = stringOf(about.name);
	if (!name) return undefined;
	const above = foldersAbove(join(folder, "Cargo.toml"), view.workspace.root);
	const shared = tableOf(above.map((each) => manifestIn(view, each).workspace).find(Boolean));
	const edition = typeof about.edition === "object" ? (tableOf(shared.package).edition ?? "2021") : about.edition;
	const library = resolve(folder, stringOf(lib.path) ?? "src/lib.rs");
	const targets = Object.entries(TARGET_FOLDERS).flatMap(([kind, usual]) => [
		...[manifest[kind]].flat().flatMap((target) => stringOf(tableOf(target).path) ?? []),
		...view.entriesOf(join(folder, usual)).map((entry) => join(usual, entry.name, entry.isFolder ? "main.rs" : "")),
	]);
	const roots = [library, "src/main.rs", stringOf(about.build) ?? "build.rs", ...targets]
		.map((path) => resolve(folder, path))
		.filter((path) => path.endsWith(".rs") && view.isFile(path));
	const dependencies = [manifest, ...Object.values(tableOf(manifest.target))]
		.flatMap((table) => DEPENDENCY_TABLES.flatMap((key) => Object.entries(tableOf(tableOf(table)[key]))))
		.map(([key, value]) => {
			const entry = tableOf(tableOf(value).workspace ? tableOf(shared.dependencies)[key] : value);
			return [key, stringOf(entry.package) ?? key] as const;
		});
	return {
		folder,
		name,
		isEdition2015: (edition ?? "2015") === "2015",
		library: view.isFile(library) ? { name: stringOf(lib.name) ?? crateName(name), path: library } : undefined,
		roots: [...new Set(roots)].sort(),
		dependencies: new Map(dependencies),
	};
}

export function packagesOf(view: View): Promise<Package[]> {
	return view.memo("rust packages", async () =>
		(await view.files()).filter(isManifest).flatMap((path) => packageIn(view, dirname(path)) ?? []),
	);
}
