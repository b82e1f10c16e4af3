// Each program prints what its modules did as they loaded. It must print the same after a move.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const PYTHON_TABLE = `import logging
TABLE = {}
def table():
    return TABLE
def put():
    TABLE["put"] = 1
def by_alias():
    mine = TABLE
    mine["alias"] = 1
ACTIONS = {"put": put}
def state():
    return TABLE, logging.getLogger("shop").level
`;

test.each([
	["a call of an item", 'from table import ACTIONS\nDONE = ACTIONS["put"]()'],
	["a method of a result", 'from table import table\nDONE = table().setdefault("a", 1)'],
	["an item of a result", 'from table import table\ntable()["a"] = 1'],
	["a local name for shared state", "from table import by_alias\nDONE = by_alias()"],
	["a function's own import", "def fill():\n    from table import put\n    put()\nDONE = fill()"],
	["a chain whose value is dropped", 'import logging\nif True:\n    logging.getLogger("shop").setLevel(10)'],
	[
		"a method of an own object",
		"from table import put\nclass Job:\n    def run(self):\n        put()\nJOBS = [Job()]\nfor job in JOBS:\n    job.run()",
	],
	[
		"a method that a constructor calls",
		"from table import put\nclass Job:\n    def run(self):\n        put()\n    def __init__(self):\n        self.run()\nJOB = Job()",
	],
	[
		"a method that a library's constructor calls",
		"from collections import UserDict\nfrom table import put\nclass Seen(UserDict):\n    def __setitem__(self, key, value):\n        put()\nSEEN = Seen(a=1)",
	],
	["a logger in a variable", 'import logging\nLOG = logging.getLogger("shop")\nLOG.setLevel(10)'],
	["an import that nothing uses", "import verbose"],
	["a module two imports away", "from near import NEAR\nKEEP = NEAR"],
])("Python: %s still runs", async (_, code) => {
	const made = project({
		"table.py": PYTHON_TABLE,
		"verbose.py": 'import logging\nlogging.root.manager.getLogger("shop").setLevel(10)\n',
		"far.py": 'from table import TABLE\nTABLE["far"] = FAR = 1\n',
		"near.py": "from far import FAR\nNEAR = FAR\n",
		"a.py": `${code}\nTAX = 2\n`,
		"main.py": "from a import TAX\nfrom table import state\nprint(TAX, state())\n",
	});
	const run = () => execFileSync("python3", ["-B", "main.py"], { cwd: made.root, encoding: "utf8" });
	const before = run();
	expect(before).not.toContain("({}, 0)");
	await made.host().ok("move_symbol", { symbol: "TAX", from: "a.py", to: "b.py" });
	expect(run()).toBe(before);
});

const SCRIPT_TABLE = `export const TABLE = new Map();
export const table = () => TABLE;
export const ACTIONS = [() => TABLE.set("item", 1)];
export function byAlias() { const mine = TABLE; mine.set("alias", 1); }
`;

test.each([
	["a call of an item", 'import { ACTIONS } from "./table.mjs";\nexport const done = ACTIONS[0]();'],
	["a method of a result", 'import { table } from "./table.mjs";\nexport const done = table().set("a", 1);'],
	["a local name for shared state", 'import { byAlias } from "./table.mjs";\nexport const done = byAlias();'],
	[
		"a function that a factory made",
		'import { byAlias } from "./table.mjs";\nfunction job(run) { return { run }; }\nconst one = job(() => byAlias());\none.run();',
	],
	[
		"a factory's result that is called at once",
		'import { byAlias } from "./table.mjs";\nfunction job() { return () => byAlias(); }\nexport const done = job()();',
	],
	[
		"a method of an object literal",
		'import { byAlias } from "./table.mjs";\nconst app = { start() { byAlias(); } };\napp.start();',
	],
	[
		"a method that a library's constructor calls",
		'import { byAlias } from "./table.mjs";\nclass Seen extends Set { add() { byAlias(); } }\nexport const seen = new Seen([1]);',
	],
	["a module that it uses", 'import { far } from "./far.mjs";\nexport const keep = () => far;'],
])("JavaScript: %s still runs", async (_, code) => {
	const made = project({
		"table.mjs": SCRIPT_TABLE,
		"far.mjs": 'import { TABLE } from "./table.mjs";\nexport const far = TABLE.set("far", 1);\n',
		"a.mjs": `${code}\nexport const tax = 2;\n`,
		"main.mjs": 'import { tax } from "./a.mjs";\nimport { TABLE } from "./table.mjs";\nconsole.log(tax, TABLE.size);\n',
	});
	await made.host().ok("move_symbol", { symbol: "tax", from: "a.mjs", to: "b.mjs" });
	expect(execFileSync(process.execPath, ["main.mjs"], { cwd: made.root, encoding: "utf8" })).toBe("2 1\n");
});

test.each([
	["one importer does not load the module", 'import { size } from "./a.mjs";', "size"],
	[
		"it reads as it loads what the module has set",
		'import { early } from "./a.mjs";\nimport "./far.mjs";',
		"() => early",
	],
])("the source goes on loading a module where %s", async (_, imports, read) => {
	const early = read === "size" ? "" : "export const early = TABLE.size;\n";
	const made = project({
		"table.mjs": SCRIPT_TABLE,
		"far.mjs": 'import { TABLE } from "./table.mjs";\nexport const far = TABLE.set("far", 1);\n',
		"a.mjs": `import { far } from "./far.mjs";\nimport { TABLE } from "./table.mjs";\n${early}export const size = () => TABLE.size;\nexport const tax = () => far;\n`,
		"other.mjs": 'import "./far.mjs";\nimport { size } from "./a.mjs";\nsize();\n',
		"main.mjs": `${imports}\nconsole.log((${read})());\n`,
	});
	await made.host().ok("move_symbol", { symbol: "tax", from: "a.mjs", to: "c.mjs" });
	expect(made.node("main.mjs")).toBe("1\n");
});
