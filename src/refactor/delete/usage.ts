import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, type Hit, isForReaders } from "../../code/hits.ts";
import { targetOf } from "../../code/locate.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { keyOf, type Place } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { forcedUses } from "../forced-uses.ts";
import { UNSPELT, unspeltUses } from "../imports/namespaces.ts";
import { loadsOfDefaultExport } from "../path-builders.ts";
import { redeclarationsOf } from "../prototypes.ts";
import { refuseHiddenUses } from "../refusals.ts";

/** A symbol with its uses, if it has a server. */
export interface Searched {
	symbol: CodeSymbol;
	/** The symbol, and the other declarations of it that go too. */
	declarations: CodeSymbol[];
	uses?: Uses;
}

/** What is known about the code that stays. */
export interface Usage {
	users: Place[];
	gaps: Gap[];
	/** Comments and docs that name it. */
	described: Place[];
}

export async function search(view: View, symbol: CodeSymbol, force: boolean): Promise<Searched> {
	const link = await referenceServerFor(view, symbol.source);
	if (!link) return { symbol, declarations: [symbol] };
	const uses = await usesOf(view, link, targetOf(symbol));
	refuseHiddenUses(uses, "a delete", force);
	return { symbol, uses, declarations: [symbol, ...(await redeclarationsOf(view, symbol, uses.places))] };
}

export function isOutside(removed: readonly CodeSymbol[], path: string, start: number): boolean {
	const parts = removed.flatMap((each) => (each.source.path === path ? each.parts : []));
	return !parts.some((part) => holds(part.declarator ?? part, { start }));
}

export const placesOutside = (removed: readonly CodeSymbol[], places: readonly Place[]) =>
	places.filter(({ source, start }) => isOutside(removed, source.path, start));

/** The places outside the removed code that may use the symbol, and that no server lists. */
export async function gapsOf(uses: Uses, symbol: CodeSymbol, removed: readonly CodeSymbol[]): Promise<Gap[]> {
	const { view } = uses;
	const endOfLine = ({ path, line }: Gap) => (view.tryRead(path)?.lines.endOf(line) ?? 0) - 1;
	return [
		...uses.gaps.filter((gap) => isOutside(removed, gap.path, endOfLine(gap))),
		...(await unspeltUses(uses)).map((place) => gapAt(place, UNSPELT)),
		...(await loadsOfDefaultExport(view, symbol)),
	];
}

export async function usageOf(
	view: View,
	{ symbol, uses }: Searched,
	removed: readonly CodeSymbol[],
	force: boolean,
): Promise<Usage> {
	if (!uses) {
		// Without a server, uses are found by their spelling.
		const { references, gaps } = await forcedUses(view, targetOf(symbol), "delete", force);
		return { users: placesOutside(removed, references), gaps, described: [] };
	}
	const described = [...uses.inText.filter((hit) => isForReaders(view, hit)), ...uses.prose];
	const inDocs = new Set(described.map(keyOf));
	const inCode = placesOutside(removed, uses.places).filter((place) => !inDocs.has(keyOf(place)));
	// Neither a link in a doc comment nor another declaration, such as the method that this one overrides, uses it.
	const isUse = ({ role, isDocLink }: Hit) => !isDocLink && (role !== "declaration" || !uses.isMember);
	const users = (await classify(view, inCode)).filter(isUse);
	return { users, described, gaps: await gapsOf(uses, symbol, removed) };
}
