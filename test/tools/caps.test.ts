// What is found in a small change is found in a large one.
import { expect, test } from "vitest";
import { compilerOption } from "../../system/typescript-layout.ts";
import { project } from "../support/project.ts";

const TSCONFIG = JSON.stringify({ compilerOptions: { strict: true, module: "preserve", noEmit: true } });
const range = <Item>(length: number, make: (index: number) => Item) =>
	Array.from({ length }, (_, index) => make(index));

test("a cycle that fails at load is refused, however many modules import the source", async () => {
	const users = range(130, (index) => [
		`user${index}.ts`,
		'import { tax } from "./core";\nexport const due = () => tax;\n',
	]);
	const made = project({
		"tsconfig.json": TSCONFIG,
		"core.ts": 'import { BASE } from "./base";\nexport const tax = BASE + 1;\n',
		"base.ts": 'import { unit } from "./units";\nexport const BASE = unit;\n',
		"units.ts": "export const unit = 1;\n",
		...Object.fromEntries(users),
	});
	await made.host().refused("move_symbol", { symbol: "tax", from: "core.ts", to: "units.ts" }, /fails at load/);
});

test("a cycle that fails many calls away is a gap", async () => {
	const steps = range(7, (index) => `export function step${index}(): number { return step${index + 1}(); }\n`).join("");
	const made = project({
		"tsconfig.json": TSCONFIG,
		"a.ts": `export const rate = 2;\nexport function step7() { return rate; }\n${steps}export const due = step0();\n`,
		"b.ts": 'import { due } from "./a";\nexport const show = () => due;\n',
	});
	const { data, text } = await made.host().ok("move_symbol", { symbol: "rate", from: "a.ts", to: "b.ts" });
	expect(data).toMatchObject({ complete: false, gaps: [{ file: "a.ts" }] });
	expect(text).toMatch(/step0\(\).*may need `rate`/);
});

test("the last of many replacements, in the last of many files, is checked in a user that names only a member", async () => {
	const tables = range(60, (index) => [`lib/a${index}.ts`, `export const table${index} = ["old"];\n`]);
	const made = project({
		"tsconfig.json": TSCONFIG,
		...Object.fromEntries(tables),
		"lib/z.ts": `export const words = [${range(210, () => '"old"')}];\nexport class Cart { mode(name: "old") { return name; } }\n`,
		"shop.ts": 'import { Cart } from "./lib/z";\nexport const open = () => new Cart();\n',
		"main.ts": 'import { open } from "./shop";\nopen().mode("old");\n',
	});
	const { data } = await made
		.host()
		.ok("find_replace", { regexQuery: '"old"', replaceString: '"new"', files: ["lib"] });
	expect(data).toMatchObject({ newErrors: [{ file: "main.ts" }] });
});

test("a compiler option is found through any number of configs, and a circle of them ends", () => {
	const configs = range(20, (index) => [`${index}.json`, JSON.stringify({ extends: `./${index + 1}.json` })]);
	const last = JSON.stringify({ extends: "./0.json", compilerOptions: { baseUrl: "src" } });
	const made = project({ ...Object.fromEntries(configs), "20.json": last });
	expect(compilerOption(made.path("0.json"), "baseUrl")?.value).toBe("src");
	expect(compilerOption(made.path("0.json"), "outDir")).toBeUndefined();
});
