// Uses of a symbol under another name, which a search for its own name does not find.
import type { Claims } from "./claims.ts";
import { stemOf } from "./gaps.ts";
import { mentionsOf } from "./hits.ts";
import type { ServerLink } from "./server-link.ts";
import { type Place, type Source, textAfter, textBefore, textOf } from "./source.ts";
import type { View } from "./view.ts";

export const isAlias = (place: Place): boolean => /\bas\s+$/.test(textBefore(place, 12));

/** `module.exports = { name }` is an export list, though it is spelt as an object. */
export const isInModuleExports = (place: Place): boolean =>
	/\bmodule\.exports\s*=\s*\{[^{}]*$/.test(textBefore(place, 4000));

/** The word that a file must have to import what is exported at a place, if that is not the symbol's name. */
function otherNameAt(place: Place, name: string): string | undefined {
	const isDefault =
		/\bexport\s+default\b[\w\s*]*$|\bmodule\.exports\s*=[\w\s]*$/.test(textBefore(place, 60)) ||
		/^\s+as\s+default\b/.test(textAfter(place, 20));
	if (isDefault) return stemOf(place.source.path);
	const isExported = () => /\bexport\s*(type\s*)?\{[^}]*$/.test(textBefore(place, 2000));
	return textOf(place) !== name && isAlias(place) && isExported() ? textOf(place) : undefined;
}

/** Files that may use a top-level symbol as a default export, or by an alias that is exported on. */
export async function aliasUsers(view: View, link: ServerLink, name: string, claims: Claims): Promise<Source[]> {
	const names = new Set(claims.all().flatMap((place) => otherNameAt(place, name) ?? []));
	const mentions = await Promise.all([...names].map((other) => mentionsOf(view, other)));
	return mentions
		.flatMap(({ sources }) => sources)
		.filter((source) => link.reads(source) && !claims.touches(source.path));
}
