// In a language with no server, `force` takes every whole word in code for a use, if only one declaration can be meant.

import { declarationsNamed } from "../code/declarations.ts";
import type { Target } from "../code/locate.ts";
import { bySyntax, isRelated, type ReferenceGroup } from "../code/references.ts";
import { whyNoServer } from "../code/server-choice.ts";
import { keyOf, lineOf, type Place } from "../code/source.ts";
import { namesOf } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { WriteRefusal } from "../refusal.ts";
import { refuseIncompleteSearch } from "./refusals.ts";

/** The uses by syntax, or a refusal: without `force`, or where the name is declared more than once. */
export async function forcedUses(view: View, target: Target, verb: string, force: boolean): Promise<ReferenceGroup> {
	const home = (target.places[0] as Place).source;
	const language = view.languageId(home) ?? view.display(home.path);
	const why = whyNoServer(view, language) ?? "its language server finds no references";
	if (!force) {
		throw new WriteRefusal(
			`${why}, so the uses of \`${target.name}\` cannot be told from its namesakes. Look at find_references, then pass \`force\` to ${verb} it by syntax.`,
		);
	}
	const group = await bySyntax(view, target);
	refuseIncompleteSearch(group.incomplete);
	const { symbols } = await declarationsNamed(view, target.name, undefined, true);
	const own = target.symbol?.qualifiedName;
	// A constructor has the name of its class.
	const namesakes = symbols.filter(
		(other) => isRelated(view, home, other.source) && other !== target.symbol && other.container.join(".") !== own,
	);
	const declared = new Set(symbols.flatMap(namesOf).map(keyOf));
	const locals = group.references.filter((place) => place.kind === "definition" && !declared.has(keyOf(place)));
	const others = namesakes.flatMap((symbol) => namesOf(symbol).slice(0, 1)).concat(locals.slice(target.symbol ? 0 : 1));
	if (others.length > 0) {
		const places = others.slice(0, 10).map((place) => `${view.display(place.source.path)}:${lineOf(place)}`);
		throw new WriteRefusal(
			`${why}, and \`${target.name}\` has ${others.length + 1} declarations, the others at ${places.join(", ")}. Use find_replace on the files that you mean.`,
		);
	}
	return group;
}
