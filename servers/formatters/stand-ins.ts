// Empty copies of files that are not written yet, for a formatter that looks for imported modules on disk.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { isInside, kindOf } from "../../system/paths.ts";
import { removeScratch, writeStandIn } from "../scratch.ts";

/** `use` is told where the stand-ins for a folder of `root` are, unless all of `paths` exist. */
export async function withStandIns(
	root: string,
	paths: readonly string[],
	use: (standInFor?: (folder: string) => string) => Promise<void>,
): Promise<void> {
	const unwritten = paths.filter((path) => isInside(root, path) && kindOf(path) === "none");
	if (unwritten.length === 0) return use();
	const scratch = mkdtempSync(join(tmpdir(), "pi-refactor-"));
	try {
		const standIns = writeStandIn(scratch, Object.fromEntries(unwritten.map((path) => [relative(root, path), ""])));
		await use((folder) => join(standIns, relative(root, folder)));
	} finally {
		removeScratch(scratch);
	}
}
