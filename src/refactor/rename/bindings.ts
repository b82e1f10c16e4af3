// A rename must not change what any name refers to. Compilers accept many such changes: shadowing, merging, overriding.

import { isInside } from "../../../system/paths.ts";
import type { Draft } from "../../changes/draft.ts";
import { classify, type Hit } from "../../code/hits.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import { type Uses, usesOf } from "../../code/uses.ts";
import { WriteRefusal } from "../../refusal.ts";
import { listPlaces } from "../refusals.ts";
import type { Replacement } from "../server-edits.ts";
import { nameOffset } from "./swaps.ts";

/**
 * Finds the uses again on the renamed text: they must be the renamed places, no fewer and no more.
 * `alongside` are the edits of namesakes that get the same new name, and so stand to the symbol as they did before.
 */
export async function verifyBindings(
	before: Uses,
	replacements: Replacement[],
	newName: string,
	result: Draft,
	alongside: Replacement[],
) {
	const { view } = before;
	const { name } = before.target;
	const renamedAt = (replacement: Replacement): Place => {
		const { source, start } = result.follow(replacement, 0);
		const begins = replacement.start === replacement.end ? start - replacement.text.length : start;
		const at = begins + nameOffset(replacement, newName);
		return { source, start: at, end: at + newName.length };
	};
	const renamed = new Map(replacements.map((replacement) => [keyOf(replacement), renamedAt(replacement)]));
	const places = before.target.places.flatMap((place) => renamed.get(keyOf(place)) ?? []);
	const [first] = places;
	if (!first) return;
	const symbol = before.target.symbol && (await symbolNamedAt(result.view, first));
	const link = (await serverFor(result.view, first.source)) as ServerLink;
	// Values flow as they did, and so need not be followed again.
	const byShape = before.byShape.flatMap((place) => renamed.get(keyOf(place)) ?? []);
	const after = await usesOf(result.view, link, { name: newName, places, symbol, byShape }, { byShape: true });

	const found = new Set(after.places.map(keyOf));
	const expected = new Set(
		[...renamed.values(), ...alongside.map(renamedAt), ...before.places.map((place) => result.follow(place, 0))].map(
			keyOf,
		),
	);
	// The maps of build output stay stale until the next build, so uses in other packages cannot be found again yet.
	const { outputs, packageFolder = "" } = before.declarationFiles;
	const isFindable = ({ source }: Place) => outputs.length === 0 || isInside(packageFolder, source.path);
	const wasUse = new Set(before.places.filter(isFindable).map(keyOf));
	// No type leads to these, under either name.
	for (const place of before.assumed) wasUse.delete(keyOf(place));
	const lost = [...renamed].flatMap(([key, place]) => (wasUse.has(key) && !found.has(keyOf(place)) ? [place] : []));
	const isOldAlias = ({ source, alias }: Hit) =>
		alias?.side === "alias" && expected.has(keyOf({ source, ...alias.other }));
	const unexpected = after.places.filter((place) => textOf(place) === newName && !expected.has(keyOf(place)));
	const gained = (await classify(result.view, unexpected)).filter((hit) => !isOldAlias(hit));

	const refuse = (cause: string) =>
		new WriteRefusal(`${cause}\nChoose another name, or rename the other \`${newName}\` first.`);
	const taken = `\`${newName}\` is taken. These would come to mean the renamed \`${name}\``;
	if (gained.length > 0) throw refuse(`${taken}:\n${listPlaces(view, gained)}`);
	if (lost.length > 0)
		throw refuse(`these uses of \`${name}\` would come to mean another \`${newName}\`:\n${listPlaces(view, lost)}`);
	if (after.hiddenCaller && !before.hiddenCaller)
		throw new WriteRefusal(`a member named \`${newName}\` ${after.hiddenCaller}. Pass \`force\` if that is meant.`);
	const inherited = after.family?.inheritedFrom;
	if (inherited)
		throw refuse(`\`${newName}\` would override ${inherited.qualifiedName}.${newName}, which is inherited.`);
}
