import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	...TYPESCRIPT,
	"a.ts": lines("export function tax() {}"),
	"b.ts": lines('export { tax } from "./a.js";'),
};
const RENAME = { file: "a.ts", symbol: "tax", newName: "levy" };

const commandIn = (made) => (args, input?) =>
	spawnSync(process.execPath, [resolve("src/hosts/cli/bin.mjs"), ...args], {
		cwd: made.root,
		env: { ...process.env, PI_CODING_AGENT_DIR: made.agentDir, CI: "1" },
		encoding: "utf8",
		input,
	});

test("a call prints its reply or its result, and Pi's history has it", async () => {
	const made = project(SHOP);
	const run = commandIn(made);
	const before = made.snapshot();
	expect(run(["delete_symbol", JSON.stringify({ path: "a.ts", name: "tax" })])).toMatchObject({
		status: 1,
		stdout: expect.stringContaining("still used"),
	});
	const { status, stdout, stderr } = run(["rename_symbol", "-", "--json"], `\ufeff${JSON.stringify(RENAME)}\r\n`);
	expect([status, stderr, JSON.parse(stdout).changed.length]).toEqual([0, "", 2]);
	await made.host().ok("undo_file", { file: "a.ts", allFiles: true });
	expect(made.changedSince(before)).toEqual([]);
});

test.each([
	[[], /name a tool/],
	[["rename"], /no tool "rename"/],
	[["rename_symbol", "{file: a}"], /not JSON/],
	[["rename_symbol", '{"file": "a.ts"}'], /`symbol` is missing/],
	[["rename_symbol", "[]"], /must be of type object/],
	[["rename_symbol", JSON.stringify(RENAME), "--dry"], /--dry is no option/],
	[["undo_file", '{"file": "a.ts"}', "--dry-run"], /undo_file has no dry run/],
	[["-C", "absent", "stop"], /absent is no folder/],
	[["rename_symbol", JSON.stringify(RENAME), "--trust=no"], /--trust is no option, or takes no value/],
	[["rename_symbol", "{", "}"], /too many arguments/],
])("%j is a wrong call", (args, problem) => {
	expect(commandIn(project(SHOP))(args)).toMatchObject({
		status: 2,
		stdout: "",
		stderr: expect.stringMatching(problem),
	});
});

test("--dry-run writes nothing, and --json gives JSON for a wrong call too", () => {
	const made = project(SHOP);
	const run = commandIn(made);
	const before = made.snapshot();
	const dry = JSON.parse(run(["rename_symbol", JSON.stringify(RENAME), "--dry-run", "--json"]).stdout);
	expect([dry.applied, dry.changed.length, made.changedSince(before)]).toEqual([false, 2, []]);
	const { status, stdout } = run(["rename", "--json"]);
	expect([status, JSON.parse(stdout).text]).toEqual([2, expect.stringContaining('no tool "rename"')]);
});

test.skipIf(!existsSync("/dev/full"))("a reply that cannot be written is a failure", () => {
	const full = openSync("/dev/full", "w");
	const options = { stdio: ["ignore", full, "pipe"], encoding: "utf8" };
	const { status, stderr } = spawnSync(process.execPath, [resolve("src/hosts/cli/bin.mjs"), "--version"], options);
	closeSync(full);
	expect([status, stderr]).toEqual([3, expect.stringContaining("could not be written (ENOSPC)")]);
});

test("a path in another work tree of the repository is worked on there, and one in another project is not complete", async () => {
	const made = project(SHOP).git();
	const git = (...args) =>
		execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b", ...args], { cwd: made.root });
	git("commit", "-qm", "Start");
	git("worktree", "add", "-q", "../other");
	const before = made.snapshot();
	const run = commandIn(made);
	const { stdout } = run(["rename_symbol", JSON.stringify({ ...RENAME, file: "../other/a.ts" })]);
	expect([stdout, made.read("../other/b.ts")]).toEqual([
		expect.stringContaining("../other/b.ts"),
		expect.stringContaining("levy"),
	]);
	expect(made.changedSince(before)).toEqual([]);

	made.remove("../other/.git");
	const found = JSON.parse(run(["find_references", '{"name": "levy", "file": "../other/a.ts"}', "--json"]).stdout);
	expect([found.complete, found.text]).toEqual([false, expect.stringContaining("outside the workspace")]);
	made.remove("../other");
});

test("help lists the tools, and a tool's arguments", () => {
	const run = commandIn(project());
	expect(run(["--help"]).stdout).toMatch(/^ {2}move_file +Move a file/m);
	expect(run(["--help", "change_signature"]).stdout).toMatch(
		/parameters\?: list of object.*\n {4}code: string[\s\S]*returns\?: string/,
	);
});

test("trust comes from --trust, or from what was saved in Pi for the nearest folder", () => {
	const made = project({ "a.rb": "def a; end\n", ".pi/refactor.json": { servers: { acme: { command: ["acme"] } } } });
	const isTrusted = (...flags) =>
		!commandIn(made)(["file_outline", '{"file":"a.rb"}', ...flags]).stdout.includes("until the project is trusted");
	const save = (name, answers) => writeFileSync(join(made.agentDir, name), JSON.stringify(answers));
	expect([isTrusted(), isTrusted("--trust")]).toEqual([false, true]);
	save("refactor-trust.json", { [made.root]: true });
	expect(isTrusted()).toBe(true);
	save("trust.json", { [made.home]: true, [made.root]: false });
	expect(isTrusted()).toBe(false);
	save("refactor-trust.json", {});
	save("trust.json", { [made.home]: true, [made.root]: null });
	expect(isTrusted()).toBe(true);
});
