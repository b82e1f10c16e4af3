import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkout } from "../../scripts/setup.mjs";
import { project } from "../support/project.ts";

async function rewritten(file, code, pattern, replacement) {
	const made = project({ [file]: code }).configure({ useServers: false });
	const reply = await made.host().call("structural_replace", { pattern, replacement, files: [file] });
	return { ...reply, code: made.read(file) };
}

// biome-ignore format: one case per line
const KEPT = [
	["an else", "a.js", "if (a) {\n  b();\n} else if (c) { d(); }\n", "if ($C) { $$$B }", "if (ok($C)) { $$$B }", "if (ok(a)) {\n  b();\n} else if (ok(c)) { d(); }\n"],
	["a finally", "a.ts", "try { a(); } catch (e) { log(e); } finally { c(); }", "try { $$$B } catch ($E) { log($E); }", "try { $$$B } catch ($E) { warn($E); }", "try { a(); } catch (e) { warn(e); } finally { c(); }"],
	["async", "a.js", "async function f() { a(); }", "function f() { $$$B }", "function g() { b(); $$$B }", "async function g() { b(); a(); }"],
	["await", "a.js", "for await (const x of xs) { a(); }", "for (const $X of xs) { $$$B }", "for (const $X of [...xs]) { $$$B }", "for await (const x of [...xs]) { a(); }"],
	["a cause", "a.py", "raise KeyError(1) from e\n", "raise KeyError($M)", "raise LookupError($M)", "raise LookupError(1) from e\n"],
	["the rest of a loop", "a.py", "for x in xs:\n\tput(x)\n\tb()\nelse:\n\tc()\n", "for $X in $XS:\n    put($X)", "for $X in $XS:\n    a()\n    add($X)", "for x in xs:\n\ta()\n\tadd(x)\n\tb()\nelse:\n\tc()\n"],
	["a second declarator", "a.js", "let a = old(1), b = 2;", "let $A = old($B)", "let $A = fresh($B)", "let a = fresh(1), b = 2;"],
	["an else in Rust", "a.rs", "fn f() { if a { b(); } else { c(); } }", "if $C { $$$B }", "if ok($C) { $$$B }", "fn f() { if ok(a) { b(); } else { c(); } }"],
	["comments and layout", "a.js", "old(\n  a, // one\n  b, // two\n);", "old($A, $B)", "fresh($A, $B)", "fresh(\n  a, // one\n  b, // two\n);"],
	["comments of swapped arguments", "a.js", "old(/* x */ a, b /* y */);", "old($A, $B)", "fresh($B, $A)", "fresh(b /* y */, /* x */ a);"],
	["line comments of swapped arguments", "a.js", "old(\n  a, // one\n  b, // two\n);", "old($A, $B)", "fresh($B, $A)", "fresh(\n  b, // two\n  a, // one\n);"],
	["a comment at the end of a list", "a.js", "old(\n  a, // one\n);", "old($$$A)", "fresh($$$A, 1)", "fresh(\n  a, // one\n  1,\n);"],
	["comments of an unwrapped block", "a.js", "if (true) {\n  // one\n  a(); // two\n}\nb();", "if (true) { $$$B }", "$$$B", "// one\na(); // two\nb();"],
	["a semicolon", "a.js", "var a = 1;", "var $A = $B", "let $A = $B", "let a = 1;"],
	["no semicolon after a block", "a.js", "const f = () => { a(); };", "const $F = () => { $$$B }", "function $F() { $$$B }", "function f() { a(); }"],
	["a braceless body", "a.js", "if (a) trace(1);\nelse trace(2);\nb();", "trace($A);", "", "if (a) {}\nelse {}\nb();"],
	["a block", "a.py", "if a:\n    trace(1)\nb()\n", "trace($A)", "", "if a:\n    pass\nb()\n"],
	["a body of two statements", "a.c", "void f() { if (a) old(1); old(2); }", "old($A)", "x($A); y()", "void f() { if (a) { x(1); y(); } x(2); y(); }"],
	["an outer else", "a.js", "if (a) old(1); else b();", "old($A);", "if (on) log($A);", "if (a) { if (on) log(1); } else b();"],
	["lines apart", "a.ts", "let r = t\neach([0], f)\neach(a || b, f)\neach(c, f)\n", "each($X, $F)", "$X.forEach($F)", "let r = t\n;[0].forEach(f)\n;(a || b).forEach(f)\nc.forEach(f)\n"],
	["a string's value", "a.js", "{\n  f(1);\n}", "f($A)", "g(`a\nb`,\n  $A)", "{\n  g(`a\nb`,\n    1);\n}"],
	["an empty list after a comma", "a.js", "log(1); log(1, 2);", "log($A, $$$R)", "say($$$R, $A)", "say(1); say(2, 1);"],
	["an empty list in Go", "a.go", "package a\nfunc f() { log(1) }\n", "log($A, $$$R)", "say($A, $$$R)", "package a\nfunc f() { say(1) }\n"],
	["the last of a list", "a.js", "f(); f(1); f(1, 2, /* x */ a + b,);", "f($$$R, $L)", "g($L * 2, $$$R)", "f(); g(1 * 2); g(/* x */ (a + b) * 2, 1, 2,);"],
	["a bare tuple", "a.py", "x = 1, 2\n", "x = $A", "x = f($A)", "x = f((1, 2))\n"],
	["no empty line", "a.py", "if a:\r\n    t(1)\r\n    t(2)\r\nt(3)\r\nb()\r\n", "t($A)", "", "if a:\r\n    pass\r\nb()\r\n"],
	["what is no list", "a.js", "a, b; c;", "$A, $$$R", "f($A, $$$R)", "f(a, b); c;"],
	["a tuple", "a.py", "x = f(1)\n", "f($A, $$$R)", "($A, $$$R)", "x = (1, )\n"],
	["a file without a grammar", "a.css", "a { color: red; }", "a { color: $C; }", "b { color: $C; }", "b { color: red; }"],
];

test.each(KEPT)("a rewrite keeps %s", async (_, file, code, pattern, replacement, expected) => {
	const reply = await rewritten(file, code, pattern, replacement);
	expect(reply.code, reply.text).toBe(expected);
	expect(reply.data.complete).toBe(true);
});

// biome-ignore format: one case per line
const LEFT = [
	["the rest of a loop", "a.py", "for x in xs:\n    yield x\n    b()\n", "for $X in $XS:\n    yield $X", "yield from $XS", /`b\(\)`/],
	["an else", "a.js", "if (a) { b(); } else { c(); }", "if ($A) { $B(); }", "$A && $B();", /`else/],
	["the else of one of two ifs", "a.js", "if (a) { if (b) { c(); } } else { d(); }", "if ($A) { if ($B) { $$$C } }", "if ($A && $B) { $$$C }", /`else/],
	["a second declarator", "a.js", "var a = 1, b = 2;", "var $A = $B", "const $A = $B", /b = 2/],
	["async", "a.js", "async function f() { a(); }", "function $F() { $$$B }", "const $F = () => { $$$B }", /`async`/],
	["a second import", "a.py", "from x import a, b\n", "from x import a", "from y import a", /`, b`/],
	["a comment", "a.js", "old(a, /* why */ b);", "old($A, $B)", "$A", /why/],
	["the rest of a line", "a.js", "old(1); b();", "old($A);", "fresh($A); // checked", /around it/],
	["an inner if", "a.js", "while (a) if (b) c();", "while ($A) $B", "if ($A) $B else d();", /read differently/],
];

test.each(LEFT)("a match is a gap where %s is at stake", async (_, file, code, pattern, replacement, reason) => {
	const reply = await rewritten(file, code, pattern, replacement);
	expect(reply.code).toBe(code);
	expect(reply.data).toMatchObject({ complete: false, gaps: [{ line: 1, reason: expect.stringMatching(reason) }] });
});

test("a placeholder that is repeated over nested matches is refused past a limit", async () => {
	const reply = await rewritten("a.js", `db${".add(1)".repeat(25)}`, "$A.add($B)", "$A && $A.add($B)");
	expect(reply).toMatchObject({ isError: true, text: expect.stringContaining("limit of 1,000") });
});

test("a search with no place for temporary files says so", async () => {
	const made = project({ "a.js": "f(1);" });
	onTestFinished(() => void vi.unstubAllEnvs());
	for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, made.path("missing"));
	const reply = await made.host().call("structural_replace", { pattern: "f($A)", files: ["a.js"] });
	expect(reply).toMatchObject({
		isError: true,
		text: expect.stringMatching(/^A search by shape needs temporary files/),
	});
});

test("matches on a long line are found in their places", async () => {
	const line = (call) => Array.from({ length: 300 }, (_, index) => call(`"é,${index}"`, index)).join(";");
	const reply = await rewritten(
		"a.js",
		line((a, b) => `f(${a},${b})`),
		"f($A, $B)",
		"g($B, $A)",
	);
	expect(reply.code).toBe(line((a, b) => `g(${b},${a})`));
});

// biome-ignore format: a plain list
const PATTERNS = [
	"$F($A, $$$REST)", "$F($$$REST, $A)", "$O.$M($A)", "if ($C) $B", "if ($C) { $$$B }", "for (const $X of $XS) $B",
	"const $A = $B", "return $A", "($$$P) => $B", "[$$$A]", "$A ? $B : $C", "$A && $B",
];

test("a pattern that is rewritten to itself changes no byte of real code", async () => {
	const files = globSync("{src,fallback}/**/*.ts", { cwd: checkout }).sort();
	const made = project().configure({ useServers: false });
	const host = made.host();
	let matches = 0;
	const changesNothing = async (file, pattern, lineBreak) => {
		const code = readFileSync(join(checkout, file), "utf8").replaceAll("\n", lineBreak);
		made.write({ "a.ts": code });
		const { data, text } = await host.call("structural_replace", { pattern, replacement: pattern, files: ["a.ts"] });
		expect([made.read("a.ts"), data.gaps], text).toEqual([code, []]);
		matches += data.matches.length;
	};
	const inputs = [files, PATTERNS, ["\n", "\r\n"]].map((choices) => fc.constantFrom(...choices));
	await fc.assert(fc.asyncProperty(...inputs, changesNothing), { seed: 1, numRuns: 60 });
	expect(matches).toBeGreaterThan(100);
});
