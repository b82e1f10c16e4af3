// Deals the files in fixtures/scenarios out to the test files here by language, so that a server starts in few workers.
// For some of them: npm test -- scenarios -t rename_symbol/
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { runScenario } from "../support/scenario.ts";

const folder = join(import.meta.dirname, "../../fixtures/scenarios");

/** A scenario goes to the first share that matches one of its headings. */
const SHARES = { java: /^-- @needs jdtls/m, native: /^-- @needs /m, python: /^-- .*\.pyi?\b.* --/m, typescript: /^/ };

/** Headings after which a server may have to start again. */
const SETTINGS =
	/^-- (?:@config|@trusted|@needs (?!rustfmt).*|@typescript|src\/lib\.rs|[^@\n]*?(?:\.toml|\.xml|config\.json)|src(?=\/))/gm;

export function runShare(share: keyof typeof SHARES): void {
	const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".txt"));
	const scenarios = files.sort().map((file) => ({ file, text: readFileSync(join(folder, file), "utf8") }));
	const own = scenarios.filter(({ text }) => shareOf(text) === share);
	// Those with like settings run one after another.
	for (const { file, text } of [...Map.groupBy(own, ({ text }) => settingsOf(text)).values()].flat())
		test(file.replaceAll("\\", "/"), (context) => runScenario(text, context));
}

function shareOf(text: string): string {
	return Object.keys(SHARES).find((share) => SHARES[share].test(text));
}

function settingsOf(text: string): string {
	return [...new Set(text.match(SETTINGS))].sort().join();
}
