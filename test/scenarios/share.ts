// Deals the files in fixtures/scenarios out to the test files here, which run side by side.
// For some of them: npm test -- scenarios -t rename_symbol/
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { runScenario } from "../support/scenario.ts";

const folder = join(import.meta.dirname, "../../fixtures/scenarios");
const runners = readdirSync(import.meta.dirname).filter((file) => file.endsWith(".test.ts"));

export function runShare(runner: string): void {
	const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".txt"));
	for (const [index, file] of files.sort().entries()) {
		if (join(import.meta.dirname, runners[index % runners.length]) !== runner) continue;
		test(file.replaceAll("\\", "/"), (context) => runScenario(readFileSync(join(folder, file), "utf8"), context));
	}
}
