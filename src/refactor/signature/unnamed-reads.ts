// Where a declaration depends on its parameters in a way that no use of their names shows.
import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitsIn, isCode } from "../../code/hits.ts";
import type { View } from "../../code/view.ts";
import { type Declared, nameIn } from "./declarations.ts";
import type { Change } from "./model.ts";
import { type Slot, textIn } from "./slots.ts";

export async function unnamedReadGaps(view: View, change: Change, declaration: Declared): Promise<Gap[]> {
	return [
		...(await scopeReadGaps(view, change, declaration)),
		...(await catchAllGaps(view, change, declaration)),
		...ownDefaultGaps(change, declaration),
	];
}

async function hitsInBody(view: View, { source, signature }: Declared, name: string): Promise<Hit[]> {
	return (await hitsIn(view, [source], name)).filter((hit) => holds(signature.body, hit));
}

const successorOf = ({ fresh }: Change, old: Slot) => fresh.find(({ was }) => was === old);

/** In `"{name}".format(**locals())`, a parameter is read by a name that stands only in a string. */
async function scopeReadGaps(view: View, change: Change, declaration: Declared): Promise<Gap[]> {
	const { allVariables } = change.rules;
	const lost = [...declaration.own].find(([old, { label }]) => {
		const slot = successorOf(change, old);
		return label !== "" && (!slot || nameIn(declaration, slot) !== label);
	});
	if (!allVariables || !lost) return [];
	const calls = (await hitsInBody(view, declaration, allVariables)).filter((hit) => hit.role === "plain" && hit.isCall);
	return calls.map((hit) => gapAt(hit, `\`${allVariables}()\` no longer holds \`${lost[1].label}\``));
}

/** An override that takes parameters in a catch-all may pass them on as they come. It must not pick one out. */
async function catchAllGaps(view: View, change: Change, declaration: Declared): Promise<Gap[]> {
	const { source, own, extra } = declaration;
	const caught = change.old.filter((old) => old.kind === "plain" && !own.has(old));
	const gaps: Gap[] = [];
	if (extra.some(({ kind }) => kind === "keywords"))
		for (const { label } of caught.filter((old) => old.byName && successorOf(change, old)?.label !== old.label)) {
			const keys = (await hitsInBody(view, declaration, label)).filter(({ isQuoted }) => isQuoted);
			gaps.push(...keys.map((hit) => gapAt(hit, `calls no longer pass the keyword \`${label}\``)));
		}
	const rest = extra.find(({ kind }) => kind === "rest");
	const hasMoved = (old: Slot) => old.byPosition && change.fresh[change.old.indexOf(old)]?.was !== old;
	if (rest?.name && caught.some(hasMoved)) {
		const spreadMark = textIn(rest, { start: rest.start, end: rest.name.start });
		const isPickedFrom = (hit: Hit) => isCode(hit) && !source.text.endsWith(spreadMark, hit.start);
		const reads = (await hitsInBody(view, declaration, rest.label)).filter(isPickedFrom);
		gaps.push(...reads.map((hit) => gapAt(hit, `\`${rest.label}\` holds the arguments in their new order`)));
	}
	return gaps;
}

/** Where a parameter loses its default, calls that left it out are given the target's, whichever override they reach. */
function ownDefaultGaps(change: Change, declaration: Declared): Gap[] {
	return [...declaration.own].flatMap(([old, mine]) => {
		const slot = successorOf(change, old);
		const isSpeltOut = old.default && slot && !slot.isOptional && slot.value === undefined;
		const differs = mine.default && textIn(mine, mine.default) !== textIn(old, old.default);
		return isSpeltOut && differs
			? gapAt(
					declaration,
					`calls now pass \`${textIn(old, old.default)}\` in place of its own default for \`${mine.label}\``,
				)
			: [];
	});
}
