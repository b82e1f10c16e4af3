// A folder for what the tests of one run share. It outlives the workers, which are killed and so cannot tidy up.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout } from "../../scripts/setup.mjs";

export const runFolder = (): string => process.env.REFACTOR_TEST_FOLDER;

/** Vitest calls this before any test, and its result after the last. */
export function setup(): () => void {
	process.env.REFACTOR_TEST_FOLDER = realpathSync.native(mkdtempSync(join(tmpdir(), "pi-refactor-tests-")));
	// Node starts hundreds of times, for Pi, formatters and compilers, and then compiles each of their files only once.
	process.env.NODE_COMPILE_CACHE ??= join(checkout, "node_modules/.cache/pi-refactor/compiled");
	return () => rmSync(runFolder(), { recursive: true, force: true, maxRetries: 10 });
}
