// Where a value passes between a type whose method changes and one that only has the same shape. Parameters of one type
// can change places in just one of them with no error. A trial in which the method has another name shows these places.
import { compile } from "../../changes/compiler-check.ts";
import { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import { editsOf } from "../server-edits.ts";

export async function shapeGaps(uses: Uses): Promise<Gap[]> {
	const { view, target, isMember, namesakes } = uses;
	if (!isMember || !namesakes.some(({ role }) => role === "declaration" || role === "key")) return [];
	// Of the same length, so that every offset stays.
	const text = (target.name.startsWith("$") ? "_" : "$") + target.name.slice(1);
	const places = uses.places.filter((place) => textOf(place) === target.name);
	const draft = new Draft(view).editAll(editsOf(places.map((place) => ({ ...place, text }))));
	const { added } = await compile({ label: "a trial", draft, newErrors: "refuse" });
	const reason = `a value passes here to or from a type whose \`${target.name}\` has the old parameters`;
	return added.filter((error) => ![text, target.name].includes(textOf(error))).map((error) => gapAt(error, reason));
}
