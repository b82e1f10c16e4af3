// Memory over 2,000 mixed calls on a small TypeScript and Python project (Linux): node --expose-gc bench/memory.mjs
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHost } from "../src/tools/host.ts";
import { descendantsOf } from "../test/support/processes.ts";

const CALLS = 2000;
const FILES = 40;
const home = mkdtempSync(join(tmpdir(), "memory-"));
const cwd = join(home, "project");
mkdirSync(cwd);
writeFileSync(join(cwd, "tsconfig.json"), "{}");
for (let n = 0; n < FILES; n++) {
	const next = (n + 1) % FILES;
	writeFileSync(
		join(cwd, `m${n}.ts`),
		`import { f${next} } from "./m${next}";\nexport function f${n}(): number {\n\treturn 0 + f${next}();\n}\n`,
	);
	writeFileSync(join(cwd, `m${n}.py`), `def g${n}():\n    return 0\n`);
}
const host = createHost({ cwd, agentDir: join(home, "agent"), withFileQueue: (_path, run) => run() });
const kinds = [
	(n) => ["find_references", { name: `f${n}` }],
	(n, step) => [
		"replace_in_symbol",
		{ file: `m${n}.ts`, symbol: `f${n}`, find: "return \\d+", replace: `return ${step}`, isRegex: true },
	],
	(n) => ["file_outline", { file: `m${n}.ts` }],
	(n, step) => ["rename_symbol", { file: `m${n}.ts`, symbol: `f${n}`, newName: `h${step}`, dryRun: true }],
	(n, step) => ["replace_function", { path: `m${n}.py`, name: `g${n}`, content: `def g${n}():\n    return ${step}` }],
	(n) => ["find_replace", { regexQuery: `g${n}\\b`, files: ["*.py"] }],
	(n) => ["find_symbol", { name: `g${n}` }],
];
const megabytes = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
for (let step = 1; step <= CALLS; step++) {
	const [name, args] = kinds[step % kinds.length](step % FILES, step);
	const { isError, text } = await host.call(name, args, { trusted: false });
	if (isError) throw new Error(text);
	if (step % 400 !== 0) continue;
	globalThis.gc?.();
	const children = descendantsOf(process.pid).reduce((sum, { pid }) => sum + megabytes(pid), 0);
	console.log(
		`${step} calls: heap ${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)} MB, process ${megabytes(process.pid).toFixed(0)} MB, children ${children.toFixed(0)} MB`,
	);
}
host.stop();
rmSync(home, { recursive: true });
