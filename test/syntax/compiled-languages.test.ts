import { afterAll, expect, test } from "vitest";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { wordOffsets } from "../../text/words.ts";

const analyzer = new Analyzer(GRAMMARS);
afterAll(() => analyzer.stop());

test.each([
	["rust", "use a::b::{x, c::x as y};", "import a::b, import a::b::c"],
	[
		"rust",
		"fn x(x: u8) { let (x, _) = a.x(); b::x::<u8>(); S { x: x }; }",
		"declaration, declaration, declaration, member() a, member() b, key, plain",
	],
	["rust", 'fn f() { m!("x {x} {{x}}", a.x(), x); } // x', "string, plain, string, member() a, plain, comment"],
	[
		"go",
		'package p\nimport x "a/x"\nfunc x(x int) { x := a.x(T{x: x}); x = `x` }\n',
		"import a/x, string, declaration, declaration, declaration, member() a, key, plain, plain, string",
	],
	[
		"java",
		'import a.b.x; class A { void x(int x) { x(a.x(), a.x, A::x, new x<T>(), "x"); } }',
		"import a.b, declaration, declaration, plain(), member() a, member a, member A, plain(), string",
	],
	[
		"csharp",
		'using a.x; class A { void x(int x) { x<T>(a?.x(), x: a.x<T>(), $"x {x}"); } }',
		"import a.x, declaration, declaration, plain(), member() a, key, member() a, string, plain",
	],
	["csharp", "#region x\n#if x\nclass x {} // x\n#endif\n#endregion", "string, plain, declaration, comment"],
	[
		"c",
		'#include <x.h>\n#define x(a) a->x + x("x") /* x */\n',
		"string, declaration, member a, plain(), string, comment",
	],
	[
		"c",
		'void f(int *x) { T x = { .x = x(a.x) }; M(int, x, "x"); }',
		"declaration, declaration, key, plain(), member a, plain, string",
	],
	[
		"cpp",
		"using a::x; void A::x(T &x) { a::b::x(); p->x<T>(); x<T>(); new x(); }",
		"import, declaration, declaration, member() b, member() p, plain(), plain()",
	],
])("roles in %s: %s", async (language, text, expected) => {
	const words = wordOffsets(text, "x").map((start) => ({ start, end: start + 1 }));
	const roles = (await analyzer.occurrences(language, text, words)).map(({ role, isCall, module, receiver }) =>
		`${role}${isCall ? "()" : ""} ${module ?? (receiver ? text.slice(receiver.start, receiver.end) : "")}`.trim(),
	);
	expect(roles.join(", ")).toBe(expected);
});

test.each([
	["go", "package p\nvar a = new(1)\n"],
	["java", "import module java.base;\nclass A { void f() { switch (a) { case b.C(int d) -> {} } } }"],
	["c", "API(int)\nf(void);\ntypedef void (CALL *g)(int);\nint a UNUSED;"],
	["cpp", "template <class T, typename B<T>::type* = nullptr> void f() { g(typename T::U(), (a->*b)()); }"],
])("valid %s has no problem: %s", async (language, text) => {
	expect(await analyzer.problems(language, text)).toEqual([]);
});

test.each([
	["rust", "cfg_rt! { fn f() { let = ; } }"],
	["go", "package p\nfunc f() {\n"],
	["java", "class A { int f() { return 1 } }"],
	["csharp", "class A { int F() { return 1 } }"],
	["c", "int f(void) { return LIMIT }"],
	["c", "#if A\nint a;\n"],
	["c", "#if A\nint a;\n#else\nint b = ;\n#endif\n"],
	["cpp", "int a;\n#endif\n"],
])("broken %s has a problem: %s", async (language, text) => {
	expect(await analyzer.problems(language, text)).not.toEqual([]);
});

test.each([
	["rust", "const A: &str = @;", 'r#"a\n  b"#'],
	["go", "package p\nvar a = @\n", "`a\n  b`"],
	["java", "class A { String a = @; }", '"""\n  b"""'],
	["csharp", "class A { string a = @; }", '@"a\n#if b"'],
	["cpp", "auto a = @;", 'R"(a\n#if b)"'],
])("finds a string that crosses lines in %s", async (language, around, string) => {
	const text = around.replace("@", string);
	const found = await analyzer.multilineStrings(language, text);
	expect(found.map(({ start, end }) => text.slice(start, end))).toEqual([string]);
});
