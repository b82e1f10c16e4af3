// delete_symbol: only what nothing uses, or whose uses go to another declaration. The imports that only it needed go too.
//     import { RATE } from "./rates";
//     function tax() { return RATE; }     →     function total() {}
//     function total() {}

import { listedInline } from "../../../text/lists.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import type { Gap } from "../../code/gaps.ts";
import { startServerFor } from "../../code/server-start.ts";
import { comparePlaces, type Place } from "../../code/source.ts";
import { type CodeSymbol, firstPart, namesOf, symbolNamedAt, weakest } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { blocksOf, inlineRemoval, mergeRemovals, removalOf } from "../layout/blocks.ts";
import { locateEach } from "../move-symbol/several.ts";
import { danglingUses, type Objection, postpone, type Sequel } from "../objections.ts";
import { listProse } from "../prose.ts";
import { type Substitute, useInstead } from "../redirect/use-instead.ts";
import { refuseForeignFile, refuseStillUsed } from "../refusals.ts";
import { refuseUnnamedUse } from "../unnamed-uses.ts";
import { dropPassingOn, pruneAfterRemoval } from "../unused/exports.ts";
import { isInseparable, outsideUsersOf } from "../unused/rules.ts";
import { searchCascade } from "./cascade.ts";
import { gapsOf, isOutside, placesOutside, type Searched, search, type Usage, usageOf } from "./usage.ts";

export interface DeletePlan extends Plan {
	symbols: CodeSymbol[];
	/** What only they used, and goes with them. */
	along: CodeSymbol[];
	dropsImports: boolean;
	/** What its uses now mean. */
	substitute?: CodeSymbol;
}

interface DeleteRequest {
	file: string;
	symbol: string;
	line?: number;
	cascade?: boolean;
	useInstead?: Substitute;
	force?: boolean;
}

export async function planDelete(view: View, request: DeleteRequest): Promise<DeletePlan> {
	const { force = false, cascade = false, useInstead: substitute } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const located = await locateEach(view, source, request);
	// A member goes with its type only if it stands inside it.
	const isSeparate = (symbol: CodeSymbol) =>
		isOutside(
			located.filter((other) => other !== symbol),
			source.path,
			firstPart(symbol).name.start,
		);
	const symbols = located.filter(isSeparate);
	if (cascade && !outsideUsersOf(view, source))
		throw new WriteRefusal("`cascade` does not work in this file's language. Name the declarations, as in `a, b`.");
	if (substitute) return planRedirect(view, symbols, substitute, request);
	const named: Searched[] = [];
	for (const symbol of symbols) named.push(await search(view, symbol, force));
	return planRemoval(view, named, cascade ? await searchCascade(view, named) : [], force);
}

async function planRemoval(view: View, named: Searched[], along: Searched[], force: boolean): Promise<DeletePlan> {
	const all = [...named, ...along];
	const removed = all.flatMap(({ declarations }) => declarations);
	const isServed = all.every(({ uses }) => uses);
	const usages: Usage[] = [];
	for (const each of all) usages.push(await usageOf(view, each, removed, force));

	const draft = new Draft(view);
	await removeDeclarations(draft, removed);
	const unpruned = new Map(draft.edits.map(({ after }) => [after.path, after.text]));
	await dropOrphanedImports(draft);
	const gaps: Gap[] = [];
	for (const [index, { symbol }] of all.entries())
		gaps.push(...(await settleUses(draft, symbol, usages[index] as Usage, isServed, force)));
	if (!force) for (const each of removed) await refuseUnnamedUse(view, each);
	await pruneAfterRemoval(draft);

	listDescriptions(
		draft,
		usages.flatMap(({ described }) => described),
	);
	const symbols = named.map(({ symbol }) => symbol);
	return {
		label: `deleting ${listedInline(
			symbols.map(({ qualifiedName }) => qualifiedName),
			3,
		)}`,
		symbols,
		along: along.map(({ symbol }) => symbol),
		dropsImports: draft.edits.some(({ after }) => after.text !== unpruned.get(after.path)),
		draft,
		backEnd: isServed ? "server" : weakest(symbols.map(({ backEnd }) => backEnd)),
		reach: { complete: isServed && gaps.length === 0, gaps },
		newErrors: "refuse",
	};
}

/** One at a time, as what a removal leaves behind depends on the neighbours that are still there. */
async function removeDeclarations(draft: Draft, symbols: readonly CodeSymbol[]): Promise<void> {
	const nameOf = (symbol: CodeSymbol) => namesOf(symbol)[0] as Place;
	for (const symbol of symbols.toSorted((a, b) => comparePlaces(nameOf(b), nameOf(a)))) {
		if (draft.isEdited(nameOf(symbol))) continue;
		const current = await symbolNamedAt(draft.view, draft.follow(nameOf(symbol), 0));
		if (!current) throw new WriteRefusal(`\`${symbol.qualifiedName}\` cannot be deleted along with the others.`);
		draft.edit(symbol.source.path, removalOfSymbol(draft.view, current));
	}
}

/**
 * Drops the imports and exports that only pass the symbol on, and refuses for any other use or gap, unless a later step may
 * delete that too. Returns the gaps that remain.
 */
async function settleUses(
	draft: Draft,
	symbol: CodeSymbol,
	usage: Usage,
	isServed: boolean,
	force: boolean,
): Promise<Gap[]> {
	const { base: view } = draft;
	const { qualifiedName: name } = symbol;
	const { users, gaps } = usage;
	const kept = users.filter((place) => !draft.isEdited(place));
	const followed = kept.map((place) => draft.follow(place, place.end - place.start));
	const left = new Set(await dropPassingOn(draft, followed));
	const remaining = kept.filter((_, index) => left.has(followed[index] as Place));
	const objection: Objection = async (sequel) => {
		const dangling = await dropPassingOn(sequel.tidying, await danglingUses(sequel, remaining));
		const open = gaps.filter((gap) => !isDeletedLater(sequel, gap, symbol.name));
		refuseStillUsed(view, name, dangling, { complete: open.length === 0, gaps: open }, force);
	};
	const mayWait = !force && isServed && remaining.length + gaps.length > 0;
	if (mayWait && postpone(view, objection)) return [];
	refuseStillUsed(view, name, remaining, { complete: isServed && gaps.length === 0, gaps }, force);
	return gaps;
}

/** Whether the steps delete the gap's line, and write neither that line nor the name anywhere else. */
function isDeletedLater({ step, later }: Sequel, gap: Gap, name: string): boolean {
	const source = step.base.tryRead(gap.path);
	if (!source) return false;
	const code = source.lines.textOf(gap.line).trim();
	const start = source.lines.startOf(gap.line) + source.lines.indentOf(gap.line).length;
	const all = new Draft(step.base).append(step).append(later);
	const splices = all.changeOf(gap.path)?.splices ?? [];
	const isCut = splices.some((splice) => splice.start <= start && start + code.length <= splice.end);
	const isWritten = all.edits.some((file) =>
		file.splices.some(({ text }) => text.includes(name) || text.includes(code)),
	);
	return !isWritten && (isCut || !all.view.exists(all.pathAfter(gap.path)));
}

async function planRedirect(
	view: View,
	symbols: readonly CodeSymbol[],
	substitute: Substitute,
	{ force = false, cascade }: DeleteRequest,
): Promise<DeletePlan> {
	const [symbol, second] = symbols;
	if (!symbol || second || cascade)
		throw new WriteRefusal("`useInstead` takes one name and no `cascade`. Use a step for each.");
	const { uses } = await search(view, symbol, force);
	if (!uses) throw new WriteRefusal("`useInstead` needs a language server, and this file has none.");
	const removal = removalOfSymbol(view, symbol);
	const name = symbol.qualifiedName;
	const unseen = await gapsOf(uses, symbol, [symbol]);
	refuseStillUsed(view, name, [], { complete: unseen.length === 0, gaps: unseen }, force);
	if (!force) await refuseUnnamedUse(view, symbol);

	const places = placesOutside([symbol], uses.places);
	const { draft, other, described, stuck } = await useInstead(uses, symbol, places, removal, substitute, force);
	await pruneAfterRemoval(draft);
	listDescriptions(draft, [...described, ...uses.prose]);
	const gaps = [...unseen, ...stuck];
	return {
		label: `deleting ${name}`,
		symbols: [symbol],
		along: [],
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
	if (isInseparable(view, symbol)) {
		throw new Refusal(`\`${symbol.name}\` is assigned in one statement with other names. Split that statement first.`);
	}
	return mergeRemovals([...shared, ...own.flatMap((block) => removalOf(source, block, layout))]);
}
