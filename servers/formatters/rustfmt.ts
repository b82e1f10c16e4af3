// rustfmt, with the edition that `cargo fmt` would give it.
import { dirname, join, parse as parsePath, resolve } from "node:path";
import { parse } from "smol-toml";
import { foldersAbove, readIfPresent } from "../../system/paths.ts";
import { each, type Formatter, type Setup } from "./formatter.ts";

interface Manifest {
	package?: { edition?: string | { workspace: true }; workspace?: string };
	workspace?: { package?: { edition?: string } };
}

const manifestIn = (folder: string) => parse(readIfPresent(join(folder, "Cargo.toml")) ?? "") as Manifest;

function editionOf({ configPath, config }: Setup): string {
	const manifest = parse(config) as Manifest;
	const { edition = manifest.package ? "2015" : undefined, workspace } = manifest.package ?? {};
	if (typeof edition === "string") return edition;
	const folders = workspace
		? [resolve(dirname(configPath), workspace)]
		: foldersAbove(configPath, parsePath(configPath).root);
	const owner = folders.map(manifestIn).find((above) => above.workspace);
	return owner?.workspace?.package?.edition ?? "2021";
}

export const rustfmt: Formatter = {
	name: "rustfmt",
	files: /\.rs$/,
	configs: each("Cargo.toml"),
	installed: [],
	onPath: "rustfmt",
	command: (setup) => [setup.program, `--edition=${editionOf(setup)}`],
};
