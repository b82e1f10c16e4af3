// Pytest's fixtures, which a test asks for by a parameter or a string, and gets by where its file lies.
import { basename, dirname } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { declarationsNamed } from "../../code/declarations.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitAt, hitsIn } from "../../code/hits.ts";
import { textOf } from "../../code/source.ts";
import { type CodeSymbol, firstPart, symbolsAround } from "../../code/symbols.ts";
import { functionTaking } from "../../code/uses/overrides.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { decoratorsOf } from "../../refactor/effects/decorators.ts";
import { calleeOf } from "./receivers.ts";

export const CONFTEST = "conftest.py";
const ASKERS = ["usefixtures", "getfixturevalue", "lazy_fixture", "lf"];

export const isTestFile = (path: string): boolean => /^(test_.*|.*_test|tests|conftest)\.py$/.test(basename(path));

export function fixtureOf(symbol: CodeSymbol): { isAutouse: boolean; isRenamed: boolean } | undefined {
	const text = decoratorsOf(symbol).find(({ name }) => textOf(name) === "fixture")?.text;
	return text === undefined
		? undefined
		: { isAutouse: /\bautouse\s*=(?!\s*False)/.test(text), isRenamed: /\bname\s*=/.test(text) };
}

/** Whether the tests in a file get the fixtures of `home` with no import. Undefined for what may be a plugin. */
export function isInReach(home: string, path: string): boolean | undefined {
	if (home === path) return true;
	if (basename(home) === CONFTEST) return isInside(dirname(home), path);
	return isTestFile(home) ? false : undefined;
}

export async function asksForFixture(view: View, hit: Hit): Promise<boolean> {
	if (hit.role === "string") return Boolean(hit.isQuoted) && ASKERS.includes(calleeOf(hit));
	const taker = await functionTaking(view, hit);
	return taker !== undefined && (taker.name.startsWith("test") || fixtureOf(taker) !== undefined);
}

async function fixturesNamed(view: View, name: string): Promise<CodeSymbol[]> {
	return (await declarationsNamed(view, name)).symbols.filter(fixtureOf);
}

const isParametrized = ({ role, listedIn }: Hit) => role === "string" && listedIn === "parametrize";

export async function fixtureVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, claims, target } = search;
	const { symbol } = target;
	if (!symbol || fixtureOf(symbol)?.isRenamed !== false) return undefined;
	const home = symbol.source.path;
	const { path } = hit.source;
	// A name in a test's body goes with the parameter that it reads.
	const isRead = hit.role === "plain" || hit.binding === "local";
	const declared = isRead ? (await link.definitions(hit)).places.filter(({ source }) => source === hit.source) : [hit];
	const hits = await Promise.all(declared.map((place) => hitAt(view, place)));
	const asks = (await Promise.all(hits.map((each) => asksForFixture(view, each)))).includes(true);
	if (!asks && !isParametrized(hit)) return undefined;

	const importers = claims
		.all()
		.map(({ source }) => source.path)
		.filter((each) => each !== home);
	const reaches = importers.some((each) => isInReach(each, path)) || isInReach(home, path);
	if (reaches === false) return "other";
	const others = (await view.memo(`fixtures ${target.name}`, () => fixturesNamed(view, target.name))).filter(
		(other) => other !== symbol,
	);
	const isOverridden = others.some(
		({ source }) => isInReach(source.path, path) !== false || isInReach(path, source.path),
	);
	const isShadowed = (await hitsIn(view, [hit.source], target.name)).some(isParametrized);
	const isInItsClass =
		symbol.container.length === 0 ||
		(await symbolsAround(view, hit)).some(({ name }) => name === symbol.container.at(-1));
	if (reaches && !isOverridden && !isShadowed && isInItsClass) return "use";
	return isRead ? "other" : { gap: "it may ask for the fixture by name" };
}

/** The names that `parametrize` takes first, and those that it calls `indirect`, are the test's parameters. */
export async function parametrizedVerdict(hit: Hit, { view, home, isLocal }: Search): Promise<Verdict | undefined> {
	const test = isLocal && isParametrized(hit) ? await functionTaking(view, home) : undefined;
	if (!test || hit.source !== test.source) return undefined;
	const decorator = decoratorsOf(test).findLast(({ name }) => name.end <= hit.start);
	if (!decorator || hit.start > firstPart(test).headStart) return undefined;
	const before = hit.source.text.slice(decorator.name.end, hit.start);
	return /^\(\s*(argnames\s*=\s*)?(["'][\w\s,]*|[[(][\w\s,"']*)$|\bindirect\s*=[^=]*$/.test(before) ? "use" : undefined;
}

/** A test's parameter gets its value by its name, from a fixture unless the test itself gives one. */
export async function requestGaps(search: Search): Promise<Gap[]> {
	const { view, home, target } = search;
	const taker =
		isTestFile(home.source.path) && (await asksForFixture(view, home)) && (await functionTaking(view, home));
	if (!taker || view.languageOf(home.source).names.isReceiver?.(target.name)) return [];
	const decorators = decoratorsOf(taker);
	const verdicts = await Promise.all(
		(await hitsIn(view, [home.source], target.name)).map((hit) => parametrizedVerdict(hit, search)),
	);
	const isGiven = verdicts.includes("use") && !decorators.some(({ text }) => text.includes("indirect"));
	const isPatched =
		decorators.some(({ callee }) => /\bpatch\b/.test(callee)) && (await fixturesNamed(view, target.name)).length === 0;
	return isGiven || isPatched ? [] : [gapAt(home, "this parameter asks for a fixture by its name")];
}
