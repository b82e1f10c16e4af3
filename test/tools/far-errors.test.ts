// Errors that a change causes away from its own text, and old errors that it does not cause.
import { expect, test } from "vitest";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const SHOP = {
	"tax.py": lines("def tax(n: int) -> int:", "    return n", "", "", "def other() -> int:", "    return 1"),
	"cart.py": lines(
		"import os",
		"",
		"from tax import tax",
		"",
		"",
		"class Cart:",
		"    def due(self) -> str:",
		"        return tax(1)",
		"",
		"    def far(self) -> int:",
		"        return os.sep",
	),
};
const RENAME = { file: "tax.py", symbol: "tax", newName: "levy" };
const errorLines = async (host) =>
	(await host.ok("check_files", { files: ["cart.py"] })).data.errors.map(({ line }) => line);

test("old errors do not stop a rename or a move, and all are listed afterwards", async () => {
	const host = project(SHOP).host();
	for (const [tool, args] of [
		["rename_symbol", { ...RENAME, dryRun: true }],
		["rename_symbol", RENAME],
		["move_symbol", { symbol: "levy", from: "tax.py", to: "levies.py" }],
	]) {
		expect((await host.ok(tool, args)).data).toMatchObject({ checked: "compiler", newErrors: [] });
		expect(await errorLines(host)).toEqual([8, 11]);
	}
});

test("under strict rules, an import that only other functions use is not unused, and a private name is refused", async () => {
	const host = project({ ...SHOP, "pyrightconfig.json": { typeCheckingMode: "strict" } }).host();
	const { data } = await host.refused("rename_symbol", { ...RENAME, newName: "_levy" }, /"_levy" is private/);
	expect(data.newErrors.map(({ message }) => message).join()).not.toContain('"os"');
	expect((await host.ok("rename_symbol", { ...RENAME, newName: "o" })).data.newErrors).toEqual([]);
});

test("an edit reports the error that it adds to another function, and not the old one there", async () => {
	const host = project({
		"a.py": lines(
			"class Box:",
			"    def __init__(self):",
			"        self.size = 1",
			"",
			"    def double(self) -> int:",
			"        missing()",
			"        return self.size * 2",
		),
	}).host();
	const { data } = await host.ok("replace_in_symbol", {
		file: "a.py",
		symbol: "__init__",
		find: "1",
		replace: '"one"',
	});
	expect(data.newErrors).toMatchObject([{ line: 7 }]);
});

const FILLER = Array.from({ length: 20 }, (_, index) => `def filler_${index}() -> int: return ${index}`);

test.each([
	["what it returns for one argument", "def pick(x): return x", "return x", "return [x][0] and None"],
	["a variable of the module", "def pick(x) -> str: global last; last = x.a; return x", "x.a", "1"],
	["an attribute", 'class Box:\n    def pick(self) -> None: self.last = ""', '""', "1"],
])(
	"an edit that keeps a function's type reports what it breaks two steps away, by %s",
	async (_, code, find, replace) => {
		const value = code.startsWith("class") ? "Box().last" : code.includes("global") ? "last" : 'pick("a")';
		const users = ['last = ""', `def middle(): return ${value}`, "def far() -> str: return middle()"];
		const host = project({ "a.py": lines(...users, code, ...FILLER) }).host();
		const { data } = await host.ok("replace_in_symbol", { file: "a.py", symbol: "pick", find, replace });
		expect(data.newErrors).toMatchObject([{ line: 3 }]);
	},
);

test.each([
	["an attribute", "Box.load", 'class Box:\n    def load(self) -> None: self.last = ""', "Box()", "kept.last"],
	["a result", "load", 'def load(x): return x or ""', 'load("a")', "kept"],
])("an edit reports what it breaks through %s that a script keeps", async (_, symbol, code, made, used) => {
	const script = [`def show() -> str: return ${used}`, `if __name__ == "__main__": kept = ${made}`];
	const host = project({ "a.py": lines(...script.slice(0, 1), code, ...FILLER, script[1]) }).host();
	const [find, replace] = symbol === "load" ? ["x or", "x and x.count(x) or"] : ['""', "1"];
	const { data } = await host.ok("replace_in_symbol", { file: "a.py", symbol, find, replace });
	expect(data.newErrors).toMatchObject([{ line: 1 }]);
});

test("an edit reports the import that it leaves unused, under strict rules", async () => {
	const code = ["def a() -> None:", "    print(1)", "    print(os.sep)", "def b() -> str: return sys.prefix"];
	const host = project({
		"pyrightconfig.json": { typeCheckingMode: "strict" },
		"a.py": lines("import os", "import sys", ...code, ...FILLER),
	}).host();
	for (const [find, replace] of [
		["os.sep", "2"],
		["print(os", "# print(os"],
		["print(1)", "import os"],
	]) {
		const { data } = await host.ok("replace_in_symbol", { file: "a.py", symbol: "a", find, replace, dryRun: true });
		expect(data.newErrors, replace).toMatchObject([{ line: 1 }]);
	}
});

test("an old error that stands on one function, and is found in checking another, is not new", async () => {
	const host = project({
		"a.py": lines(
			"from typing import overload",
			"@overload",
			"def parse(value: int) -> int: ...",
			"@overload",
			"def parse(value: object) -> str: ...",
			"def parse(value: object) -> int | str: return 1",
			"class Box:",
			"    def size(self) -> int: return 1",
		),
	}).host();
	expect((await host.ok("check_files", { files: ["a.py"] })).data.errors).toMatchObject([{ line: 3 }]);
	for (const [tool, args] of [
		["replace_in_symbol", { symbol: "Box.size", find: "1", replace: "2" }],
		["rename_symbol", { symbol: "Box.size", newName: "area" }],
		["change_signature", { symbol: "Box.area", parameters: [{ code: "scale: int", value: "1" }] }],
	])
		expect((await host.ok(tool, { file: "a.py", ...args })).data).toMatchObject({ checked: "compiler", newErrors: [] });
	const { data } = await host.ok("replace_in_symbol", { file: "a.py", symbol: "Box.area", find: "2", replace: '"2"' });
	expect(data.newErrors).toMatchObject([{ line: 8 }]);
});

test.each([
	[
		"a type asks for it",
		"type Fits<T> = T extends { tax: unknown } ? true : false;",
		"const fits: Fits<typeof all> = true;",
	],
	[
		"a type makes a name of it",
		`type Getter = \`get\${Capitalize<keyof typeof all>}\`;`,
		'const getter: Getter = "getTax";',
	],
])("a rename is refused for an error away from the name, where %s", async (_, ...code) => {
	const made = project({
		...TYPESCRIPT,
		"tax.ts": lines("export const tax = 1;"),
		"user.ts": lines('import * as all from "./tax.js";', "console.log(all.tax);", ...code),
	});
	await made.host().refused("rename_symbol", { ...RENAME, file: "tax.ts" }, /user\.ts:4/);
});

test("a rename is refused where a type asks for the new name", async () => {
	const made = project({
		...TYPESCRIPT,
		"tax.ts": lines("export const tax = 1;"),
		"user.ts": lines(
			'import * as all from "./tax.js";',
			"console.log(all.tax);",
			'export const has: "levy" extends keyof typeof all ? true : false = false;',
		),
	});
	await made.host().refused("rename_symbol", { ...RENAME, file: "tax.ts" }, /user\.ts:3/);
});

test("a Python name that is part of a type is checked everywhere: a parameter, a constant", async () => {
	const host = project({
		"a.py": lines(
			"from typing import Literal, Protocol",
			'MODE = "r"',
			"class Handler(Protocol):",
			"    def __call__(self, event: int) -> int: ...",
			"def on_click(event: int) -> int: return event",
			"def mode_of(): return MODE",
			'def run(handler: Handler, mode: Literal["r"]) -> None: ...',
			"def main() -> None: run(on_click, mode_of())",
		),
	}).host();
	await host.refused("rename_symbol", { file: "a.py", symbol: "event", line: 5, newName: "click" }, /a\.py:8/);
	await host.refused("rename_symbol", { file: "a.py", symbol: "MODE", newName: "usual" }, /a\.py:8/);
});
