// What a word names by the rules of modules, and what that adds to the server's search for uses.

import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Place, textOf } from "../../code/source.ts";
import { type CodeSymbol, firstPart, symbolNamedAt } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { type Crate, cratesAround, fileOf, type Module, modulesOf, storedAs } from "./crates.ts";
import { idOf, stepsOfImport, type Target } from "./resolution.ts";
import { expansionOf, namedByImpl, sitesIn } from "./sites.ts";
import { docTestsIn } from "./syntax/doc-tests.ts";
import type { Item } from "./syntax/facts.ts";
import { definitionOf } from "./traits.ts";

export const isInDocTest = ({ source, start, end }: Place): boolean =>
	docTestsIn(source.text).some((lines) => lines.some((line) => holds(line, { start, end })));

export const modulesAt = (crates: readonly Crate[], { source }: Place) =>
	modulesOf(crates).filter(({ file }) => file.source.path === source.path);

/** A member is known by its type, and a member of a trait's impl by the trait too. */
function declaredAt(module: Module, { start }: Place): Target[] {
	return module.items.flatMap((item): Target[] => {
		const inner = module.children.find(({ declaration }) => declaration === item);
		if (item.name?.start === start) return [{ id: idOf(module, item), item, owner: module, module: inner }];
		const name = item.members.find((member) => member.name.start === start)?.name.text;
		if (!name) return [];
		const owners = item.name ? [{ id: idOf(module, item) }] : namedByImpl(module, item.traitEnd ?? item.typeEnd);
		return owners.map(({ id }) => ({ id: `${id}${item.kind === "struct" ? "." : "::"}${name}` }));
	});
}

/** A path in a macro's body means what it does at the macro's calls, if there are any. */
export function targetsIn(crates: readonly Crate[], place: Place): Target[] {
	return modulesAt(crates, place).flatMap((module) => {
		const own = sitesIn(module).filter((site) => holds(site, place));
		const macro = own.length > 0 && module.items.some((item) => item.kind === "macro" && holds(item, place));
		const calls = macro
			? module.crate.modules
					.flatMap(sitesIn)
					.flatMap(expansionOf)
					.filter(({ path }) => path === own[0]?.path)
			: [];
		const paths = [
			...(calls.length > 0 ? calls : own).map(({ path, steps }) => ({ segments: path.segments, steps })),
			...module.imports.map((entry) => ({ segments: entry.segments, steps: stepsOfImport(entry) })),
		];
		const named = paths.flatMap(
			({ segments, steps }) => steps[segments.findIndex(({ start }) => start === place.start)] ?? [],
		);
		return [...declaredAt(module, place), ...named.map(({ target }) => target)];
	});
}

export async function targetsNamedAt(view: View, place: Place): Promise<Target[]> {
	return targetsIn(await cratesAround(view, place.source.path), place);
}

/** The item that declares a place or has it as a member. */
export async function itemAt(view: View, place: Place): Promise<{ module: Module; item: Item } | undefined> {
	const names = ({ name, members }: Item) => [name, ...members.map((member) => member.name)];
	return modulesAt(await cratesAround(view, place.source.path), place)
		.flatMap((module) => module.items.map((item) => ({ module, item })))
		.find(({ item }) => names(item).some((name) => name?.start === place.start));
}

/** Under a `cfg` that is off, the server knows no variables, and takes each for the item of its name. */
export async function wronglyClaimed({ view, claims, target: { symbol }, isMember }: Search): Promise<Place[]> {
	const wrong: Place[] = [];
	for (const [source, places] of Map.groupBy(
		symbol && !symbol.isLocal && !isMember ? claims.all() : [],
		(place) => place.source,
	)) {
		const { paths } = await fileOf(view, source);
		const variables = new Set(paths.flatMap(({ isLocal, namespace, start }) => (isLocal && namespace ? start : [])));
		wrong.push(...places.filter(({ start }) => variables.has(start)));
	}
	return wrong;
}

/** Where the impl that has a member names its trait. */
async function traitOf(view: View, member: Place): Promise<Place | undefined> {
	const { items, paths } = await fileOf(view, member.source);
	const impl = items.find(({ members }) => members.some(({ name }) => name.start === member.start));
	const word = paths.find(({ end }) => end === impl?.traitEnd)?.segments.at(-1);
	return word && { source: member.source, start: word.start, end: word.end };
}

/** From one impl's method, the server finds no call of another's. From the trait's, it finds all. */
export async function originOf(view: View, symbol: CodeSymbol): Promise<CodeSymbol | undefined> {
	const trait = await traitOf(view, { source: symbol.source, ...firstPart(symbol).name });
	const found = trait && (await definitionOf(view, trait));
	const member = found?.item?.members.find(({ name }) => name.text === symbol.name);
	if (!found || !member || !view.isOurs(found.place.source.path)) return undefined;
	return symbolNamedAt(view, { source: found.place.source, start: member.name.start, end: member.name.end });
}

export async function hiddenCaller({ view, home }: Search): Promise<string | undefined> {
	const trait = await traitOf(view, home);
	if (!trait || (await targetsNamedAt(view, trait)).some(({ item }) => item)) return undefined;
	const found = await definitionOf(view, trait);
	const isOurs = found && view.isOurs(found.place.source.path);
	return isOurs ? undefined : `implements the trait \`${textOf(trait)}\` of a dependency`;
}

/** A name that the linker or a data format goes by. */
export async function otherSpellings({ view, home, isLocal }: Search): Promise<Gap[]> {
	if (isLocal) return [];
	if ((await storedAs(view, home)) === "name") return [gapAt(home, "serde may use this name in stored data")];
	const found = await itemAt(view, home);
	const why = found?.item.name?.start === home.start && exportedAs(found.module, found.item);
	return why ? [gapAt(home, `\`${textOf(home)}\` ${why}`)] : [];
}

/** Why the item is sought by its name from outside Rust, if it is. */
export function exportedAs(module: Module, item: Item): string | undefined {
	const { kind, name, attributes, isNested } = item;
	if (kind === "fn" && name?.text === "main" && !module.parent) return "starts the program";
	if (attributes.some((each) => ["no_mangle", "unsafe(no_mangle)"].includes(each))) return "is linked by its name";
	const isForeign = isNested && module.items.some((outer) => outer.kind === "extern" && holds(outer, item));
	return isForeign && !attributes.some((each) => each.startsWith("link_name")) ? "is linked by its name" : undefined;
}
