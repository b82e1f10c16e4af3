#!/usr/bin/env node
import { load } from "../../../system/load.mjs";

if (Number.parseInt(process.versions.node, 10) < 22) {
	console.error(`pi-refactor needs Node 22 or later, and this is ${process.version}.`);
	process.exit(2);
}
// Node calls the stripping of types experimental.
process.removeAllListeners("warning");
// Each write is told of its own failure.
process.stdout.on("error", () => {});
const { main } = await load(new URL("./main.ts", import.meta.url));
process.exitCode = await main(process.argv.slice(2));
