import fs from "node:fs";
import { join } from "node:path";
import { withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import { afterEach, expect, test, vi } from "vitest";
import { StaleFiles } from "../../src/changes/store/store.ts";
import { snapshot, workspace } from "./workspace.ts";

afterEach(() => {
	vi.restoreAllMocks();
	vi.useRealTimers();
});

test("mode and hard links survive a write and its undo, and a deleted file gets its mode back", async () => {
	const w = workspace({ a: "1", script: "x" });
	fs.chmodSync(w.path("a"), 0o751);
	fs.chmodSync(w.path("script"), 0o777);
	fs.linkSync(w.path("a"), w.path("link"));
	const before = w.snapshot();
	await w.commit(w.write("a", "22"), w.write("link", "22"), w.write("script", undefined));
	expect(w.snapshot()).toEqual({ a: "100751 22", link: "100751 22" });
	expect(fs.statSync(w.path("a")).nlink).toBe(2);
	await w.undo("a", { allFiles: true });
	expect(w.snapshot()).toEqual(before);
});

test("a read-only file or folder is refused", async () => {
	const w = workspace({ a: "1", b: "1" });
	fs.chmodSync(w.path("b"), 0o444);
	fs.mkdirSync(w.path("shut"), 0o555);
	const before = w.snapshot();
	await expect(w.commit(w.write("a", "2"), w.write("b", "2"))).rejects.toThrow("b is read-only");
	await expect(w.commit(w.write("a", "2"), w.write("shut/new", "2"))).rejects.toThrow("shut is read-only");
	expect(w.snapshot()).toEqual(before);
});

test("files that changed since the plan are all named and none is overwritten", async () => {
	const w = workspace({ a: "1", b: "1" });
	const steps = [w.write("a", "2"), w.write("b", "2"), w.write("c", "2")];
	w.put("b", "theirs");
	w.put("c", "theirs");
	const before = w.snapshot();
	await expect(w.commit(...steps)).rejects.toMatchObject({ paths: [w.path("b"), w.path("c")] });
	await expect(w.commit(steps[0], w.move("b", "c"))).rejects.toBeInstanceOf(StaleFiles);
	expect(w.snapshot()).toEqual(before);
});

test("a file saved while the earlier files are written is not overwritten", async () => {
	const w = workspace({ a: "1", b: "1" });
	const truncate = fs.ftruncateSync;
	vi.spyOn(fs, "ftruncateSync").mockImplementationOnce((...args) => {
		truncate(...args);
		w.put("b", "theirs");
	});
	await expect(w.commit(w.write("a", "2"), w.write("b", "2"))).rejects.toBeInstanceOf(StaleFiles);
	expect([w.read("a"), w.read("b")]).toEqual(["1", "theirs"]);
});

test("impossible moves are refused cleanly, and a change of case works", async () => {
	const w = workspace({ "d/a": "1", file: "1" });
	const before = w.snapshot();
	await expect(w.commit(w.move("d", "d/e/f"))).rejects.toThrow("into itself");
	await expect(w.commit(w.move("d", "file/x/d"))).rejects.toThrow("file is a file, not a folder");
	vi.spyOn(fs, "renameSync").mockImplementationOnce(() => {
		throw Object.assign(new Error(), { code: "EXDEV" });
	});
	await expect(w.commit(w.write("file", "2"), w.move("d", "x/d"))).rejects.toThrow(/move d: .*another file system/);
	expect(w.snapshot()).toEqual(before);
	await w.commit(w.move("file", "FILE"));
	expect(fs.readdirSync(w.root).sort()).toEqual(["FILE", "d"]);
});

test("a change of case is all or nothing on a disk that takes both spellings for one name", async () => {
	const w = workspace({ tax: "1" });
	const { lstatSync, renameSync } = fs;
	const onDisk = (path) =>
		fs
			.readdirSync(w.root)
			.map(w.path)
			.find((other) => other.toLowerCase() === path.toLowerCase()) ?? path;
	let refusedName = w.path("Tax");
	vi.spyOn(fs, "lstatSync").mockImplementation((path, options) => lstatSync(onDisk(path), options));
	vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
		if (to === refusedName) throw Object.assign(new Error(), { code: "EBUSY" });
		renameSync(onDisk(from), onDisk(to));
	});
	await expect(w.commit(w.move("tax", "Tax"))).rejects.toThrow("another program is using it");
	expect(fs.readdirSync(w.root)).toEqual(["tax"]);
	refusedName = "";
	await w.commit(w.move("tax", "Tax"));
	expect(fs.readdirSync(w.root)).toEqual(["Tax"]);
	await w.undo("Tax");
	expect(fs.readdirSync(w.root)).toEqual(["tax"]);
});

test("Pi's queue: 5,000 files, two names of one file, and an edit in flight", async () => {
	const names = Array.from({ length: 5000 }, (_, at) => `f${at}`);
	const w = workspace(Object.fromEntries(names.map((name) => [name, "1"])), withFileMutationQueue);
	fs.symlinkSync("f0", w.path("link"));
	await w.commit(...names.map((name) => w.write(name, "2")), w.move("link", "other"));
	expect(names.every((name) => w.read(name) === "2")).toBe(true);

	const step = w.write("f1", "3");
	const inFlight = withFileMutationQueue(w.path("f1"), async () => {
		await new Promise((resolve) => setTimeout(resolve, 30));
		w.put("f1", "theirs");
	});
	await expect(w.commit(step)).rejects.toBeInstanceOf(StaleFiles);
	await inFlight;
});

test("the store is private, and reading creates nothing", async () => {
	const w = workspace({ a: "1" });
	expect([await w.store.recover(), await w.store.list(), fs.existsSync(w.agentDir)]).toEqual([[], [], false]);
	await w.commit(w.write("a", "2"));
	const modes = Object.values(snapshot(w.agentDir)).map((entry) => entry.split(" ")[0]);
	expect(new Set(modes)).toEqual(new Set(["40700", "100600"]));
});

test("the history is bounded in length and age, in abandoned workspaces too", async () => {
	const w = workspace({ a: "" });
	const stored = () => fs.readdirSync(join(w.store.folder, "history/contents")).length;
	for (let count = 0; count < 203; count++) await w.commit(w.write("a", `${count}`));
	expect([(await w.store.list()).length, stored()]).toEqual([200, 200]);

	const abandoned = join(w.store.folder, "../abandoned/history");
	fs.cpSync(join(w.store.folder, "history"), abandoned, { recursive: true });
	vi.setSystemTime(Date.now() + 31 * 24 * 3600 * 1000);
	await w.commit(w.write("a", "later"));
	expect([(await w.store.list()).length, stored()]).toEqual([1, 1]);
	const fresh = w.open();
	await fresh.exclusively(() => fresh.commit({ label: "next", steps: [w.write("a", "last")] }));
	expect(fs.existsSync(abandoned)).toBe(false);
});

test.each([
	["index.json", "{"],
	["index.json", "null"],
	["index.json", '{"version":1,"transaction":"","operations":[{}]}'],
	["journal", "this is not a journal, whatever else it is"],
])("a damaged %s (%s) is set aside, and editing goes on", async (name, content) => {
	const w = workspace({ a: "1" });
	await w.commit(w.write("a", "2"));
	fs.writeFileSync(join(w.store.folder, "history", name), content);
	expect(await w.store.recover()).toEqual([expect.stringMatching(/damaged.*set aside/)]);
	await w.commit(w.write("a", "3"));
	await w.undo("a");
	expect([w.read("a"), await w.store.recover()]).toEqual(["2", []]);
});

test("damaged contents never reach a file", async () => {
	const w = workspace({ a: "first" });
	await w.commit(w.write("a", "second"));
	const folder = join(w.store.folder, "history/contents");
	fs.writeFileSync(join(folder, fs.readdirSync(folder)[0]), "rubbish");
	await expect(w.undo("a")).rejects.toThrow("damaged");
	expect(w.read("a")).toBe("second");
});

test("a store of a newer format is left untouched", async () => {
	const w = workspace({ a: "1" });
	const folder = join(w.store.folder, "history");
	fs.mkdirSync(folder, { recursive: true });
	fs.writeFileSync(join(folder, "index.json"), '{"version":2}');
	fs.writeFileSync(join(folder, "journal"), "in a format that we do not know");
	const before = snapshot(folder);
	expect(await w.store.recover()).toEqual([expect.stringContaining("newer")]);
	await w.commit(w.write("a", "2"));
	await w.undo("a");
	expect([w.read("a"), snapshot(folder), await w.store.recover()]).toEqual(["1", before, []]);
});
