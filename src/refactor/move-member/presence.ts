// A method that moves up or down is gained or lost by the other objects of the upper class. No call changes, but code that
// asks whether an object has the method gets another answer.
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn } from "../../code/hits.ts";
import { keyOf, lineOf } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { mixedWith } from "../../code/uses/overrides.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { Uses } from "../../code/uses.ts";
import type { MemberRules } from "./rules.ts";

interface Classes {
	upper: CodeSymbol;
	lower: CodeSymbol;
	isUp: boolean;
}

export interface Presence {
	/** Why the move changes what the program does: the end of a sentence that begins with the method's name. */
	obstacle?: string;
	gaps: Gap[];
}

export async function presenceOf(uses: Uses, rules: MemberRules, { upper, lower, isUp }: Classes): Promise<Presence> {
	const { view, link, mentions } = uses;
	const { name } = uses.target;
	const effect = `other objects of \`${upper.name}\` would ${isUp ? "gain" : "lose"} it`;
	// An object of the upper class may be held under the type of any base of any of its subclasses.
	const holders = new Set([...(await supertypesOf(view, link, upper)), ...(await mixedWith(view, link, upper))]);
	const mayChange = async (type: CodeSymbol) => holders.has(type) && !(await supertypesOf(view, link, type)).has(lower);
	const ofLower = new Set(isUp ? uses.places.map(keyOf) : []);
	const sources = mentions.sources.filter((source) => link.reads(source));
	const gaps: Gap[] = [];
	for (const hit of await hitsIn(view, sources, name)) {
		if (!hit.isQuoted && ofLower.has(keyOf(hit))) continue;
		const classes = await rules.presenceTest(hit, uses);
		if (classes?.length === 0) gaps.push(gapAt(hit, `this may test whether an object has \`${name}\`, and ${effect}`));
		if (classes && (await Promise.all(classes.map(mayChange))).includes(true))
			return { obstacle: `is tested for at ${view.display(hit.source.path)}:${lineOf(hit)}, and ${effect}`, gaps };
	}
	return { gaps };
}
