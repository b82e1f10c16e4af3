// The check finds a script's importers without parsing. It must find each import that the compiler's parser does.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { possibleSpecifiers } from "../../src/languages/typescript/import-graph.ts";

const FORMS = [
	'import a from § "./a" ;',
	"import § './b' ;",
	'export * from § "./it\'s" ;',
	'import d = require § ( § "./d" ) ;',
	'const e = import § ( § "./e" ) ;',
	"const f = import § ( § `./f` ) ;",
	'type G = import § ( § "./g" ) . G ;',
	'const h = require § ( § "./h" ) ;',
	'declare module § "./j" { }',
	'/** @import {N} from\t"./n" */ let n ;',
	'/** @type {import("./o").O} */ let o ;',
	"// it's from '\n",
	'const p = ` from " ` ;',
];

/** As the compiler collects them for a program. */
function compilersImports(name, text) {
	const host = {
		...ts.createCompilerHost({}),
		getSourceFile: (_, options) => ts.createSourceFile(name, text, options),
	};
	const file = ts
		.createProgram([name], { allowJs: true, noResolve: true, noLib: true, types: [] }, host)
		.getSourceFile(name);
	return [...file.imports, ...file.moduleAugmentations].filter(ts.isStringLiteralLike).map((literal) => literal.text);
}

function expectAllFound(name, text) {
	const expected = compilersImports(name, text);
	expect(possibleSpecifiers({ text }), text).toEqual(expect.arrayContaining(expected));
	return expected.length;
}

test("in generated scripts", async () => {
	const gap = fc.constantFrom("", " ", "\r\n", "/* from ' */", ' // import "\n');
	const statement = fc.tuple(fc.constantFrom(...FORMS), gap).map(([form, between]) => form.replaceAll(" § ", between));
	let found = 0;
	const holds = (name, statements) => {
		found += expectAllFound(name, statements.join(" "));
	};
	await fc.assert(fc.property(fc.constantFrom("a.ts", "a.js"), fc.array(statement), holds), { seed: 1, numRuns: 150 });
	expect(found).toBeGreaterThan(200);
});

test("in real ones", () => {
	const folder = join(import.meta.dirname, "../../servers");
	const files = readdirSync(folder, { recursive: true }).filter((file) => /\.[cm]?[jt]s$/.test(file));
	const counts = files.map((file) =>
		expectAllFound(`a${/\.\w+$/.exec(file)[0]}`, readFileSync(join(folder, file), "utf8")),
	);
	expect(counts.reduce((sum, each) => sum + each)).toBeGreaterThan(100);
});
