// The check after Pi's own edit and write.
import { expect, test } from "vitest";
import { createHost } from "../../src/tools/host.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	...TYPESCRIPT,
	"a.ts": lines("export function tax(n: number) { return n * 2; }", "export const wrong: string = 1;"),
	"main.ts": lines('import { tax } from "./a.js";', "tax(1);"),
};
const edit = (path, oldText, newText) => ({ path, edits: [{ oldText, newText }] });

test("an edit gains only the errors that it adds, in users too, however late they are found", async () => {
	const made = project(SHOP);
	const pi = made.pi();
	// A later call of ours waits for the check, so its result has what the edit's had not.
	const said = async (name, args) =>
		(await pi.ok(name, args)).text + (await pi.ok("check_files", { files: ["package.json"] })).text;
	expect(await said("edit", edit("a.ts", "export function", "// A rate.\nexport function"))).not.toMatch(/new error/);
	const text = await said("edit", edit("a.ts", "n: number)", "n: number, rate: number)"));
	expect(text.match(/\d+ new errors?:\n[^:]+:\d+/g)).toEqual(["1 new error:\nmain.ts:2"]);
	const madeAsync = await said("edit", edit("a.ts", "export function", "export async function"));
	expect(madeAsync).toMatch(/main\.ts:2: `tax` became async, and this call does not await it/);
	expect(await said("write", { path: "b.py", content: "print(absent)\n" })).toMatch(/1 new error:\nb\.py:1/);
	expect(await said("write", { path: "notes.md", content: "(\n" })).not.toMatch(/new error/);

	made.configure({ checkEdits: false });
	expect(await said("write", { path: "c.ts", content: "absent;\n" })).not.toMatch(/new error/);
});

test("an error that the next edit updates before it is reported is never reported", async () => {
	const made = project(SHOP);
	const host = createHost({ cwd: made.root, agentDir: made.agentDir, withFileQueue: (_path, run) => run() });
	const write = (file, text) => {
		host.edits.begin(host.quietContext(false), file, file);
		made.write({ [file]: text });
		return host.edits.end(host.quietContext(false), file);
	};
	try {
		await write("a.ts", lines("export function tax() {}", "export const wrong: string = 1;"));
		await write("main.ts", lines('import { tax } from "./a.js";', "tax();"));
		expect(host.edits.takeFindings()).toBe("");
		await write("main.ts", lines("tax();", "export {};"));
		expect([host.edits.takeFindings(), host.edits.takeFindings()]).toEqual([expect.stringMatching(/main\.ts:1/), ""]);
		await write("a.go", lines("package a", "var a = absent"));
		expect(host.workspace.pool.servers().map(({ profile }) => profile.name)).toEqual(["typescript-native"]);
	} finally {
		await host.stop();
	}
});
