// A place that may call the function is a gap only if such a call would have to change.
//
//     From (text) to (text, log = False):   thing.pad("a")   is right whatever `thing` is

import type { Gap } from "../../code/gaps.ts";
import { wordsIn } from "../../code/hits.ts";
import { sitesAt } from "../../code/sites.ts";
import { lineOf } from "../../code/source.ts";
import { keepsCalls } from "./calls.ts";
import type { Change } from "./model.ts";
import { type Context, staysAsItIs } from "./sites.ts";
import { textIn } from "./slots.ts";

/** `gaps` are the places that may use the function called `name`. */
export async function gapsThatMatter(context: Context, name: string, gaps: readonly Gap[]): Promise<Gap[]> {
	const { change } = context;
	// No compiler has checked these places against a new type.
	if (!keepsTypes(change)) return [...gaps];
	if (keepsCalls(change) && change.fresh.length >= change.old.length) return [];
	const harmless = await Promise.all(gaps.map((gap) => holdsOnlyUnchangedCalls(context, name, gap)));
	return gaps.filter((_, index) => !harmless[index]);
}

const keepsTypes = ({ fresh }: Change) =>
	fresh.every((slot) => !slot.was || textIn(slot, slot.type) === textIn(slot.was, slot.was.type));

async function holdsOnlyUnchangedCalls(context: Context, name: string, gap: Gap): Promise<boolean> {
	const { view, change, isConstructor } = context;
	const source = view.tryRead(gap.path);
	if (!source || gap.imports || isConstructor || view.languageOf(source).signatures !== change.rules) return false;
	const words = wordsIn(view, source, name).filter((word) => lineOf(word) === gap.line);
	const sites = await sitesAt(view, words);
	return sites.length > 0 && sites.every(({ call }) => call && staysAsItIs(context, source, call.items));
}
