// Small projects in which a number passes from module to module, in many of the ways that a compiler follows.
// A link declares `v<n>` from an earlier one, and says how others get the number out again. Its lines are always as many.
import * as fc from "fast-check";

const LINES_PER_LINK = 8;

const typescript = {
	extension: "ts",
	head: ["export {};"],
	oldError: "export const old: string = 1;",
	// Each gives the declaration, and what follows the name to get the number.
	carriers: [
		(v, e) => [`export const ${v} = ${e};`, ""],
		(v, e) => [`export function ${v}() { return ${e}; }`, "()"],
		(v, e) => [`export function ${v}(): number { return ${e}; }`, "()"],
		(v, e) => [`export const ${v}: () => number = () => ${e};`, "()"],
		(v, e) => [`export const ${v} = { inner: [${e}] };`, ".inner[0]"],
		(v, e) => [`const own${v} = ${e};\nexport { own${v} as ${v} };`, ""],
		(v, e) => [`class C${v} { x; constructor() { this.x = ${e}; } }\nexport const ${v} = new C${v}();`, ".x"],
		(v, e) => [`class C${v} { get x() { return ${e}; } y(): void {} }\nexport const ${v} = new C${v}();`, ".x"],
		(v, e) => [`export function ${v}(): void {}\n${v}.x = ${e};`, ".x"],
		(v, e) => [`let l${v}: string | number = 1;\nl${v} = ${e};\nexport const ${v} = l${v};`, ""],
		(v, e) => [
			`const o${v} = { x: ${e} };\nexport declare const ${v}: { [K in keyof typeof o${v} as \`get\${Capitalize<K>}\`]: (typeof o${v})[K] };`,
			".getX",
		],
		(v, e, id) => [
			`const g${v} = ${e};\ndeclare global { interface G${id}${v} { x: typeof g${v} } }\nexport declare const ${v}: G${id}${v};`,
			".x",
		],
	],
	// Each gives the import, and the expression for the name.
	imports: [
		(v, m, local) => [`import { ${v} as ${local} } from "./${m}.js";`, local],
		(v, m, local) => [`import * as ${local} from "./${m}.js";`, `${local}.${v}`],
		(v, m, local) => [`import * as ${local} from "./${m}.js"; const w${local} = { ...${local} };`, `w${local}.${v}`],
		(v, _, local) => [`import { ${v} as ${local} } from "./stars.js";`, local],
		(v, m, local) => [`import { ${m} as ${local} } from "./spaces.js";`, `${local}.${v}`],
		(v, m) => ["", `(null as unknown as typeof import("./${m}.js")).${v}`],
	],
	barrels: (modules) => ({
		"stars.ts": modules.map((m) => `export * from "./${m}.js";`),
		"spaces.ts": modules.map((m) => `export * as ${m} from "./${m}.js";`),
	}),
	probes: [(e) => `export function probe(): number { return ${e}; }`],
};

const python = {
	extension: "py",
	head: ["from typing import TYPE_CHECKING"],
	oldError: "old: str = 1\ndef failing() -> str:\n    return 1",
	carriers: [
		(v, e) => [`${v} = ${e}`, ""],
		(v, e) => [`def ${v}():\n    return ${e}`, "()"],
		(v, e) => [`def ${v}() -> int:\n    return ${e}`, "()"],
		(v, e) => [`def ${v}(flag):\n    return flag(${e})`, "(lambda n: n) or 1"],
		(v, e) => [`def same${v}(x):\n    return x\ndef ${v}():\n    return same${v}(${e})`, "()"],
		(v, e) => [`def ${v}(x):\n    return x if x else ${e}`, "(1)"],
		(v, e) => [`class ${v}:\n    def load(self) -> None:\n        self.x = ${e}`, "().x"],
		(v, e) => [`class B${v}:\n    x = ${e}\nclass ${v}(B${v}):\n    def y(self) -> int:\n        return 1`, "().x"],
		(v, e) => [`${v} = 1\ndef set${v}() -> None:\n    global ${v}\n    ${v} = ${e}`, ""],
		(v, e) => [`if TYPE_CHECKING:\n    ${v} = [${e}]`, "[0]"],
		(v, e) => [`try:\n    ${v} = ${e}\nexcept OSError:\n    ${v} = 1`, ""],
	],
	imports: [
		(v, m, local, id) => [`from ${id}.${m} import ${v} as ${local}`, local],
		(v, m) => [`from .${m} import ${v}`, v],
		(v, m, local) => [`from . import ${m} as ${local}`, `${local}.${v}`],
		(v, m, _, id) => [`import ${id}.${m}`, `${id}.${m}.${v}`],
		(v, m) => [`from .${m} import *`, v],
		(v, _, local) => [`from .stars import ${v} as ${local}`, local],
		(v, m, local) => [`from .spaces import ${m} as ${local}`, `${local}.${v}`],
		(v, m, local, id) => [`import ${id}.spaces as ${local}`, `${local}.${m}.${v}`],
		(v, m, local) => [`from . import ${m} as ${local}; w${local} = ${local}`, `w${local}.${v}`],
	],
	barrels: (modules) => ({
		"__init__.py": [],
		"stars.py": modules.map((m) => `from .${m} import *`),
		"spaces.py": modules.map((m) => `from . import ${m}`),
	}),
	// A check passes over the functions that a change cannot reach, so most of these reach it without naming it.
	probes: [
		(e) => `def probe() -> int:\n    return ${e}`,
		(e) => `def probe() -> int:\n    was: str = 1\n    return ${e}`,
		(e) => `held = ${e}\ndef probe() -> int:\n    return held`,
		(e) => `def inner():\n    return ${e}\ndef probe() -> int:\n    return inner()`,
		(e) => `class P:\n    def other(self) -> str:\n        return 1\n    def probe(self) -> int:\n        return ${e}`,
		(e) =>
			`class P:\n    def load(self) -> None:\n        self.x = ${e}\n    def probe(self) -> int:\n        return self.x`,
		(e) => `class B:\n    x = ${e}\nclass P(B):\n    def probe(self) -> int:\n        return self.x`,
		(e) => `class B:\n    x = ${e}\ndef probe(given: "B") -> int:\n    return given.x`,
		(e) =>
			`class B:\n    def get(self) -> int:\n        return 1\nclass P(B):\n    def get(self):\n        return ${e}`,
	],
};

export const LANGUAGES = { typescript, python };

const choice = fc.integer({ min: 0, max: 9999 }).map(Math.abs);
const link = fc.record({
	carrier: choice,
	style: choice,
	probeStyle: choice,
	probe: choice,
	back: fc.constantFrom(1, 1, 1, 2),
});

/** A project, and a change to one of its links. */
export const cases = fc.noBias(
	fc.record({
		links: fc.array(link, { minLength: 4, maxLength: 5 }),
		at: fc.constantFrom(0, 0, 1, 2),
		change: fc.constantFrom("text", "text", "text", "other number", "carrier", "removal", "rename", "move"),
		carrier: choice,
	}),
);

const pick = (list, index) => list[index % list.length];

/** The files by their names in the folder `id`. With `change`, the text of the link `at` is changed and its users are not. */
export function filesOf(language, id, { links, at, carrier }, change?) {
	const declared = (index, value = "") => pick(language.carriers, links[index].carrier)(`v${index}`, value, id);
	const read = (index, style, local) => {
		const [statement, name] = pick(language.imports, style)(`v${index}`, `m${index}${id}`, local, id);
		return { statement, value: `(${name}${declared(index)[1]})` };
	};
	const files = language.barrels(links.map((_, index) => `m${index}${id}`));
	for (const [index, { style, probeStyle, probe, back }] of links.entries()) {
		const { statement, value } =
			index < back ? { statement: "", value: "1" } : read(index - back, style, `from${index}`);
		const changed = {
			text: declared(index, '"text"')[0],
			"other number": declared(index, `${value} + 1`)[0],
			carrier: pick(language.carriers, carrier)(`v${index}`, value, id)[0],
			removal: "",
		};
		const code = ((index === at ? changed[change] : undefined) ?? declared(index, value)[0]).split("\n");
		const padding = Array(LINES_PER_LINK - code.length).fill("");
		files[`m${index}${id}.${language.extension}`] = [...language.head, statement, ...code, ...padding];
		const probed = read(index, probeStyle, "probed");
		files[`p${index}.${language.extension}`] = [
			probed.statement,
			language.oldError,
			pick(language.probes, probe)(probed.value),
		];
	}
	return Object.fromEntries(Object.entries(files).map(([name, rows]) => [`${id}/${name}`, `${rows.join("\n")}\n`]));
}
