// What others save while a change is planned, or between a change and its undo.
import { appendFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createHost } from "../../src/tools/host.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = { ...TYPESCRIPT, "lib/a.ts": lines("export const tax = 1;"), "other.ts": lines("export const due = 1;") };
const RENAME = { file: "lib/a.ts", symbol: "tax", newName: "levy" };
const using = (name, from = "./lib/a.js") => lines(`import { ${name} } from "${from}";`, `console.log(${name});`);
const failing = ({ data }) => data.newErrors.map(({ file }) => file);

/** Renames, and calls `save` with the number of the attempt each time that a plan is about to be checked. */
async function renameWhile(made, save) {
	const host = createHost({ cwd: made.root, agentDir: made.agentDir, withFileQueue: (_path, run) => run() });
	onTestFinished(() => host.stop());
	let attempts = 0;
	const progress = (message) => message.startsWith("Checking") && save(++attempts);
	const reply = await host.call("rename_symbol", RENAME, { trusted: false, progress });
	return { ...reply, attempts };
}

test("a use that is saved during the check is renamed too, in an old file and in a new one", async () => {
	const made = project(SHOP);
	const saves = [{ "other.ts": using("tax") }, { "new.ts": using("tax") }];
	const { attempts } = await renameWhile(made, (attempt) => made.write(saves[attempt - 1] ?? {}));
	expect([attempts, made.read("other.ts"), made.read("new.ts")]).toEqual([3, using("levy"), using("levy")]);
});

test("a file that is deleted during the check makes it plan again", async () => {
	const made = project(SHOP);
	const { attempts, isError } = await renameWhile(made, (attempt) => attempt === 1 && made.remove("other.ts"));
	expect([attempts, isError]).toEqual([2, false]);
});

test("logs and data that change all the time do not make it plan again", async () => {
	const made = project({ ...SHOP, "app.log": "tax\n", "output.txt": "tax\n", "status.json": {} });
	const { attempts, isError } = await renameWhile(made, (attempt) => {
		appendFileSync(made.path("app.log"), "tax\n");
		appendFileSync(made.path("output.txt"), "tick\n");
		made.write({ "status.json": { attempt } });
	});
	expect([attempts, isError]).toEqual([1, false]);
});

test("a user that never comes to rest is refused", async () => {
	const made = project(SHOP);
	const { text } = await renameWhile(made, (attempt) => made.write({ "other.ts": using("tax").repeat(attempt) }));
	expect(text).toContain("keeps changing other.ts");
	expect(made.read("lib/a.ts")).toContain("tax");
});

test("an undo and a redo name what they break, and ask no server while nothing else was saved", async () => {
	const made = project(SHOP);
	const first = made.host();
	await first.ok("rename_symbol", RENAME);
	await first.close();
	const host = made.host();
	const replay = (tool) => host.ok(tool, { file: "lib/a.ts", allFiles: true });
	await replay("undo_file");
	await replay("redo_file");
	expect(await host.servers()).toEqual([]);

	made.write({ "later.ts": using("levy") });
	const undone = await replay("undo_file");
	expect([undone.data.checked, failing(undone)]).toEqual(["compiler", ["later.ts"]]);
	expect(undone.text).toMatch(/1 new error:\n.*later\.ts/);
	made.write({ "later.ts": using("tax") });
	expect(failing(await replay("redo_file"))).toEqual(["later.ts"]);
});

test("so they do for a moved folder, a created file and a deleted one", async () => {
	const made = project(SHOP);
	const host = made.host();
	await host.ok("move_file", { from: "lib", to: "core" });
	made.write({ "later.ts": using("tax", "./core/a.js") });
	expect(failing(await host.ok("undo_file", { file: "core/a.ts", allFiles: true }))).toEqual(["later.ts"]);
	made.write({ "later.ts": using("tax") });
	expect(failing(await host.ok("redo_file", { file: "lib/a.ts", allFiles: true }))).toEqual(["later.ts"]);

	made.remove("later.ts");
	await host.ok("move_symbol", { symbol: "due", from: "other.ts", to: "due.ts" });
	made.write({ "later.ts": using("due", "./due.js") });
	expect(failing(await host.ok("undo_file", { file: "due.ts", allFiles: true }))).toEqual(["later.ts"]);
	expect(made.exists("due.ts")).toBe(false);
});

test("an undo names an import that it brings back of a file which was deleted since", async () => {
	const made = project({ ...SHOP, "main.ts": using("tax") });
	const host = made.host();
	await host.ok("find_replace", { regexQuery: "^.*tax.*$", replaceString: "", files: ["main.ts"] });
	made.remove("lib/a.ts");
	expect(failing(await host.ok("undo_file", { file: "main.ts" }))).toEqual(["main.ts"]);
});

test("an undo is made although the server fails", async () => {
	const made = project(SHOP);
	const host = made.host();
	await host.ok("rename_symbol", RENAME);
	made
		.write({ "later.ts": using("levy") })
		.configure({ servers: { "typescript-native": { command: ["no-such-server"] } } });
	const { text, data } = await host.ok("undo_file", { file: "lib/a.ts" });
	expect([made.read("lib/a.ts"), data.checked]).toEqual([SHOP["lib/a.ts"], "syntax"]);
	expect(text).toContain("did not finish");
});
