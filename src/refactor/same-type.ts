// Whether an edit inside a function leaves it as its users see it, so that they need no check.

import { isFunctionKind } from "../../fallback/declarations.ts";
import type { Span } from "../../text/lines.ts";
import type { Draft } from "../changes/draft.ts";
import { hoverAt } from "../code/inspection.ts";
import { serverFor } from "../code/server-link.ts";
import { sitesAt } from "../code/sites.ts";
import type { Place } from "../code/source.ts";
import { type CodeSymbol, symbolNamedAt } from "../code/symbols.ts";
import type { View } from "../code/view.ts";

/** `edits` are the spans of the symbol that the draft changes. */
export async function keepsItsType(draft: Draft, symbol: CodeSymbol, edits: readonly Span[]): Promise<boolean> {
	const { base, view } = draft;
	const { source, parts, kind } = symbol;
	const file = draft.changeOf(source.path);
	const part = parts.find(
		({ body }) => body && edits.every(({ start, end }) => body.start <= start && end <= body.end),
	);
	if (!file || !part?.body || !isFunctionKind(kind) || !base.languageOf(source).signatures) return false;
	const name = { source, ...part.name };
	const nameAfter = draft.follow(name, name.end - name.start);
	const after = (await symbolNamedAt(view, nameAfter))?.parts.find((each) => each.name.start === nameAfter.start);
	// New text may close the body early, and declare something else behind it.
	if (after?.end !== file.map(part.end)) return false;
	const [site] = await sitesAt(base, [name]);
	if (site?.signature?.returns) return true;
	const typeAt = async (each: View, place: Place) => {
		const link = await serverFor(each, place.source);
		return link && hoverAt(each, link, place);
	};
	const old = await typeAt(base, name);
	// A long type is shown cut short.
	return Boolean(old) && !/\.\.\. \d+ more|\{ \.\.\.; \}|…/.test(old ?? "") && old === (await typeAt(view, nameAfter));
}
