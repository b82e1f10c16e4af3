import * as fc from "fast-check";
import { expect, test } from "vitest";
import { useGrammars } from "../../fallback/syntax/grammar-modules.ts";
import { parse } from "../../fallback/syntax/parse.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { pythonFacts } from "../../src/languages/python/syntax/facts.ts";
import { typescriptFacts } from "../../src/languages/typescript/syntax/facts.ts";

useGrammars(GRAMMARS);

const SCRIPT = `import a, { b as c, type D } from "./a"; import * as all from './b'; import e = require("e");
export * as ns from "./c"; export { c as default, e }; export * from "./d";
const { f, g: h } = require("./f"), i = await import("./i"); import("./j").then(({ k }) => k);
/** @param {D} x */
@register() export class L<T> extends all.M implements D { static n = all["o"]; p = <a.Q r={h} />; }
type S = import("./s").T.U; namespace V { export enum W { X = i.y } }
module.exports = { a, z: c }; exports.f = f; export default function () { for (const [x] of f) c++; }
`;
const PYTHON = `from __future__ import annotations
import a.b, c as d
from ..e import (f as g, h)
from . import *
if TYPE_CHECKING:
    from i import J
try:
    import k
except ImportError as error:
    k = None
__all__ = ["l"]
@d.route("/")
def l[T](m: "J[a.b.N]" = g, *o) -> T:
    global k
    from p import q
    match m:
        case a.R(s=t): return [u.v for u in q if (w := lambda x: x.y)]
`;

function mangled(text) {
	const piece = fc.oneof(fc.constantFrom("", ..."{}()[]\"'`,.;:*@#\\\n"), fc.constantFrom(...text.split(/\s+/)));
	const cuts = fc.array(fc.tuple(fc.nat(text.length), fc.nat(12), piece), { maxLength: 6 });
	return cuts.map((all) => all.reduce((now, [at, size, put]) => now.slice(0, at) + put + now.slice(at + size), text));
}

function strayingSpans(value, length) {
	if (typeof value !== "object" || value === null) return [];
	const { start = 0, end = start } = value;
	const own = 0 <= start && start <= end && end <= length ? [] : [{ start, end }];
	return [...own, ...Object.values(value).flatMap((inner) => strayingSpans(inner, length))];
}

test.each(["a.tsx", "a.ts", "a.js"])("mangled source in %s is read, with every span in the text", async (path) => {
	const holds = (text) => void expect(strayingSpans(typescriptFacts(path, text), text.length)).toEqual([]);
	await fc.assert(fc.property(mangled(SCRIPT), holds), { seed: 1, numRuns: 500 });
});

test("mangled Python is read, with every span in the text", async () => {
	const holds = async (text) =>
		void expect(strayingSpans(pythonFacts(await parse("python", text)), text.length)).toEqual([]);
	await fc.assert(fc.asyncProperty(mangled(PYTHON), holds), { seed: 1, numRuns: 500 });
});

const usesWhere = ({ statements }, flag) =>
	statements.flatMap(({ uses }) => uses.filter((use) => use[flag]).map(({ name }) => name));

test("a script's format is read from its code, and not from comments or strings", () => {
	const formatOf = (text) => typescriptFacts("a.js", text).format;
	expect(formatOf('// require("a")\nconst b = `\nexport default 1`;')).toBeUndefined();
	expect(formatOf("/*\nexport it\n*/\nmodule.exports = function () {};")).toBe("commonjs");
	expect(formatOf('export const a = require("a");')).toBe("esm");
});

test("only code mutates a value", async () => {
	const script = 'a.push(1); b.c[d] = 1; e.f == 1; g("h.push(1)", h, i.settings); j.k++;';
	expect(usesWhere(typescriptFacts("a.ts", script), "isMutated")).toEqual(["a", "b", "j"]);
	const python = 'a.append(1)\nb.c[d] = 1\ne.f == 1\ng("h.append(1)", h, i.settings)\nj.k += 1\n';
	expect(usesWhere(pythonFacts(await parse("python", python)), "isMutated")).toEqual(["a", "b", "j"]);
});

test("a statement's comments are those directly above it, on lines of their own", async () => {
	const text = "#!/bin/python\na = 1  # of a\nb = 2\n# apart\n\n# one\n# two\nc = 3\n";
	const { statements } = pythonFacts(await parse("python", text));
	const own = statements.map(({ commentStart, end }) => text.slice(commentStart, end));
	expect(own).toEqual(["a = 1", "b = 2", "# one\n# two\nc = 3"]);
});
