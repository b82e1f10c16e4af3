// An unexported name cannot be reached from another package, so what only the moved code needs goes with it.

import { holds } from "../../../text/spans.ts";
import type { View } from "../../code/view.ts";
import { isExported } from "./names.ts";
import { type GoFile, groupOf, namesOf, type Package } from "./packages.ts";
import { isField, type Reference, referencesIn } from "./references.ts";
import type { TopLevel } from "./syntax/facts.ts";

export type Chosen = Map<GoFile, TopLevel[]>;

/** Constants that count or repeat each other cannot be parted. */
export const inseparableFrom = (file: GoFile, declaration: TopLevel): TopLevel[] =>
	groupOf(file, declaration).some(({ counts, repeats }) => counts || repeats)
		? groupOf(file, declaration)
		: [declaration];

/** Gives back `chosen` if code that stays needs any of them too: the move is then refused for the names it asked for. */
export async function withPrivateNeeds(view: View, from: Package, chosen: Chosen): Promise<Chosen> {
	const uses: { name: string; user: TopLevel | undefined; reference: Reference }[] = [];
	for (const file of from.files) {
		for (const reference of (await referencesIn(view, file)).references)
			if (!reference.via && !isExported(reference.name))
				uses.push({ name: reference.name, user: file.declarations.find((each) => holds(each, reference)), reference });
	}
	const asked = new Set([...chosen.values()].flat());
	const going = new Set(asked);
	const usesBy = Map.groupBy(uses, ({ user }) => user);
	for (const user of going) {
		for (const { name, reference } of usesBy.get(user) ?? []) {
			if (await isField(view, reference)) continue;
			for (const file of from.files) {
				const needed = file.declarations.filter((each) => each.receiver === name || namesOf(each).includes(name));
				for (const each of needed.flatMap((one) => inseparableFrom(file, one))) going.add(each);
			}
		}
	}
	const added = new Set([...going].flatMap((each) => (asked.has(each) ? [] : namesOf(each))));
	if ([...added].some(isExported)) return chosen;
	for (const { name, user, reference } of uses)
		if (added.has(name) && !(user && going.has(user)) && !(await isField(view, reference))) return chosen;
	const all = [...new Set([...chosen.keys(), ...from.files])].map(
		(file) => [file, file.declarations.filter((each) => going.has(each))] as const,
	);
	return new Map(all.filter(([, some]) => some.length > 0));
}
