import { chmodSync, existsSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { findRipgrep } from "../../fallback/search/finder.ts";
import { workspaceRoot } from "../../fallback/search/git.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { finderFor, needles, tree } from "./tree.ts";

const bundled = findRipgrep({ tier: "bundled", timeoutSeconds: 30, agentDir: "", environment: USER_ENVIRONMENT });

afterEach(() => vi.unstubAllEnvs());

test("the tiers agree on random trees with random ignore files", async () => {
	const folder = fc.array(fc.constantFrom("a", "a", "b", "dist", ".h", "é x"), { maxLength: 3 });
	const pathTo = (...names) =>
		fc.tuple(folder, fc.constantFrom(...names)).map(([parts, name]) => [...parts, name].join("/"));
	const part = fc.constantFrom(
		..."a b dist .h * ** ? *.log x.* X.TS [ab] [a-c]* {a,b} *.{ts,log} a** \\a [ é* x.ts".split(" "),
	);
	const line = fc
		.tuple(
			fc.constantFrom("", "", "", "!", "!", "/", "!/", "#"),
			fc.array(part, { minLength: 1, maxLength: 3 }),
			fc.constantFrom("", "", "", "/", " ", "\r", "\t"),
		)
		.map(([start, parts, end]) => start + parts.join("/") + end);
	const ignoreFile = fc
		.tuple(fc.constantFrom("", "", "", "\uFEFF"), fc.array(line, { minLength: 1, maxLength: 4 }))
		.map(([mark, lines]) => mark + lines.join("\n"));
	const scenario = fc.record({
		files: fc.dictionary(pathTo("x.ts", "y.log", "c", ".e"), fc.constantFrom("needle", "needle", "hay", "needle\0"), {
			minKeys: 15,
			maxKeys: 25,
		}),
		ignores: fc.dictionary(pathTo(".gitignore", ".gitignore", ".ignore", ".rgignore"), ignoreFile, { minKeys: 4 }),
		tracked: fc.nat(6),
		trackedHidden: fc.boolean(),
		exclude: fc.subarray(["*.log", "a/b"]),
	});
	await fc.assert(
		fc.asyncProperty(scenario, async ({ files, ignores, tracked, trackedHidden, exclude }) => {
			const project = tree({ ...files, ...ignores });
			if (tracked > 2) project.track(...Object.keys(files).slice(0, tracked));
			const fast = finderFor("bundled");
			const plain = finderFor("javascript");
			for (const include of [undefined, ["a"], ["a/a/**/*", "*/*.ts", "**/.e"]]) {
				const selection = project.select({ include, exclude, trackedHidden });
				expect(await fast.list(selection)).toEqual(await plain.list(selection));
				expect(await fast.containing(["needle"], selection)).toEqual(await plain.containing(["needle"], selection));
			}
		}),
		{ seed: 3, numRuns: 20 },
	);
});

test("the JavaScript tier stops at 10,000 covered files", async () => {
	const project = tree(Object.fromEntries(Array.from({ length: 10_001 }, (_, index) => [`${index}.txt`, ""])));
	const finder = finderFor("javascript");
	const all = await finder.list(project.select());
	expect([all.paths.length, all.incomplete]).toEqual([10_000, expect.stringContaining("10,000 files")]);
	expect((await finder.list(project.select({ include: ["1*.txt"] }))).incomplete).toBeUndefined();
});

describe.skipIf(process.platform === "win32")("programs", () => {
	const script = (project, name, body) => {
		project.write({ [name]: `#!/bin/sh\n${body}\n` });
		chmodSync(project.path(name), 0o755);
		return project.path(name);
	};

	test("a ripgrep that cannot run gives way to the next; no match is final", async () => {
		const project = tree(needles("a"));
		vi.stubEnv("PI_FIND_REPLACE_RG", script(project, "../broken", "echo unknown flag >&2; exit 2"));
		script(project, "../agent/bin/rg", `exec "${bundled}" "$@"`);
		const finder = finderFor("system", { agentDir: project.path("../agent") });
		expect((await finder.containing(["needle"], project.select())).paths).toEqual([project.path("a")]);
		script(project, "../broken", "exit 1");
		expect((await finder.containing(["needle"], project.select())).paths).toEqual([]);
	});

	test("a forced tier that cannot run says why", async () => {
		const project = tree();
		vi.stubEnv("PATH", "");
		vi.stubEnv("PI_FIND_REPLACE_RG", "");
		await expect(finderFor("system").list(project.select())).rejects.toThrow("no ripgrep was found");
		vi.stubEnv("PI_FIND_REPLACE_RG", script(project, "../broken", "echo unknown flag >&2; exit 2"));
		await expect(finderFor("system").list(project.select())).rejects.toThrow("unknown flag");
	});

	test("a timeout is final and reported", async () => {
		const project = tree(needles("a"));
		vi.stubEnv("PI_FIND_REPLACE_RG", script(project, "../slow", "exec sleep 60"));
		const found = await finderFor("system", { timeoutSeconds: 0.05 }).list(project.select({ include: ["*"] }));
		expect(found).toMatchObject({ paths: [], unmatched: [], incomplete: expect.stringContaining("time limit") });
	});

	test("git runs nothing that the repository names", async () => {
		const project = tree(needles(".a"));
		project.track(".a");
		project.git("config", "core.fsmonitor", script(project, "../monitor", 'touch "$0.ran"'));
		const found = await finderFor("auto").list(project.select({ trackedHidden: true }));
		expect([found.paths, existsSync(project.path("../monitor.ran"))]).toEqual([[project.path(".a")], false]);
	});

	test("the workspace is the work tree's real path, unless that is the home folder", () => {
		const project = tree({ ".git": "gitdir: elsewhere", "src/a": "" });
		symlinkSync(project.path("src"), project.path("../link"));
		expect(workspaceRoot(project.path("../link"))).toBe(project.root);
		vi.stubEnv("HOME", project.root);
		expect(workspaceRoot(project.path("../link"))).toBe(project.path("src"));
	});
});
