// The source of Rust's standard library. Without it the server expands no `println!`, and sees no use inside one.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { askProgram } from "../../system/child.ts";
import { entriesOf, realPath } from "../../system/paths.ts";
import type { Project } from "../profile.ts";

const found = new Map<string, string>();

/** The toolchain's own copy; failing that, one that was installed with the server or with another compiler. */
export function findLibrary(
	{ root, program, environment }: Project,
	variables: Record<string, string>,
): string | undefined {
	const isLibrary = (folder?: string) => folder !== undefined && existsSync(join(folder, "core", "src", "lib.rs"));
	if (isLibrary(found.get(root))) return found.get(root);
	const compiler = variables.RUSTC ?? "rustc";
	const sysroot = askProgram(compiler, ["--print", "sysroot"], { cwd: root, environment, variables }, 5000);
	const prefixes = [program, ...environment.findAll("rustc")].map((path) => dirname(dirname(realPath(path))));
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
