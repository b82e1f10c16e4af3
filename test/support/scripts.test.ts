import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, isInstalled, isRecentNode } from "../../scripts/setup.mjs";
import { project, TYPESCRIPT } from "./project.ts";

function npmStart(workspace, ...args) {
	const env = { ...process.env, INIT_CWD: workspace.home };
	return spawnSync(process.execPath, [join(checkout, "scripts/start.mjs"), ...args], { env, encoding: "utf8" });
}

test("Node is recent enough from 22.22.2 on, 23 aside", () => {
	const versions = ["20.30.9", "22.22.1", "22.22.2", "22.23.0", "23.11.0", "24.0.0", ""];
	expect(versions.filter(isRecentNode)).toEqual(["22.22.2", "22.23.0", "24.0.0"]);
});

test("an install is stale if it was cut short, lacks a package or has another version", () => {
	const packages = { "": {}, "node_modules/a": { version: "2" }, "node_modules/b": { version: "1", optional: true } };
	const workspace = project({ "package-lock.json": { packages }, "package.json": {} });
	const installedWith = (files) => isInstalled(workspace.write(files).root);
	expect(installedWith({ "node_modules/.package-lock.json": {} })).toBe(false);
	expect(installedWith({ "node_modules/a/package.json": { version: "1" } })).toBe(false);
	expect(installedWith({ "node_modules/a/package.json": { version: "2" } })).toBe(true);
	expect(isInstalled(workspace.remove("node_modules/.package-lock.json").root)).toBe(false);
});

test.for([
	[["project"], /Expected a folder, a tool/],
	[["nowhere", "file_outline", "{}"], /nowhere is not a folder/],
	[["project", "file_outline", "{file: a}"], /one JSON object/],
])("npm start explains the bad arguments %j", ([args, pattern]) => {
	expect(npmStart(project(), ...args)).toMatchObject({ status: 1, stderr: expect.stringMatching(pattern) });
});

test("npm start refactors the sample and takes it back", () => {
	const stdout = expect.stringMatching(
		/scripted model.*Applied 5 steps.*vat\(cart.subtotal\(\), 0.2\).*Every file is as it was/s,
	);
	expect(npmStart(project())).toMatchObject({ status: 0, stdout });
});

test("npm start runs one tool, fails on a refusal, and undoes an earlier run", () => {
	const workspace = project({ ...TYPESCRIPT, "a.ts": "export const one = 1;\n" });
	const run = (tool, args) => npmStart(workspace, "project", tool, JSON.stringify({ file: "a.ts", ...args }));
	const before = workspace.snapshot();
	expect(run("rename_symbol", { symbol: "none", newName: "two" })).toMatchObject({ status: 1 });
	expect(run("rename_symbol", { symbol: "one", newName: "two" })).toMatchObject({ status: 0 });
	expect(workspace.changedSince(before)).toEqual(["a.ts"]);
	expect(run("undo_file", {})).toMatchObject({ status: 0 });
	expect(workspace.changedSince(before)).toEqual([]);
});
