// A method is pulled up into a base, or pushed down into a subclass. Its text and its calls stay as they are. It moves
// in a class of its own, so that the ordinary move brings what it needs.

import { Draft } from "../../changes/draft.ts";
import { targetOf } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { sitesAt } from "../../code/sites.ts";
import { textOf } from "../../code/source.ts";
import { type CodeSymbol, firstPart, namesOf, symbolIn } from "../../code/symbols.ts";
import { mixedWith } from "../../code/uses/overrides.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import { type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { removalOfSymbol } from "../delete/delete.ts";
import { refuseLoadFailure } from "../move-symbol/block-plan.ts";
import type { MovePlan, MoveRequest } from "../move-symbol/request.ts";
import { refuseForeignFile, refuseHiddenUses } from "../refusals.ts";
import { presenceOf } from "./presence.ts";
import { type MemberRules, wordsOf } from "./rules.ts";
import { IN_TRANSIT, moveInTransit, moveIntoClass } from "./transit.ts";

/** Undefined unless the classes are related and the method needs an object. */
export async function planHierarchyMove(
	view: View,
	request: MoveRequest,
	rules: MemberRules,
	symbol: CodeSymbol,
	owner: CodeSymbol | undefined,
	into: CodeSymbol,
): Promise<MovePlan | undefined> {
	const { source, name } = symbol;
	const isMethod = symbol.kind === "method" && owner?.kind === "class" && into.kind === "class" && into !== owner;
	const link =
		isMethod && owner.container.length + into.container.length === 0 && (await referenceServerFor(view, source));
	if (!link) return undefined;
	const above = await supertypesOf(view, link, owner);
	const aboveTarget = await supertypesOf(view, link, into);
	const signatures = (await sitesAt(view, namesOf(symbol))).flatMap(({ signature }) => signature ?? []);
	const callable = { view, symbol, signatures, words: await wordsOf(view, symbol) };
	const isUp = above.has(into);
	if ((!isUp && !aboveTarget.has(owner)) || (rules.isStatic(symbol) && !rules.usesReceiver(callable))) return undefined;

	for (const file of [source, into.source]) refuseForeignFile(view, file);
	const refusal = (why: string) => new WriteRefusal(`\`${symbol.qualifiedName}\` ${why}.`);
	const { constructors } = view.languageOf(source).signatures ?? {};
	if (constructors?.isOne(name, owner.name)) throw refusal("builds its class, so it stays there");
	const tie = callable.words.find(rules.tiesToClass);
	if (tie) throw refusal(`uses \`${textOf(tie)}\`, which means something else in each class`);
	const related = new Set([...above, ...aboveTarget]);
	// A subclass of the target may have the name from another of its bases.
	for (const type of await mixedWith(view, link, into))
		if (!(await supertypesOf(view, link, type)).has(into)) related.add(type);
	for (const type of related) {
		const variant = type !== owner && (await symbolIn(view, type.source, `${type.qualifiedName}.${name}`));
		if (variant) throw refusal(`would clash with \`${variant.qualifiedName}\`, or change places with it`);
	}
	const uses = await usesOf(view, link, targetOf(symbol));
	refuseHiddenUses(uses, "a move", request.force ?? false);
	const presence = await presenceOf(uses, rules, { upper: isUp ? into : owner, lower: isUp ? owner : into, isUp });
	if (presence.obstacle && !request.force) throw refusal(presence.obstacle);
	if (presence.obstacle) view.call.notes.add(`Forced, though \`${symbol.qualifiedName}\` ${presence.obstacle}.`);

	const draft = new Draft(view);
	const moved = await moveToRelative(draft, request, rules, symbol, owner, into);
	if (!request.force) {
		await refuseLoadFailure(draft, into.source);
		if (!isUp && (await losesUses(draft, uses, into)))
			throw refusal(`is used on objects that need not be of \`${into.name}\``);
	}
	// Going up, it still answers every call that it did.
	const gaps = [...(isUp ? [] : uses.gaps), ...presence.gaps, ...(moved?.reach?.gaps ?? [])];
	return {
		label: `moving ${symbol.qualifiedName} to ${into.qualifiedName}`,
		symbols: [symbol],
		to: into.source.path,
		draft,
		along: moved?.along ?? [],
		backEnd: "server",
		reach: { complete: gaps.length === 0, gaps },
		newErrors: "refuse",
	};
}

async function moveToRelative(
	draft: Draft,
	request: MoveRequest,
	rules: MemberRules,
	symbol: CodeSymbol,
	owner: CodeSymbol,
	into: CodeSymbol,
): Promise<MovePlan | undefined> {
	const { source, name } = symbol;
	const to = into.source.path;
	const inTarget = async (qualifiedName: string) =>
		(await symbolIn(draft.view, draft.read(to), qualifiedName)) as CodeSymbol;
	if (to === source.path) {
		await moveIntoClass(draft, symbol, [], into, to);
		return undefined;
	}
	const start = source.lines.startOf(source.lines.lineAt(firstPart(owner).commentStart));
	const text = rules.emptyClass(IN_TRANSIT).replaceAll("\n", source.lines.breakOf(1));
	await moveIntoClass(draft, symbol, [{ start, end: start, text }], { qualifiedName: IN_TRANSIT }, source.path);
	const moved = await moveInTransit(draft, name, { ...request, keepAlias: false, position: `before:${into.name}` });
	await moveIntoClass(draft, await inTarget(`${IN_TRANSIT}.${name}`), [], into, source.path);
	draft.edit(to, removalOfSymbol(draft.view, await inTarget(IN_TRANSIT)));
	return moved;
}

/** Not every project has a compiler that would say so. */
async function losesUses(draft: Draft, before: Uses, into: CodeSymbol): Promise<boolean> {
	const source = draft.read(into.source.path);
	const symbol = (await symbolIn(draft.view, source, `${into.qualifiedName}.${before.target.name}`)) as CodeSymbol;
	const link = (await referenceServerFor(draft.view, source)) as ServerLink;
	return (await usesOf(draft.view, link, targetOf(symbol))).places.length < before.places.length;
}
