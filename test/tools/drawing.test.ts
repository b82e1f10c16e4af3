import { stripVTControlCharacters } from "node:util";
import { initTheme, ToolExecutionComponent } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { renderers } from "../../src/hosts/pi/rendering.ts";
import type { ToolName } from "../../src/tools/definitions.ts";

initTheme("dark");

/** The rows that Pi's own component draws. */
function drawn(name: ToolName, args: unknown, result?: { text: string; diff: string }): string[] {
	const terminal = { requestRender() {} } as never;
	const row = new ToolExecutionComponent(name, "1", args, {}, renderers(name) as never, terminal, ".");
	if (result) {
		const { text, diff } = result;
		row.updateResult({ content: [{ type: "text", text }], details: { diff }, isError: false });
		row.setExpanded(true);
	}
	return row
		.render(120)
		.map((line) => stripVTControlCharacters(line).trim())
		.filter(Boolean);
}

const tax = { file: "a.ts", symbol: "tax" };
const rename = { tool: "rename_symbol", args: { ...tax, newName: "levy" } };
const move = { from: "a.ts", to: "b.ts" };

test.for<[ToolName, unknown, string]>([
	[
		"change_signature",
		{ ...tax, parameters: ["net", { code: "rate = 0.2", value: "1" }], returns: "number" },
		"tax → (net, rate = 0.2): number in a.ts",
	],
	["change_signature", { ...tax, parameters: [], dryRun: true }, "tax → () in a.ts (dry run)"],
	["change_signature", { ...tax, parameters: '[{"code":"net"}]' }, "tax → (net) in a.ts"],
	["change_signature", { symbol: "tax", parameters: [{ code: "a\n\u0007b" }, {}, null] }, "tax → (a⏎b)"],
	[
		"structural_replace",
		{ pattern: "old($A)", replacement: "fresh($A)", files: ["*.ts"] },
		"old($A) → fresh($A) in *.ts",
	],
	["code_action", { file: "a.ts", line: 2, endLine: 3 }, "a.ts:2-3"],
	[
		"code_action",
		{ file: "a.ts", line: 2, title: "refactor.extract", name: "due" },
		"refactor.extract → due in a.ts:2",
	],
	["delete_file", { file: "src/old", force: true, dryRun: "false" }, "src/old (forced)"],
	["delete_symbol", { ...tax, useInstead: { file: "b.ts", symbol: "levy" } }, "tax in a.ts → use levy in b.ts"],
	["delete_symbol", { ...tax, useInstead: { file: "a.ts", symbol: "levy" } }, "tax in a.ts → use levy"],
	["delete_symbol", { ...tax, useInstead: {} }, "tax in a.ts"],
	[
		"rename_symbol",
		{ ...rename.args, keepAlias: true, mentions: true },
		"tax → levy in a.ts (keep alias, with mentions)",
	],
	["move_symbol", { ...move, symbol: "tax,fee", keepAlias: true }, "tax, fee → b.ts from a.ts (keep alias)"],
	["move_symbol", { ...move, symbol: "*" }, "everything → b.ts from a.ts"],
	["move_file", move, "a.ts → b.ts"],
	["find_replace", { regexQuery: "a,b", replaceString: "", files: ["*.ts"] }, '/a,b/ → "" in *.ts'],
	["apply_steps", { steps: [rename, rename, { tool: "delete_file" }, null] }, "rename_symbol ×2, delete_file, …"],
	["undo_file", { file: "a.ts", steps: 2, allFiles: true }, "a.ts (all files)"],
])("%s draws %j", ([name, args, line]) => {
	expect(drawn(name, args)).toEqual([`${name} ${line}`]);
});

test("expanded steps show each call, each outcome, the diff and the findings", () => {
	const steps = [rename, { tool: "delete_file", args: '{"file":"old.ts"}' }];
	const outcomes = ["Applied 2 steps to 2 files.", "1. Renamed `tax` to `levy`.", "2. Deleted old.ts."];
	const checked = "Checked by the compiler: no new errors.";
	const text = [...outcomes, "a.ts", "old.ts (deleted)", checked].join("\n");
	const hunk = ["@@ -1,1 +1,1 @@", "-tax();", "+levy();"];
	expect(drawn("apply_steps", { steps }, { text, diff: ["--- a.ts", ...hunk].join("\n") })).toEqual([
		"apply_steps rename_symbol, delete_file",
		"1. rename_symbol tax → levy in a.ts",
		"2. delete_file old.ts",
		...outcomes,
		"a.ts",
		...hunk,
		checked,
	]);
});
