// Past a number of files, TypeScript is asked through a snapshot. It must find what it finds when it is shown them.
import { expect, test } from "vitest";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

function shop(count: number) {
	const user = lines('import { tax } from "../tax.js";', "/* 😀 */ export const due = tax(1);");
	return project({
		...TYPESCRIPT,
		"tsconfig.json": { compilerOptions: { strict: true, module: "nodenext", noEmit: true, noUnusedLocals: true } },
		"tax.ts": lines("export function tax(n: number) { return n; }"),
		...Object.fromEntries(Array.from({ length: count }, (_, index) => [`users/user${index}.ts`, user])),
		"users/old.ts": lines(
			'import { tax } from "../tax.js";',
			"const unused = 1;",
			"export const wrong: string = tax(1);",
		),
	});
}

test("a folder of many files moves with its old errors, and a new one is found", async () => {
	const made = shop(30).write({ "users/for-a-second-checker.ts": lines(`export {}; // ${"long ".repeat(250_000)}`) });
	const host = made.host();
	const move = { from: "users", to: "shop/people" };
	const breaking = { regexQuery: "tax\\(1\\)", replaceString: "tax()", files: ["shop/people/user7.ts"] };
	const steps = [
		{ tool: "move_file", args: move },
		{ tool: "find_replace", args: breaking },
	];
	const { data } = await host.refused("apply_steps", { steps }, /Expected 1 arguments/);
	expect(data.newErrors).toMatchObject([{ file: "shop/people/user7.ts", line: 2 }]);
	expect((await host.ok("move_file", move)).data).toMatchObject({ checked: "compiler", newErrors: [] });
	expect(made.tscErrors()).toHaveLength(2);
});

test.each([120, 220])("a rename in %i files is refused for one capture, and otherwise made", async (count) => {
	const made = shop(count).write({
		"users/shadow.ts": lines(
			'import { tax } from "../tax.js";',
			"export const f = (levy: typeof tax) => tax(levy(1));",
		),
	});
	const host = made.host();
	const rename = { file: "tax.ts", symbol: "tax" };
	const { data } = await host.ok("rename_symbol", { ...rename, newName: "duty" });
	expect([data.checked, data.complete, data.changed.length]).toEqual(["compiler", true, count + 3]);
	expect(made.tscErrors()).toHaveLength(2);
	await made.host().refused("rename_symbol", { ...rename, symbol: "duty", newName: "levy" }, /shadow\.ts:2/);
});

test("a check on what the server was shown finds a new error, with each of its checkers", async () => {
	const long = lines('import { tax } from "../tax.js";', `export const due = tax(1); // ${"long ".repeat(250_000)}`);
	const made = shop(120).write({ "users/long.ts": long });
	const steps = [
		{ tool: "rename_symbol", args: { file: "tax.ts", symbol: "tax", newName: "levy" } },
		{ tool: "replace_function", args: { path: "tax.ts", name: "levy", content: "function levy() { return 1; }" } },
	];
	const host = made.host();
	const { data } = await host.refused("apply_steps", { steps }, /Expected 0 arguments/);
	expect(data.newErrors).toHaveLength(122);
	expect((await host.ok("check_files", { files: ["users"] })).data.errors).toHaveLength(2);
});

test.each([3, 120])("a check of %i files does not find one that has moved away", async (count) => {
	const made = shop(count).write({ "side.ts": lines("export {};") });
	const steps = [
		{ tool: "move_file", args: { from: "side.ts", to: "lib/side.ts" } },
		{ tool: "rename_symbol", args: { file: "tax.ts", symbol: "tax", newName: "levy" } },
		{
			tool: "find_replace",
			args: { regexQuery: "export", replaceString: 'import "./side.js";\nexport', files: ["tax.ts"] },
		},
	];
	await made.host().refused("apply_steps", { steps }, /tax\.ts:1.*side\.js/);
});

test("a script with a shebang and no extension is checked among many files", async () => {
	const made = shop(30).write({
		"bin/due": lines("#!/usr/bin/env node", 'import { tax } from "../tax.js";', "console.log(tax(1));"),
	});
	const { data } = await made.host().ok("rename_symbol", { file: "tax.ts", symbol: "tax", newName: "duty" });
	expect(data).toMatchObject({ checked: "compiler", complete: true });
	expect(made.read("bin/due")).toContain("duty(1)");
});
