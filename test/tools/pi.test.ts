import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	...TYPESCRIPT,
	"a.ts": lines("export function tax() {}", "export function fee() {}"),
	"b.ts": lines('import { tax, fee } from "./a.js";', "tax();", "fee();"),
};

test("parallel renames in real Pi both land, and another Pi process undoes them", async () => {
	const made = project(SHOP);
	const pi = made.pi();
	const before = made.snapshot();
	const replies = await pi.batch([
		["rename_symbol", { file: "a.ts", symbol: "tax", newName: "levy" }],
		["rename_symbol", { file: "a.ts", symbol: "fee", newName: "toll" }],
	]);
	expect(replies.map(({ data }) => data.applied)).toEqual([true, true]);
	expect(made.read("b.ts")).toBe(lines('import { levy, toll } from "./a.js";', "levy();", "toll();"));
	await pi.kill();
	const { text } = await made.pi().ok("undo_file", { file: "a.ts", steps: 2, allFiles: true });
	expect([made.changedSince(before), text]).toEqual([[], expect.stringContaining("another process")]);
});

test("a server with no profile works on protocol defaults, and a project may name one only once trusted", async () => {
	const made = project(SHOP);
	const started = join(made.home, "started");
	const script = `require("fs").writeFileSync(process.argv[1], "");
		require("child_process").spawn(process.execPath, [process.argv[2], "--lsp", "--stdio"], { stdio: "inherit" });`;
	const command = [process.execPath, "-e", script, started, resolve("node_modules/typescript-native/bin/tsc")];
	made.write({
		".pi/refactor.json": { servers: { mine: { command } }, languages: { typescript: { server: "mine" } } },
	});

	const untrusted = await made.pi().ok("find_references", { name: "tax" });
	expect([existsSync(started), untrusted.text]).toEqual([false, expect.stringContaining("/trust")]);
	const trusting = made.pi({
		onDialog: ({ options }) => ({ value: options.find((option) => option.startsWith("Trust")) }),
	});
	const { data } = await trusting.ok("rename_symbol", { file: "a.ts", symbol: "tax", newName: "levy" });
	expect([existsSync(started), data.checked, made.tscErrors()]).toEqual([true, "compiler", []]);
});

test("a broken config is named with its line, and the defaults answer", async () => {
	const { text, data } = await project(SHOP).configure("{\n  oops\n}").pi().ok("find_references", { name: "tax" });
	expect([text, data.source]).toEqual([expect.stringMatching(/refactor\.json:2/), "server"]);
});

test("Pi's first read of a file starts its server, unless that is turned off", async () => {
	const made = project({ ...TYPESCRIPT, "a.ts": "export const a = 1;\n" });
	const pi = made.configure({ warmUp: false }).pi();
	const servers = () => pi.children().filter(({ command }) => command.includes("--lsp"));
	await pi.ok("read", { path: "a.ts" });
	await pi.ok("file_outline", { file: "a.ts" });
	expect(servers()).toEqual([]);
	made.configure({});
	await pi.ok("read", { path: "a.ts" });
	await expect.poll(servers, { timeout: 20_000 }).toHaveLength(1);
});
