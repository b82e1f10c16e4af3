// What Python, pytest and Django run without a reference to it.

import { basename } from "node:path";
import { withSlashes } from "../../../system/paths.ts";
import { textOf } from "../../code/source.ts";
import { extentOf } from "../../code/symbols.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import { loadEffect, numbers, placeAmongMembers, registration } from "../unnamed-uses.ts";
import { CONFTEST, fixtureOf } from "./fixtures.ts";

const LOADED_BY_PATH =
	/\/(__main__|sitecustomize|management\/commands\/[^_/][^/]*|migrations\/\d[^/]*|templatetags\/[^_/][^/]*)\.py$/;
const CALLED_IN_MODULE =
	/^(__getattr__|__dir__|pytest_\w+|pytestmark|collect_ignore\w*|(setup|teardown)_(module|function)|(setUp|tearDown)Module|load_tests|urlpatterns)$/;

export const unnamedUses: UnnamedUses = {
	async ofSymbol(view, symbol) {
		const fixture = fixtureOf(symbol);
		if (fixture?.isAutouse) return "is an autouse fixture, which runs without being asked for";
		if (fixture?.isRenamed) return "is a fixture that tests ask for by another name";
		if (symbol.container.length === 0 && CALLED_IN_MODULE.test(symbol.name))
			return "is looked up in its module by that name";
		const {
			owner,
			later: [next],
		} = await placeAmongMembers(view, symbol);
		const bases = owner?.bases?.map((base) => textOf({ source: symbol.source, ...base })) ?? [];
		const isCounted = bases.some((base) => /(?<!Str)Enum$|Flag$/.test(base)) && symbol.kind !== "method";
		if (isCounted && next && next.kind !== "method" && /\bauto\(/.test(textOf(extentOf(next)))) return numbers(next);
		const decorators = await resolvedDecoratorsOf(view, symbol);
		if (!fixture && decorators.some((each) => each.has("injects"))) return "is a fixture, which tests ask for by name";
		return (await loadEffect(view, symbol)) ?? registration(decorators);
	},
	ofFile(_view, { path, text }, removed) {
		if (path === removed && basename(path) === CONFTEST && text.trim() !== "")
			return "is loaded by pytest for the tests beside and below it";
		return LOADED_BY_PATH.test(withSlashes(path)) ? "is loaded for its path, with no import" : undefined;
	},
};
