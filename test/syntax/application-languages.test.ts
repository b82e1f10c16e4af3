import { afterAll, expect, test } from "vitest";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { wordOffsets } from "../../text/words.ts";

const analyzer = new Analyzer(GRAMMARS);
afterAll(() => analyzer.stop());

// Each `x` is followed by what it does: its role, `()` for a call, and its module or receiver.
test.each([
	["swift", "import struct A.x«import A»"],
	[
		"swift",
		"func x«declaration»(x«declaration»: Int) { let (x«declaration», _) = a.b?.x«member() b»(x«key»: x«plain») }",
	],
	["swift", 'x«plain()» { x«declaration» in "x«string» \\(x«plain»[0])" } // x«comment»'],
	["swift", "func f() { if let x«declaration» = a { return .x«member» }\nfor x«declaration» in x«plain» {} }"],
	["kotlin", "import a.b.x«import a.b» as y\nimport a.Y as x«import a»"],
	["kotlin", "fun x«declaration»(x«declaration»: Int) { val x«declaration» = a!!.x«member() a»(x«key» = x«plain») }"],
	["kotlin", `val a = x«plain()»<Int> { x«declaration» -> "x«string» \${x«plain»}" + A::x«member A» } // x«comment»`],
	["kotlin", "@x«plain()» class A : x«plain()»(), b.x«member b»"],
	["scala", "import a.b.{x«import a.b» => y}\nimport a.x«import a»"],
	["scala", "def x«declaration»(x«declaration»: Int) = a.x«member() a»[Int](x«key» = x«plain»)"],
	[
		"scala",
		`val a = b match { case Some(x«declaration») => s"x«string» \${x«plain»}" + new x«plain()» } // x«comment»`,
	],
	["haskell", "import A.B (x«import A.B»)"],
	["haskell", "x«declaration» :: Int\nx«declaration» (Just x«declaration») = M.x«member() M» x«plain» -- x«comment»"],
	["haskell", 'f = x«plain()» $ \\x«declaration» -> a { x«key» = "x«string»" } `x«plain()»` 1'],
	["zig", 'const x«import a.zig» = @import("a.zig").x«import a.zig»;'],
	[
		"zig",
		"fn x«declaration»(x«declaration»: u8) void { var x«declaration» = a.x«member() a»(.{ .x«key» = x«plain» }); }",
	],
	["zig", 'fn f() void { x«plain» = "x«string»"; if (a) |x«declaration»| x«plain()»(); } // x«comment»'],
	["dart", "import 'x«string».dart' as y show x«import x.dart»;"],
	["dart", "void x«declaration»(int x«declaration») { var x«declaration» = a?.x«member() a»(x«key»: x«plain»); }"],
	["dart", `f() => new x«plain()»<int>('x«string» \${x«plain»}')..x«member()»(); // x«comment»`],
])("%s: %s", async (language, marked) => {
	const text = marked.replace(/«.*?»/g, "");
	const spans = wordOffsets(text, "x").map((start) => ({ start, end: start + 1 }));
	const marks = (await analyzer.occurrences(language, text, spans)).map(({ role, isCall, module, receiver }) =>
		`${role}${isCall ? "()" : ""} ${module ?? (receiver ? text.slice(receiver.start, receiver.end) : "")}`.trim(),
	);
	expect(marks).toEqual(marked.match(/(?<=«).*?(?=»)/g));
});

test.each([
	["kotlin", 'val a = "$x"'],
	["scala", 'val a = s"$x"'],
	["dart", "var a = '$x';"],
])("%s: a name after a dollar sign is code", async (language, text) => {
	const start = text.indexOf("x");
	expect(await analyzer.occurrences(language, text, [{ start, end: start + 1 }])).toMatchObject([{ role: "plain" }]);
});

test.each([
	["swift", "let a = ", '"""\n  b\n  """', ""],
	["swift", "let a = ", '#"""\n  b\n  """#', ""],
	["kotlin", "val a = ", '"""\n  b\n"""', ""],
	["scala", "val a = s", '"""\n  $b\n"""', ""],
	["haskell", "a = [q|", "\n  b\n", "|]"],
	["zig", "const a = ", "\\\\b\n  \\\\c", "\n;"],
	["dart", "var a = ", "r'''\n  b\n'''", ";"],
])("%s: a string over several lines after `%s`", async (language, before, string, after) => {
	expect(await analyzer.multilineStrings(language, before + string + after)).toEqual([
		{ start: before.length, end: before.length + string.length, isDoc: false },
	]);
});

test.each([
	["swift", "nonisolated(unsafe) var a: Int { b as? Int ?? 0 }"],
	["swift", "func a(@B @C _ b: consuming sending D) throws(E) { return () }"],
	["swift", "func `adds up`() {}"],
	["kotlin", "class A\n@Inject\nprivate constructor(b: Int) : B by c {\n  fun d() = 0..<1\n}"],
	["kotlin", "fun a() = when {\n  b -> 1\n  (c % 2) == 1 -> 2\n}"],
	["scala", "trait A\n  extends B\n  with C\n{\n  def d()\n  def e(f: Int ⇒ Int): Int\n}"],
	["scala", 'def a = "(" + b +\n  ")"'],
	["haskell", "a :: Int\n#if B\na = 1\n#else\na = 2"],
	["zig", 'fn a() void { asm volatile ("" : : : .{ .memory = true }); }'],
	["dart", "abstract class A {\n  abstract int b;\n  c() => d([?e], f: .g, h: 1_000);\n}"],
	["dart", "extension type const A._(int b) implements C {}"],
])("%s: takes %j for one whole declaration", async (language, text) => {
	const [{ parts }] = await analyzer.declarations(language, `${text}\n`);
	expect([parts[0].start, parts.at(-1).end]).toEqual([0, text.length]);
	expect(await analyzer.problems(language, `${text}\n`)).toEqual([]);
});
