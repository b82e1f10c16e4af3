// A server judges code as the project's own compiler and packages would.
import { expect, test } from "vitest";
import { isBeforeTypeScript6 } from "../../system/typescript-version.ts";
import { coldProject, lines, TYPESCRIPT } from "../support/project.ts";

const errorsIn = async (host, file) =>
	(await host.ok("check_files", { files: [file] })).data.errors.map(({ line }) => line);
const serverNames = async (host) => (await host.servers()).map(({ profile }) => profile.name);

test.for([
	["^5.2.0", true],
	["~4.9", true],
	["5.x", true],
	[">=4.7 <6", true],
	[">=4.7 <6.1.0", false],
	["4 - 5", true],
	["^4 || ^5", true],
	["^5 || ^6", false],
	[">=5", false],
	["^10.0.0", false],
	["npm:typescript@5.9.3", true],
	["latest", false],
])("the range %s ends before TypeScript 6: %s", ([typescript, expected]) => {
	const manifest = JSON.stringify({ devDependencies: { typescript } });
	const read = (path) => (path.includes("node_modules") ? undefined : manifest);
	expect(isBeforeTypeScript6(import.meta.filename, read)).toBe(expected);
});

const ON_5 = {
	"package.json": { devDependencies: { typescript: "^6" } },
	"node_modules/typescript/package.json": { version: "5.9.3" },
	"node_modules/@types/till/index.d.ts": lines("declare const till: number;"),
	"node_modules/dep/package.json": { exports: { ".": "./index.js" } },
	"node_modules/dep/inner.d.ts": lines("export const inner: number;"),
	"node_modules/old/index.d.ts": lines("declare function old(): void;", "declare namespace old {}", "export = old;"),
	"tsconfig.json": { extends: "./base.json", include: ["src"] },
	"src/a.ts": lines("export const tax = (rate) => rate;"),
	"src/main.ts": lines(
		'import "./style.css";',
		'import { inner } from "dep/inner";',
		'import { tax } from "./a";',
		"export const sum: number = till + inner + tax(1);",
		"export const none: string = null;",
		"export module Shop {}",
	),
};

test("a project on TypeScript 5 has that version's defaults, also in a snapshot and after its base config changes", async () => {
	const compilerOptions = { target: "es2020", module: "commonjs", esModuleInterop: true };
	const made = coldProject({ ...ON_5, "base.json": { compilerOptions } });
	const host = made.host();
	expect(await errorsIn(host, "src/main.ts")).toEqual([]);
	await host.ok("move_file", { from: "src/a.ts", to: "src/b.ts" });
	const { data } = await host.ok("find_replace", {
		regexQuery: "= null",
		replaceString: "= till",
		files: ["src/main.ts"],
	});
	expect(data.newErrors).toMatchObject([{ message: expect.stringContaining("'number' is not assignable") }]);
	await host.ok("undo_file", { file: "src/main.ts" });
	made.write({ "base.json": { compilerOptions: { ...compilerOptions, strict: true } } });
	expect(await errorsIn(host, "src/main.ts")).toEqual([5]);
	expect(await serverNames(host)).toEqual(["typescript-native"]);
});

test("one that relies on what TypeScript 7 dropped has them on TypeScript 6", async () => {
	const old = lines('import * as old from "old";', "old();", "for (const each of <Iterable<1>>[]) each;");
	const host = coldProject({
		...ON_5,
		"base.json": { compilerOptions: { lib: ["es2015"] } },
		"src/old.ts": old,
	}).host();
	expect([await errorsIn(host, "src/main.ts"), await errorsIn(host, "src/old.ts")]).toEqual([[], [3]]);
});

test.for(["typescript-native", "typescript-language-server"])("%s sees an edit in a package", async (server) => {
	const made = coldProject({
		...TYPESCRIPT,
		"tsconfig.json": { compilerOptions: { strict: true, module: "nodenext", lib: ["es2022"] } },
		"node_modules/dep/package.json": { types: "index.d.ts" },
		"node_modules/dep/index.d.ts": lines('export * from "./lib/unit";'),
		"node_modules/dep/lib/unit.d.ts": lines("export const unit: number;"),
		"main.ts": lines('import { unit } from "dep";', "export const count: number = unit;"),
	}).configure({ languages: { typescript: { server } } });
	const host = made.host();
	expect(await errorsIn(host, "main.ts")).toEqual([]);
	made.write({ "node_modules/dep/lib/unit.d.ts": lines("export const unit: string;") });
	expect(await errorsIn(host, "main.ts")).toEqual([2]);
	const [started] = await host.servers();
	await errorsIn(host, "main.ts");
	expect((await host.servers())[0]).toBe(started);
	made.write({ "node_modules/dep/lib/unit.d.ts": lines("export const unit: 1;") });
	expect(await errorsIn(host, "main.ts")).toEqual([]);
});

test("pyright sees an edit and a new module in a package, and is not restarted for a cache", async () => {
	const dep = ".venv/lib/python3.12/site-packages/dep";
	const made = coldProject({
		".venv/pyvenv.cfg": "",
		[`${dep}/__init__.py`]: "",
		[`${dep}/inner/__init__.py`]: lines("unit: int = 1"),
		"main.py": lines("from dep.inner import unit", "from dep.inner.extra import more", "count: int = unit"),
	});
	const host = made.host();
	expect(await errorsIn(host, "main.py")).toEqual([2]);
	const [started] = await host.servers();
	made.write({ [`${dep}/inner/__pycache__/a.pyc`]: "" });
	await errorsIn(host, "main.py");
	expect((await host.servers())[0]).toBe(started);
	made.write({ [`${dep}/inner/__init__.py`]: lines('unit: str = ""') });
	expect(await errorsIn(host, "main.py")).toEqual([2, 3]);
	made.write({ [`${dep}/inner/extra.py`]: lines("more = 1") });
	expect(await errorsIn(host, "main.py")).toEqual([3]);
});

test("a server is started again for its own settings, and not for the same text or another tool's", async () => {
	const strict = lines("[tool]", 'pyright.typeCheckingMode = "strict"');
	const made = coldProject({ "main.py": lines("import os") });
	const host = made.host();
	const serverWith = async (settings, errors) => {
		made.write({ "pyproject.toml": settings });
		expect(await errorsIn(host, "main.py")).toEqual(errors);
		return (await host.servers())[0];
	};
	const first = await serverWith("", []);
	expect(await serverWith(lines("[tool.ruff]"), [])).toBe(first);
	const second = await serverWith(strict, [1]);
	expect(await serverWith(strict, [1])).toBe(second);
	made.remove("pyproject.toml");
	expect(await errorsIn(host, "main.py")).toEqual([]);
});
