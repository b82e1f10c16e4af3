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
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import type { Naming } from "../imports/rules.ts";
import { listPlaces, refuseForeignFile } from "../refusals.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { bindMarks } from "./bind.ts";
import { redirectUses, swapImports } from "./by-naming.ts";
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

/** The declaration that goes, the one that takes its uses, and what there is to change. */
interface Replacing {
	uses: Uses;
	symbol: CodeSymbol;
	other: CodeSymbol;
	places: Place[];
	removal: Splice[];
	force: boolean;
}

interface Redirected {
	draft: Draft;
	/** The links and mentions in docs, which are left as they are. */
	described: Place[];
	stuck: Gap[];
}

/** `places` are the uses outside the symbol, and `removal` takes it out of its file. */
export async function useInstead(
	uses: Uses,
	symbol: CodeSymbol,
	places: Place[],
	removal: Splice[],
	substitute: Substitute,
	force: boolean,
): Promise<Redirected & { other: CodeSymbol }> {
	const { view } = uses;
	const source = view.read(view.resolve(substitute.file));
	refuseForeignFile(view, source);
	const other = await locateSymbol(view, source, substitute.symbol);
	const replacing = { uses, symbol, other, places, removal, force };
	await refuseUnfit(replacing);
	return { ...(await redirect(replacing)), other };
}

const cannotStandIn = ({ symbol, other }: Replacing, why: string) =>
	new WriteRefusal(`\`${other.qualifiedName}\` cannot stand in for \`${symbol.qualifiedName}\`: ${why}.`);

const isWithin = (outer: CodeSymbol, place: Place) =>
	outer.source.path === place.source.path && outer.parts.some((part) => holds(part.declarator ?? part, place));

async function refuseUnfit(replacing: Replacing): Promise<void> {
	const { uses, symbol, other, places, force } = replacing;
	const { view } = uses;
	const { source } = other;
	if (view.languageOf(source).imports !== view.languageOf(symbol.source).imports)
		throw cannotStandIn(replacing, "it is in another language");
	if (other.parts.some(({ name }) => isWithin(symbol, { source, ...name })))
		throw cannotStandIn(replacing, "it would be deleted too");
	if (other.isLocal || symbol.isLocal) throw cannotStandIn(replacing, "a local name is out of other code's reach");
	if (force) return;
	const inner = places.filter((place) => isWithin(other, place));
	if (inner.length > 0) {
		const why = `it uses it, and would come to use itself:\n${listPlaces(view, inner)}\nGive it code of its own first`;
		throw cannotStandIn(replacing, why);
	}
	if (uses.isMember) await refuseOverridden(uses, places);
}

async function redirect(replacing: Replacing): Promise<Redirected> {
	const { uses, symbol, other } = replacing;
	const { view } = uses;
	const hadReceiver = await needsReceiver(view, symbol);
	const hasReceiver = await needsReceiver(view, other);
	const naming = view.languageOf(symbol.source).imports?.naming;
	const isSibling = hadReceiver === hasReceiver && (await isOfSameOrBaseClass(replacing));
	// Where a static member is named without its class, the other's name may mean something else.
	const isNamedAlone = naming && !hadReceiver && (await classify(view, replacing.places)).some(isUnqualified);
	if (isSibling && !isNamedAlone) return swapNames(replacing);
	if (hadReceiver || hasReceiver)
		throw cannotStandIn(
			replacing,
			"only a member of the same class or of a base can replace one that is used on an object",
		);
	return naming ? redirectByNaming(replacing, naming) : redirectByMarks(replacing);
}

const isUnqualified = ({ role }: Hit) => role === "plain" || role === "import";
const ownerOf = (view: View, { source, container }: CodeSymbol) => symbolIn(view, source, container.join("."));

async function needsReceiver(view: View, symbol: CodeSymbol): Promise<boolean> {
	const { imports, symbolMoves } = view.languageOf(symbol.source);
	if (imports?.naming) return !(await imports.naming.isStatic(view, symbol));
	const owner = await ownerOf(view, symbol);
	return owner !== undefined && owner.kind !== "module" && !symbolMoves.members?.isStatic(symbol);
}

async function isOfSameOrBaseClass({ uses: { view, link }, symbol, other }: Replacing): Promise<boolean> {
	const owner = await ownerOf(view, symbol);
	const otherOwner = await ownerOf(view, other);
	if (!owner || !otherOwner) return false;
	return [...(await supertypesOf(view, link, owner))].some(
		(each) => each.source.path === other.source.path && extentOf(each).start === extentOf(otherOwner).start,
	);
}

/** Whatever has the one member has the other too, so each use keeps its receiver. */
async function swapNames({ uses, symbol, other, places, removal, force }: Replacing): Promise<Redirected> {
	const { view } = uses;
	const stuck = refuseStuck(uses, uses.foreign, force);
	const foreign = new Set(uses.foreign);
	const named = places.filter((place) => textOf(place) === symbol.name && !foreign.has(place));
	const swap = (hit: Hit) => ({ ...hit, text: hit.isShorthand ? `${other.name}: ${symbol.name}` : other.name });
	const draft = new Draft(view).editAll(editsOf((await classify(view, named)).map(swap)));
	draft.editBase([{ source: symbol.source, splices: removal }]);
	await dropOrphanedImports(draft);
	return { draft, described: [], stuck };
}

function draftWithout({ uses, symbol, removal }: Replacing, replacements: readonly Replacement[]): Draft {
	const removals = removal.map((splice) => ({ source: symbol.source, ...splice }));
	return new Draft(uses.view).editAll(editsOf([...replacements, ...removals]));
}

async function redirectByNaming(replacing: Replacing, naming: Naming): Promise<Redirected> {
	const { uses, symbol, other, places, force } = replacing;
	const redirection = await redirectUses(uses.view, naming, places, symbol, other);
	const stuck = refuseStuck(uses, redirection.stuck, force);
	const draft = draftWithout(replacing, redirection.references);
	await swapImports(draft, redirection, other);
	return { draft, described: redirection.described, stuck };
}

async function redirectByMarks(replacing: Replacing): Promise<Redirected> {
	const { uses, other, places, force } = replacing;
	const marks = await markUses(uses, places);
	const stuck = refuseStuck(uses, marks.stuck, force);
	const marked = draftWithout(replacing, marks.replacements);
	const [name = "", ...members] = [...other.container, other.name];
	const draft = await bindMarks(marked, marks, { path: other.source.path, name, members }, [], force);
	return { draft, described: marks.described, stuck };
}
