// The first half of a redirect: each use gives way to a mark, which goes along with its code until `bind.ts` names it.
//     a.tax(1)  →  MARK(1)
import { randomBytes } from "node:crypto";
import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import { classify, type Hit, isCode, isForReaders } from "../../code/hits.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { isPublished } from "../imports/module-imports.ts";
import { importsAndExports, moduleAt } from "../imports/modules.ts";
import type { Replacement } from "../server-edits.ts";
import type { Destination } from "./rules.ts";

/** No text of the user's can be taken for a mark. */
export const UNIQUE = randomBytes(6).toString("hex");
export const MARK = `Use${UNIQUE}Mark`;
/** Follows the key of a shorthand, which stays one if the new name is the same. */
export const KEY_MARK = `Key${UNIQUE}Mark: `;
export const fullNameMark = (index: number): string => `Name${UNIQUE}${index}Mark`;

/** An import or an export of the old declaration. */
export interface OldImport extends Pick<Import, "form" | "module">, Pick<ImportBinding, "imported" | "local"> {
	/** The file passes it on to others on purpose. */
	isPublic: boolean;
}

export interface Marks {
	replacements: Replacement[];
	/** By each file that has a mark or an old import. */
	users: Map<string, OldImport[]>;
	fullNames: { path: string; spell(after: View, to: Destination): Promise<string> }[];
	/** Uses that cannot be redirected. */
	stuck: Place[];
	/** Links and mentions in docs. */
	described: Place[];
}

/** Reading a name with its qualifiers does nothing, so it can be left out. */
export const isQualifiedName = (code: string): boolean => /^[\p{ID_Continue}$.\s]+$/u.test(code);

/** `places` are those of the uses that are to be marked. */
export async function markUses(uses: Uses, places: readonly Place[]): Promise<Marks> {
	const { view, home } = uses;
	const language = view.languageOf(home.source);
	const system = language.modules;
	const redirects = language.imports?.redirects;
	const marks: Marks = { replacements: [], users: new Map(), fullNames: [], stuck: [], described: [] };
	const inText = new Map(uses.inText.map((hit) => [keyOf(hit), hit]));
	for (const [source, inFile] of Map.groupBy(places, (place) => place.source)) {
		const module = system && (await moduleAt(view, system, source.path));
		const all = module && !uses.isMember ? importsAndExports(module) : [];
		const old = all.filter(
			({ entry, binding }) =>
				binding.imported !== "*" &&
				!binding.isRoot &&
				entry.form !== "default" &&
				inFile.some((place) => holds(binding, place)),
		);
		const rest = inFile.filter((place) => !old.some(({ binding }) => holds(binding, place)));
		const hits = (await classify(view, rest)).map((hit) => inText.get(keyOf(hit)) ?? hit);
		const sites = module ? await sitesAt(view, hits) : [];
		const isSource = source.path === home.source.path;
		const imports = old.map(({ entry, binding }): OldImport => {
			const isListed =
				entry.form === "export" || entry.module === "" || module?.facts.publicNames?.includes(binding.local);
			const isPublic = isListed || (system && module && isPublished(view, system, module, { entry, binding }));
			const { imported, local } = binding;
			return { form: entry.form, module: entry.module, imported, local, isPublic: !isSource && Boolean(isPublic) };
		});
		if (module) marks.users.set(source.path, imports);
		for (const [index, hit] of hits.entries()) {
			const fullName = inText.has(keyOf(hit)) && (await redirects?.fullName?.(view, hit));
			const marked = module && !inText.has(keyOf(hit)) && markFor(hit, sites[index]?.whole ?? hit);
			if (fullName) {
				const text = fullNameMark(marks.fullNames.push({ path: source.path, spell: fullName.spell }) - 1);
				marks.replacements.push({ source, start: fullName.start, end: fullName.end, text });
			} else if (redirects?.publicList?.has(hit)) {
				// A module that passes the name on has its entry updated when the new name is known.
				const splices = imports.length > 0 ? [] : redirects.publicList.without(source, hit);
				marks.replacements.push(...splices.map((splice) => ({ source, ...splice })));
			} else if (marked) marks.replacements.push(marked);
			else (hit.isDocLink || isForReaders(view, hit) ? marks.described : marks.stuck).push(hit);
		}
	}
	return marks;
}

function markFor(hit: Hit, whole: Span): Replacement | undefined {
	const { source, start, end } = hit;
	if (hit.isQuotedType && source.text[start - 1] !== ".") return { source, start, end, text: MARK };
	if (!isCode(hit) || hit.isDestructured || hit.isAssigned || ["import", "declaration"].includes(hit.role))
		return undefined;
	if (hit.isShorthand) return { source, start, end, text: textOf(hit) + KEY_MARK + MARK };
	if (hit.role === "plain") return { source, start, end, text: MARK };
	const isDroppable = hit.role === "member" && whole.start < start && isQualifiedName(textOf({ source, ...whole }));
	return isDroppable ? { source, start: whole.start, end, text: MARK } : undefined;
}
