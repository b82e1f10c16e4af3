// An untrusted project runs nothing, wherever the user's environment points.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { configLoader } from "../../src/config/config.ts";
import { Environment } from "../../system/environment.ts";
import { filter } from "../../system/filter.ts";
import { stillAlive } from "../support/processes.ts";
import { coldProject, lines } from "../support/project.ts";

afterEach(() => vi.unstubAllEnvs());

test.for([
	["PYTHONPATH", ".", undefined],
	["PYTHONPATH", "not-there-yet", undefined],
	["PYTHONPATH", ["", "HOME", "ROOT/lib"].join(delimiter), "HOME"],
	["LD_LIBRARY_PATH", "HOME/link", undefined],
	["NODE_OPTIONS", "--import tsx", undefined],
	["JAVA_TOOL_OPTIONS", "-Xmx2g -javaagent:lib/agent.jar", undefined],
	["GOFLAGS", "-toolexec=./wrap", undefined],
	["RUSTC", "ROOT/rustc", undefined],
	["GOFLAGS", "-tags=slow", "-tags=slow"],
	["CARGO_HOME", "HOME/cargo", "HOME/cargo"],
	["LANG", "C.UTF-8", "C.UTF-8"],
])("of %s=%s, a child gets %s", ([name, value, kept]) => {
	const made = coldProject({ "lib/agent.jar": "" });
	fs.symlinkSync(made.path("lib"), join(made.home, "link"), "junction");
	const filled = (text) => text?.replaceAll("ROOT", made.root).replaceAll("HOME", made.home);
	vi.stubEnv(name, filled(value));
	expect(new Environment(made.root).variables()[name]).toBe(filled(kept));
	expect(new Environment().variables()[name]).toBe(filled(value));
});

test("a workspace that is the home folder keeps the user's own programs, but not a package's", () => {
	const made = coldProject();
	for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, made.root);
	vi.stubEnv("SOME_PATH", [made.path(".cargo/bin"), made.path("shop/node_modules/.bin")].join(delimiter));
	expect(new Environment(made.root).variable("SOME_PATH")).toBe(made.path(".cargo/bin"));
});

test("an untrusted project's guard may name only bare commands", () => {
	const substitutions = { npm: "pnpm", find: false, grep: "./bin/rg", ls: "sh setup.sh", "read this first": "cat" };
	const made = coldProject({ ".pi/refactor.json": { guard: { substitutions } } });
	const load = configLoader({ agentDir: made.agentDir, cwd: made.root, root: made.root });
	expect({ ...load(false).config.guard.substitutions }).toEqual({
		npm: "pnpm",
		grep: "rg",
		egrep: "rg",
		fgrep: "rg",
		zgrep: "rg",
	});
	expect(load(false).withheld).toEqual(["guard.substitutions.grep", "guard.substitutions.ls", "guard.substitutions"]);
	expect(load(true).config.guard.substitutions.grep).toBe("./bin/rg");
});

describe.skipIf(process.platform === "win32")("with real programs", () => {
	test("a lookup runs nothing of the project's, and still reads the folders on PYTHONPATH", () => {
		const made = coldProject({
			"lib/rates.py": lines("def tax():", "    return 2"),
			"app/main.py": lines("from rates import tax", "print(tax())"),
			"main.go": lines("package main", "func tax() {}"),
		}).git();
		const ran = join(made.home, "ran");
		made.write({ "sitecustomize.py": `open("${ran}", "a").write("sitecustomize")`, "hook.cjs": "" });
		for (const folder of ["bin", "node_modules/.bin"])
			for (const name of ["python3", "python", "git", "gopls", "go"]) {
				made.write({ [`${folder}/${name}`]: lines("#!/bin/sh", `echo $0 >> ${ran}`, "exit 1") });
				fs.chmodSync(made.path(`${folder}/${name}`), 0o755);
			}
		const PATH = ["./bin", made.path("node_modules/.bin"), process.env.PATH].join(delimiter);
		const env = { ...process.env, PATH, PYTHONPATH: `.${delimiter}lib`, PI_CODING_AGENT_DIR: made.agentDir };
		const find = (file) => {
			const args = [
				resolve("src/hosts/cli/bin.mjs"),
				"find_references",
				JSON.stringify({ name: "tax", file }),
				"--json",
			];
			return JSON.parse(spawnSync(process.execPath, args, { cwd: made.root, env, encoding: "utf8" }).stdout);
		};
		expect(find("lib/rates.py").references).toHaveLength(3);
		expect(find("main.go").references).not.toEqual([]);
		expect(fs.existsSync(ran) && fs.readFileSync(ran, "utf8")).toBe(false);
	});

	test("a relative command in the user's own config waits for trust", async () => {
		const made = coldProject({ "a.py": lines("def tax(): ..."), "bin/server": lines("#!/bin/sh", "touch ran") });
		fs.chmodSync(made.path("bin/server"), 0o755);
		made.configure({ servers: { pyright: { command: ["bin/server"] } } });
		const { text } = await made.host().ok("find_references", { name: "tax" });
		expect([text, made.exists("ran")]).toEqual([expect.stringContaining("until the project is trusted"), false]);
	});

	test("a hung formatter is ended with all that it started", async () => {
		const made = coldProject();
		const stop = new AbortController();
		const hung = filter(["/bin/sh", "-c", "sleep 600 & echo $! > new; mv new pid; wait"], "", made.root, stop.signal);
		await expect.poll(() => made.exists("pid"), { timeout: 20_000 }).toBe(true);
		stop.abort();
		await expect(hung).rejects.toThrow(/abort/);
		await expect.poll(() => stillAlive([{ pid: Number(made.read("pid")) }]), { timeout: 20_000 }).toEqual([]);
	});
});
