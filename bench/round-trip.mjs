// Writes back what replace_function returns for each function, on a copy, and counts the calls that would change a byte:
//   node bench/round-trip.mjs FOLDER EXTENSION [MOST_FILES]
import { copyFileSync, globSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createHost } from "../src/tools/host.ts";

const LARGEST_FILE = 30_000;
const [folder, extension, most = 20] = process.argv.slice(2);
const isSmallFile = (stats) => stats?.isFile() && stats.size < LARGEST_FILE;
const all = globSync(join(folder, `**/*.${extension}`))
	.filter((path) => isSmallFile(statSync(path, { throwIfNoEntry: false })))
	.sort();
const step = Math.max(1, Math.floor(all.length / most));
const home = mkdtempSync(join(tmpdir(), "round-trip-"));
writeFileSync(join(home, "refactor.json"), '{ "useServers": false }');
const host = createHost({ cwd: home, agentDir: home, withFileQueue: (_path, run) => run() });
const call = (name, args) => host.call(name, args, { trusted: false });

let functions = 0;
let failures = 0;
for (const original of all.filter((_, index) => index % step === 0)) {
	const path = basename(original);
	copyFileSync(original, join(home, path));
	const { symbols = [] } = (await call("file_outline", { file: path })).data;
	for (const { qualifiedName: name, line } of symbols.filter(({ kind }) => kind === "function" || kind === "method")) {
		const probe = await call("replace_function", { path, name, line });
		const written = probe.isError ? probe : await call("replace_function", { path, name, line, content: probe.text });
		functions++;
		if (!written.isError && written.data.changed.length === 0) continue;
		failures++;
		console.log(`${original}:${line} ${name}: ${written.text.split("\n")[0].slice(0, 160)}`);
		copyFileSync(original, join(home, path));
	}
}
console.log(`${extension}: ${functions - failures} of ${functions} functions written back unchanged`);
host.stop();
rmSync(home, { recursive: true });
