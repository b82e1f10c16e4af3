// delete_symbol: only what nothing uses, or whose uses go to another declaration. The imports that only it needed go too.
//     import { RATE } from "./rates";
//     function tax() { return RATE; }     →     function total() {}
//     function total() {}

import { holds } from "../../text/spans.ts";
import type { Splice } from "../../text/splices.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { type Gap, gapAt } from "../code/gaps.ts";
import { classify, type Hit, isForReaders } from "../code/hits.ts";
import { locateSymbol, targetOf } from "../code/locate.ts";
import { referenceServerFor, startServerFor } from "../code/server-link.ts";
import { keyOf, type Place } from "../code/source.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import { type Uses, usesOf } from "../code/uses.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { forcedUses } from "./forced-uses.ts";
import { UNSPELT, unspeltUses } from "./imports/namespaces.ts";
import { dropOrphanedImports, dropUnusedImports } from "./imports/orphans.ts";
import { blocksOf, inlineRemoval, mergeRemovals, removalOf } from "./layout/blocks.ts";
import { danglingUses, type Objection, postpone } from "./objections.ts";
import { loadsOfDefaultExport } from "./path-builders.ts";
import { listProse } from "./prose.ts";
import { redeclarationsOf } from "./prototypes.ts";
import { type Substitute, useInstead } from "./redirect/use-instead.ts";
import { refuseForeignFile, refuseHiddenUses, refuseStillUsed } from "./refusals.ts";
import { refuseUnnamedUse } from "./unnamed-uses.ts";

export interface DeletePlan extends Plan {
	symbol: CodeSymbol;
	dropsImports: boolean;
	/** What its uses now mean. */
	substitute?: CodeSymbol;
}

interface DeleteRequest {
	file: string;
	symbol: string;
	line?: number;
	useInstead?: Substitute;
	force?: boolean;
}

/** What is known about the code that stays. */
interface Usage {
	/** The symbol, and the other declarations of it that go too. */
	removed: CodeSymbol[];
	users: Place[];
	gaps: Gap[];
	/** Comments and docs that name it. */
	described: Place[];
}

export async function planDelete(view: View, request: DeleteRequest): Promise<DeletePlan> {
	const { force = false, useInstead: substitute } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const symbol = await locateSymbol(view, source, request.symbol, request.line);
	const link = await referenceServerFor(view, source);
	const removal = removalOfSymbol(view, symbol);
	if (!link) {
		if (substitute) throw new WriteRefusal("`useInstead` needs a language server, and this file has none.");
		return planRemoval(view, symbol, await guessUsage(view, symbol, force), false, force);
	}
	const uses = await usesOf(view, link, targetOf(symbol));
	refuseHiddenUses(uses, "a delete", force);
	if (substitute) return planRedirect(uses, symbol, removal, substitute, force);
	return planRemoval(view, symbol, await usageOf(uses, symbol), true, force);
}

function isOutside(removed: readonly CodeSymbol[], path: string, start: number): boolean {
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

async function usageOf(uses: Uses, symbol: CodeSymbol): Promise<Usage> {
	const { view } = uses;
	const removed = [symbol, ...(await redeclarationsOf(view, symbol, uses.places))];
	const described = [...uses.inText.filter((hit) => isForReaders(view, hit)), ...uses.prose];
	const inDocs = new Set(described.map(keyOf));
	const inCode = placesOutside(removed, uses.places).filter((place) => !inDocs.has(keyOf(place)));
	// Neither a link in a doc comment nor another declaration, such as the method that this one overrides, uses it.
	const isUse = ({ role, isDocLink }: Hit) => !isDocLink && (role !== "declaration" || !uses.isMember);
	const users = (await classify(view, inCode)).filter(isUse);
	return { removed, users, described, gaps: await gapsOf(uses, symbol, removed) };
}

/** Without a server, uses are found by their spelling. */
async function guessUsage(view: View, symbol: CodeSymbol, force: boolean): Promise<Usage> {
	const { references, gaps } = await forcedUses(view, targetOf(symbol), "delete", force);
	return { removed: [symbol], users: placesOutside([symbol], references), gaps, described: [] };
}

async function planRemoval(
	view: View,
	symbol: CodeSymbol,
	usage: Usage,
	isServed: boolean,
	force: boolean,
): Promise<DeletePlan> {
	const { removed, users, gaps, described } = usage;
	const { path } = symbol.source;
	const name = symbol.qualifiedName;
	const reach = { complete: isServed && gaps.length === 0, gaps };
	const draft = new Draft(view);
	const { here = [], elsewhere = [] } = Object.groupBy(users, ({ source }) =>
		source.path === path ? "here" : "elsewhere",
	);
	const remaining = [...here, ...(await dropUnusedImports(draft, elsewhere))];
	const objection: Objection = async (sequel) => {
		const dangling = await dropUnusedImports(sequel.tidying, await danglingUses(sequel, remaining));
		refuseStillUsed(view, name, dangling, reach, force);
	};
	const mayWait = !force && reach.complete && remaining.length > 0;
	if (!(mayWait && postpone(view, objection))) refuseStillUsed(view, name, remaining, reach, force);
	if (!force) for (const each of removed) await refuseUnnamedUse(view, each);

	for (const [source, own] of Map.groupBy(removed, (each) => each.source))
		draft.edit(source.path, mergeRemovals(own.flatMap((each) => removalOfSymbol(view, each))));
	const unpruned = draft.read(path).text;
	await dropOrphanedImports(draft);
	const dropsImports = draft.read(path).text !== unpruned;
	listDescriptions(draft, described);
	const backEnd = isServed ? "server" : symbol.backEnd;
	return { label: `deleting ${name}`, symbol, dropsImports, draft, backEnd, reach, newErrors: "refuse" };
}

async function planRedirect(
	uses: Uses,
	symbol: CodeSymbol,
	removal: Splice[],
	substitute: Substitute,
	force: boolean,
): Promise<DeletePlan> {
	const { view } = uses;
	const name = symbol.qualifiedName;
	const unseen = await gapsOf(uses, symbol, [symbol]);
	refuseStillUsed(view, name, [], { complete: unseen.length === 0, gaps: unseen }, force);
	if (!force) await refuseUnnamedUse(view, symbol);

	const places = placesOutside([symbol], uses.places);
	const { draft, other, described, stuck } = await useInstead(uses, symbol, places, removal, substitute, force);
	listDescriptions(draft, [...described, ...uses.prose]);
	const gaps = [...unseen, ...stuck];
	return {
		label: `deleting ${name}`,
		symbol,
		substitute: other,
		dropsImports: true,
		draft,
		backEnd: "server",
		reach: { complete: gaps.length === 0, gaps },
		newErrors: "refuse",
	};
}

function listDescriptions(draft: Draft, places: readonly Place[]): void {
	const left = places.filter((place) => !draft.isEdited(place));
	listProse(draft, "Comments and docs still name it", left);
}

export function removalOfSymbol(view: View, symbol: CodeSymbol): Splice[] {
	const { source, parts } = symbol;
	const shared = parts.flatMap(({ declarator }) => (declarator ? [inlineRemoval(source, declarator)] : []));
	const own = blocksOf({ source, parts: parts.filter(({ declarator }) => !declarator) });
	const { layout = {} } = view.languageOf(source);
	if (layout.isIndented && shared.length > 0) {
		throw new Refusal(`\`${symbol.name}\` is assigned in one statement with other names. Split that statement first.`);
	}
	return mergeRemovals([...shared, ...own.flatMap((block) => removalOf(source, block, layout))]);
}
