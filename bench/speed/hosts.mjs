// The three hosts, each as a way to make timed calls in one project. A time is all that the caller waits for.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onLines } from "../../fallback/process/messages.ts";
import { ScriptedPi } from "../../scripts/scripted-pi.mjs";
import { checkout } from "../../scripts/setup.mjs";
import { descendantsOf, liveProcesses } from "../../test/support/processes.ts";
import { scratch } from "../downloads.mjs";
import { timed } from "./bare.mjs";
import { peakMegabytes } from "./measure.mjs";

const PROGRAM = join(checkout, "src/hosts/cli/bin.mjs");

const agentFolder = () => mkdtempSync(join(scratch, "agent-"));

/** The peaks of a process and of all that it has running, added up. */
const memoryOf = (pid) => [{ pid }, ...descendantsOf(pid)].reduce((sum, each) => sum + peakMegabytes(each.pid), 0);

async function inPi(cwd) {
	const pi = new ScriptedPi({ cwd, agentDir: agentFolder(), args: ["--approve"] });
	return { call: (name, args) => pi.timedCall(name, args), memory: () => memoryOf(pi.pid), close: () => pi.close() };
}

async function asCommand(cwd) {
	const { CI: _, ...inherited } = process.env;
	const agentDir = agentFolder();
	const options = { cwd, env: { ...inherited, PI_CODING_AGENT_DIR: agentDir }, maxBuffer: 1 << 28 };
	const run = (...args) =>
		promisify(execFile)(process.execPath, [PROGRAM, ...args], options).catch((failure) => failure);
	return {
		async call(name, args) {
			const { ms, result } = await timed(() => run(name, JSON.stringify(args), "--trust"));
			return { ms, text: result.stdout, isError: Boolean(result.code) };
		},
		memory: () => memoryOf(liveProcesses().find(({ command }) => command.includes(`${cwd} ${agentDir}`)).pid),
		close: () => run("stop"),
	};
}

async function overMcp(cwd) {
	const env = { ...process.env, PI_CODING_AGENT_DIR: agentFolder() };
	const child = spawn(process.execPath, [PROGRAM, "mcp", "--trust"], { cwd, env });
	const answers = [];
	onLines(child.stdout, (line) => {
		const { id, result } = JSON.parse(line);
		answers[id]?.(result);
	});
	const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
	const ask = (method, params) => new Promise((resolve) => send({ id: answers.push(resolve) - 1, method, params }));
	await ask("initialize", {
		protocolVersion: "2025-11-25",
		capabilities: {},
		clientInfo: { name: "bench", version: "1" },
	});
	send({ method: "notifications/initialized" });
	return {
		async call(name, args) {
			const { ms, result } = await timed(() => ask("tools/call", { name, arguments: args }));
			return { ms, text: result.structuredContent.text, isError: result.isError };
		},
		memory: () => memoryOf(child.pid),
		close: () => once(child.stdin.end() && child, "exit"),
	};
}

export const HOSTS = { Pi: inPi, command: asCommand, MCP: overMcp };
