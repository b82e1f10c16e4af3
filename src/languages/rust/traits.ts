// A trait has to be in scope for its methods to be called, though no path names it.

import { holds } from "../../../text/spans.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type CrateMove, nameOf, scopeAfter } from "./crate-move.ts";
import { fileOf, homeOf, type Import, isWithin, type Module, type RustFile } from "./crates.ts";
import { isCapitalised, PRELUDE } from "./names.ts";
import { idOf, isVisible, lookUp, type ResolvedName, targetsOf } from "./resolution.ts";
import { expandedSitesIn, isFree, type MemberUse, memberUsesIn, type Site } from "./sites.ts";
import type { Item } from "./syntax/facts.ts";

/** What is a trait or may be one. A glob of a module that is not read stands for all that it may bring. */
export function traitsIn(holder: Module, seen = new Set<Module>()): ResolvedName[] {
	if (seen.has(holder)) return [];
	seen.add(holder);
	const own = holder.items.flatMap((item): ResolvedName[] =>
		item.kind === "trait" ? [{ holder, target: { id: idOf(holder, item), item, owner: holder } }] : [],
	);
	const imported = holder.imports.flatMap((through) =>
		targetsOf(through).flatMap((target): ResolvedName[] => {
			const { id, item, module } = target;
			if (through.name !== "*")
				return (item ? item.kind === "trait" : isCapitalised(nameOf(id))) ? [{ holder, through, target }] : [];
			if (!module) return item ? [] : [{ holder, through, target: { id: `${id}::*` } }];
			return traitsIn(module, seen)
				.filter((binding) => isVisible(binding, holder.id))
				.map((binding) => ({ ...binding, globs: [through, ...(binding.globs ?? [])] }));
		}),
	);
	return [...own, ...imported];
}

/** The innermost item around what the server takes for a word's definition. */
export async function definitionOf(
	view: View,
	word: Place,
): Promise<{ item?: Item; file: RustFile; place: Place } | undefined> {
	return view.memo(`rust definition ${word.source.path} ${word.start}`, async () => {
		const place = (await (await serverFor(view, word.source))?.definitions(word))?.places[0];
		const file = place && (await fileOf(view, place.source));
		return file && { file, place, item: file.items.findLast((item) => holds(item, place)) };
	});
}

export interface Code {
	uses: MemberUse[];
	sites: Site[];
}

/** Gives the code that counts as a module's. */
export type CodeOf = (home: Module) => Code;

/** All the code of a module and of the blocks in it. */
export function codeIn(home: Module): Code {
	const scopes = home.crate.modules.filter((each) => homeOf(each) === home);
	return { uses: scopes.flatMap(memberUsesIn), sites: scopes.flatMap(expandedSitesIn) };
}

/** The code of these scopes that will stand in the module with this id. */
export function codeBoundFor(move: CrateMove, scopes: readonly Module[], id: string): Code {
	const isBound = (at: MemberUse | Site) => scopeAfter(move, homeOf(at.scope), at) === id;
	return { uses: scopes.flatMap(memberUsesIn).filter(isBound), sites: scopes.flatMap(expandedSitesIn).filter(isBound) };
}

/** Where the server cannot tell, it is needed. */
export async function isNeededBy(
	view: View,
	{ target, through }: ResolvedName,
	{ uses, sites }: Code,
): Promise<boolean> {
	const word = through?.segments.at(-1);
	const isGlob = through?.name === "*";
	if (isGlob && sites.some(isFree)) return true;
	const written = !target.item && !isGlob && through && word && { ...word, source: through.module.file.source };
	const trait = written && uses.length > 0 ? (await definitionOf(view, written))?.item : target.item;
	if (trait && trait.kind !== "trait") return false;
	for (const { access, word: place, scope } of uses) {
		if (trait && !trait.members.some(({ name }) => name.text === access.text)) continue;
		// No server tells where a tuple's field is declared.
		if (Number.isInteger(Number(access.text))) continue;
		const found = access.isImplied ? undefined : await definitionOf(view, place);
		if (!found || ["macro", "call"].includes(found.item?.kind ?? "")) return true;
		const { item, file } = found;
		const isOwn = item?.kind === "trait";
		const name = (isOwn ? item.name : file.paths.find(({ end }) => end === item?.traitEnd)?.segments.at(-1))?.text;
		if (!name || item?.name?.start === found.place.start) continue;
		// An impl may call its trait by another name.
		if (
			trait
				? name === trait.name?.text || !isOwn
				: !PRELUDE.has(name) && !(isGlob && lookUp(homeOf(scope), name, "type")[0])
		)
			return true;
	}
	return false;
}

/** Whether the import is a glob that may bring a name which a macro declares. */
export function mayBringFreeName(entry: Import, code: CodeOf): boolean {
	const isOwnGlob = entry.name === "*" && targetsOf(entry).some(({ module }) => module);
	return isOwnGlob && code(homeOf(entry.module)).sites.some(isFree);
}

/** Whether the import brings a trait whose methods are called, in its own module or in one below that takes it over. */
export async function bringsNeededTrait(view: View, entry: Import, code: CodeOf): Promise<boolean> {
	const home = homeOf(entry.module);
	for (const module of home.crate.modules.filter(({ id }) => isWithin(home.id, id))) {
		const traits = traitsIn(module).filter(({ through, globs }) => through === entry || globs?.includes(entry));
		for (const trait of traits) if (await isNeededBy(view, trait, code(homeOf(module)))) return true;
	}
	return false;
}
