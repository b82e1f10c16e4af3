import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { hasGrammar, languageOf } from "../../fallback/heuristics/file-types.ts";
import { Analyzer, AnalyzerUnavailable } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { startChild } from "../../system/child.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";

vi.mock("../../system/child.ts", { spy: true });

const root = fileURLToPath(new URL("../../", import.meta.url));
const latestChild = () => vi.mocked(startChild).mock.results.at(-1).value.process;
const exitOf = (child) => new Promise((resolve) => child.once("exit", resolve));
const namesIn = async (text, signal) => (await analyzer.declarations("python", text, signal)).map(({ name }) => name);
let analyzer = new Analyzer(GRAMMARS);
afterEach(() => {
	analyzer.stop();
	analyzer = new Analyzer(GRAMMARS);
	vi.mocked(startChild).mockClear();
});

test("knows a language by extension, file name or shebang", () => {
	const paths = ["a/b.d.mts", "A.PY", "x\\Gemfile", "a.C", "a.c", "a.txt", "constructor"];
	expect(paths.map((path) => languageOf(path))).toEqual([
		"typescript",
		"python",
		"ruby",
		"cpp",
		"c",
		undefined,
		undefined,
	]);
	expect(languageOf("run", "#!/usr/bin/env -S A=1 python3.12 -u\n")).toBe("python");
	expect(languageOf("run", "#!/usr/bin/perl\n")).toBeUndefined();
	expect([hasGrammar("tsx"), hasGrammar("cobol")]).toEqual([true, false]);
});

test("says why it cannot answer", async () => {
	await expect(analyzer.problems("cobol", "")).rejects.toThrow(AnalyzerUnavailable);
	const findNode = vi.spyOn(USER_ENVIRONMENT, "findNode").mockReturnValueOnce(undefined);
	await expect(namesIn("a = 1")).rejects.toThrow(/Node.js was not found/);
	findNode.mockReturnValueOnce(join(root, "missing")).mockReturnValueOnce(join(root, "missing"));
	await expect(namesIn("a = 1")).rejects.toThrow(/could not start/);
	expect(await namesIn("a = 1")).toEqual(["a"]);
});

test("shares one child, and starts another when it is killed", async () => {
	expect(await Promise.all([namesIn("a = 1"), namesIn("b = '\u2028'")])).toEqual([["a"], ["b"]]);
	expect(startChild).toHaveBeenCalledTimes(1);
	latestChild().kill("SIGKILL");
	expect(await namesIn("c = 1")).toEqual(["c"]);
});

test("an abort ends the child but fails no other request", async () => {
	const controller = new AbortController();
	const calls = [namesIn("a = 1", controller.signal), namesIn("b = 1", controller.signal), namesIn("c = 1")];
	const exit = exitOf(latestChild());
	controller.abort("enough");
	expect((await Promise.allSettled(calls)).map(({ value, reason }) => value ?? reason)).toEqual([
		"enough",
		"enough",
		["c"],
	]);
	await exit;
});

test("aborts among many requests leave each other one its own answer", async () => {
	const controller = new AbortController();
	const names = Array.from({ length: 30 }, (_, index) => `n${index}`);
	const isAborted = (index) => index % 3 === 1;
	const calls = names.map((name, index) => namesIn(`${name} = 1`, isAborted(index) ? controller.signal : undefined));
	controller.abort("enough");
	expect((await Promise.allSettled(calls)).map(({ value, reason }) => value?.[0] ?? reason)).toEqual(
		names.map((name, index) => (isAborted(index) ? "enough" : name)),
	);
	expect(startChild).toHaveBeenCalledTimes(1);
});

test("a request that runs out of time fails alone", async () => {
	const slow = analyzer.request("problems", ["python", "a = 1\n".repeat(100_000)], { timeoutMs: 1 });
	const other = namesIn("b = 1");
	await expect(slow).rejects.toThrow(/timed out/);
	expect(await other).toEqual(["b"]);
});

test("the child ends when idle, and answers stay cached", async () => {
	analyzer = new Analyzer(GRAMMARS, { idleMs: 1 });
	await namesIn("a = 1");
	await exitOf(latestChild());
	expect(await namesIn("a = 1")).toEqual(["a"]);
	expect(startChild).toHaveBeenCalledTimes(1);
});

test("works under node_modules, names a missing grammar, and lets its host exit", () => {
	const folder = mkdtempSync(join(tmpdir(), "installed #"));
	onTestFinished(() => rmSync(folder, { recursive: true }));
	const modules = join(folder, "node_modules");
	for (const part of ["fallback", "src/languages", "system", "text", "package.json"]) {
		cpSync(join(root, part), join(modules, "pi-refactor", part), { recursive: true });
	}
	const grammar = "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm";
	mkdirSync(join(modules, grammar, ".."), { recursive: true });
	cpSync(join(root, "node_modules", grammar), join(modules, grammar));
	for (const name of ["web-tree-sitter", "lru-cache"])
		symlinkSync(join(root, "node_modules", name), join(modules, name), "junction");
	const installed = (href) => pathToFileURL(join(modules, "pi-refactor", relative(root, fileURLToPath(href)))).href;
	const grammars = { python: installed(GRAMMARS.python), tsx: installed(GRAMMARS.tsx) };
	const host = `import { createJiti } from "${pathToFileURL(join(root, "node_modules/jiti/lib/jiti.mjs"))}";
		const { Analyzer } = await createJiti(import.meta.url, { fsCache: false }).import("./node_modules/pi-refactor/fallback/process/analyzer.ts");
		const analyzer = new Analyzer(${JSON.stringify(grammars)});
		console.log((await analyzer.declarations("python", "def f(): pass"))[0].name);
		await analyzer.declarations("tsx", "").catch((error) => console.log(error.message));`;
	writeFileSync(join(folder, "host.mjs"), host);
	const output = execFileSync(process.execPath, [join(folder, "host.mjs")], { encoding: "utf8", timeout: 60_000 });
	expect(output).toMatch(/^f\nthe tsx grammar cannot load/);
});
