// Runs every file in fixtures/scenarios. For some of them: npm test -- scenarios -t rename_symbol/
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { runScenario } from "./support/scenario.ts";

const folder = join(import.meta.dirname, "../fixtures/scenarios");

for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
	if (!file.endsWith(".txt")) continue;
	test(file.replaceAll("\\", "/"), (context) => runScenario(readFileSync(join(folder, file), "utf8"), context));
}
