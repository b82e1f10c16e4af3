import { afterAll, expect, test } from "vitest";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { wordOffsets } from "../../text/words.ts";

const analyzer = new Analyzer(GRAMMARS);
afterAll(() => analyzer.stop());

async function rolesOfX(language, text) {
	const spans = wordOffsets(text, "x").map((start) => ({ start, end: start + 1 }));
	const occurrences = await analyzer.occurrences(language, text, spans);
	const describe = ({ role, isCall, module, receiver }) =>
		[role, isCall && "call", module, receiver && text.slice(receiver.start, receiver.end)].filter(Boolean).join(" ");
	return occurrences.map(describe).join(", ");
}

test.each([
	["typescript", 'import { x as y, z as x } from "./x";', "import ./x, import ./x, string"],
	["typescript", 'export { x } from "a"; export * as x from "b"; export { x };', "import a, import b, plain"],
	["typescript", 'import x = require("a"); const { x: y } = await import("b");', "import a, import b"],
	["typescript", 'import("a").then(({ x }) => x());', "import a, plain call"],
	["javascript", 'const x = require("a").x, { b = x } = require("x");', "import a, import a, plain, string"],
	["typescript", "function x<x>(x, [x], ...x) { let x = x; }", `${"declaration, ".repeat(6)}plain`],
	[
		"javascript",
		"for (const x of x) try {} catch (x) { x = (x = 1) => 1 }",
		"declaration, plain, declaration, plain, declaration",
	],
	[
		"typescript",
		'a.b.x(); a!.x; f()?.x; a["x"](); let v: n.x, w: T["x"];',
		"member call b, member a, member, member call a, member n, member T",
	],
	["typescript", '({ x: 1, x, "x": 2, [x]: 3 }); function f({ x, x: y }) {}', "key, plain, key, plain, key, key"],
	[
		"typescript",
		"new x(); x`a`; @x class A { @a.x() m() { x!(x); } }",
		"plain call, plain call, plain call, member call a, plain call, plain",
	],
	["typescript", `/* 🙂 x */ "x"; \`x \${x}\`; /x/; // x`, "comment, string, string, plain, string, comment"],
	["tsx", "<x x={x}>x</x>", "plain call, key, plain, string, plain"],
	["python", "from ..a.b import x as y\nimport p.x, q as x", "import ..a.b, import p.x, import q"],
	[
		"python",
		"def x(x, *x, y=x):\n  x, y = x.x(x=x)",
		"declaration, declaration, declaration, plain, declaration, plain, member call x, key, plain",
	],
	[
		"python",
		'@x\ndef f():\n  "x"\n  return f"x {x}", a["x"]  # x',
		"plain call, string, string, plain, member a, comment",
	],
])("%s: %s", async (language, text, expected) => {
	expect(await rolesOfX(language, text)).toBe(expected);
});

test.each([
	["typescript", "interface A<in out T, const in U = T> {\n  <B>(b: B): A<B>\n  // Another.\n  <C>(c: C): C\n}"],
	["typescript", 'export type * as a from "a";\nexport { b } from "b" with { type: "json" };'],
	["typescript", 'type A = import("a").B<1>[];\ntype C = `\\`a\\``;\ntype D = [symbol: 1];'],
	["typescript", 'declare module "a" {\n  global {\n    var b: 1;\n  }\n}'],
	["typescript", "abstract class A { static accessor a = 1; accessor b = 1; abstract override readonly c: 1 }"],
	["typescript", "for (using a of b) {}\ninterface A {\n  abstract: 1\n  in: 2\n}"],
	["tsx", 'const a = <a href="?a=1&b=2">a & b</a>;'],
	["javascript", "class A {\n  #a\n  [b] = 1\n  accessor c = 1\n}"],
	["python", "class A[T = int]: pass\ndef f():\n    a = (1 +\n2)\n    return a"],
])("valid %s is no problem: %s", async (language, text) => {
	expect(await analyzer.problems(language, text)).toEqual([]);
});

test.each([
	["typescript", "function a() { return (1; }", "missing `)`"],
	["javascript", "let a = = 1;", "cannot parse"],
	["python", "def f():\n    a = 1\n      return a", "unexpected indentation"],
	["python", "def f():\n    a = 1\n  return a", "unexpected indentation"],
	["python", "if a:\n    b\n  else:\n    c", "unexpected indentation"],
	["python", "def f():\n\ta\n        b", "unexpected indentation"],
	["python", "def f():\nreturn 1", "expected an indented block"],
	["python", "try:\n    a\nb", /expected `except`|cannot parse/],
])("broken %s is a problem: %s", async (language, text, message) => {
	expect((await analyzer.problems(language, text))[0].message).toMatch(message);
});

test("finds the strings that cross lines, and knows docstrings", async () => {
	const strings = async (language, text) =>
		(await analyzer.multilineStrings(language, text)).map(({ start, end, isDoc }) => [text.slice(start, end), isDoc]);
	expect(await strings("python", 'def f():\n  # c\n  """a\n  b"""\n  g("""c\nd""", "e")')).toEqual([
		['"""a\n  b"""', true],
		['"""c\nd"""', false],
	]);
	expect(await strings("typescript", "let a: string = `a\nb` + `c`;")).toEqual([["`a\nb`", false]]);
});

test("copes with a huge line and with deep nesting", async () => {
	const wide = `${"x(1);".repeat(5000)}"${"a".repeat(1_000_000)}"`;
	expect(await rolesOfX("javascript", wide)).toBe(Array(5000).fill("plain call").join(", "));
	const deep = `const a = ${"[x,".repeat(20_000)}${"]".repeat(20_000)};`;
	expect(await rolesOfX("typescript", deep)).toBe(Array(20_000).fill("plain").join(", "));
});
