// A parameter that callers can pass by name is not as local as it looks: overrides and calls in other files name it too.
import type { Claims } from "./claims.ts";
import { type Gap, gapAt } from "./gaps.ts";
import { classify, type Hit, isCode, mentionsOf, wordsIn } from "./hits.ts";
import { overridesOf } from "./overrides.ts";
import type { ServerLink } from "./server-link.ts";
import { type Place, textOf } from "./source.ts";
import { type CodeSymbol, firstPart, namesOf, symbolNamedAt, symbolsAround } from "./symbols.ts";
import type { View } from "./view.ts";

const isInSignature = ({ parts }: CodeSymbol, { start }: Place) =>
	parts.some(({ name, body }) => body && name.end <= start && start < body.start);

async function functionTaking(view: View, parameter: Place): Promise<CodeSymbol | undefined> {
	if (!view.languageOf(parameter.source).calleeOfKeyword) return undefined;
	return (await symbolsAround(view, parameter)).findLast(
		(symbol) => ["function", "method"].includes(symbol.kind) && isInSignature(symbol, parameter),
	);
}

async function hitsOf(view: View, link: ServerLink, name: string): Promise<Hit[]> {
	const sources = (await mentionsOf(view, name)).sources.filter((source) => link.reads(source));
	const words = sources.flatMap((source) => wordsIn(view, source, name));
	return (await classify(view, words)).filter(isCode);
}

/** Claims the parameter of that name in each method that overrides its method, or is overridden by it. */
export async function seedOverridingParameters(view: View, link: ServerLink, parameter: Place, claims: Claims) {
	const method = await functionTaking(view, parameter);
	const name = textOf(parameter);
	// A constructor's parameters are its own, and so is the receiver.
	if (
		method?.kind !== "method" ||
		view.languageOf(parameter.source).constructorName?.test(method.name) ||
		/^(self|cls)$/.test(name)
	)
		return;
	const family = await overridesOf(view, link, namesOf(method)[0] as Place, await hitsOf(view, link, method.name));
	for (const place of family.places) {
		const override = await symbolNamedAt(view, place);
		if (!override) continue;
		const words = wordsIn(view, override.source, name).filter((word) => isInSignature(override, word));
		await claims.seed(
			link,
			(await classify(view, words)).filter(({ role }) => role === "declaration"),
		);
	}
}

/**
 * The keyword arguments that the server missed. Those of `cls(...)` in a constructor's own class are uses. Those of a
 * call that has its function's name, and that the server cannot resolve, are gaps.
 */
export async function missedKeywords(view: View, link: ServerLink, parameter: Place, claims: Claims) {
	const missed = { uses: [] as Place[], gaps: [] as Gap[] };
	const owner = await functionTaking(view, parameter);
	if (!owner) return missed;
	const name = textOf(parameter);
	const classAround = async (place: Place) =>
		(await symbolsAround(view, place)).findLast(({ kind }) => kind === "class");
	const built = owner.name === "__init__" ? await classAround(parameter) : undefined;
	const callees = built ? [owner.name, built.name, "cls"] : [owner.name];
	const { calleeOfKeyword } = view.languageOf(parameter.source);
	const calleeAt = ({ source, start, end }: Place) => calleeOfKeyword?.(source.text, start, end) ?? "";
	const suspects = (await mentionsOf(view, name)).sources
		.filter((source) => link.reads(source))
		.flatMap((source) => claims.without(wordsIn(view, source, name)))
		.filter((word) => callees.includes(calleeAt(word)));
	for (const hit of await classify(view, suspects)) {
		if (!isCode(hit) || hit.role === "declaration") continue;
		if (calleeAt(hit) === "cls") {
			if ((await classAround(hit)) === built) missed.uses.push(hit);
			continue;
		}
		const { places, unreadable } = await link.definitions(hit);
		if (places.length + unreadable.length > 0) continue;
		missed.gaps.push(gapAt(hit, "a keyword argument of a call with no known type"));
	}
	return missed;
}

/** Parameters that ask for a test fixture by having its name. Which fixture they get is decided at run time. */
export async function injectionGaps(view: View, symbol: CodeSymbol, unclaimed: readonly Hit[]): Promise<Gap[]> {
	const { injectedByName } = view.languageOf(symbol.source);
	const { start, name } = firstPart(symbol);
	if (!injectedByName?.test(symbol.source.text.slice(start, name.start))) return [];
	const gaps: Gap[] = [];
	for (const hit of unclaimed.filter(({ role }) => role === "declaration")) {
		const taker = await functionTaking(view, hit);
		const head = taker ? hit.source.text.slice(firstPart(taker).start, hit.start) : "";
		if (taker?.name.startsWith("test") || injectedByName.test(head))
			gaps.push(gapAt(hit, "a parameter that asks for the fixture by name"));
	}
	return gaps;
}
