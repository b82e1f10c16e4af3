// What a new signature means in Java: constructors are overloads, a call may come to choose another, and Javadoc lists the types.
import type { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, isCode, wordsIn } from "../../code/hits.ts";
import { targetOf } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf, type Place } from "../../code/source.ts";
import { type CodeSymbol, namesOf } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { listPlaces, refuseIncompleteSearch } from "../../refactor/refusals.ts";
import { editsOf, type Replacement } from "../../refactor/server-edits.ts";
import type { SignatureRules } from "../../refactor/signature/rules.ts";
import type { ParameterChange } from "../../refactor/signature/slots.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { WriteRefusal } from "../../refusal.ts";
import { updateBinders } from "./binders.ts";
import { bundles } from "./bundles.ts";
import { type Declaration, declarationAt, fileOf, filesNaming, isJava, placeOf, typesAround } from "./files.ts";
import { possibleConstructors } from "./receivers.ts";
import { supertypesOf } from "./scope.ts";
import { instantiationGaps } from "./unwritten-names.ts";
import { documented } from "./uses.ts";

export const signatures: SignatureRules = {
	probe: (parameters) => `class A { void probe(${parameters}) {} }\n`,
	returnsMark: " ",
	bundles,
	constructors: { isOne: (name, className) => name === className, own: [], inherited: "super", callsOf },
	finish,
};

/** Each `new`, `this(…)`, `super(…)` and enum constant that runs one of the type's constructors. */
async function constructions(view: View, type: Declaration, named: readonly Place[]): Promise<Place[]> {
	const places = [...named, ...type.members.filter(({ keyword }) => keyword === "constant").map(placeOf)];
	for (const file of await filesNaming(view, [type.name.text])) {
		for (const word of ["this", "super"])
			for (const place of wordsIn(view, file.source, word)) {
				const [around] = typesAround(file, place);
				if (around && (word === "this" ? around : (await supertypesOf(view, around)).types[0]) === type)
					places.push(place);
			}
	}
	const hasList = ({ source, call }: Place & { call?: { isBare?: boolean; start: number } }) =>
		call && (call.isBare ? type.keyword === "enum" : source.text[call.start] === "(");
	return (await sitesAt(view, places)).filter(hasList);
}

async function callsOf(view: View, link: ServerLink, member: CodeSymbol, symbol: CodeSymbol) {
	const uses = await usesOf(view, link, targetOf(symbol));
	refuseIncompleteSearch(uses.incomplete);
	const places = namesOf(member);
	const gaps = [...uses.gaps];
	const [own, type] = await Promise.all([member, symbol].map((each) => declarationAt(view, namesOf(each)[0] as Place)));
	if (!own || !type) return { places, gaps };
	gaps.push(...(await instantiationGaps(view, own)));
	const named = uses.places.filter(({ source }) => isJava(source.path));
	const isAlone = type.members.every(
		(each) => each.kind !== "constructor" || each === own || (each.parameters.length === 0 && own === type),
	);
	for (const place of await constructions(view, type, named)) {
		const found: (Declaration | undefined)[] = isAlone
			? [own]
			: await Promise.all((await link.definitions(place)).places.map((each) => declarationAt(view, each)));
		const isResolved = isAlone || found.some((each) => each?.kind === "constructor");
		const possible: Declaration[] = isResolved ? [] : await possibleConstructors(view, place, type);
		if (found.includes(own) || (possible.length === 1 && possible[0] === own))
			places.push({ source: place.source, start: place.start, end: place.end });
		else if (!isResolved && (own === type || possible.includes(own)))
			gaps.push(gapAt(place, "the server could not tell which constructor this calls"));
	}
	const references: Gap[] = named.flatMap((place) =>
		place.source.text.startsWith("::new", place.end)
			? gapAt(place, "a constructor is used as a value here: whatever calls that has the old parameters in mind")
			: [],
	);
	return { places, gaps: [...gaps, ...references] };
}

/** Javadoc names an overload by the types of its parameters. */
async function docLists(draft: Draft, declared: readonly Place[], name: string): Promise<Replacement[]> {
	const { base, view } = draft;
	const keys = new Set(declared.map(keyOf));
	const edits: Replacement[] = [];
	for (const file of await filesNaming(base, [`#${name}(`])) {
		for (const each of file.names.filter(({ parameters, words }) => parameters && words.at(-1)?.text === name)) {
			const meant = await documented(base, file, each, each.words.length);
			const [site] =
				meant && keys.has(keyOf(placeOf(meant)))
					? await sitesAt(view, [draft.follow(placeOf(meant), name.length)])
					: [];
			const types = site?.signature?.parameters.items.map(
				({ type, kind }) => textIn(site.source, type).replace(/<.*>/s, "") + (kind === "rest" ? "..." : ""),
			);
			if (types)
				edits.push({
					source: file.source,
					start: each.end + 1,
					end: file.source.text.indexOf(")", each.end),
					text: types.join(", "),
				});
		}
	}
	return edits;
}

/** The compiler takes whichever overload fits best, and says nothing if that becomes another. */
async function refuseOtherOverload(draft: Draft, calls: readonly Place[]): Promise<void> {
	const { base, view } = draft;
	const definitionsIn = (at: View, places: readonly Place[]) =>
		Promise.all(
			places.map(async (place) => (await (await serverFor(at, place.source))?.definitions(place))?.places[0]),
		);
	const before = await definitionsIn(base, calls);
	const after = await definitionsIn(
		view,
		calls.map((place) => draft.follow(place, place.end - place.start)),
	);
	const changed = calls.filter((_, index) => {
		const was = before[index];
		const is = after[index];
		return was && is && keyOf(draft.follow(was, is.end - is.start)) !== keyOf(is);
	});
	if (changed.length > 0)
		throw new WriteRefusal(
			`these calls would choose another overload:\n${listPlaces(base, changed)}\nRename one of the two first, or pass \`force\`.`,
		);
}

async function finish(
	draft: Draft,
	declared: readonly Place[],
	force: boolean,
	change: ParameterChange,
): Promise<void> {
	const { base } = draft;
	const own = declared[0] && (await declarationAt(base, declared[0]));
	if (!own) return;
	const { name, kind, owner, members } = own;
	// A record's components are read through methods, where its name need not stand.
	const components = members.filter(({ keyword }) => keyword === "component");
	const sources = (
		await filesNaming(
			base,
			[name, ...components.map((each) => each.name)].map(({ text }) => text),
		)
	).map(({ source }) => source);
	draft.editBase(editsOf(await docLists(draft, declared, name.text)));
	const keys = new Set(declared.map(keyOf));
	const files = await Promise.all(sources.map((source) => fileOf(base, source)));
	const isOverload = (other: Declaration) =>
		other.kind === kind && other.name.text === name.text && !keys.has(keyOf(placeOf(other)));
	const all = (await Promise.all(declared.map((place) => declarationAt(base, place)))).flatMap((each) => each ?? []);
	await updateBinders(draft, all, change, force);
	if (force || !files.some(({ declarations }) => declarations.some(isOverload))) return;
	const named = (await hitsIn(base, sources, name.text)).filter((hit) => isCode(hit) && hit.isCall);
	const calls = kind === "constructor" && owner ? await constructions(base, owner, named) : named;
	await refuseOtherOverload(
		draft,
		calls.filter((place) => !draft.isEdited(place)),
	);
}
