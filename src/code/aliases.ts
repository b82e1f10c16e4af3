// Uses of a symbol under another name, which a search for its own name does not find.

import { stemOf } from "../../system/paths.ts";
import type { Claims } from "./claims.ts";
import { defaultImportGaps, foreignGaps } from "./foreign-gaps.ts";
import type { Gap } from "./gaps.ts";
import { mentionsOf, wordsIn } from "./hits.ts";
import { moduleNameOf } from "./language.ts";
import type { ServerLink } from "./server-link.ts";
import { type Place, type Source, textAfter, textBefore, textOf } from "./source.ts";
import type { View } from "./view.ts";

export const isAlias = (place: Place): boolean => /\bas\s+$/.test(textBefore(place, 12));

/** `module.exports = { name }` is an export list, though it is spelt as an object. */
export const isInModuleExports = (place: Place): boolean =>
	/\bmodule\.exports\s*=\s*\{[^{}]*$/.test(textBefore(place, 4000));

const isDefaultExport = (place: Place): boolean =>
	/\bexport\s+default\b[\w\s*]*$|\bmodule\.exports\s*=[\w\s]*$/.test(textBefore(place, 60)) ||
	/^\s+as\s+default\b/.test(textAfter(place, 20));

const isExportedAlias = (place: Place): boolean =>
	isAlias(place) && /\bexport\s*(type\s*)?\{[^}]*$/.test(textBefore(place, 2000));

/** The files that may import what is exported at a place, if they can do so without the symbol's name. */
async function importersAt(view: View, place: Place, name: string): Promise<Source[]> {
	const { path } = place.source;
	const isRenamed = textOf(place) !== name && isExportedAlias(place);
	const words = isDefaultExport(place) ? [stemOf(path), moduleNameOf(view, path)] : isRenamed ? [textOf(place)] : [];
	const mentions = await Promise.all(words.map((word) => mentionsOf(view, word)));
	return [...new Set(mentions.flatMap(({ sources }) => sources))];
}

/** The claimed places that export the symbol by another name. Most are plain uses, which a short look rules out. */
function otherExports(claims: Claims, name: string): Place[] {
	const mayExport = (place: Place) => textBefore(place, 60).includes("export") || textAfter(place, 20).includes("as");
	return claims
		.all()
		.filter(
			(place) => (textOf(place) !== name && isExportedAlias(place)) || (mayExport(place) && isDefaultExport(place)),
		);
}

/** Files that may use a top-level symbol as a default export, or by an alias that is exported on. */
export async function aliasUsers(view: View, link: ServerLink, name: string, claims: Claims): Promise<Source[]> {
	const importers = await Promise.all(otherExports(claims, name).map((place) => importersAt(view, place, name)));
	return importers.flat().filter((source) => link.reads(source) && !claims.touches(source.path));
}

/** The same users, in files that no server reads. They keep their own name for it, so a rename does not break them. */
export async function foreignAliasGaps(view: View, link: ServerLink, name: string, claims: Claims): Promise<Gap[]> {
	const gapsFrom = async (place: Place) => {
		const { isForeignFile } = view.languageOf(place.source);
		const importers = await importersAt(view, place, name);
		const alias = { name: textOf(place), places: [place] };
		return importers
			.filter((source) => isForeignFile?.(source.path) && !link.reads(source))
			.flatMap((source) =>
				isDefaultExport(place)
					? defaultImportGaps(view, source, place.source)
					: foreignGaps(view, wordsIn(view, source, alias.name), alias, false),
			);
	};
	return (await Promise.all(otherExports(claims, name).map(gapsFrom)))
		.flat()
		.map((gap) => ({ ...gap, imports: false }));
}

/** The `export { other as name }` that gives a used name. A server's definition skips it, and leads to `other`. */
export async function exportedAliasOf(view: View, link: ServerLink, use: Place): Promise<Place | undefined> {
	if (isAlias(use) || !view.languageOf(use.source).hasModules) return undefined;
	const { places } = await link.references(use);
	return places.find(
		(place) => textOf(place) === textOf(use) && isExportedAlias(place) && view.isOurs(place.source.path),
	);
}
