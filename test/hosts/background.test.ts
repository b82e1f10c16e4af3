// The process that keeps a workspace's servers warm between commands. Each test has a temporary folder of its own for it.
import { execFile } from "node:child_process";
import {
	chmodSync,
	cpSync,
	existsSync,
	mkdirSync,
	readdirSync,
	rmSync,
	statSync,
	symlinkSync,
	utimesSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { descendantsOf, liveProcesses, stillAlive } from "../support/processes.ts";
import { coldProject, lines, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	...TYPESCRIPT,
	"src/a.ts": lines("export function tax() {}", "export function fee() {}"),
	"src/b.ts": lines('export { fee, tax } from "./a.js";'),
};
const rename = (symbol, newName) => ["rename_symbol", JSON.stringify({ file: "src/a.ts", symbol, newName })];
const STATUS = ["clipboard", '{"action": "status"}'];

function shellIn(made, program = resolve("src/hosts/cli/bin.mjs")) {
	const { CI: _, ...inherited } = process.env;
	const env = { ...inherited, PI_CODING_AGENT_DIR: made.agentDir, TMPDIR: made.home };
	const start = (args, variables = {}) => {
		const { promise, resolve: done } = Promise.withResolvers();
		const options = { cwd: made.root, env: { ...env, ...variables } };
		const child = execFile(process.execPath, [program, ...args], options, (_, stdout, stderr) =>
			done({ status: child.exitCode, stdout, stderr }),
		);
		return Object.assign(promise, { child });
	};
	const running = () =>
		liveProcesses().filter(({ command }) => command.includes("background") && command.includes(made.root));
	onTestFinished(() => {
		for (const { pid } of running()) process.kill(pid);
	});
	return { start, running, folder: join(made.home, `pi-refactor-${process.getuid()}`) };
}

const soon = (read) => expect.poll(read, { timeout: 20_000 });

describe.skipIf(process.platform === "win32")("the background process", () => {
	test("serves two commands at once and later ones from any folder, until it is stopped", async () => {
		const made = coldProject(SHOP).git();
		const { start, running, folder } = shellIn(made);
		const both = await Promise.all([start(rename("tax", "vat")), start(rename("fee", "toll"))]);
		expect(both).toMatchObject([{ status: 0 }, { status: 0 }]);
		expect(made.read("src/b.ts")).toMatch(/toll, vat/);
		await soon(running).toHaveLength(1);
		expect(statSync(folder).mode & 0o777).toBe(0o700);

		const started = [...running(), ...descendantsOf(running()[0].pid)];
		const { stdout } = await start(["-C", "src", "find_references", '{"name": "vat"}']);
		expect([stdout, stillAlive(started)]).toEqual([expect.stringMatching(/^\s*b\.ts/m), started]);
		expect(await start(["stop"])).toMatchObject({ status: 0, stdout: "Stopped.\n" });
		await soon(() => stillAlive(started)).toEqual([]);
		expect([readdirSync(folder), (await start(["stop"])).stdout]).toEqual([[], expect.stringMatching(/^Nothing/)]);
	});

	test("is replaced when it was killed or the environment differs, and ends with its folder", async () => {
		const made = coldProject(SHOP);
		const { start, running } = shellIn(made);
		await start(STATUS);
		const [killed] = running();
		process.kill(killed.pid, "SIGKILL");
		await soon(running).toEqual([]);
		expect(await start(STATUS)).toMatchObject({ status: 0 });
		const first = running();
		expect([first.length, await start(STATUS, { PWD: "/elsewhere" }).then(running)]).toEqual([1, first]);
		await start(STATUS, { PYTHONPATH: "/other" });
		await soon(() => [stillAlive(first), running().length]).toEqual([[], 1]);
		rmSync(made.root, { recursive: true });
		await soon(running).toEqual([]);
	});

	test("is replaced when the package changes", async () => {
		const made = coldProject(SHOP);
		const copy = join(made.home, "package");
		for (const name of ["package.json", "src", "servers", "fallback", "text", "system"])
			cpSync(name, join(copy, name), { recursive: true });
		symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
		const { start, running } = shellIn(made, join(copy, "src/hosts/cli/bin.mjs"));
		await start(STATUS);
		const old = running();
		utimesSync(join(copy, "text/lines.ts"), 1, 1);
		expect(await start(STATUS)).toMatchObject({ status: 0 });
		await soon(() => [old.length, stillAlive(old), running().length]).toEqual([1, [], 1]);
	});

	test("takes trust from each call", async () => {
		const made = coldProject({
			"a.rb": "def a; end\n",
			".pi/refactor.json": { servers: { acme: { command: ["acme"] } } },
		});
		const { start } = shellIn(made);
		const isTrusted = async (...flags) =>
			!(await start(["file_outline", '{"file":"a.rb"}', ...flags])).stdout.includes("is trusted (--trust)");
		expect([await isTrusted(), await isTrusted("--trust"), await isTrusted()]).toEqual([false, true, false]);
	});

	test("is not started with --once, in CI, or where others could reach its socket", async () => {
		const made = coldProject(SHOP);
		const { start, running, folder } = shellIn(made);
		const results = [await start([...STATUS, "--once"]), await start(STATUS, { CI: "1" })];
		expect(existsSync(folder)).toBe(false);
		mkdirSync(folder);
		chmodSync(folder, 0o777);
		results.push(await start(STATUS));
		expect([results.map(({ status }) => status), running(), readdirSync(folder)]).toEqual([[0, 0, 0], [], []]);
	});

	test("drops a write that is interrupted, and says so if it is killed during one", async () => {
		const made = coldProject(SHOP);
		const started = join(made.home, "started");
		const silent = [
			process.execPath,
			"-e",
			'require("fs").writeFileSync(process.argv[1], ""); process.stdin.resume()',
			started,
		];
		made.configure({ languages: { typescript: { server: "silent" } }, servers: { silent: { command: silent } } });
		const { start, running } = shellIn(made);
		const before = made.snapshot();
		const interrupted = start(rename("tax", "vat"));
		await soon(() => existsSync(started)).toBe(true);
		interrupted.child.kill("SIGINT");
		expect(await interrupted).toMatchObject({ status: 130, stdout: "Cancelled. Nothing was written.\n" });

		await start(["stop"]);
		rmSync(started);
		const cutOff = start([...rename("tax", "vat"), "--json"]);
		await soon(() => existsSync(started)).toBe(true);
		for (const { pid } of running()) process.kill(pid, "SIGKILL");
		const { status, stdout } = await cutOff;
		expect([status, JSON.parse(stdout).text]).toEqual([3, expect.stringContaining("ended during the call")]);
		expect(made.changedSince(before)).toEqual([]);
	});
});
