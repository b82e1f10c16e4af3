import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lines, project, TSC } from "../support/project.ts";

const build = (made) => execFileSync(TSC, ["--skipDefaultLibCheck", "-p", made.path("packages/lib")]);

/** `app` imports `lib` through its built declaration files. */
function monorepo(options, server, files = {}) {
	// Reading the DOM's types would take half of each start of a server or the compiler.
	const basics = { strict: true, module: "nodenext", lib: ["es2022"] };
	const config = (more) => ({ compilerOptions: { ...basics, ...more }, include: ["src"] });
	const made = project({
		".gitignore": lines("dist", "node_modules"),
		"package.json": { workspaces: ["packages/*"] },
		"packages/lib/package.json": { name: "lib", type: "module", exports: "./dist/index.js" },
		"packages/lib/tsconfig.json": config({ outDir: "dist", rootDir: "src", declaration: true, ...options }),
		"packages/lib/src/index.ts": lines('export { tax, type Priced } from "./tax.js";'),
		"packages/lib/src/tax.ts": lines("export function tax() {}", "export interface Priced { total(): number }"),
		"packages/lib/src/unrelated.ts": lines("export function tax() {}"),
		"packages/app/package.json": { name: "app", type: "module" },
		"packages/app/tsconfig.json": config(),
		"packages/app/src/app.ts": lines('import { tax } from "lib";', "tax();"),
		"packages/app/src/cart.ts": lines(
			'import type { Priced } from "lib";',
			"export class Cart implements Priced { total() { return 1; } }",
		),
		...files,
	});
	mkdirSync(made.path("node_modules"));
	symlinkSync(made.path("packages/lib"), made.path("node_modules/lib"), "junction");
	build(made);
	return made.git().configure({ languages: { typescript: { server } } });
}

describe.each([
	["no declaration maps", {}, "typescript-native"],
	["declaration maps", { declarationMap: true }, "typescript-native"],
	["no declaration maps, TypeScript 6", {}, "typescript-language-server"],
	["declaration maps, TypeScript 6", { declarationMap: true }, "typescript-language-server"],
])("packages that import built output, with %s", (_title, options, server) => {
	test("started inside one package, a rename reaches the other and leaves the output alone", async () => {
		const made = monorepo(options, server);
		const host = made.host({ cwd: "packages/lib" });
		const before = made.snapshot();
		const { data } = await host.ok("find_references", { name: "tax", file: "src/tax.ts" });
		expect(data.references.map(({ file, line }) => `${file}:${line}`)).toEqual([
			"../app/src/app.ts:1",
			"../app/src/app.ts:2",
			"src/index.ts:1",
			"src/tax.ts:1",
		]);
		const renamed = await host.ok("rename_symbol", { file: "src/tax.ts", symbol: "tax", newName: "levy" });
		expect([renamed.data.complete, renamed.text]).toEqual([true, expect.stringMatching(/Rebuild.*dist/)]);
		expect(made.changedSince(before)).toEqual([
			"packages/app/src/app.ts",
			"packages/lib/src/index.ts",
			"packages/lib/src/tax.ts",
		]);
		build(made);
		expect(made.tscErrors("packages/app")).toEqual([]);
		expect((await host.ok("find_references", { name: "levy" })).data.references).toHaveLength(4);
	});

	test("an implementation in the other package is renamed too", async () => {
		const made = monorepo(options, server);
		await made.host().ok("rename_symbol", { file: "packages/lib/src/tax.ts", symbol: "total", newName: "price" });
		build(made);
		expect(made.tscErrors("packages/app")).toEqual([]);
	});

	test("a rename may start from the user", async () => {
		const made = monorepo(options, server);
		await made.host().ok("rename_symbol", { file: "packages/app/src/app.ts", symbol: "tax", newName: "levy" });
		expect(made.read("packages/lib/src/tax.ts")).toContain("function levy");
		expect(made.read("packages/lib/dist/tax.d.ts")).toContain("function tax");
	});
});

describe.each([
	["a pattern in exports", { exports: { ".": "./dist/index.js", "./*": "./dist/*.js" } }, "lib/rates/low"],
	["a deep import", { main: "dist/index.js" }, "lib/dist/rates/low.js"],
	["a path", { exports: "./dist/index.js" }, "../../lib/dist/rates/low.js"],
])("a file that is imported as build output, by %s", (_title, manifest, specifier) => {
	const file = "packages/lib/src/rates/low.ts";
	const user = "packages/app/src/rate.ts";
	const made = () =>
		monorepo({}, "typescript-native", {
			"packages/lib/package.json": { name: "lib", type: "module", ...manifest },
			[file]: lines("export const low = 1;", "export const lower = 0;"),
			[user]: lines(`import { low } from "${specifier}";`, "export const rate: number = low;"),
		});

	test.each([
		["moves", "move_file", { from: file, to: "packages/lib/src/cheap.ts" }],
		["moves with its folder", "move_file", { from: "packages/lib/src/rates", to: "packages/lib/src/levels" }],
		["gives up a symbol", "move_symbol", { symbol: "low", from: file, to: "packages/lib/src/cheap.ts" }],
		["is merged", "move_symbol", { symbol: "*", from: file, to: "packages/lib/src/unrelated.ts" }],
	])("%s, and its user compiles after a clean build", async (_what, tool, args) => {
		const project = made();
		const { text, data } = await project.host().ok(tool, args);
		expect([data.complete, text]).toEqual([true, expect.stringContaining("Rebuild the package")]);
		expect(text).not.toContain("dist/cheap.d.ts");
		rmSync(project.path("packages/lib/dist"), { recursive: true });
		build(project);
		expect(project.tscErrors("packages/app")).toEqual([]);
	});

	test("is not deleted", async () => {
		const { text, isError } = await made().host().call("delete_file", { file });
		expect([isError, text]).toEqual([true, expect.stringContaining(`${user}:1`)]);
	});
});

test("a move out of what a pattern in exports offers is refused for an importer, and else is a gap", async () => {
	const made = monorepo({}, "typescript-native", {
		"packages/lib/package.json": { name: "lib", type: "module", exports: { "./r/*": "./dist/rates/*.js" } },
		"packages/lib/src/rates/low.ts": lines("export const low = 1;"),
		"packages/lib/src/rates/high.ts": lines("export const high = 2;"),
		"packages/app/src/rate.ts": lines('export { low } from "lib/r/low";'),
	});
	const host = made.host();
	const move = (name) =>
		host.call("move_file", { from: `packages/lib/src/rates/${name}.ts`, to: `packages/lib/src/${name}.ts` });
	expect(await move("low")).toMatchObject({
		isError: true,
		text: expect.stringMatching(/rate\.ts:1.*no longer offer/),
	});
	expect((await move("high")).data).toMatchObject({ complete: false, gaps: [{ file: "packages/lib/package.json" }] });
});
