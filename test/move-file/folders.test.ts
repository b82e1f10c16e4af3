import { mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Server } from "../../servers/server.ts";
import { dependencies } from "../../src/languages/typescript/dependencies.ts";
import { lines, project } from "../support/project.ts";

test("a folder takes all its files along, and either path undoes and redoes the move", async () => {
	const picture = Buffer.from([0, 255, 0, 1]);
	const workspace = project({ ".gitignore": "*.log\n", "a/.env": "x", "a/x.log": "y", "a/p.png": picture }).git();
	symlinkSync("p.png", workspace.path("a/near"));
	symlinkSync("../.gitignore", workspace.path("a/far"));
	const host = workspace.host();
	const before = workspace.snapshot();

	const { data } = await host.ok("move_file", { from: "a", to: "deep/er/b" });
	expect(data).toMatchObject({ complete: false, gaps: [{ file: "deep/er/b/far" }] });
	expect(workspace.bytes("deep/er/b/p.png")).toEqual(picture);
	expect(readlinkSync(workspace.path("deep/er/b/near"))).toBe("p.png");
	const after = workspace.snapshot();
	for (const file of ["a", "deep/er/b", "a/.env", "deep/er/b/x.log"]) {
		await host.ok("undo_file", { file, allFiles: true });
		expect([workspace.changedSince(before), workspace.exists("deep")]).toEqual([[], false]);
		await host.ok("redo_file", { file, allFiles: true });
		expect([workspace.changedSince(after), workspace.exists("a")]).toEqual([[], false]);
	}
});

test("an import by a workspace package's name follows a file within that package", async () => {
	const workspace = project({
		"tsconfig.json": { compilerOptions: { strict: true, module: "preserve" } },
		"packages/a/package.json": { name: "a", exports: { ".": "./src/main.ts", "./*": "./src/*.ts" } },
		"packages/a/src/main.ts": "export const main = 1;\n",
		"packages/a/src/one.ts": "export const one = 1;\n",
		"packages/b/package.json": { name: "b" },
		"packages/b/use.ts": 'export * from "a";\nexport * from "a/one";\n',
	});
	mkdirSync(workspace.path("node_modules"));
	symlinkSync(workspace.path("packages/a"), workspace.path("node_modules/a"), "junction");
	const host = workspace.host();

	await host.ok("move_file", { from: "packages/a/src/one.ts", to: "packages/a/src/x/uno.ts" });
	await host.ok("move_file", { from: "packages/a/src/main.ts", to: "packages/a/src/start.ts" });
	expect(workspace.read("packages/b/use.ts")).toBe('export * from "a";\nexport * from "a/x/uno";\n');
	expect(workspace.tscErrors()).toEqual([]);
});

test("a server is asked only about the moved files that an unresolved import may name", async () => {
	const workspace = project({
		"tsconfig.json": { compilerOptions: { strict: true, module: "preserve" } },
		"old/a.ts": "export const a = 1;\n",
		"old/tax.ts": "export const tax = 1;\n",
		"old/index.ts": 'import "./a";\nimport "library/index";\nimport "library/tax";\n',
	});
	const willMove = vi.spyOn(Server.prototype, "willMove");
	onTestFinished(() => willMove.mockRestore());

	await workspace.host().ok("move_file", { from: "old", to: "new", dryRun: true });
	expect(willMove.mock.calls.flatMap(([moves]) => moves.map(({ from }) => from))).toEqual([
		workspace.path("old/tax.ts"),
	]);
});

test("an import that only follows a moved file does not put the rest of its project into the check", async () => {
	const settings = { compilerOptions: { strict: true, module: "preserve" } };
	const workspace = project({
		"app/tsconfig.json": settings,
		"app/tax.ts": "export const tax = 1;\n",
		"tests/tsconfig.json": settings,
		"tests/user.ts": 'import { tax } from "../app/tax";\nconsole.log(tax);\n',
		"tests/apart.ts": "export const apart = 1;\n",
	});
	const projectOf = vi.spyOn(dependencies, "projectOf");
	onTestFinished(() => projectOf.mockRestore());

	const { data } = await workspace.host().ok("move_file", { from: "app/tax.ts", to: "app/levy.ts" });
	expect(data).toMatchObject({ checked: "compiler" });
	expect(projectOf).not.toHaveBeenCalled();
});

test("under TypeScript 6, a folder that moves to where it has been before sees its project's globals", async () => {
	const compilerOptions = { strict: true, noEmit: true, module: "commonjs", esModuleInterop: false };
	const made = project({
		"package.json": { name: "shop" },
		"tsconfig.json": { compilerOptions, include: ["src/**/*"] },
		"src/globals.d.ts": lines("declare const RATE: number;"),
		"src/old/tax.ts": lines('export const tax = RATE; export const own = "shop/tax";'),
		"src/old/unused.ts": lines('import { tax } from "./tax";', "export const label = tax + RATE;"),
		"src/main.ts": lines(`import { tax } from "./old/tax";`, "console.log(tax);"),
	});
	const host = made.host();
	const move = { from: "src/old", to: "src/renamed" };
	await host.ok("move_file", { ...move, dryRun: true });
	made.write({ "src/old/unused.ts": `${made.read("src/old/unused.ts")}// Edited.\n` });
	await host.ok("move_file", { ...move, dryRun: true });
	await host.ok("move_file", move);
	await host.ok("undo_file", { file: "src/main.ts", allFiles: true });
	const { data } = await host.ok("move_file", move);
	expect(data).toMatchObject({ checked: "compiler", newErrors: [] });
});
