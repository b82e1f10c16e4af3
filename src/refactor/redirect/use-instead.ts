// delete_symbol with `useInstead`: every use is pointed at another declaration, and then the symbol goes.
//     import { tax } from "./a"; tax(1)  →  import { levy } from "./b"; levy(1)

import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, type Hit } from "../../code/hits.ts";
import { locateSymbol } from "../../code/locate.ts";
import { type Place, textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, symbolIn } from "../../code/symbols.ts";
import { supertypesOf } from "../../code/uses/overrides.ts";
import type { Uses } from "../../code/uses.ts";
import { WriteRefusal } from "../../refusal.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { listPlaces, refuseForeignFile } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import { bindMarks } from "./bind.ts";
import { markUses } from "./marks.ts";

export interface Substitute {
	file: string;
	symbol: string;
}

/** With `force`, they are gaps. */
export function refuseStuck({ view, target }: Uses, stuck: readonly Place[], force: boolean): Gap[] {
	if (force || stuck.length === 0) return stuck.map((place) => gapAt(place, "it could not be redirected"));
	throw new WriteRefusal(
		`these uses of \`${target.name}\` cannot be redirected:\n${listPlaces(view, stuck)}\nChange them first, or pass \`force\`.`,
	);
}

/** A call that an override answers would no longer reach it. */
export async function refuseOverridden({ view, target }: Uses, others: readonly Place[]): Promise<void> {
	const declarations = (await classify(view, others)).filter(({ role }) => role === "declaration");
	if (declarations.length === 0) return;
	throw new WriteRefusal(
		`\`${target.name}\` overrides or is overridden, so what a call runs depends on its receiver:\n${listPlaces(view, declarations)}`,
	);
}

/** `places` are the uses outside the symbol, and `removal` takes it out of its file. */
export async function useInstead(
	uses: Uses,
	symbol: CodeSymbol,
	places: Place[],
	removal: Splice[],
	substitute: Substitute,
	force: boolean,
) {
	const { view } = uses;
	const source = view.read(view.resolve(substitute.file));
	refuseForeignFile(view, source);
	const other = await locateSymbol(view, source, substitute.symbol);
	const refusal = (why: string) =>
		new WriteRefusal(`\`${other.qualifiedName}\` cannot stand in for \`${symbol.qualifiedName}\`: ${why}.`);
	const isWithin = (outer: CodeSymbol, place: Place) =>
		outer.source.path === place.source.path &&
		outer.parts.map((part) => part.declarator ?? part).some((span) => holds(span, place));
	const { members: rules } = view.languageOf(source).symbolMoves;
	const { redirects } = view.languageOf(source);
	if (redirects !== view.languageOf(symbol.source).redirects) throw refusal("it is in another language");
	if (other.parts.some(({ name }) => isWithin(symbol, { source, ...name }))) throw refusal("it would be deleted too");
	if (other.isLocal || symbol.isLocal) throw refusal("a local name is out of other code's reach");
	const inner = places.filter((place) => isWithin(other, place));
	if (inner.length > 0 && !force)
		throw refusal(
			`it uses it, and would come to use itself:\n${listPlaces(view, inner)}\nGive it code of its own first`,
		);
	if (uses.isMember && !force)
		await refuseOverridden(
			uses,
			places.filter((place) => !isWithin(other, place)),
		);

	const own = [{ source: symbol.source, splices: removal }];
	const [owner, otherOwner] = await Promise.all(
		[symbol, other].map((each) => symbolIn(view, each.source, each.container.join("."))),
	);
	const needsReceiver = (each: CodeSymbol, holder: CodeSymbol | undefined) =>
		holder !== undefined && holder.kind !== "module" && !rules?.isStatic(each);
	const isInherited =
		owner &&
		otherOwner &&
		[...(await supertypesOf(view, uses.link, owner))].some(
			(each) => extentOf(each).start === extentOf(otherOwner).start && each.source.path === source.path,
		);
	const hadReceiver = needsReceiver(symbol, owner);
	const hasReceiver = needsReceiver(other, otherOwner);
	if (isInherited && hadReceiver === hasReceiver) {
		const swap = (hit: Hit) => ({ ...hit, text: hit.isShorthand ? `${other.name}: ${symbol.name}` : other.name });
		const foreign = new Set(uses.foreign);
		const stuck = refuseStuck(uses, uses.foreign, force);
		const named = places.filter((place) => textOf(place) === symbol.name && !foreign.has(place));
		const draft = new Draft(view).editAll(editsOf((await classify(view, named)).map(swap)));
		draft.editBase(own);
		await dropOrphanedImports(draft);
		return { draft, other, described: [], stuck };
	}
	if (hadReceiver || hasReceiver)
		throw refusal("only a member of the same class or of a base can replace one that is used on an object");

	const marks = await markUses(uses, places);
	const stuck = refuseStuck(uses, marks.stuck, force);
	const marked = new Draft(view).editAll(
		editsOf([...marks.replacements, ...removal.map((splice) => ({ source: symbol.source, ...splice }))]),
	);
	const [name = "", ...members] = [...other.container, other.name];
	const draft = await bindMarks(marked, marks, { path: source.path, name, members }, [], force);
	return { draft, other, described: marks.described, stuck };
}
