import { expect, test } from "vitest";
import { repairArguments } from "../../src/tools/argument-repair.ts";
import { DEFINITIONS } from "../../src/tools/definitions.ts";
import { createHost } from "../../src/tools/host.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	...TYPESCRIPT,
	"a.ts": lines("export function tax() {}"),
	"b.ts": lines('import { tax } from "./a.js";'),
	"c.zig": "",
	"d.nim": "",
};
const RENAME = { file: "a.ts", symbol: "tax", newName: "levy" };

function hostIn(made) {
	return createHost({ cwd: made.root, agentDir: made.agentDir, withFileQueue: (_path, run) => run() });
}

test.each([
	["rename_symbol", { path: "a", name: "b", new_name: "c", line: null }, { file: "a", symbol: "b", newName: "c" }],
	["replace_function", { file: "a", symbol: "b", code: "" }, { path: "a", name: "b" }],
	["find_replace", { files: ["a"], replaceString: "", excludeFiles: [] }, { files: ["a"], replaceString: "" }],
	["change_signature", { parameters: ["a", { code: "b", was: 0 }] }, { parameters: [{ code: "a" }, { code: "b" }] }],
	["find_replace", { pattern: "a", files: '["x", "y"]' }, { regexQuery: "a", files: ["x", "y"] }],
	["check_files", { path: "[id].ts" }, { files: ["[id].ts"] }],
	["find_symbol", { symbol: "a", kind: "Class", file: "b" }, { name: "a", kind: "class", scope: "b" }],
	["find_references", { name: "a", file: "b" }, { name: "a", file: "b" }],
])("%s takes %j", (name, args, expected) => {
	expect(repairArguments(DEFINITIONS[name].parameters, args)).toEqual(expected);
});

test("the definitions fit in 12,000 characters", () => {
	const declared = Object.entries(DEFINITIONS).map(([name, each]) => [
		name,
		each.description,
		each.parameters.json,
		each.summary,
		[each.guideline],
	]);
	expect(JSON.stringify(declared).length).toBeLessThanOrEqual(12_000);
});

test("no definition speaks of another tool, which may be switched off", () => {
	const tools = [...Object.keys(DEFINITIONS), "bash"];
	const spoken = Object.entries(DEFINITIONS).flatMap(([name, { description, summary, guideline, parameters }]) =>
		tools.filter(
			(tool) => tool !== name && JSON.stringify([description, summary, guideline, parameters]).includes(tool),
		),
	);
	expect(spoken).toEqual([]);
});

test("in real Pi a typo is repaired, and nothing but RPC is printed", async () => {
	const pi = project(SHOP).pi();
	expect((await pi.ok("rename_symbol", { path: "a.ts", name: "tax", new_name: "levy" })).data.applied).toBe(true);
	await pi.close();
	expect([pi.rpc.noise, pi.rpc.uiRequests]).toEqual(["", []]);
});

test("the commands show the back ends and the history, undo, and restart", async () => {
	const made = project(SHOP);
	const host = hostIn(made);
	const before = made.snapshot();
	const running = [];
	host.onServersChange((names) => running.push(names.join()));
	const ask = async (name) => (await host.command(name, undefined, { trusted: false })).text;
	try {
		expect(await ask("status")).toMatch(
			/typescript \(2 files\): typescript-native, bundled; starts on first use[\s\S]*zig \(1 file\): grammar[\s\S]*\.nim: heuristics/,
		);
		await host.call("rename_symbol", RENAME, { trusted: false });
		expect([await ask("history"), await host.changedFiles()]).toEqual([
			expect.stringMatching(/renaming tax to levy \(2 files\)/),
			["a.ts", "b.ts"],
		]);
		expect([await ask("undo"), made.changedSince(before)]).toEqual([
			expect.stringContaining("Restored a.ts, b.ts"),
			[],
		]);
		expect(await ask("undo")).toContain("nothing to undo");
		expect([running.at(-1), await ask("restart"), running.at(-1)]).toEqual([
			"typescript-native",
			expect.stringContaining("Stopped typescript-native"),
			"",
		]);
		expect(await ask("log")).toContain("typescript-native: was stopped");
	} finally {
		host.stop();
	}
});

test.each(["Starting", "Checking"])(
	"a call that is cancelled while %s writes nothing, and the next one works",
	async (stage) => {
		const made = project(SHOP);
		const host = hostIn(made);
		const before = made.snapshot();
		const controller = new AbortController();
		const progress = (message) => message.startsWith(stage) && controller.abort();
		try {
			const { text, isError } = await host.call("rename_symbol", RENAME, {
				trusted: false,
				signal: controller.signal,
				progress,
			});
			expect([isError, text, made.changedSince(before)]).toEqual([true, "Cancelled. Nothing was written.", []]);
			expect((await host.call("find_references", { name: "tax" }, { trusted: false })).data.references).toHaveLength(2);
		} finally {
			host.stop();
		}
	},
);
