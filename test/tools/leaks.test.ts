// Code that is kept out of git, or from other users, stays so unless the call is forced.
import fs from "node:fs";
import { expect, test } from "vitest";
import { lines, project } from "../support/project.ts";

const SECRET = lines('export const KEY = "example";', "export const port = 1;");
const hostOf = (made) => made.configure({ useServers: false }).host();

test("a symbol leaves an ignored file only for another", async () => {
	const made = project({ ".gitignore": lines("*.local.js"), "a.local.js": SECRET, "b.js": "" }).git();
	const host = hostOf(made);
	const move = { symbol: "KEY", from: "a.local.js" };
	for (const to of ["b.js", "new.js"])
		await host.refused("move_symbol", { ...move, to }, `git ignores a.local.js, but would add ${to}`);
	await host.refused("move_symbol", { ...move, symbol: "*", to: "b.js" }, "git ignores a.local.js");
	await host.ok("move_symbol", { ...move, to: "b.local.js" });
	await host.ok("move_symbol", { ...move, from: "b.local.js", to: "b.js", force: true });
	expect(made.read("b.js")).toContain("example");
});

test("an ignored file moves only to where it is ignored, by whichever rule", async () => {
	const made = project({ "app/a.txt": "", "site/a.txt": "", "site/.gitignore": lines("/.env") }).git();
	made.write({ ".git/info/exclude": lines("/app/.env"), "app/.env": "KEY=1", "site/.env": "KEY=2" });
	const host = hostOf(made);
	await host.refused("move_file", { from: "app", to: "web" }, "git ignores app/.env, but would add web/.env");
	await host.ok("move_file", { from: "site", to: "web" });
});

test.skipIf(process.platform === "win32")("a symbol leaves a private file only if git has it already", async () => {
	const made = project({ "tracked.js": SECRET }).git().write({ "own.js": SECRET });
	for (const file of ["tracked.js", "own.js"]) fs.chmodSync(made.path(file), 0o600);
	fs.chmodSync(made.root, 0o755);
	const host = hostOf(made);
	await host.refused("move_symbol", { symbol: "KEY", from: "own.js", to: "keys.js" }, "only its owner may read own.js");
	await host.ok("move_symbol", { symbol: "KEY", from: "tracked.js", to: "keys.js" });
});
