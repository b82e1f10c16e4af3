// The source of Rust's standard library. Without it the server expands no `println!`, and sees no use inside one.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { entriesOf, realPath } from "../../system/paths.ts";
import { allOnPath } from "../../system/programs.ts";
import type { Project } from "../profile.ts";

const found = new Map<string, string>();

/** The toolchain's own copy; failing that, one that was installed with the server or with another compiler. */
export function findLibrary({ root, program }: Project, env: Record<string, string>): string | undefined {
	const isLibrary = (folder?: string) => folder !== undefined && existsSync(join(folder, "core", "src", "lib.rs"));
	if (isLibrary(found.get(root))) return found.get(root);
	const options = { cwd: root, env: { ...process.env, ...env }, timeout: 5000, encoding: "utf8" } as const;
	const sysroot = spawnSync(env.RUSTC ?? "rustc", ["--print", "sysroot"], options).stdout?.trim();
	const prefixes = [program, ...allOnPath("rustc")].map((path) => dirname(dirname(realPath(path))));
	const copies = [...(sysroot ? [sysroot] : []), ...prefixes].map((at) => join(at, "lib/rustlib/src/rust/library"));
	const library = [process.env.RUST_SRC_PATH, ...copies].find(isLibrary);
	if (library) found.set(root, library);
	return library;
}

/**
 * The library without its manifest. With one, the server asks Cargo for what std depends on, and where that was never
 * fetched, it leaves std without core. With none, it joins the library's crates by itself.
 */
export function linksWithoutManifest(library: string): Record<string, string> {
	const folders = entriesOf(library).filter((entry) => entry.isDirectory());
	return Object.fromEntries(folders.map(({ name }) => [join("library", name), join(library, name)]));
}
