// A second process on the same workspace. Arguments: root, agent folder, and "count" or "pause".
import fs from "node:fs";
import { join } from "node:path";
import { Store } from "../../src/changes/store/store.ts";

const [root, agentDir, task] = process.argv.slice(2);
const store = new Store({ root, agentDir, withFileQueue: (_path, run) => run(), display: String });
const change = (name, edit) => {
	const before = fs.readFileSync(join(root, name));
	return { kind: "write", path: join(root, name), before, after: Buffer.from(edit(before.toString())) };
};

if (task === "count") {
	for (let round = 0; round < 40; round++) {
		await store.exclusively(async () => {
			const step = change("counter", (text) => `${Number(text) + 1}`);
			await new Promise(setImmediate);
			await store.commit({ label: "count", steps: [step] });
		});
	}
} else {
	// Stops for good with the third file written but not yet cut to length.
	const truncate = fs.ftruncateSync;
	let files = 0;
	fs.ftruncateSync = (...args) => {
		if (++files < 3) return truncate(...args);
		fs.writeSync(1, "paused");
		Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
	};
	const steps = ["a", "b", "c", "d"].map((name) => change(name, () => "new"));
	await store.exclusively(() => store.commit({ label: "four files", steps }));
}
