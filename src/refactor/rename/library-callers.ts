// A library or a tool may find a declaration by its name, with no reference and no base class to show that.
import { split } from "change-case";
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { classify, hitsIn, isCode, isDeclaration } from "../../code/hits.ts";
import { lineOf, textOf } from "../../code/source.ts";
import { type CodeSymbol, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { Uses } from "../../code/uses.ts";
import { whyOnlyDescribed } from "../refusals.ts";
import { conventionFor } from "../unnamed-uses.ts";
import { outsideUsersOf } from "../unused/rules.ts";

/** The reason goes on from "it". */
export async function whyLibraryMayCall(uses: Uses): Promise<string | undefined> {
	const { view, home, target, places, gaps } = uses;
	const { symbol } = target;
	const outside = outsideUsersOf(view, home.source);
	if (!symbol || !outside) return undefined;
	const imitated = symbol.kind === "method" && (await outside.imitatedClass?.(view, symbol));
	if (imitated) return `is in a class with the methods of \`${imitated}\`, and a library may call it under that name`;
	// A gap may be the use that it is there for.
	if (gaps.length > 0) return undefined;
	const isUnused = (await classify(view, places)).filter((hit) => isCode(hit) || hit.isQuoted).every(isDeclaration);
	const isTopLevel = symbol.container.length === 0 && !symbol.isLocal;
	const isUsedOnlyAtHome = !isFunctionKind(symbol.kind) && places.every(({ source }) => source === home.source);
	if (isTopLevel && (isUnused || isUsedOnlyAtHome) && (await outside.mayBeSetting?.(view, symbol)))
		return "is in a file that a tool loads, which may read it under that name";
	if (!isUnused || outside.isTest?.(symbol)) return undefined;
	// A method such as `write` that no code of the project calls is there for whatever takes its object.
	if (symbol.kind === "method" && outside.isProtocolMethod?.(symbol))
		return "has no caller here, and a library may call it under that name";
	if (symbol.isLocal || !view.languageOf(home.source).modules) return undefined;
	return (await whyBaseMayRead(uses, symbol)) ?? whyStringMayName(uses);
}

/** No server can say what a base that is not installed looks for, nor what any library reads in a nested class such as `Meta`. */
async function whyBaseMayRead({ view, link, home }: Uses, member: CodeSymbol): Promise<string | undefined> {
	const classes = (await symbolsAround(view, home)).filter(({ kind }) => kind === "class");
	const [outermost] = classes;
	const isNested = member.container.length > 1;
	if (!outermost || outermost === member) return undefined;
	for (const { source, bases = [] } of await supertypesOf(view, link, outermost))
		for (const base of view.isOurs(source.path) ? bases.map((span) => ({ source, ...span })) : []) {
			const { places } = await link.definitions(base);
			const meant = (await Promise.all(places.map((place) => symbolNamedAt(view, place)))).filter(Boolean);
			const isLibrarys = meant.some((each) => each && !view.isOurs(each.source.path));
			if (meant.length === 0 || (isNested && isLibrarys))
				return `has no use here, and the base \`${textOf(base)}\` may look for it under that name`;
		}
	return undefined;
}

/** As `config["PAGE_SIZE"]` does. A name of one word stands in too many strings. */
async function whyStringMayName({ view, link, target, mentions, claims }: Uses): Promise<string | undefined> {
	const sources = split(target.name).length > 1 ? mentions.sources.filter((source) => link.reads(source)) : [];
	const quoted = claims.without(await hitsIn(view, sources, target.name)).find(({ isQuoted }) => isQuoted);
	return (
		quoted &&
		`has no use in code, and the string at ${view.display(quoted.source.path)}:${lineOf(quoted)} may look it up`
	);
}

/**
 * Why a test runner, a framework or the program's host would treat the symbol otherwise under a new name. The reason goes on from "it".
 * With `keepsAlias`, its module goes on exporting the old name.
 */
export async function whyRunsOtherwise(uses: Uses, newName: string, keepsAlias = false): Promise<string | undefined> {
	const { view, home, target } = uses;
	const convention = await conventionFor(view, target.symbol);
	if (convention?.isOwnName && (!keepsAlias || convention.isReadAsText)) return convention.why;
	return view.languageOf(home.source).renames.whyRunsOtherwise?.(uses, newName) ?? whyOnlyDescribed(uses);
}
