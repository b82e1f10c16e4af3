// The renames that a server gets wrong: it fails on a record's component, renames a field's accessors unasked, rewrites
// all that lies between a static import and its uses, and takes whatever it cannot resolve for a use.
import { dirname, join } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import type { Move } from "../../changes/draft.ts";
import { isCode } from "../../code/hits.ts";
import { noneIfRejected } from "../../code/server-link.ts";
import type { Place } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import type { Replacement } from "../../refactor/server-edits.ts";
import { WriteRefusal } from "../../refusal.ts";
import { takesSame } from "./access.ts";
import { type Declaration, declarationAt, fileOf, filesAt, isJava, placeOf, topTypes } from "./files.ts";
import { overridesCompiled } from "./libraries.ts";
import { componentOf } from "./records.ts";
import { supertypesOf } from "./scope.ts";
import { serviceListMoves } from "./services.ts";
import { subtypesOf } from "./subtypes.ts";

export async function ownRename(uses: Uses, newName: string): Promise<Replacement[] | undefined> {
	const { view, home, places, namesakes } = uses;
	const own = await declarationAt(view, home);
	if (own?.kind === "field" || (await componentOf(uses))) return [];
	if (own?.owner?.keyword === "@interface" && own.name.text === "value") return namedValues(uses, newName);
	if (own?.kind === "type")
		return own.members.flatMap((each) => (each.kind === "constructor" ? { ...placeOf(each), text: newName } : []));
	if (own?.kind !== "method") return undefined;
	if (!own.isStatic && (await overridesCompiled(uses.link, placeOf(own))))
		throw new WriteRefusal(`\`${own.name.text}\` implements a method of a library, so it has to keep its name.`);
	if (!own.isStatic) return [];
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

export async function ownRenameMoves({ view, home }: Uses, newName: string): Promise<Move[]> {
	const own = await declarationAt(view, home);
	const from = home.source.path;
	const namesFile = own && topTypes(own.file).includes(own) && own.name.text === stemOf(from);
	const lists = own?.kind === "type" && !own.isLocal ? await serviceListMoves(view, own, newName) : [];
	return namesFile ? [{ from, to: join(dirname(from), `${newName}.java`) }, ...lists] : lists;
}

export async function isPackageName(view: View, place: Place): Promise<boolean> {
	const { clause } = await fileOf(view, place.source);
	return clause !== undefined && holds(clause.name, place);
}

/** Only an element named `value` may go without its name. */
async function namedValues({ view, link, home }: Uses, newName: string): Promise<Replacement[]> {
	const edits: Replacement[] = [];
	for (const { source, start } of (await link.references(home)).places)
		if (isJava(source.path) && (await fileOf(view, source)).loneValues.some((value) => value.start === start))
			edits.push({ source, start, end: start, text: `${newName} = ` });
	return edits;
}

/** Whether some class inherits both, so that the one implements the other. */
async function meetInSubtype(view: View, one: Declaration, other: Declaration): Promise<boolean> {
	const [promised, given] = one.owner?.keyword === "interface" ? [one, other] : [other, one];
	if (promised.owner?.keyword !== "interface" || !given.owner || given.owner === promised.owner) return false;
	if (given.access !== "public" || !takesSame(promised, given.parameters)) return false;
	// A type variable fits each of several overloads, and means only one.
	const isVariant = (each: Declaration) =>
		each !== given && each.name.text === given.name.text && takesSame(promised, each.parameters);
	if (`${promised.parameters}` !== `${given.parameters}` && given.owner.members.some(isVariant)) return false;
	for (const subtype of await subtypesOf(view, promised.owner))
		if ((await supertypesOf(view, subtype)).types.includes(given.owner)) return true;
	return false;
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
	const { ours = [], others = [] } = Object.groupBy(namesakes, (each) =>
		claims.has(placeOf(each)) ? "ours" : "others",
	);
	const found: Place[] = [];
	for (const other of others) {
		const { places } = await link.implementations(placeOf(other)).catch(noneIfRejected);
		let isOurs = places.some((each) => claims.has(each));
		for (const own of ours) isOurs ||= await meetInSubtype(view, own, other);
		if (isOurs) found.push(placeOf(other));
	}
	return found;
}
