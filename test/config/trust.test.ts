import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { coldProject } from "../support/project.ts";

const PI_RESOURCE = { ".pi/settings.json": {} };

/** Real Pi with the probe. `answer` picks the option of our prompt; without it the dialog is dismissed. */
function start(workspace, { args = [], answer = undefined } = {}) {
	const pi = workspace.pi({
		args,
		extensions: [join(import.meta.dirname, "trust-probe.ts")],
		onDialog: ({ options }) => answer && { value: options.find((option) => answer.test(option)) },
	});
	const probe = async (...asks) =>
		(await pi.batch(asks.map((ask) => ["trust", { ask }]))).map(({ text }) => JSON.parse(text));
	return { probe, prompts: () => pi.rpc.uiRequests.filter(({ method }) => method === "select") };
}

const saveInPi = (workspace, decision) => workspace.write({ "../agent/trust.json": { [workspace.home]: decision } });

test("Pi's default yes is no decision, even if its own files appear later", async () => {
	const workspace = coldProject();
	const { probe } = start(workspace);
	expect(await probe(false)).toEqual([false]);
	workspace.write(PI_RESOURCE);
	expect(await probe(false)).toEqual([false]);
});

test.for([
	["--approve", PI_RESOURCE, true],
	["--approve", {}, true],
	["--no-approve", PI_RESOURCE, false],
	["--no-approve", {}, false],
])("%s decides, over a saved decision and with no prompt (%j)", async ([flag, files, expected]) => {
	const { probe, prompts } = start(saveInPi(coldProject(files), !expected), { args: [flag] });
	expect([await probe(false, true), prompts()]).toEqual([[expected, expected], []]);
});

test("/trust takes effect at once, both ways, and a damaged store trusts nothing", async () => {
	const workspace = saveInPi(coldProject(), true);
	const { probe } = start(workspace);
	expect(await probe(false)).toEqual([true]);
	saveInPi(workspace, false);
	expect(await probe(true)).toEqual([false]);
	saveInPi(workspace, true);
	expect(await probe(false)).toEqual([true]);
	workspace.write({ "../agent/trust.json": "{ damaged" });
	expect(await probe(false)).toEqual([false]);
});

test.for([
	[/^Trust/, true],
	[/^Do not/, false],
])("%s is asked for once and remembered, outside Pi's own store", async ([answer, expected]) => {
	const workspace = coldProject();
	const first = start(workspace, { answer });
	expect(await first.probe(true, true, true)).toEqual([expected, expected, expected]);
	expect(first.prompts()).toMatchObject([{ title: expect.stringContaining("It names a server.") }]);
	expect(existsSync(join(workspace.agentDir, "trust.json"))).toBe(false);
	const second = start(workspace);
	expect([await second.probe(false, true), second.prompts()]).toEqual([[expected, expected], []]);
});

test("a dismissed prompt is not repeated, and the next process asks again", async () => {
	const workspace = coldProject();
	const { probe, prompts } = start(workspace);
	expect([await probe(true), await probe(true), prompts().length]).toEqual([[false], [false], 1]);
	expect(await start(workspace, { answer: /^Trust/ }).probe(true)).toEqual([true]);
});
