import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS, LANGUAGES } from "../../src/languages/index.ts";
import { wordOffsets } from "../../text/words.ts";

const analyzer = new Analyzer(GRAMMARS);
afterAll(() => analyzer.stop());

const spansOfX = (text) => wordOffsets(text, "x").map((start) => ({ start, end: start + 1 }));
const factsOf = (occurrence) => Object.entries(occurrence).filter(([, value]) => value);

function describe(text, [fact, value]) {
	const at = ({ start, end }) => text.slice(start, end);
	if (fact === "alias") return `${value.side}:${at(value.other)}`;
	if (fact === "call") return `${value.callee}:${at(value.name)}:${value.index}/${value.arguments.length}`;
	return value === true ? fact : `${fact}:${value.end ? at(value) : value}`;
}

const CASES = [
	["typescript", 'export { a, x } from "a";', "exported:listed"],
	["typescript", 'import { x as y, z as x } from "./x";', "original:y, alias:z, isSpecifier"],
	["typescript", 'import * as x from "a";\nimport {\n\tx,\n\tb } from "a";', "alias:*, "],
	[
		"typescript",
		"export { x, a as x, x as default };",
		"exported:listed, alias:a exported:listed, exported:default original:default",
	],
	[
		"typescript",
		"export default function x() {}\nexport default x;\nexport default f(x);",
		"exported:default, exported:default, ",
	],
	[
		"javascript",
		"module.exports = { a: {}, x };\nmodule.exports = x;",
		"assignedTo:module.exports exported:listed isShorthand, exported:default",
	],
	["typescript", "const a = { x, b: { x: 1 } } as const; [a, x, a];", "assignedTo:a isShorthand, , "],
	["typescript", "{ const { x = 0, x: y } = a; }", "binding:local isDestructured isShorthand, isDestructured"],
	["typescript", "const x = 1; f((x) => { let x; });", ", binding:parameter, binding:local"],
	[
		"typescript",
		"this.x = 1;\na.x = 2;\nthis.x();\na.b.x();",
		"hasOwnReceiver isAssigned, isAssigned, hasOwnReceiver, ",
	],
	["typescript", 'type A = Omit<n.B<C>, "a" | "x">;', "Omit:Omit:1/2 isQuoted isTypeArgument owner:B"],
	["typescript", 'vi.spyOn(a.b, "x"); f("a.x");', "isQuoted owner:b vi.spyOn:spyOn:1/2, f:f:0/1"],
	["typescript", "/** {@link A.x} x */\nf(); // @see x\n// @see\nx();", "isDocLink, , isDocLink, "],
	["typescript", `const a = \`\nimport b from "\${x}"\`;`, ""],
	["python", "from a import x, x as y\nimport p.x as q, r as x", ", original:y, original:q, alias:r"],
	[
		"python",
		"def f(x, y=x):\n  x = 1\n  self.x, a.x = cls.x()\nx = 1",
		"binding:parameter, , binding:local, hasOwnReceiver isAssigned, isAssigned, assignedTo:self.x, a.x hasOwnReceiver, ",
	],
	[
		"python",
		'__slots__ = ("a", "x")\nb = {"x": 1}',
		'assignedTo:__slots__ isQuoted, assignedTo:b isQuoted literal:{"x": 1}',
	],
	[
		"python",
		'a.f(g(1), x=2)\npatch.object(m, "x")',
		"a.f:f:1/2 owner:g, isQuoted listedIn:object owner:m patch.object:object:1/2",
	],
];

test.each(CASES)("forms in %s: %s", async (language, text, expected) => {
	const occurrences = await analyzer.occurrences(language, text, spansOfX(text));
	const forms = occurrences.map(({ role, isCall, module, receiver, ...form }) =>
		factsOf(form)
			.map((fact) => describe(text, fact))
			.sort()
			.join(" "),
	);
	expect(forms.join(", ")).toBe(expected);
});

test("the shortcut answers only what the tree would", async () => {
	let answered = 0;
	for (const [language, text] of CASES) {
		const spans = spansOfX(text);
		for (const [index, parsed] of (await analyzer.occurrences(language, text, spans)).entries()) {
			// A server calls neither a string nor a local a use of a top-level name.
			const isBound = parsed.role !== "string" && !parsed.binding;
			const quick = LANGUAGES[language].syntax.quickOccurrence(text, spans[index].start, spans[index].end, isBound);
			if (!quick) continue;
			answered++;
			expect(factsOf(quick).sort(), text).toEqual(factsOf(parsed).sort());
		}
	}
	expect(answered).toBeGreaterThan(5);
});

// § stands for a dollar sign.
const PIECES = {
	typescript: [
		...["// x `", "/* ' ` x */", "/**\n * `x` and `\n */", 'f("`", \'"\');', "f(/`/, /[/`']/g);", "f(a / b, `/`);"],
		...["f(`\n// x\n`);", "f(`§{a}\\`\n/**\n * x\n */`);", "f(`§{g(`\n// x\n`)}\n// x\n`);"],
		...['f(`\nimport a from "./x";\n`);', 'import a from "./x";', "f(`\n// §{x}\n`);"],
	],
	python: [
		...["# x", '# """ x', 'f(\'"""\', "#")', 'f("""\n# x\n""")', "f('''\n# x \"\"\"\n''')"],
		...['f("""\\"""\n# x\n\\\\""")', 'f("", "")', 'f(f"""\n# {x}\n""")'],
	],
};

test.for(Object.keys(PIECES))("in %s, the shortcut takes no line of a string for a comment", async (language) => {
	let answered = 0;
	const holds = async (pieces) => {
		const text = `${pieces.join("\n")}\n`.replaceAll("§", "$");
		const spans = spansOfX(text);
		for (const [index, parsed] of (await analyzer.occurrences(language, text, spans)).entries()) {
			const quick = LANGUAGES[language].syntax.quickOccurrence(text, spans[index].start, spans[index].end, false);
			if (!quick) continue;
			answered++;
			expect([quick.role, quick.isSpecifier], text).toEqual([parsed.role, parsed.isSpecifier]);
		}
	};
	await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...PIECES[language])), holds), { seed: 1, numRuns: 200 });
	expect(answered).toBeGreaterThan(50);
});
