// delete_symbol: only what nothing uses, or whose uses go to another declaration.

import { holds } from "../../text/spans.ts";
import type { Splice } from "../../text/splices.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { type Gap, gapAt } from "../code/gaps.ts";
import { classify } from "../code/hits.ts";
import { locateSymbol, targetOf } from "../code/locate.ts";
import { referenceServerFor, startServerFor } from "../code/server-link.ts";
import { keyOf, type Place } from "../code/source.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import { isForReaders } from "../code/text-kinds.ts";
import { usesOf } from "../code/uses.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { forcedUses } from "./forced-uses.ts";
import { UNSPELT, unspeltUses } from "./imports/namespaces.ts";
import { dropOrphanedImports, dropUnusedImports } from "./imports/orphans.ts";
import { blocksOf, inlineRemoval, mergeRemovals, removalOf } from "./layout/blocks.ts";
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

export async function planDelete(
	view: View,
	request: { file: string; symbol: string; line?: number; useInstead?: Substitute; force?: boolean },
): Promise<DeletePlan> {
	const { force = false } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const symbol = await locateSymbol(view, source, request.symbol, request.line);
	const target = targetOf(symbol);
	const link = await referenceServerFor(view, source);
	const removal = removalOfSymbol(view, symbol);
	const removed = [symbol];
	const isInside = (path: string, offset: number) =>
		removed
			.flatMap((each) => (each.source.path === path ? each.parts.map((part) => part.declarator ?? part) : []))
			.some((span) => holds(span, { start: offset }));
	const isOutside = (place: Place) => !isInside(place.source.path, place.start);

	let users: Place[];
	let gaps: Gap[];
	let described: Place[] = [];
	if (link) {
		const uses = await usesOf(view, link, target);
		refuseHiddenUses(uses, "a delete", force);
		if (!request.useInstead) removed.push(...(await redeclarationsOf(view, symbol, uses.places)));
		// Neither a link in a doc comment nor another declaration, such as the method that this one overrides, uses it.
		described = [...uses.inText.filter((hit) => isForReaders(view, hit)), ...uses.prose];
		const inDocs = new Set(described.map(keyOf));
		const outside = await classify(
			view,
			uses.places.filter((place) => isOutside(place) && !inDocs.has(keyOf(place))),
		);
		users = outside.filter(({ role, isDocLink }) => !isDocLink && (role !== "declaration" || !uses.isMember));
		gaps = uses.gaps.filter(({ path, line }) => !isInside(path, (view.tryRead(path)?.lines.endOf(line) ?? 0) - 1));
		gaps.push(...(await unspeltUses(uses)).map((place) => gapAt(place, UNSPELT)));
		gaps.push(...(await loadsOfDefaultExport(view, symbol)));
		if (request.useInstead) {
			const name = symbol.qualifiedName;
			refuseStillUsed(view, name, [], { complete: gaps.length === 0, gaps }, force);
			if (!force) await refuseUnnamedUse(view, symbol);
			const places = uses.places.filter(isOutside);
			const { draft, other, described, stuck } = await useInstead(
				uses,
				symbol,
				places,
				removal,
				request.useInstead,
				force,
			);
			listProse(
				draft,
				"Comments and docs still name it",
				[...described, ...uses.prose].filter((place) => !draft.isEdited(place)),
			);
			return {
				label: `deleting ${name}`,
				symbol,
				substitute: other,
				dropsImports: true,
				draft,
				backEnd: "server",
				reach: { complete: gaps.length + stuck.length === 0, gaps: [...gaps, ...stuck] },
				newErrors: "refuse",
			};
		}
	} else {
		if (request.useInstead) throw new WriteRefusal("`useInstead` needs a language server, and this file has none.");
		const group = await forcedUses(view, target, "delete", force);
		[users, gaps] = [group.references.filter(isOutside), group.gaps];
	}

	const reach = { complete: link !== undefined && gaps.length === 0, gaps };
	const name = symbol.qualifiedName;
	const draft = new Draft(view);
	const elsewhere = await dropUnusedImports(
		draft,
		users.filter((place) => place.source.path !== source.path),
	);
	refuseStillUsed(
		view,
		name,
		[...users.filter((place) => place.source.path === source.path), ...elsewhere],
		reach,
		force,
	);
	for (const each of force ? [] : removed) await refuseUnnamedUse(view, each);
	const edits = [...Map.groupBy(removed, (each) => each.source)].map(([source, own]) => ({
		source,
		splices: mergeRemovals(own.flatMap((each) => removalOfSymbol(view, each))),
	}));
	const backEnd = link ? "server" : symbol.backEnd;
	const { text } = draft.editAll(edits).read(source.path);
	await dropOrphanedImports(draft);
	const dropsImports = draft.read(source.path).text !== text;
	listProse(
		draft,
		"Comments and docs still name it",
		described.filter((place) => !draft.isEdited(place)),
	);
	return { label: `deleting ${name}`, symbol, dropsImports, draft, backEnd, reach, newErrors: "refuse" };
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
