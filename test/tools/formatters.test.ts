import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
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

test("a formatter that stays running sees new settings, also in a config that is code", async () => {
	const made = withPackages({ ...SCRIPTS, "prettier.config.js": "export default {};" });
	const host = made.host({ trusted: true });
	const indentAfterRename = async () => {
		await host.ok("rename_symbol", { file: "a.ts", symbol: "tax", newName: LONG });
		const [, indent] = /^(\s+)1000,/m.exec(made.read("b.ts"));
		await host.ok("undo_file", { file: "a.ts", allFiles: true });
		return indent;
	};
	expect(await indentAfterRename()).toBe("  ");
	made.write({ ".editorconfig": "[*]\nindent_size = 3\n" });
	expect(await indentAfterRename()).toBe("   ");
	made.write({ "prettier.config.js": "export default { useTabs: true };" });
	expect(await indentAfterRename()).toBe("\t");
});

test("Oxfmt formats the files that passed it, by the project's settings", async () => {
	const made = withPackages({ ...SCRIPTS, ".oxfmtrc.json": { tabWidth: 3 } });
	await renamed(made, "a.ts");
	expect(made.read("b.ts")).toContain("(\n   1000,");
	expect(made.read("messy.ts")).toBe(SCRIPTS["messy.ts"].replaceAll("tax", LONG));
});

for (const [program, table] of [
	["ruff", "[tool.ruff]"],
	["black", "[tool.black]"],
	["isort", "[tool.isort]"],
]) {
	test.skipIf(!USER_ENVIRONMENT.find(program))(`${program} keeps a file that passed it passing`, async () => {
		const made = project({ ...PYTHON, "pyproject.toml": lines(table) });
		await renamed(made, "a.py");
		expect(made.read("b.py")).toMatch(program === "isort" ? /import \\\n/ : /\(\n {4}1000/);
		expect(made.read("messy.py")).toContain("x=");
	});
}

test.skipIf(!USER_ENVIRONMENT.find("gopls") || !USER_ENVIRONMENT.find("gofmt"))("gofmt realigns", async () => {
	const made = project({
		"go.mod": "module a\n\ngo 1.21\n",
		"a.go": "package a\n\nconst (\n\ttax = 1\n\tb   = 2\n)\n",
	});
	await renamed(made, "a.go", undefined, "levied");
	expect(made.read("a.go")).toContain("\tb      = 2");
});

async function moved(made, symbol, from, to) {
	const { text } = await made.host({ trusted: true }).ok("move_symbol", { symbol, from, to });
	return text;
}

test("output that changes more than layout is not used, and the reply says where", async () => {
	const made = project({
		...SCRIPTS,
		".prettierrc": "{}",
		"node_modules/prettier/package.json": {},
		"node_modules/prettier/index.js": lines(
			"exports.getFileInfo = exports.resolveConfig = exports.clearConfigCache = async () => ({});",
			'exports.format = async (text) => text.replace("duty(1000", "duty(1001").replace("duty =", "duty  =");',
		),
	});
	const text = await renamed(made, "a.ts", undefined, "duty");
	expect(text).toContain("Prettier would change more than layout (code at b.ts:3, and likewise in 1 other file)");
	expect(made.read("b.ts")).toContain("duty(1000");
	expect(made.read("a.ts")).toContain("duty  =");
});

test("Biome formats a file even where its sorting of keys cannot be used", async () => {
	const made = withPackages({
		...SCRIPTS,
		"biome.json": { assist: { actions: { source: { useSortedKeys: "on" } } } },
		"a.ts": lines("export const rates = { fee: 1, tax: 2 };"),
		"b.ts": "",
		"messy.ts": "",
	});
	const { text } = await made
		.host({ trusted: true })
		.ok("rename_symbol", { file: "a.ts", symbol: "rates.tax", newName: LONG });
	expect(made.read("a.ts")).toBe(lines("export const rates = {", "\tfee: 1,", `\t${LONG}: 2,`, "};"));
	expect(text).toContain("Biome would change more than layout");
});

const TILL = {
	...TYPESCRIPT,
	"store.ts": lines("export class Store {}"),
	"a.ts": lines(
		'import { Store } from "./store.js";',
		"",
		"export const store = new Store();",
		"",
		"export class Till {",
		"\tconstructor(readonly store: Store) {}",
		"}",
	),
};

test.for([
	[{}, "import type { Store }"],
	[{ linter: { enabled: false } }, "import { Store }"],
	[{ extends: ["./base.json"] }, "import { Store }"],
	[
		{ overrides: [{ includes: ["till.ts"], linter: { rules: { style: { useImportType: "off" } } } }] },
		"import { Store }",
	],
])("with the settings %j, Biome leaves `%s`", async ([settings, expected]) => {
	const made = withPackages({
		...TILL,
		"biome.json": settings,
		"base.json": { linter: { rules: { recommended: false } } },
	});
	await moved(made, "Till", "a.ts", "till.ts");
	expect(made.read("till.ts")).toContain(expected);
});

test("a type that a decorator reads stays imported as a value", async () => {
	const made = withPackages({
		...TILL,
		"tsconfig.json": {
			compilerOptions: { module: "nodenext", experimentalDecorators: true, emitDecoratorMetadata: true },
		},
		"biome.json": {},
		"a.ts": TILL["a.ts"].replace("export class", "@Object.seal\nexport class"),
	});
	await moved(made, "Till", "a.ts", "till.ts");
	expect(made.read("till.ts")).toContain("import { Store }");
});

test("Prettier as a mere dependency runs only where nothing else formats", async () => {
	const files = { ...SCRIPTS, "package.json": { type: "module", devDependencies: { prettier: "*" } } };
	const beside = withPackages({ ...files, "biome.json": {} });
	const alone = withPackages({ ...files, "biome.json": { formatter: { enabled: false } } });
	await renamed(beside, "a.ts");
	await renamed(alone, "a.ts");
	expect(beside.read("b.ts")).toContain("(\n\t1000,");
	expect(alone.read("b.ts")).toContain("(\n  1000,");
});

test("a new file is not formatted if its code failed where it came from, or if the root ignores it", async () => {
	const grid = lines("export const grid = [", "  1, 0,", "  0, 1,", "];");
	const made = withPackages({
		...TYPESCRIPT,
		".prettierignore": lines("shop/tables/"),
		"shop/.prettierrc": "{}",
		"shop/a.ts": `${grid}export const rate = 2;\n`,
		"shop/tables/a.ts": `${grid}export const rate = 2;\n`,
	});
	for (const folder of ["shop", "shop/tables"]) {
		await moved(made, "grid", `${folder}/a.ts`, `${folder}/grid.ts`);
		expect(made.read(`${folder}/grid.ts`)).toBe(grid);
	}
});

test("code that leaves an ignored folder is formatted, and data keeps its bytes", async () => {
	const data = lines('{"a":1}');
	const made = withPackages({
		...TYPESCRIPT,
		".prettierrc": "{}",
		".prettierignore": lines("loose/"),
		"loose/a.ts": lines("export const rate=2"),
		"loose/b.json": data,
	});
	await made.host({ trusted: true }).ok("move_file", { from: "loose", to: "strict" });
	expect([made.read("strict/a.ts"), made.read("strict/b.json")]).toEqual([lines("export const rate = 2;"), data]);
});

test.skipIf(!USER_ENVIRONMENT.find("ruff"))("Ruff does not format where Black does", async () => {
	const made = project({
		...PYTHON,
		"pyproject.toml": lines("[tool.ruff.lint]", 'select = ["F"]', "[tool.black]", "line-length = 200"),
	});
	await renamed(made, "a.py");
	expect(made.read("b.py")).toBe(PYTHON["b.py"].replaceAll("tax", LONG));
});

test.skipIf(!USER_ENVIRONMENT.find("isort"))(
	"isort sorts a module that is not written yet among the project's own",
	async () => {
		const made = project({
			".isort.cfg": lines("[settings]"),
			"a.py": lines("tax = 1", "rate = 2"),
			"b.py": lines("from a import rate, tax", "", "print(rate, tax)"),
		});
		await moved(made, "tax", "a.py", "taxes.py");
		expect(made.read("b.py")).toContain(lines("from a import rate", "from taxes import tax"));
	},
);

// These come last of those in Python, and have the same settings for Pyright, so that it is started again only once.
test.skipIf(!USER_ENVIRONMENT.find("ruff")).for([
	["src", "[tool.ruff.lint]"],
	["lib", '[tool.ruff]\nsrc = ["lib"]\n[tool.ruff.lint]'],
	["app", '[tool.ruff]\nextend = "base.toml"\n[tool.ruff.lint]'],
])("Ruff sorts a module in %s that is not written yet among the project's own", async ([folder, table]) => {
	const imports = (module) => lines("import shop", `from shop.${module} import tax`, "", "print(shop, tax)");
	const made = project({
		"pyproject.toml": lines("[tool.pyright]", 'extraPaths = ["src", "lib", "app"]', table, 'select = ["I"]'),
		"base.toml": lines('src = ["app"]'),
		[`${folder}/shop/__init__.py`]: "",
		[`${folder}/shop/rates.py`]: lines("tax = 1"),
		"tests/use.py": imports("rates"),
	});
	const from = `${folder}/shop/rates.py`;
	const to = `${folder}/shop/money/levies.py`;
	const { text } = await made.host({ trusted: true }).ok("move_file", { from, to });
	expect([made.read("tests/use.py"), text]).toEqual([imports("money.levies"), expect.not.stringContaining("Ruff")]);
});

test.skipIf(!USER_ENVIRONMENT.find("rust-analyzer") || !USER_ENVIRONMENT.find("rustfmt"))(
	"rustfmt gets an inherited edition",
	async () => {
		const made = project({
			"Cargo.toml": lines(
				"[workspace]",
				'members = ["a"]',
				'resolver = "3"',
				"[workspace.package]",
				'edition = "2024"',
			),
			"a/Cargo.toml": lines("[package]", 'name = "a"', 'version = "0.1.0"', "edition.workspace = true"),
			"a/src/lib.rs": lines("mod b;", "pub use b::{Till, rate, tax};"),
			"a/src/b.rs": lines("pub struct Till;", "pub fn rate() {}", "pub fn tax() {}"),
		});
		await renamed(made, "a/src/b.rs", undefined, "duty");
		expect(made.read("a/src/lib.rs")).toContain("{Till, duty, rate}");
	},
);
