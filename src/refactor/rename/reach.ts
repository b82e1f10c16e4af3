// The files, besides the edited ones, where renaming or deleting a symbol may cause an error.

import type { Focus } from "../../changes/focus.ts";
import { type Hit, mentionsOf } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import { type CodeSymbol, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { everyFile } from "../affected.ts";

export async function affectedByRename(view: View, uses: Uses, newName: string): Promise<Source[]> {
	const { link, places, namesakes, isMember, home } = uses;
	const { starExport } = view.languageOf(home.source);
	const withNewName = (await mentionsOf(view, newName)).sources;
	const near = [...[...places, ...namesakes].map(({ source }) => source), ...withNewName];
	if (isMember) near.push(...(await affectedByLossOfMember(view, uses)));
	// Two modules that are passed on whole can come to offer one name.
	else if (starExport && withNewName.length > 0) near.push(...(await mentionsOf(view, starExport)).sources);
	return [...new Set(near)].filter((source) => link.reads(source));
}

/** For a rename whose bindings are verified. A name that some type has among its members can break whatever must fit it. */
export async function focusOfRename(uses: Uses, newName: string): Promise<Focus | undefined> {
	const { view, home, target, isMember, namesakes, gaps } = uses;
	if (isMember || gaps.length > 0 || !view.languageOf(home.source).hasNoMacros) return undefined;
	const mayBeMember = async (hit: Hit) =>
		["member", "key"].includes(hit.role) ||
		(hit.role === "declaration" && !hit.binding && (await symbolNamedAt(view, hit))?.container.length !== 0);
	if ((await Promise.all(namesakes.map(mayBeMember))).includes(true)) return undefined;
	return { names: [target.name, newName] };
}

/** A type that fits another only by its shape stops fitting, anywhere, and with no mention of the member. */
export async function affectedByLossOfMember(view: View, { link, namesakes, target, family }: Uses): Promise<Source[]> {
	const all = namesakes.length > 0 && (await everyFile(view, link));
	if (all) return all;
	// Checking every file takes too long with this server, so those that name one of the types have to do.
	const declared = family ? namesakes.filter(({ role }) => role === "declaration") : [];
	const around = (await Promise.all(declared.map((hit) => symbolsAround(view, hit)))).flat();
	const own = family?.classes ?? [];
	const isStructural = (type: CodeSymbol) => view.languageOf(type.source).isStructural?.(type);
	const isLookalike = (other: CodeSymbol) => isStructural(other) || (other.kind === "class" && own.some(isStructural));
	const owners = [...own, ...around.filter(isLookalike)];
	const names = new Set([...(target.symbol?.container.slice(-1) ?? []), ...owners.map(({ name }) => name)]);
	const mentions = await Promise.all([...names].map((name) => mentionsOf(view, name)));
	return mentions.flatMap(({ sources }) => sources).filter((source) => link.reads(source));
}
