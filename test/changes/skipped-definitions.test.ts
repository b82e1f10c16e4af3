// A check passes over the Python functions that a change cannot reach. No verdict and no later check may show that.
import { expect, onTestFinished, test } from "vitest";
import { compilerErrors } from "../../src/code/errors.ts";
import { serverFor } from "../../src/code/server-start.ts";
import { createHost } from "../../src/tools/host.ts";
import { lines, project } from "../support/project.ts";

const SHOP = lines(
	"def price() -> int:",
	"    return 1",
	"def label() -> str:",
	"    return 2",
	"class Cart:",
	"    def total(self) -> str:",
	"        return len(3)",
);
const linesOf = (errors) => errors.map(({ line }) => line);
const edit = (host, symbol, find, replace) =>
	host.call("replace_in_symbol", { file: "shop.py", symbol, find, replace });

test("pyright leaves out what it is told to, and finds it when asked again", async () => {
	const made = project({ "pyrightconfig.json": {}, "shop.py": SHOP });
	const host = createHost({ cwd: made.root, agentDir: made.agentDir, withFileQueue: (_path, run) => run() });
	onTestFinished(() => host.stop());
	const found = await host.quietContext(false).read(async (view) => {
		const source = view.read(made.path("shop.py"));
		const link = await serverFor(view, source);
		const linesWithout = async (...names) => {
			const errors = await compilerErrors(link, { source, skipped: names.map((name) => SHOP.indexOf(name)) });
			return errors.map(({ start }) => source.lines.lineAt(start)).sort();
		};
		return [await linesWithout("label", "Cart"), await linesWithout("total"), await linesWithout()];
	});
	expect(found).toEqual([[], [4], [4, 7, 7]]);
});

test("check_files after an edit shows the errors of the other functions", async () => {
	const host = project({ "pyrightconfig.json": {}, "shop.py": SHOP }).host();
	expect(linesOf((await edit(host, "price", "1", '"one"')).data.newErrors)).toEqual([2]);
	expect(linesOf((await host.call("check_files", { files: ["shop.py"] })).data.errors)).toEqual([2, 4, 7, 7]);
});

test("a rule on unused code sees the whole file", async () => {
	const shop = lines(
		"import os",
		"def _rate() -> int:",
		"    return 1",
		"def price() -> int:",
		"    return _rate() + os.getpid()",
		"def owner() -> int:",
		"    return os.getpid()",
	);
	const host = project({ "pyrightconfig.json": { typeCheckingMode: "strict" }, "shop.py": shop }).host();
	expect(linesOf((await edit(host, "price", "_rate() + os.getpid()", "1")).data.newErrors)).toEqual([2]);
});

test("taking away the comment that silenced a file reports all its errors", async () => {
	const host = project({ "pyrightconfig.json": {}, "shop.py": `# type: ignore\n${SHOP}` }).host();
	const { data } = await host.call("find_replace", {
		regexQuery: "type: ignore",
		replaceString: "A shop.",
		files: ["shop.py"],
	});
	expect(linesOf(data.newErrors)).toEqual([5, 8, 8]);
});

const STOP = lines("from typing import NoReturn", "def stop() -> NoReturn:", "    raise SystemExit");
const LABEL = ["class Label:", "    text: str = 2"];

// Each gives the files, an edit of the first, and the new errors.
const FAR_EFFECTS = {
	"code below a call that now returns": [
		{ "shop.py": STOP, "main.py": lines("from shop import stop", "stop()", ...LABEL) },
		["-> NoReturn", "-> None"],
		["main.py:4"],
	],
	"code below an assignment that now returns": [
		{ "shop.py": STOP, "main.py": lines("from shop import stop", "result = stop()", ...LABEL) },
		["-> NoReturn", "-> None"],
		["main.py:4"],
	],
	"a submodule that is no longer imported": [
		{ "main.py": lines("import urllib.request", "def get(url: str):", "    return urllib.request.urlopen(url)") },
		["import urllib.request", "import urllib.parse"],
		["main.py:3"],
	],
	"a submodule that its package no longer binds": [
		{
			"pkg/__init__.py": lines("from .a import f", "def use() -> int:", "    return a.g()"),
			"pkg/a.py": lines("f = 1", "def g() -> int: ..."),
			"pkg/b.py": lines("f = 1"),
		},
		["from .a", "from .b"],
		["pkg/__init__.py:3"],
	],
	"an import that goes below its use": [
		{ "main.py": lines("import abc", "class A(abc.ABC): ...", "x = 1") },
		["import abc\n(class.*\nx = 1)", "$1\nimport abc"],
		["main.py:1"],
	],
	"a member that a class imports": [
		{
			"shop.py": lines("LIMIT = 1"),
			"main.py": lines("class A:", "    from shop import LIMIT", "def use() -> int:", "    return A.LIMIT"),
		},
		["1", '"one"'],
		["main.py:4"],
	],
	"an old error that the check of another overload reports": [
		{
			"main.py": lines(
				"from typing import overload",
				...["@overload", "def f(x: bool) -> str: ...", "@overload", "def f(x: int) -> int: ..."],
				"def f(x): return x",
			),
		},
		["f\\(x: bool\\)", "f(x: bool, /)"],
		[],
	],
};

test.for(Object.keys(FAR_EFFECTS))("the verdict on %s", async (title) => {
	const [files, [regexQuery, replaceString], expected] = FAR_EFFECTS[title];
	const host = project({ "pyrightconfig.json": {}, ...files }).host();
	const { data } = await host.call("find_replace", { regexQuery, replaceString, files: [Object.keys(files)[0]] });
	expect([...new Set(data.newErrors.map(({ file, line }) => `${file}:${line}`))]).toEqual(expected);
});

const USE_SIZE = ["def size():", "    return make()", "def use() -> int:", "    return size()"];
const move = (symbol) => ["move_symbol", { symbol, from: "a.py", to: "b.py" }];
const rename = (symbol, newName) => ["rename_symbol", { file: "a.py", symbol, newName }];
const branchingOn = (name) =>
	lines(
		`${name} = True`,
		`if ${name}:`,
		"    size = 1",
		"else:",
		"    size = None",
		"def use() -> int:",
		"    return size",
	);
const MIXED_LIST = lines("def make():", "    return [1, 'a']", ...USE_SIZE).replace("-> int", "-> list[int]");

// Each gives the files, a rename or a move that changes a type, and the place of the error that it would add.
const CHANGED_TYPES = {
	"a variable that leaves the code which sees it narrowed": [
		{ "a.py": lines("LIMIT: int | None = 5", "SIZE = LIMIT", "def use() -> int:", "    return SIZE") },
		move("LIMIT"),
		"a.py:5",
	],
	"a class that leaves a narrowed variable": [
		{
			"a.py": lines("LIMIT: int | None = 5", "print(LIMIT)", "class Box:", "    size = LIMIT"),
			"main.py": lines("from a import Box", "box = Box()", "def use() -> int:", "    return box.size"),
		},
		move("Box"),
		"main.py:4",
	],
	"a function that comes to see all the values of a variable": [
		{
			"a.py": lines("from b import rate", "def make():", "    return rate"),
			"b.py": lines("rate = None", "rate = 3"),
			"main.py": lines("from a import make", ...USE_SIZE),
		},
		move("make"),
		"main.py:5",
	],
	"code below a moved call that never returns": [
		{ "a.py": STOP + lines("result = stop()", ...LABEL) },
		move("result"),
		"a.py:5",
	],
	"a function that leaves its stub": [
		{
			"a.py": lines("def make():", "    return None", "def stay(): ..."),
			"a.pyi": lines("def make() -> int: ..."),
			"main.py": lines("from a import make", ...USE_SIZE),
		},
		move("make"),
		"main.py:5",
	],
	"a function that comes under a comment's rules": [
		{ "a.py": MIXED_LIST, "b.py": lines("# pyright: strictListInference=true", "x = 1") },
		move("make"),
		"a.py:7",
	],
	"a function that comes under the config's rules": [
		{ "a.py": MIXED_LIST, "b.py": lines("x = 1"), "pyrightconfig.json": { strict: ["b.py"] } },
		move("make"),
		"a.py:7",
	],
	"a submodule that its package stops loading": [
		{
			"pkg/__init__.py": lines("from .a import f"),
			"pkg/a.py": lines("def f(): ...", "def g(): ..."),
			"main.py": lines("import pkg", "def use() -> None:", "    pkg.a.g()"),
		},
		["move_symbol", { symbol: "f", from: "pkg/a.py", to: "pkg/b.py" }],
		"main.py:3",
	],
	"a name that the checker knows": [
		{ "a.py": branchingOn("TYPE_CHECKING") },
		rename("TYPE_CHECKING", "TYPED"),
		"a.py:7",
	],
	"a constant of the config": [
		{ "a.py": branchingOn("DEBUG"), "pyrightconfig.json": { defineConstant: { DEBUG: true } } },
		rename("DEBUG", "VERBOSE"),
		"a.py:7",
	],
};

test.for(Object.keys(CHANGED_TYPES))("the verdict on %s", async (title) => {
	const [files, [tool, args], place] = CHANGED_TYPES[title];
	const { text } = await project({ "pyrightconfig.json": {}, ...files })
		.host()
		.call(tool, args);
	expect(text).toContain(`would add a compiler error.\n${place}:`);
});
