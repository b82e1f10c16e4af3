// The MCP server, spoken to line by line, so that anything else on its standard output fails the test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { onLines } from "../../fallback/process/messages.ts";
import { DEFINITIONS } from "../../src/tools/definitions.ts";
import { descendantsOf, stillAlive } from "../support/processes.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	...TYPESCRIPT,
	"a.ts": lines("export function tax() {}"),
	"b.ts": lines('export { tax } from "./a.js";'),
};
const RENAME = { name: "rename_symbol", arguments: { file: "a.ts", symbol: "tax", new_name: "levy" } };

async function connect(made, { cwd = made.root, args = [], roots = undefined } = {}) {
	const child = spawn(process.execPath, [resolve("src/hosts/cli/bin.mjs"), "mcp", ...args], {
		cwd,
		env: { ...process.env, HOME: made.home, USERPROFILE: made.home, PI_CODING_AGENT_DIR: made.agentDir },
	});
	onTestFinished(() => void child.kill());
	const heard = [];
	onLines(child.stdout, (line) => heard.push(JSON.parse(line)));
	const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
	const until = (isIt) => vi.waitUntil(() => heard.find(isIt), { timeout: 60_000, interval: 5 });
	let count = 0;
	const ask = (method, params) => {
		const id = ++count;
		send({ id, method, params });
		return until((message) => message.id === id && !message.method);
	};
	await ask("initialize", {
		protocolVersion: "2025-11-25",
		capabilities: roots ? { roots: {} } : {},
		clientInfo: { name: "test", version: "1" },
	});
	send({ method: "notifications/initialized" });
	if (roots) until(({ method }) => method === "roots/list").then(({ id }) => send({ id, result: { roots } }));
	return { child, heard, send, until, ask };
}

test("tools are listed and called, with progress, and the language server ends with the client", async () => {
	const made = project(SHOP);
	const { child, heard, ask } = await connect(made);
	const { tools } = (await ask("tools/list", {})).result;
	expect(tools.map(({ name }) => name)).toEqual(Object.keys(DEFINITIONS));
	expect(tools[0]).toMatchObject({
		inputSchema: DEFINITIONS.find_symbol.parameters.json,
		outputSchema: { required: ["text"] },
		annotations: { readOnlyHint: true },
	});
	expect((await ask("tools/call", { name: "absent", arguments: {} })).error.code).toBe(-32602);
	expect((await ask("tools/call", { name: "move_file", arguments: { from: "a.ts" } })).result).toMatchObject({
		isError: true,
		content: [{ text: expect.stringContaining("`to` is missing") }],
	});
	const { result } = await ask("tools/call", { ...RENAME, _meta: { progressToken: "p" } });
	expect([result.isError, result.structuredContent.applied, made.read("b.ts")]).toEqual([
		false,
		true,
		expect.stringContaining("levy"),
	]);
	const progress = heard.filter(({ method }) => method === "notifications/progress").map(({ params }) => params);
	expect(progress.slice(0, 2)).toMatchObject([1, 2].map((step) => ({ progressToken: "p", progress: step })));

	const started = descendantsOf(child.pid);
	expect(started).not.toEqual([]);
	child.stdin.end();
	expect(await once(child, "exit")).toEqual([0, null]);
	await expect.poll(() => stillAlive(started), { timeout: 10_000 }).toEqual([]);
});

test("a cancelled call writes nothing and is not answered", async () => {
	const made = project(SHOP).configure({ languages: { typescript: { server: "typescript-language-server" } } });
	const { heard, send, until, ask } = await connect(made);
	const before = made.snapshot();
	send({ id: "slow", method: "tools/call", params: { ...RENAME, _meta: { progressToken: 1 } } });
	await until(({ method }) => method === "notifications/progress");
	send({ method: "notifications/cancelled", params: { requestId: "slow" } });
	const { result } = await ask("tools/call", { name: "find_references", arguments: { name: "tax" } });
	expect([result.isError, heard.some(({ id }) => id === "slow"), made.changedSince(before)]).toEqual([
		false,
		false,
		[],
	]);
});

test("the workspace is the folder that is named, else the client's root, and never the home folder", async () => {
	const made = project({ "prices.txt": "tax\n".repeat(5000) });
	const search = async (options) => {
		const { ask } = await connect(made, { cwd: made.home, ...options });
		const call = { name: "find_replace", arguments: { regexQuery: "tax", files: ["prices.txt"] } };
		return (await ask("tools/call", call)).result.structuredContent;
	};
	const ways = [{ args: [made.root] }, { roots: [{ uri: pathToFileURL(made.root).href }] }, {}];
	const [named, rooted, atHome] = await Promise.all(ways.map(search));
	expect(atHome.text).toMatch(/is the home folder.*pi-refactor mcp FOLDER/);
	expect(rooted).toEqual(named);
	expect([Object.keys(named)[0], named.cut]).toEqual([
		"text",
		{ matches: `the first ${named.matches.length} of 5000` },
	]);
	expect(JSON.stringify(named).length).toBeLessThan(25_000);
});
