// What is told without the compiler must be what the compiler would tell.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { View } from "../../src/code/view.ts";
import { Workspace } from "../../src/code/workspace.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { meaningOf } from "../../src/languages/typescript/libraries.ts";
import { quickImports } from "../../src/languages/typescript/quick-imports.ts";
import { quickResolve } from "../../src/languages/typescript/quick-resolve.ts";
import { typescriptFacts } from "../../src/languages/typescript/syntax/facts.ts";
import { resolveSpecifiers } from "../../src/languages/typescript/syntax/resolution.ts";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

const FORMS = [
	'import a from § "./a" ;',
	"import § './b' ;",
	'export * from § "./it\'s" ;',
	'export type { C } from "./\\x63" ;',
	'import d = require § ( "./d" ) ;',
	'import § ( "./e" ) ;',
	'require § . resolve ( "./f" ) ;',
	'vi § . mock < G > ( "./g" ) ;',
	'jest § ?. requireActual ( "./h" ) ;',
	't . mock § . module ( "./i" ) ;',
	'declare module § "./j" { }',
	'new URL ( "k.png" , import § . meta . url ) ;',
	"require § . context ( './l' ) ;",
	'\n/// <reference\tpath="m.d.ts"\t/>\n',
	'/** @import {N} from\t"./n" */ let n ;',
	'/** @type {import("./o").O} */ let o ;',
	"// it's from '\n",
	"\n// taken from\n",
	'const p = ` from "./p" ` ;',
];

test("a quick look finds each specifier, or declines", async () => {
	const gap = fc.constantFrom("", " ", "\r\n", "/* from */", " // from\n");
	const statement = fc.tuple(fc.constantFrom(...FORMS), gap).map(([form, between]) => form.replace(" § ", between));
	let looked = 0;
	const holds = (statements) => {
		const text = statements.join(" ");
		const quick = quickImports(text);
		if (!quick) return;
		looked++;
		const { imports, quoted } = typescriptFacts("a.ts", text);
		expect(quoted.filter(meaningOf)).toEqual([]);
		for (const { module, specifier } of imports) {
			expect(quick).toContainEqual({ specifier: module, end: specifier.end + 1 });
			const head = typescriptFacts("a.ts", text.slice(0, specifier.end + 1));
			expect(head.imports.at(-1)).toMatchObject({ module, specifier });
		}
	};
	await fc.assert(fc.property(fc.array(statement, { minLength: 1, maxLength: 3 }), holds), { seed: 1, numRuns: 4000 });
	expect(looked).toBeGreaterThan(100);
});

test("a specifier that is resolved by its folder alone leads where the compiler says", async () => {
	const names = "a.ts a.tsx a.js a.d.ts a.mts a.json a.ios.ts a_b.ts a/index.ts a.css a.css.ts a.js.ts B.ts".split(" ");
	const specifiers = "./a ./a.js ./a.ts ./a/ ./a.d ./a.css ./a.ios ./a_b ./b ./a/../a ./a/index ./a?raw".split(" ");
	const options = [{}, { moduleSuffixes: ["_b", ""] }, { rootDirs: [".", "a"] }];
	let id = 0;
	let answered = 0;
	const holds = (files, compilerOptions) => {
		const made = project({ "tsconfig.json": { compilerOptions }, ...Object.fromEntries(files.map((at) => [at, ""])) });
		const view = new View({ workspace: new Workspace({ cwd: made.root, agentDir: made.agentDir }, GRAMMARS) });
		const from = made.path("main.ts");
		const nothing = { present: [], removed: [], goneFolders: [], texts: {} };
		for (const specifier of specifiers) {
			const quick = quickResolve(view, from, specifier);
			if (quick && ++answered)
				expect([quick], specifier).toEqual(resolveSpecifiers(++id, nothing, [[from, specifier]]));
		}
	};
	await fc.assert(fc.property(fc.subarray(names, { maxLength: 3 }), fc.constantFrom(...options), holds), {
		seed: 1,
		numRuns: 300,
	});
	expect(answered).toBeGreaterThan(50);
});

test("an import that only looks like one stays, beside a real one far down the file", async () => {
	const fake = 'export const code = `\nimport { one } from "./old/one.js";\n`;';
	const workspace = project({
		...TYPESCRIPT,
		"old/one.ts": 'export { two as one } from "./two.js";\n',
		"old/two.ts": "export const two = 2;\n",
		"main.ts": lines(fake, 'export * from "./old/one.js";', '// import "./old/two.js";'),
	});
	await workspace.host().ok("move_file", { from: "old", to: "fresh" });
	expect(workspace.read("main.ts")).toContain(lines(fake, 'export * from "./fresh/one.js";'));
	expect(workspace.tscErrors()).toEqual([]);
});
