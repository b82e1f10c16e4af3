import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const RENAME = { file: "src/a.ts", symbol: "tax", newName: "levy" };
const USER = 'import { tax } from "../src/a.js";\nconsole.log(tax);\n';
const AUTHOR = ["-c", "user.name=t", "-c", "user.email=t@example.com"];

function repository(files: Record<string, string> = {}) {
	const made = project({ "src/a.ts": "export const tax = 1;\n", "app/main.ts": USER, ...files }).git();
	const git = (...args: string[]) => execFileSync("git", [...AUTHOR, ...args], { cwd: made.root, stdio: "pipe" });
	git("commit", "-m", "first");
	return { made, git };
}

test("a linked work tree is left alone, and a nested repository is updated and named", async () => {
	const { made, git } = repository();
	git("worktree", "add", "trees/feature");
	git("init", "plugin");
	const before = made.write({ "plugin/main.ts": USER }).snapshot();
	const { text } = await made.host().ok("rename_symbol", RENAME);
	expect(made.changedSince(before)).toEqual(["app/main.ts", "plugin/main.ts", "src/a.ts"]);
	expect(text).toMatch(/another repository.*: plugin\./);
});

test("what a sparse checkout leaves out, and code with a NUL, stop a delete", async () => {
	const { made, git } = repository({ "src/nul.ts": `${USER}console.log("\0");\n`, "notes/a.md": "tax\n" });
	git("sparse-checkout", "set", "src");
	const host = made.host();
	const { data } = await host.refused("delete_symbol", { file: "src/a.ts", symbol: "tax" }, /sparse checkout/);
	expect(data).toMatchObject({ gaps: [{ file: "app" }, { file: "src/nul.ts" }] });
	await host.refused("delete_file", { file: "src/a.ts" }, /sparse checkout[\s\S]*NUL/);
	const moved = await host.ok("move_symbol", { symbol: "tax", from: "src/a.ts", to: "src/b.ts" });
	expect(moved.data).toMatchObject({ complete: false, gaps: [{ file: "app" }, { file: "src/nul.ts" }] });
});

test("a merge conflict in a user stops a rename and a move", async () => {
	const { made, git } = repository();
	git("checkout", "-b", "other");
	made.write({ "app/main.ts": `${USER}console.log(tax + 1);\n` });
	git("commit", "-am", "theirs");
	git("checkout", "-");
	made.write({ "app/main.ts": `${USER}console.log(tax + 2);\n` });
	git("commit", "-am", "ours");
	spawnSync("git", [...AUTHOR, "merge", "other"], { cwd: made.root });
	const host = made.host();
	await host.refused("rename_symbol", RENAME, /app\/main.ts:3: has a merge conflict/);
	await host.refused("move_file", { from: "src/a.ts", to: "src/b.ts" }, /merge conflict/);
	await host.refused("move_symbol", { symbol: "tax", from: "src/a.ts", to: "src/b.ts" }, /merge conflict/);
});

test("where git refuses to answer, hidden code that is not ignored is still updated", async () => {
	const { made } = repository({ ".storybook/preview.ts": USER });
	await made.write({ ".git/config": "[broken" }).host().ok("rename_symbol", RENAME);
	expect(made.read(".storybook/preview.ts")).toContain("{ levy }");
});

// File modes bind neither root nor Windows.
test.skipIf(!process.getuid?.())("a folder that cannot be read is a gap", async () => {
	const { made } = repository();
	chmodSync(made.path("app"), 0);
	try {
		const { data } = await made.host().ok("rename_symbol", { ...RENAME, dryRun: true });
		expect(data).toMatchObject({ complete: false, gaps: [{ file: "app" }] });
	} finally {
		chmodSync(made.path("app"), 0o755);
	}
});
