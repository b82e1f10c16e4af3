// The files, besides the edited ones, where renaming or deleting a symbol may cause an error.

import type { Focus } from "../../changes/focus.ts";
import { classify, type Hit, hitsIn, mentionsOf } from "../../code/hits.ts";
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

/**
 * For a rename whose bindings are verified. The name of a member or a parameter is part of a type, and so is a top-level
 * name where its module is used as an object, or where some type asks for such a member.
 */
export async function focusOfRename(uses: Uses, newName: string): Promise<Focus | undefined> {
	const { view, link, home, target, isMember, isLocal, places, namesakes, gaps } = uses;
	const isPlain = !isMember && !isLocal && gaps.length === 0;
	if (!isPlain || !view.languageOf(home.source).renameKeepsTypes?.(target.name, newName)) return undefined;
	const mayBeMember = async (hit: Hit) =>
		["member", "key"].includes(hit.role) ||
		(hit.role === "declaration" && !hit.binding && (await symbolNamedAt(view, hit))?.container.length !== 0);
	const withNewName = (await mentionsOf(view, newName)).sources.filter((source) => link.reads(source));
	const others = [...namesakes, ...(await hitsIn(view, withNewName, newName))];
	if ((await Promise.all(others.map(mayBeMember))).includes(true)) return undefined;
	const throughModule = (await classify(view, places, true)).filter(({ role }) => role === "member");
	return { names: [target.name, newName], except: [...new Set(throughModule.map(({ source }) => source.path))] };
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
