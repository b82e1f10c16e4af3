// A version manager's stand-in for Python takes several times as long to start, and the tests start it a thousand times.
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { findOnPath } from "../../system/programs.ts";

export const PYTHON = process.platform === "win32" ? "python" : "python3";

/** Puts the interpreter's own folder on PATH, just before the stand-in's. Vitest calls this before any test. */
export function setup(): void {
	const found = findOnPath(PYTHON);
	const real = found && spawnSync(found, ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout;
	if (!real) return;
	process.env.PATH = process.env.PATH.split(delimiter)
		.flatMap((folder) => (folder === dirname(found) ? [dirname(real.trim()), folder] : folder))
		.join(delimiter);
}
