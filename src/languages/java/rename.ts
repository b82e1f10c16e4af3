// The renames that a server gets wrong: it fails on a record's component, renames a field's accessors unasked, and
// rewrites all that lies between a static import and its uses.
import { isCode } from "../../code/hits.ts";
import { noneIfRejected } from "../../code/server-link.ts";
import type { Place } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { Uses } from "../../code/uses.ts";
import type { Replacement } from "../../refactor/server-edits.ts";
import { declarationAt, fileOf, filesAt, holds, isJava, placeOf } from "./files.ts";
import { componentOf } from "./records.ts";

export async function ownRename(uses: Uses, newName: string): Promise<Replacement[] | undefined> {
	const { view, home, places, namesakes } = uses;
	const own = await declarationAt(view, home);
	if (own?.kind === "field" || (await componentOf(uses))) return [];
	if (own?.kind !== "method" || !own.isStatic) return undefined;
	// One import serves all the overloads of a name.
	const edits: Replacement[] = [];
	for (const source of new Set(places.map((place) => place.source).filter(({ path }) => isJava(path)))) {
		const entry = (await fileOf(view, source)).imports.find(({ path }) => path === own.fullName);
		if (!entry) continue;
		const isBare = (hit: Uses["namesakes"][number]) =>
			hit.source === source && isCode(hit) && hit.role === "plain" && hit.isCall;
		const start = source.text.lastIndexOf(own.name.text, entry.end);
		const lineBreak = source.lines.breakOf(source.lines.lineAt(start));
		const text = namesakes.some(isBare)
			? `${own.name.text};${lineBreak}${source.text.slice(entry.start, start)}${newName}`
			: newName;
		if (holds(entry, { start })) edits.push({ source, start, end: start + own.name.text.length, text });
	}
	return edits;
}

/** A server leads from a method to its overrides, and not back. */
export async function overriddenBy({ view, link, claims, target, mentions }: Search): Promise<Place[]> {
	const files = await filesAt(
		view,
		mentions.sources.map(({ path }) => path),
	);
	const namesakes = files
		.flatMap(({ declarations }) => declarations)
		.filter(({ kind, isStatic, name }) => kind === "method" && !isStatic && name.text === target.name);
	const found: Place[] = [];
	for (const place of claims.without(namesakes.map(placeOf))) {
		const { places } = await link.implementations(place).catch(noneIfRejected);
		if (places.some((each) => claims.has(each))) found.push(place);
	}
	return found;
}
