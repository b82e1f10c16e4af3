// A temporary workspace with a store, for the tests of this folder.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { Store } from "../../src/changes/store/store.ts";

export function workspace(files = {}, withFileQueue = (_path, run) => run()) {
	const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "store-")));
	onTestFinished(() => fs.rmSync(base, { recursive: true, force: true }));
	const root = join(base, "project");
	const agentDir = join(base, "agent");
	const path = (name) => join(root, name);
	const open = () => new Store({ root, agentDir, withFileQueue, display: (file) => relative(root, file) });
	const store = open();
	const bytes = (name) => (fs.existsSync(path(name)) ? fs.readFileSync(path(name)) : undefined);
	const put = (name, content) => {
		fs.mkdirSync(dirname(path(name)), { recursive: true });
		fs.writeFileSync(path(name), content);
	};
	const replay =
		(direction) =>
		(name, options = {}) =>
			store.exclusively(() => store.replay({ direction, path: path(name), steps: 1, allFiles: false, ...options }));
	fs.mkdirSync(root);
	for (const [name, content] of Object.entries(files)) put(name, content);
	return {
		root,
		agentDir,
		store,
		open,
		path,
		put,
		bytes,
		read: (name) => bytes(name)?.toString(),
		write: (name, content) => ({
			kind: "write",
			path: path(name),
			before: bytes(name),
			after: content === undefined ? undefined : Buffer.from(content),
		}),
		move: (from, to) => ({ kind: "move", from: path(from), to: path(to) }),
		commit: (...steps) => store.exclusively(() => store.commit({ label: "a change", steps })),
		undo: replay("undo"),
		redo: replay("redo"),
		snapshot: () => snapshot(root),
	};
}

/** Every entry below `folder`, with its mode and content. */
export function snapshot(folder) {
	const describe = (path) => {
		const stats = fs.lstatSync(path);
		if (stats.isSymbolicLink()) return `link to ${fs.readlinkSync(path)}`;
		return `${stats.mode.toString(8)} ${stats.isFile() ? fs.readFileSync(path, "latin1") : ""}`;
	};
	const names = fs.readdirSync(folder, { recursive: true }).sort();
	return Object.fromEntries(names.map((name) => [name, describe(join(folder, name))]));
}
