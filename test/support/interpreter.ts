// The tests get a Python with no installed packages and no version manager before it. Results then do not depend on the
// machine, and it starts several times as fast, which it does a thousand times.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const isWindows = process.platform === "win32";
export const PYTHON = isWindows ? "python" : "python3";

/** Vitest calls this before any test, and its result after the last. With no Python, the tests that need one say so. */
export function setup(): () => void {
	const folder = mkdtempSync(join(tmpdir(), "pi-refactor-python-"));
	spawnSync(PYTHON, ["-m", "venv", "--without-pip", folder]);
	process.env.PATH = join(folder, isWindows ? "Scripts" : "bin") + delimiter + process.env.PATH;
	return () => rmSync(folder, { recursive: true, force: true });
}
