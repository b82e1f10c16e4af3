// The grammar's tree, once it is regrouped, has to group an expression as the compiler does.
import * as fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { useGrammars } from "../../fallback/syntax/grammar-modules.ts";
import { findAll } from "../../fallback/syntax/node.ts";
import { parse } from "../../fallback/syntax/parse.ts";
import { GRAMMARS } from "../../src/languages/index.ts";

useGrammars(GRAMMARS);

const isCompound = (node) => ts.isExpression(node) && !ts.isIdentifier(node) && !ts.isLiteralExpression(node);

function compilersGroups(code) {
	const groups = [];
	const visit = (node) => {
		if (isCompound(node)) groups.push(node.getText());
		if (!ts.isTypeNode(node)) ts.forEachChild(node, visit);
	};
	visit(ts.createSourceFile("a.ts", code, ts.ScriptTarget.Latest, true));
	return groups;
}

async function ownGroups(code) {
	const { root, textOf } = await parse("typescript", code);
	return findAll(root, ({ type }) => type.endsWith("_expression")).map(textOf);
}

const prefix = fc.constantFrom("", "", "await ", "!", "typeof ", "void ");
const suffixes = fc.array(fc.constantFrom("!", ".b", "[c]", "(d)", "<T>(d)", "?.b"), { maxLength: 3 });
const operand = fc.tuple(prefix, suffixes).map(([before, after]) => `${before}a${after.join("")}`);
// After `in` or `<<`, the grammar may still take type arguments for two comparisons.
const operator = fc.constantFrom(" + ", " * ", " && ", " || ", " === ", " ? e : ");
const expression = fc.tuple(operand, fc.array(fc.tuple(operator, operand), { maxLength: 3 }));

test("random operators and suffixes", () =>
	fc.assert(
		fc.asyncProperty(expression, async (parts) => {
			const code = `x = ${parts.flat(2).join("")};`;
			expect(await ownGroups(code)).toEqual(compilersGroups(code));
		}),
		{ seed: 1, numRuns: 1000 },
	));

test.each([
	"x = new Socket!(url).id;",
	"x = ++counts[key]!;",
	"x = value as a.b.C;",
	"x = f(value as a.b.c.D<E>);",
	'x = await vi.importActual<typeof import("./a")>("./a");',
	"x = using.has(a);",
])("%s", async (code) => expect(await ownGroups(code)).toEqual(compilersGroups(code)));

test.each([
	["x = [*table.keys(), *rows[0]]", "list_splat", ["*table.keys()", "*rows[0]"]],
	["type(cart).size = 1", "call", ["type(cart)"]],
])("Python's %s", async (code, wanted, groups) => {
	const { root, textOf } = await parse("python", code);
	expect(findAll(root, ({ type }) => type === wanted).map(textOf)).toEqual(groups);
});

test("JavaScript's await before a bracket", async () => {
	const code = "async function f() { for await (const a of b) x = await (await reply).json(), y = a.await(1); }";
	const { root, textOf } = await parse("javascript", code);
	const awaits = findAll(root, ({ type }) => type === "await_expression").map(textOf);
	expect(awaits).toEqual(["await (await reply).json()", "await reply"]);
});
