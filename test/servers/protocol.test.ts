import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { createHost } from "../../src/tools/host.ts";
import { coldProject } from "../support/project.ts";

test("a server that indexes, registers late, asks again, cannot rename and checks in two passes", async () => {
	const made = coldProject({ "a.rb": "def tax; 1; end; tax\n" });
	const log = join(made.home, "log");
	const command = [process.execPath, resolve("test/servers/slow-server.mjs"), log];
	made.configure({ servers: { acme: { command } }, languages: { Ruby: { server: "acme" } } });
	const host = createHost({ cwd: made.root, agentDir: made.agentDir, withFileQueue: (_path, run) => run() });
	const call = (name, args) => host.call(name, { file: "a.rb", ...args }, { trusted: false });
	try {
		expect((await call("rename_symbol", { symbol: "tax", newName: "levy" })).data.complete).toBe(true);
		expect(made.read("a.rb")).toBe("def levy; 1; end; levy\n");
		const edit = (replace) => call("replace_in_symbol", { symbol: "levy", find: "1", replace });
		expect((await edit("f(1")).text).toMatch(/would add a syntax error/);
		expect((await edit("absent")).data.newErrors).toHaveLength(1);
	} finally {
		await host.stop();
	}
	expect(readFileSync(log, "utf8").split("\n")).toEqual(
		expect.arrayContaining(["-32601", "textDocument/didSave", "shutdown", "exit"]),
	);
});
