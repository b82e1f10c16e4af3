import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { findOnPath } from "../../system/programs.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const LONG = "a_name_that_is_long_enough_to_push_the_call_past_any_formatters_line_width_by_itself_alone";
const CALL = "tax(1000, 2000, 3000)";
const SCRIPTS = {
	...TYPESCRIPT,
	"a.ts": lines("export const tax = (...n: number[]) => n;"),
	"b.ts": lines('import { tax } from "./a.js";', "", `${CALL};`),
	"messy.ts": lines('import {tax} from "./a.js"', CALL),
};
const PYTHON = {
	"a.py": lines("def tax(*n):", "    return n"),
	"b.py": lines("from a import tax", "", CALL),
	"messy.py": lines("from a import tax", `x=${CALL}`),
};

function withPackages(files) {
	const made = project(files);
	symlinkSync(resolve("node_modules"), made.path("node_modules"), "junction");
	return made;
}

async function renamed(made, file, options = { trusted: true }, newName = LONG) {
	const { text } = await made.host(options).ok("rename_symbol", { file, symbol: "tax", newName });
	return text;
}

test("Biome formats the files that passed it, and only in a trusted project", async () => {
	const [made, untrusted] = [1, 2].map(() => withPackages({ ...SCRIPTS, "biome.json": {} }));
	await renamed(made, "a.ts");
	await renamed(untrusted, "a.ts", {});
	expect(made.read("b.ts")).toContain("(\n\t1000,");
	expect(made.read("messy.ts")).toBe(SCRIPTS["messy.ts"].replaceAll("tax", LONG));
	expect(untrusted.read("b.ts")).toBe(SCRIPTS["b.ts"].replaceAll("tax", LONG));
});

test("Prettier formats and ESLint sorts; a formatter that fails is named", async () => {
	const made = withPackages({
		...SCRIPTS,
		".prettierrc": "{}",
		"eslint.config.js": 'export default [{ files: ["c.ts"], rules: { "sort-imports": "error" } }];',
		"a.ts": `${SCRIPTS["a.ts"]}export const keep = 1;\n`,
		"c.ts": lines('import { keep, tax } from "./a.js";', "", "tax(keep);"),
	});
	await renamed(made, "a.ts", undefined, "duty");
	expect(made.read("c.ts")).toContain("{ duty, keep }");
	const host = made.host({ trusted: true });
	await host.ok("rename_symbol", { file: "a.ts", symbol: "duty", newName: LONG });
	expect(made.read("b.ts")).toContain("(\n  1000,");
	made.write({ ".prettierrc": "{" });
	expect((await host.ok("rename_symbol", { file: "a.ts", symbol: LONG, newName: "tax" })).text).toMatch(
		/Prettier failed/,
	);
});

for (const [program, table] of [
	["ruff", "[tool.ruff]"],
	["black", "[tool.black]"],
	["isort", "[tool.isort]"],
]) {
	test.skipIf(!findOnPath(program))(`${program} keeps a file that passed it passing`, async () => {
		const made = project({ ...PYTHON, "pyproject.toml": lines(table) });
		await renamed(made, "a.py");
		expect(made.read("b.py")).toMatch(program === "isort" ? /import \\\n/ : /\(\n {4}1000/);
		expect(made.read("messy.py")).toContain("x=");
	});
}

test.skipIf(!findOnPath("ruff")).for([
	["src", "[tool.ruff.lint]"],
	["lib", '[tool.ruff]\nsrc = ["lib"]\n[tool.ruff.lint]'],
])("Ruff sorts a module in %s that is not written yet among the project's own", async ([folder, table]) => {
	const imports = (module) => lines("import shop", `from shop.${module} import tax`, "", "print(shop, tax)");
	const made = project({
		"pyproject.toml": lines("[tool.pyright]", `extraPaths = ["${folder}"]`, table, 'select = ["I"]'),
		[`${folder}/shop/__init__.py`]: "",
		[`${folder}/shop/rates.py`]: lines("tax = 1"),
		"tests/use.py": imports("rates"),
	});
	const [from, to] = [`${folder}/shop/rates.py`, `${folder}/shop/money/levies.py`];
	const { text } = await made.host({ trusted: true }).ok("move_file", { from, to });
	expect([made.read("tests/use.py"), text]).toEqual([imports("money.levies"), expect.not.stringContaining("Ruff")]);
});

test.skipIf(!findOnPath("gopls") || !findOnPath("gofmt"))("gofmt realigns", async () => {
	const made = project({
		"go.mod": "module a\n\ngo 1.21\n",
		"a.go": "package a\n\nconst (\n\ttax = 1\n\tb   = 2\n)\n",
	});
	await renamed(made, "a.go", undefined, "levied");
	expect(made.read("a.go")).toContain("\tb      = 2");
});

test.skipIf(!findOnPath("rust-analyzer") || !findOnPath("rustfmt"))("rustfmt wraps", async () => {
	const made = project({
		"Cargo.toml": lines("[package]", 'name = "a"', 'version = "0.1.0"', 'edition = "2021"'),
		"src/lib.rs": lines("pub fn tax(first: u32, second: u32) -> u32 {", "    first + second", "}"),
	});
	await renamed(made, "src/lib.rs");
	expect(made.read("src/lib.rs")).toContain("(\n    first: u32,");
});
