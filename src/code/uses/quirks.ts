// All that the search for uses, a rename and a delete do differently from one server to the next.
import type { Hit } from "../hits.ts";
import { type Answer, noneIfRejected, type ServerLink } from "../server-link.ts";
import { type Place, textOf } from "../source.ts";
import { overridesOf, overridingParameters } from "./overrides.ts";
import type { Search } from "./search.ts";

/** Claims the declarations that are one with the target, and that this server leaves out of its references. */
export async function claimWhatServerOmits(search: Search, unclaimed: () => Hit[]): Promise<void> {
	const { view, link, target, home, claims } = search;
	const { indexesOpenFiles, listsOverridesApart, ignoresOverrides } = link.profile;
	const isNamesake = (place: Place) => textOf(place) === target.name && view.isOurs(place.source.path);
	const claim = ({ places }: Answer) => claims.seed(link, places.filter(isNamesake));
	// A definition leads to its prototype. An open header that is read as another dialect does not lead back.
	if (indexesOpenFiles) await claim(await link.definitions(home));
	const isRedeclared = target.symbol?.kind === "method" && unclaimed().some(({ role }) => role === "declaration");
	if (listsOverridesApart && isRedeclared) {
		// An implementation may lead to its interface, and that to the other implementations.
		const { overriddenBy } = view.languageOf(home.source).references;
		for (const { place } of claims.seeds) {
			await claim(await link.implementations(place).catch(noneIfRejected));
			if (place === claims.seeds.at(-1)?.place) await claims.seed(link, (await overriddenBy?.(search)) ?? []);
		}
	}
	const isUnlinked = target.symbol && view.languageOf(home.source).references.hasUnlinkedOverrides?.(target.symbol);
	if (!ignoresOverrides && !isUnlinked) return;
	if (search.isMember) search.family = await overridesOf(view, link, home, unclaimed());
	await claims.seed(link, search.family?.places ?? (await overridingParameters(search)));
}

/** The same for a member that joins the target later. */
export async function claimOverridesOf(search: Search, member: Hit, unclaimed: Hit[]): Promise<void> {
	const { view, link, claims, family } = search;
	if (!family) return;
	const { places, classes, inheritedFrom } = await overridesOf(view, link, member, unclaimed);
	family.places.push(...places);
	family.classes.push(...classes);
	family.inheritedFrom ??= inheritedFrom;
	await claims.seed(link, places);
}

export const definesAllOfUnion = ({ profile }: ServerLink): boolean => !profile.definesOneOfUnion;

/** A server that guesses at definitions finds references only for a name that it has bound. */
export async function boundDefinitions(link: ServerLink, hit: Hit): Promise<Answer> {
	const bound = link.profile.guessesDefinitions && (await link.references(hit).catch(noneIfRejected));
	return bound && bound.places.length === 0 ? bound : link.definitions(hit);
}

/** It may decline to rename a method for the sake of an interface that is being renamed too. */
export const mayDeclineOneSeed = ({ profile }: ServerLink): boolean => Boolean(profile.listsOverridesApart);
