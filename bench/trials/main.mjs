// Runs the trial of each chosen codebase, as many at once as there are cores, and prints one table of the outcomes.
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { chosenCodebases } from "./codebases.mjs";

const AT_ONCE = Number(process.env.AT_ONCE ?? availableParallelism());
const ADDED = "lines beyond imports";
const COLUMNS = ["applied", "applied with gaps", "refused", "failed, and warned", "broken", ADDED];

const byCodebase = {};
const byKind = {};

function enter(table, row, { outcome, addedCount }) {
	table[row] ??= Object.fromEntries(COLUMNS.map((each) => [each, 0]));
	table[row][outcome]++;
	table[row][ADDED] += addedCount;
}

async function runTrial({ name, version, folder }) {
	const started = Date.now();
	const row = `${name} ${version}`;
	const child = fork(join(import.meta.dirname, "trial.mjs"), [folder ?? name]);
	child.on("message", (result) => {
		enter(byCodebase, row, result);
		enter(byKind, `all: ${result.kind}`, result);
		if (result.outcome === "broken") process.exitCode = 1;
	});
	const [status] = await once(child, "close");
	if (status !== 0) process.exitCode = 1;
	const seconds = Math.round((Date.now() - started) / 1000);
	console.error(`${row}: ${status === 0 ? "done" : "failed"} after ${seconds} s: ${JSON.stringify(byCodebase[row])}`);
}

const waiting = chosenCodebases(process.argv.slice(2)).values();
await Promise.all(
	Array.from({ length: AT_ONCE }, async () => {
		for (const codebase of waiting) await runTrial(codebase);
	}),
);
console.table({ ...byCodebase, ...byKind });
