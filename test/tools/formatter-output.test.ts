import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { changeBeyondLayout } from "../../fallback/formatting/compare.ts";
import { languageOf } from "../../fallback/heuristics/file-types.ts";
import { useGrammars } from "../../fallback/syntax/grammar-modules.ts";
import { isComponent } from "../../src/languages/components/syntax/markup.ts";
import { changeBeyondLayout as inComponent } from "../../src/languages/components/syntax/requests.ts";
import { GRAMMARS, LANGUAGES } from "../../src/languages/index.ts";
import { changeBeyondLayout as inScript } from "../../src/languages/typescript/syntax/requests.ts";

useGrammars(GRAMMARS);

async function change(path, before, after) {
	const language = languageOf(path) ?? "";
	if (isComponent(path)) return inComponent(path, before, after)?.what;
	if (LANGUAGES[language]?.syntax.changeBeyondLayout) return inScript(path, before, after)?.what;
	return (await changeBeyondLayout(language, before, after))?.what;
}

// biome-ignore format: one line per case
test.for([
	["a.ts", `const a = {'b': 'it\\'s', c: 0XFF, d: 1.50, e: /x/mg}`, `const a = {\n\tb: "it's",\n\t"c": 0xff,\n\td: 1.5,\n\te: /x/gm,\n};`],
	["a.ts", "f(x => new A, a && (b && c) || d);;", "f((x) => new A(), (a && b && c) || d)"],
	["a.ts", "type A = B | (C | D); interface E { a: 1, in_b: 2 }", "type A =\n| B\n| C\n| D\ninterface E {\na: 1\nin_b: 2\n}"],
	["a.ts", 'import { b } from "b"; // why\nimport { A } from "a";\nimport { c } from "b";', 'import type { A } from "a";\nimport { b, c } from "b"; // why'],
	["a.cjs", "const b = require('b').c\nconst { a } = require('a')", 'const { a } = require("a");\nconst b = require("b").c;'],
	["a.tsx", "<p title='a'>one two <b>x</b></p>", '<p title="a">\n\tone\n\ttwo{" "}\n\t<b>x</b>\n</p>;'],
	["a.vue", "<script>let a='b'</script><template><A :b='a'/></template>", '<script>\nlet a = "b";\n</script>\n<template><A :b="a" /></template>'],
	["a.jsonc", '{"a":[1,2,]}', '{\n\t"a": [1, 2]\n}'],
	["a.css", "a{color:#FFF;top:.50px}", "a {\n\tcolor: #fff;\n\ttop: 0.5px;\n}"],
	["a.py", "class A():\n  ''' doc '''\n  x = u'a' 'b',; y = (1)", 'class A:\n    """doc"""\n\n    x = ("ab",)\n    y = 1'],
	["a.py", "x: A[B, C] | D | None", "x: (\n    A[B, C]\n    | D\n    | None\n)"],
	["a.py", "import b, a\nfrom c import e, d", "import a\nimport b\nfrom c import (\n    d,\n    e,\n)"],
	["a.go", 'package a\nimport ("b"; "a")\nfunc f() (int) { if (x) { return 0XF }; }', 'package a\nimport (\n"a"\n"b"\n)\nfunc f() int {\nif x {\nreturn 0xF\n}\n}'],
	["a.rs", "use b::{d, c};\n#[cfg(x)] use a::{e};\nfn f() { match x { A => { g() } B => { return } } }", "#[cfg(x)]\nuse a::e;\nuse b::{c, d};\nfn f() { match x { A => g(), B => { return; } } }"],
])("in %s, it is layout to reformat %j", async ([path, before, after]) => {
	expect(await change(path, before, after)).toBeUndefined();
});

const INJECTED = 'from "a";\n@wired export class B { constructor(a: A) {} }';

// biome-ignore format: one line per case
test.for([
	["a.ts", 'f("✔")', 'f("√")', "code"],
	["a.ts", 'f("a b")', 'f("a  b")', "code"],
	["a.ts", 'f("1")', "f(1)", "code"],
	["a.ts", "f(`a\n b`)", "f(`a\nb`)", "code"],
	["a.ts", "(a + b) * c", "a + b * c", "code"],
	["a.ts", "(a || b) && c", "a || b && c", "code"],
	["a.ts", "(a?.b).c", "a?.b.c", "code"],
	["a.ts", "[a, , b]", "[a, b]", "code"],
	["a.ts", "a;\n(b)", "a\n(b)", "code"],
	["a.ts", "let a = 1", "const a = 1", "code"],
	["a.ts", "a();\nb();", "a();", "code"],
	["a.ts", 'import "b";\nimport "a";', 'import "a";\nimport "b";', "code"],
	["a.ts", 'import { a, b } from "a";', 'import { a } from "a";', "an import"],
	["a.ts", `import { A } ${INJECTED}`, `import type { A } ${INJECTED}`, "an import"],
	["a.cjs", 'setup();\nconst a = require("a");', 'const a = require("a");\nsetup();', "an import"],
	["a.ts", "a(); // ✔ done", "a(); // √ done", "a comment"],
	["a.tsx", "<p>a <b /></p>", "<p>a\n<b /></p>", "code"],
	["a.vue", "<script>f('a')</script>", "<script>f('A')</script>", "code"],
	["a.vue", "<template>✔</template>", "<template>√</template>", "code"],
	["a.json", '{"a":1,"b":2}', '{"b":2,"a":1}', "code"],
	["a.css", 'a{content:"✔"}', 'a{content:"√"}', "code"],
	["a.py", "x = (a,)", "x = (a)", "code"],
	["a.py", "x[a,]", "x[a]", "code"],
	["a.py", "x = r'\\n'", "x = '\\n'", "code"],
	["a.py", "x = f'{a}'", "x = '{a}'", "code"],
	["a.py", "if a:\n  b\n  c", "if a:\n  b\nc", "code"],
	["a.py", "setup()\nimport a", "import a\nsetup()", "an import"],
	["a.go", "package a\nvar a = `b c`", "package a\nvar a = `b  c`", "code"],
	["a.rs", "fn f() { g(); }", "fn f() { g() }", "code"],
	["a.rs", 'fn f() { m!("a") }', 'fn f() { m!("b") }', "code"],
	["a.rs", "#[cfg(x)]\nuse b;\nuse a;", "#[cfg(x)]\nuse a;\nuse b;", "an import"],
])("in %s, it is more than layout to turn %j into %j", async ([path, before, after, what]) => {
	expect(await change(path, before, after)).toBe(what);
});

test("Prettier, in quite another style, changes only the layout of real code", async () => {
	const folder = join(import.meta.dirname, "../../text");
	const style = { printWidth: 50, semi: false, singleQuote: true, arrowParens: "avoid" } as const;
	for (const name of readdirSync(folder).filter((each) => each.endsWith(".ts"))) {
		const text = readFileSync(join(folder, name), "utf8");
		expect(await change(name, text, await format(text, { ...style, filepath: name })), name).toBeUndefined();
	}
});
