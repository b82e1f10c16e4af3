// Calls through real Pi, and how their figures are taken and printed.
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedPi } from "../../scripts/scripted-pi.mjs";
import { scratch } from "../downloads.mjs";

export const ROUNDS = Number(process.env.ROUNDS ?? 3);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const peakMegabytes = (pid) =>
	Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

export async function repeated(times, run) {
	const results = [];
	while (results.length < times) results.push(await run(results.length));
	return results;
}

/** `run` gets a function that makes one call and gives Pi's own timing of it. */
export async function inPi(cwd, run, { config = {}, extensions } = {}) {
	const agentDir = mkdtempSync(join(scratch, "agent-"));
	writeFileSync(join(agentDir, "refactor.json"), JSON.stringify(config));
	const pi = new ScriptedPi({ cwd, agentDir, extensions });
	const call = async (name, args) => {
		const reply = await pi.timedCall(name, args);
		if (reply.isError) throw new Error(reply.text);
		return reply;
	};
	return run(call, pi).finally(() => pi.close());
}

export function report(title, value, limit, unit, detail) {
	const round = (number) => (number < 20 ? number.toFixed(2) : Math.round(number));
	console.log(
		`${value <= limit ? "met   " : "MISSED"} ${title}: ${round(value)} ${unit}, at most ${round(limit)} (${detail})`,
	);
	if (value > limit) process.exitCode = 1;
}

export const baseMemory = (root) =>
	inPi(root, async (call, pi) => (await call("bash", { command: "true" })) && peakMegabytes(pi.pid), {
		extensions: [],
	});

/** Peaks of Pi and of our parser's process. Language servers are not counted. */
export function ownMegabytes({ pid }) {
	const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
	const parser = children.find((child) => readFileSync(`/proc/${child}/cmdline`, "utf8").includes("liftoff"));
	return { pi: peakMegabytes(pid), parser: parser ? peakMegabytes(parser) : 0 };
}
