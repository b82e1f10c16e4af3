// A scenario that cannot fail is worthless, so each kind of expectation is shown to fail here.
import { expect, test } from "vitest";
import { lines } from "./project.ts";
import { fileOf, parseScenario, runScenario } from "./scenario.ts";

const CALL = ["-- @call file_outline --", '{ "file": "a.ts" }'];
const WRITE = [
	"-- @call replace_in_symbol --",
	'{ "file": "a.ts", "symbol": "one", "find": "1", "replace": "two" }',
	"-- @after a.ts --",
	"export const one: string = two;",
];
const PRINT_ANOTHER = [
	"-- @call find_replace --",
	'{ "files": ["b.js"], "regexQuery": "1", "replaceString": "2" }',
	"-- @after b.js --",
	"console.log(2);",
];

test.for([
	[["-- a.ts --", ...CALL], /comment/],
	[["Why.", ...CALL], /what is expected/],
	[["Why.", ...CALL, "-- @txet --"], /no known kind/],
	[["Why.", ...CALL, "-- @refused --"], /needs a pattern/],
	[["Why.", ...CALL, "-- a.ts --", "-- @compiles --"], /must follow a call/],
	[["Why.", ...CALL, "-- @gone a.ts --", "text"], /takes no text/],
])("a malformed scenario is an error (%#)", ([rows, pattern]) => {
	expect(() => parseScenario(lines(...rows))).toThrow(pattern);
});

test("a heading says how its file is saved", () => {
	const [saved, plain] = parseScenario(
		lines("Why.", "-- a (bom, crlf, no-final-newline) --", "a", "b", "-- b (1) --", "-- c", ...CALL, "-- @compiles --"),
	);
	expect(fileOf(saved)).toEqual({ path: "a", bytes: Buffer.from("\uFEFFa\r\nb") });
	expect(fileOf(plain)).toEqual({ path: "b (1)", bytes: Buffer.from("-- c\n") });
});

test.for([
	[["-- @refused --", "."], /not refused/],
	[["-- @text --", "absent"], /to match/],
	[["-- @text --", "! one"], /not to match/],
	[["-- @data --", '{ "symbols": [] }'], /to match object/],
	[["-- @after a.ts --", "other"], /to be 'other/],
	[["-- @gone a.ts --"], /a\.ts was there/],
	[["-- @compiles --"], /to deeply equal \[]/],
	[["-- @loads --"], /something to load/],
	[WRITE, /written, but with none of @compiles/],
	[[...WRITE, "-- @loads --"], /two is not defined/],
	[["-- @text --", ".", "-- b.js --", "console.log(1);", ...PRINT_ANOTHER, "-- @node b.js --"], /program prints/],
	[
		["-- @call rename_symbol --", '{ "file": "a.ts", "symbol": "one", "newName": "two" }', "-- @text --", "."],
		/no @after/,
	],
])("an expectation that is not met fails (%#)", async ([rows, pattern]) => {
	const scenario = lines("Why.", "-- @typescript --", "-- a.ts --", "export const one: string = 1;", ...CALL, ...rows);
	await expect(runScenario(scenario)).rejects.toThrow(pattern);
});
