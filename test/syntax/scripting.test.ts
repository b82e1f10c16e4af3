import { afterAll, expect, test } from "vitest";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { wordOffsets } from "../../text/words.ts";

const analyzer = new Analyzer(GRAMMARS);
afterAll(() => analyzer.stop());

test.each([
	[
		"ruby",
		"def x(x, y = x, *x) = a.x(x: x) # x",
		"declaration, declaration, plain, declaration, member(), key, plain, comment",
	],
	[
		"ruby",
		"x 1; x = x; a.x = 1; A::x; a { |x| x.new }",
		"plain(), declaration, plain, member, member(), declaration, plain()",
	],
	["ruby", 'attr_reader :x; send(:x); "x #{x}"; %w[x]; /x/', "declaration, plain, string, plain, string, string"],
	["ruby", "a(<<~E)\n  x #{x}\nE\n=begin\nx\n=end\n__END__\nx", "string, plain, comment, string"],
	[
		"php",
		"x <?php use A\\x; function x($x) { $x = x(x: $x); } # x",
		"string, import, declaration, declaration, declaration, plain(), key, plain, comment",
	],
	["php", "<?php $a->x(); $a?->x; A::x(); A::x; A::$x; $a->$x;", "member(), member, member(), member, member, plain"],
	["php", "<?php new x; new A\\x; \\A\\x(); foreach ($x as $x) {}", "plain(), plain(), plain(), plain, declaration"],
	["php", "<?php 'x'; \"x $x {$a->x}\"; <<<E\nx $x\nE;", "string, string, plain, member, string, plain"],
	[
		"lua",
		'local x = require("x"); function M.x(x) local x = x() end -- x',
		"import, string, declaration, declaration, declaration, plain(), comment",
	],
	[
		"lua",
		"a.x(); a:x(); f(a.x, { x = 1, [x] = [[x]] }); for x in x do end",
		"member(), member(), member, key, plain, string, declaration, plain",
	],
	[
		"bash",
		"x() { local x=$x; x x 'x' \"x $x $(x)\"; } # x",
		"declaration, declaration, plain, plain(), plain, string, string, plain, plain(), comment",
	],
	["bash", "for x in a; do cat <<E\nx $x\nE\ndone", "declaration, string, plain"],
	[
		"elixir",
		"import A, only: [x: 1]\ndef x(x, y \\\\ x) when x, do: A.x(x: x) # x",
		"import, declaration, declaration, plain, plain, member(), key, plain, comment",
	],
	[
		"elixir",
		'{x, ^x} = x |> x; x(1); fn x -> "x #{x}" end; ~s(x)',
		"declaration, plain, plain, plain(), plain(), declaration, string, plain, string",
	],
	["yaml", "x: &x x # x\nb: [*x, 'x']\nc: |\n  x", "declaration, declaration, string, comment, plain, string, string"],
	["json", '{"x": "x"} // x', "declaration, string, comment"],
])("roles in %s: %s", async (language, text, expected) => {
	const spans = wordOffsets(text, "x").map((start) => ({ start, end: start + 1 }));
	const found = await analyzer.occurrences(language, text, spans);
	expect(found.map(({ role, isCall }) => (isCall ? `${role}()` : role)).join(", ")).toBe(expected);
});

test.each([
	["ruby", "def f\n  a(<<E)\nb\n  E\nE\nend", ["\nb\n  E\nE"]],
	["php", "<?php a(<<<'E'\n  b\n  E);", ["<<<'E'\n  b\n  E"]],
	["lua", "a = [==[\nb]==]", ["[==[\nb]==]"]],
	["bash", "cat <<E\n  a\nE\necho 'b\nc'", ["<<E\n  a\nE", "'b\nc'"]],
	["elixir", '@doc """\na\n"""\nb = "c\nd"', ['"c\nd"']],
	["yaml", "a: |\n  b\n  c", []],
])("strings that must keep their indentation in %s: %s", async (language, text, expected) => {
	const fixed = (await analyzer.multilineStrings(language, text)).filter(({ isDoc }) => !isDoc);
	expect(fixed.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test.each([
	["json", '{"a": [1, /* , */ ], "b": ",]", // c\n}'],
	["json", ""],
	["ruby", "def f(*, **, &) = g(*, **, &)\ncase a\nin {b: [1, *]} then {b:}\nend"],
	["php", "<?php readonly class A { public private(set) (B&C)|null $a; }\nnew A()->b(...);"],
	["lua", "local a <close> = 1 // 2 ~ 3\ngoto b\n::b::"],
	["bash", "exec 3<>file\necho $((10#$a + 1))\ncase a in +(b|c)) ;; esac"],
	["bash", "cat <<A <<B\na\nA\nb\nB\n"],
	["bash", "if a \\\r\n  b; then\r\n  cat <<E\r\na\r\nE\r\nfi\r\n"],
	["yaml", "%YAML 1.2\n---\na: !Ref b\n...\n"],
])("valid %s is no problem: %s", async (language, text) => {
	expect(await analyzer.problems(language, text)).toEqual([]);
});

test("finds shell functions beyond patterns that the grammar lacks", async () => {
	const text = "f() {\n  for i do [[ $i == @(*/|[.~])* ]]; done\n  case $1 in ?(-)-a) b ;;& esac\n}\ng() { :; }";
	const spans = (await analyzer.declarations("bash", text)).map(({ parts: [{ start, end }] }) =>
		text.slice(start, end),
	);
	expect(spans).toEqual(text.split(/\n(?=g)/));
});

test.each([
	["json", "[1,,]"],
	["json", "{,}"],
	["json", '{"a": 1 "b": 2}'],
	["ruby", "def f\n  if a\n  b\nend\n"],
	["ruby", "def f\n  a\nend\nend\n"],
	["php", "<?php function f() { a() }"],
	["lua", "function f() if a then end"],
	["bash", "f() {\n  if a; then b\n}\n"],
	["bash", "f() {\n  a\n}\n}\n"],
	["bash", "f() {\n  a\n  fi\n}\n"],
	["bash", "cat <<E\n  a\n  E\n"],
	["bash", "a=$(if b)\n"],
	["elixir", "def f do\n  if a do\nend\n"],
	["elixir", "def f do\n  a\nend\nend\n"],
	["yaml", "a:\n    b: 1\n  c: 2\n"],
	["yaml", "a: b: c\n"],
])("broken %s is a problem: %s", async (language, text) => {
	expect(await analyzer.problems(language, text)).not.toEqual([]);
});
