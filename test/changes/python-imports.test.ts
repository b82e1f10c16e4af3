// The check finds a module's importers, and what they take, without parsing. It must miss none.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { possibleImports } from "../../src/languages/python/importers.ts";

/** Each statement, with what it takes. § stands where a list in parentheses may have a comment. */
const FORMS = [
	["import a.b as c, d", ["a.b module", "a module", "d module"]],
	["from e import f, g as h", ["e f", "e g", "e.f module"]],
	["from . import i", [". i", ".i module"]],
	["from ..j import *", ["..j star"]],
	["from k \\\n import l", ["k l"]],
	["from m import ( § n, § o as p § )", ["m n", "m o", "m.n module", "m.o module"]],
	["if q: from r import s; import t", ["r s", "t module"]],
	['"""To import (it."""', []],
];

test("in generated modules", async () => {
	const gap = fc.constantFrom("", "\n", "# See the docs.\n", "# 2 * 3 (or so)\r\n");
	const holds = (forms, between) => {
		const text = forms.map(([form]) => form.replaceAll(" § ", between)).join("\n");
		const found = possibleImports(text).flatMap(({ specifier, takes, names }) =>
			(takes === "names" ? names : [takes]).map((taken) => `${specifier} ${taken}`),
		);
		expect(found, text).toEqual(expect.arrayContaining(forms.flatMap(([, taken]) => taken)));
	};
	await fc.assert(fc.property(fc.array(fc.constantFrom(...FORMS)), gap, holds), { seed: 1, numRuns: 150 });
});
