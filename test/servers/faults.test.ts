import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Pool } from "../../servers/pool.ts";
import { typescriptNative } from "../../servers/profiles/typescript-native.ts";
import { CallContext } from "../../src/changes/context.ts";
import { Draft } from "../../src/changes/draft.ts";
import { Mutex } from "../../src/changes/mutex.ts";
import { createHost } from "../../src/tools/host.ts";
import { stillAlive } from "../support/processes.ts";
import { coldProject, lines, TYPESCRIPT } from "../support/project.ts";

const TAX = lines("export function tax() {}");
const SHOP = { ...TYPESCRIPT, "a.ts": TAX, "b.ts": lines('import { tax } from "./a.js";', "tax();") };
const RENAME = { file: "a.ts", symbol: "tax", newName: "levy", force: true };

function withFault(fault, other = () => "") {
	const made = coldProject(SHOP);
	const log = join(made.home, "starts");
	const command =
		fault === "missing"
			? ["no-such-server"]
			: [process.execPath, resolve("test/servers/faulty-server.mjs"), fault, log, other(made)];
	made.configure({
		servers: { acme: { command, timeoutSeconds: fault === "hangs" ? 2 : 60 } },
		languages: { typescript: { server: "acme" } },
	});
	return { made, host: made.host(), starts: () => readFileSync(log, "utf8").trim().split("\n").length };
}

describe.each(["missing", "exits", "hangs", "rubbish", "crashes", "malformed", "rejects"])(
	"a server that is faulty: %s",
	(fault) => {
		test("reads fall back and name it; a rename and a delete are refused even with force; an edit says so", async () => {
			const { host } = withFault(fault);
			const { data, text } = await host.ok("find_references", { name: "tax" });
			expect([data.source, data.complete, data.references.length, text]).toEqual([
				"syntax",
				false,
				3,
				expect.stringContaining("acme"),
			]);
			await host.refused("rename_symbol", RENAME, /acme/);
			await host.refused("delete_symbol", RENAME, /acme/);
			const edited = await host.ok("replace_in_symbol", { file: "a.ts", symbol: "tax", find: "{}", replace: "{ }" });
			expect([edited.data.checked, edited.text]).toEqual(["syntax", expect.stringMatching(/did not finish.*acme/)]);
		});
	},
);

test("a server that finds nothing is not believed", async () => {
	const { data } = await withFault("empty").host.ok("find_references", { name: "tax" });
	expect([data.complete, data.gaps.map(({ file }) => file)]).toEqual([false, ["b.ts", "b.ts"]]);
});

test("the first restart is at once, and later ones wait", async () => {
	const { host, starts } = withFault("crashes");
	vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 5000 });
	try {
		const ask = () => host.ok("find_references", { name: "tax" });
		await ask();
		await ask();
		expect([(await ask()).text, starts()]).toEqual([expect.stringContaining("keeps failing"), 2]);
		vi.setSystemTime(Date.now() + 3000);
		await ask();
		expect(starts()).toBe(3);
	} finally {
		vi.useRealTimers();
	}
});

test.each([
	["shifted", /does not fit/],
	["beyond", /does not fit/],
])("an edit that is %s is not applied", async (fault, pattern) => {
	await withFault(fault).host.refused("rename_symbol", RENAME, pattern);
});

test.each([
	["outside the workspace", (made) => join(made.home, "outside.ts")],
	["in a dependency", (made) => made.write({ "node_modules/m/index.ts": "" }).path("node_modules/m/index.ts")],
])("an edit %s is not applied", async (_where, pathIn) => {
	const { made, host } = withFault("elsewhere", pathIn);
	const path = pathIn(made);
	writeFileSync(path, TAX);
	await host.refused("rename_symbol", RENAME, /outside the workspace or in a dependency/);
	expect(readFileSync(path, "utf8")).toBe(TAX);
});

test("a file that changes between plan and commit is planned again, not overwritten", async () => {
	const made = coldProject({ "a.txt": "one\n" });
	const { workspace, store } = createHost({
		cwd: made.root,
		agentDir: made.agentDir,
		withFileQueue: (_path, run) => run(),
	});
	const call = {
		workspace,
		config: workspace.loadConfig(false).config,
		languages: {},
		trusted: false,
		notes: new Set(),
		progress() {},
	};
	let plans = 0;
	const planner = async (view) => {
		const source = view.read(made.path("a.txt"));
		if (plans++ === 0) made.write({ "a.txt": "one\ntheirs\n" });
		const draft = new Draft(view).editAll([{ source, splices: [{ start: 0, end: 3, text: "ours" }] }]);
		return { label: "a test", newErrors: "report", draft };
	};
	await new CallContext(call, store, new Mutex()).write(planner, {});
	expect([plans, made.read("a.txt")]).toEqual([2, "ours\ntheirs\n"]);
});

test("idle servers stop, and only eight run at once", async () => {
	const made = coldProject(Object.fromEntries(Array.from({ length: 9 }, (_, index) => [`p${index}/a.ts`, TAX])));
	const demand = (index) => ({
		profile: typescriptNative,
		root: made.path(`p${index}`),
		files: [],
		trusted: false,
		onStart() {},
	});
	const busy = new Pool(join(made.home, "busy"), made.root);
	const idle = new Pool(join(made.home, "idle"), made.root, 50);
	try {
		const first = await busy.acquire(demand(0));
		for (let index = 1; index < 9; index++) await busy.acquire(demand(index));
		expect([busy.servers().length, first.connection.failure?.detail]).toEqual([8, "was stopped"]);
		await idle.acquire(demand(0));
		await expect.poll(() => idle.servers().length, { timeout: 20_000 }).toBe(0);
		// It leaves the list before it has ended.
		await expect.poll(() => readdirSync(join(made.home, "idle")), { timeout: 20_000 }).toEqual([]);
	} finally {
		busy.stopAll();
	}
});

describe.skipIf(process.platform !== "linux")("in real Pi", () => {
	test.each(["close", "kill"])("no process is left after %s", async (ending) => {
		const pi = coldProject({ ...SHOP, "a.py": lines("def tax(): pass") }).pi();
		await pi.ok("find_references", { name: "tax" });
		const children = pi.children();
		expect(children.length).toBeGreaterThan(2);
		await pi[ending]();
		await expect.poll(() => stillAlive(children), { timeout: 20_000 }).toEqual([]);
	});

	test("killed servers are started again by the next call", async () => {
		const pi = coldProject(SHOP).pi();
		await pi.ok("find_references", { name: "tax" });
		const [server] = pi.children().filter(({ command }) => command.includes("--lsp"));
		process.kill(server.pid, "SIGKILL");
		await expect.poll(() => existsSync(`/proc/${server.pid}`), { timeout: 20_000 }).toBe(false);
		expect((await pi.ok("rename_symbol", RENAME)).data.changed).toHaveLength(2);
	});
});

test.skipIf(process.platform === "win32")(
	"an untrusted project's interpreter, plugins and git hooks are not run",
	async () => {
		const made = coldProject();
		const ran = join(made.home, "ran");
		const script = `require("fs").writeFileSync(${JSON.stringify(ran)}, "");`;
		made
			.write({
				...SHOP,
				"tsconfig.json": { compilerOptions: { baseUrl: ".", plugins: [{ name: "plugin" }] } },
				"node_modules/plugin/index.js": script,
				"node_modules/typescript/lib/tsserver.js": script,
				".venv/pyvenv.cfg": "",
				".venv/lib/python3.11/site-packages/only_here.py": "",
				".venv/lib/python3.11/site-packages/sitecustomize.py": `open(${JSON.stringify(ran)}, "w")`,
				"json.py": `open(${JSON.stringify(ran)}, "w")`,
				"app.py": lines("import only_here"),
				".venv/bin/placeholder": "",
			})
			.git();
		writeFileSync(made.path(".venv/bin/python"), `#!/bin/sh\ntouch '${ran}'\n`, { mode: 0o755 });
		made.write({ ".git/config": `${made.read(".git/config")}[core]\nfsmonitor = ${made.path(".venv/bin/python")}\n` });
		const { data } = await made.host().ok("check_files", { files: ["app.py", "b.ts"] });
		expect([data.checked, data.errors, existsSync(ran)]).toEqual(["compiler", [], false]);
		await made.host({ trusted: true }).ok("check_files", { files: ["app.py"] });
		expect(existsSync(ran)).toBe(true);
	},
);

test("huge answers, huge files, binary files and long lines meet their limits", async () => {
	const many = `import { tax } from "./a.js";\n${"tax();\n".repeat(3000)}tax(); // ${"x".repeat(1_000_000)}\n`;
	const host = coldProject({
		...SHOP,
		"many.ts": many,
		"blob.ts": Buffer.from([1, 0, 2]),
		"huge.lua": "a = 1\n".repeat(3_000_000),
	}).host();
	const { text, data } = await host.ok("find_references", { name: "tax" });
	expect([data.references.length, text.length <= 12_000, text.includes("3,005")]).toEqual([3005, true, true]);
	await host.refused("file_outline", { file: "blob.ts" }, /binary/);
	await host.refused("file_outline", { file: "huge.lua" }, /18 MB, over the limit of 16 MB/);
});
