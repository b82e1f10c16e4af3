// The files, besides the edited ones, where renaming or deleting a symbol may cause an error.
import { isCode, mentionsOf } from "../../code/hits.ts";
import { type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, symbolsAround } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";

export async function affectedByRename(view: View, uses: Uses, newName: string): Promise<Source[]> {
	const { link, places, others, isMember } = uses;
	const withNewName = (await mentionsOf(view, newName)).sources;
	const near = [...[...places, ...others.filter(isCode)].map(({ source }) => source), ...withNewName];
	if (isMember) near.push(...(await affectedByLossOfMember(view, uses)));
	// Two `export *` can come to offer one name.
	else if (withNewName.length > 0) near.push(...(await mentionsOf(view, "export *")).sources);
	return [...new Set(near)].filter((source) => link.reads(source));
}

/** A type that fits another only by its shape stops fitting, anywhere, and with no mention of the member. */
export async function affectedByLossOfMember(view: View, { link, others, target, family }: Uses): Promise<Source[]> {
	const namesakes = others.filter(isCode);
	if (namesakes.length > 0 && link.profile.checksClosedFiles) {
		const all = (await view.files()).filter((path) => link.reads({ path }));
		return all.flatMap((path) => view.tryRead(path) ?? []);
	}
	// Checking every file takes too long with this server, so those that name one of the types have to do.
	const declared = family ? namesakes.filter(({ role }) => role === "declaration") : [];
	const around = (await Promise.all(declared.map((hit) => symbolsAround(view, hit)))).flat();
	const own = family?.classes ?? [];
	const lookalikes = around.filter((other) => isProtocol(other) || (other.kind === "class" && own.some(isProtocol)));
	const owners = [...own, ...lookalikes];
	const names = new Set([...(target.symbol?.container.slice(-1) ?? []), ...owners.map(({ name }) => name)]);
	const mentions = await Promise.all([...names].map((name) => mentionsOf(view, name)));
	return mentions.flatMap(({ sources }) => sources).filter((source) => link.reads(source));
}

const isProtocol = ({ source, bases = [] }: CodeSymbol) =>
	bases.some((base) => textOf({ source, ...base }) === "Protocol");
