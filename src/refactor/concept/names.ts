// Renames every symbol of a concept in one draft.
//
// A name is closed if all its places in code mean declarations that are renamed. Those places are then swapped with no
// search for references: a change of spelling that is the same everywhere, to a name that stands nowhere yet, cannot
// alter what anything means. Any other name is renamed symbol by symbol, as rename_symbol does it.
import { split } from "change-case";
import { listedInline } from "../../../text/lists.ts";
import type { Plan } from "../../changes/plan.ts";
import { expectPiecesOf } from "../../code/built-names.ts";
import { distinctGaps, type Gap, gapAt } from "../../code/gaps.ts";
import { expectNames, type Hit, hitsIn, isCode, isDeclaration, wordsIn } from "../../code/hits.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { keyOf, lineOf, type Source, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import { followValues, type KnownFlows, membersTiedToLibraries, unknownToLibraries } from "../../code/uses/shapes.ts";
import { declarationOf, type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { refuseImportingGaps, refuseIncompleteSearch, whyHidden } from "../refusals.ts";
import { whyLibraryMayCall, whyRunsOtherwise } from "../rename/library-callers.ts";
import { placeInDependency, refuseName, refuseSibling } from "../rename/rename.ts";
import { draftRenamings, gapsInUses, outsideDataGaps, type Renaming, renamingOf } from "../rename/renamings.ts";
import { type Declared, isLibrarysKeyword, mayMeetLibrary, type Survey, survey } from "./declarations.ts";
import { type Concept, occurrencesOf } from "./occurrences.ts";

/** Enough to keep a server busy, and so few that no request waits until it times out. */
const MOST_AT_ONCE = 8;

/** All places of one name in the files of one language's server. */
interface Name {
	old: string;
	fresh: string;
	hits: Hit[];
	/** A file that no server reads has it in code. */
	isUnread: boolean;
}

interface Surveyed extends Name, Survey {
	/** The files in which the new name may be taken. */
	takenIn: Set<Source>;
}

interface Outcome {
	renamings: Renaming[];
	/** Those of them whose new name may be taken. */
	contested: Renaming[];
	gaps: Gap[];
}

export async function planNames(view: View, concept: Concept): Promise<Plan & { renamed: [string, string][] }> {
	const names = await namesOf(view, concept);
	const oldNames = [...new Set(names.map(({ old }) => old))];
	expectPiecesOf(view, oldNames);
	const [takenIn] = await Promise.all([filesTaking(view, names), oldNames.length > 0 && expectNames(view, oldNames)]);
	const surveyed = await eachOf(names, async (name) => ({
		...name,
		...(await survey(view, concept, name.hits, name.fresh)),
		takenIn: takenIn.get(name) as Set<Source>,
	}));
	const flows = await followValues(view, surveyed);
	const { tied, unknown } = await membersTiedToLibraries(view, surveyed);
	const outcomes = await eachOf(surveyed, (name) => renameAll(view, concept, name, { flows: flows.get(name), tied }));
	const renamings = outcomes.flatMap((outcome) => outcome.renamings);
	const { draft, verify } = await draftRenamings(view, renamings);

	// What one symbol leaves in doubt, a namesake may have renamed.
	const openGaps = (renaming: Renaming) =>
		gapsInUses(renaming).filter((gap) => {
			const { gapsAtHits, target } = renaming.uses;
			const source = gapsAtHits.has(gap) ? view.tryRead(gap.path) : undefined;
			const words = source && wordsIn(view, source, target.name).filter((word) => lineOf(word) === gap.line);
			return !words?.every((word) => draft.isEdited(word));
		});
	const gaps: Gap[] = [];
	for (const renaming of renamings) {
		const open = openGaps(renaming);
		if (!concept.force) refuseImportingGaps(view, renaming.uses.target.name, open);
		gaps.push(...open);
	}
	gaps.push(...outcomes.flatMap((outcome) => outcome.gaps), ...(await outsideDataGaps(view, renamings)));
	gaps.push(...unknownToLibraries(unknown.filter((hit) => draft.isEdited(hit))));
	const contested = concept.force ? [] : outcomes.flatMap((outcome) => outcome.contested);
	await eachOf(contested, verify);

	const pairs = renamings.map(({ uses, newName }): [string, string] => [uses.target.name, newName]);
	const renamed = [...new Map(pairs.map((pair) => [pair.join(), pair])).values()];
	const reach = { complete: gaps.length === 0, gaps: distinctGaps(gaps) };
	return { label: "renaming symbols", draft, backEnd: "server", reach, newErrors: "refuse", renamed };
}

/** Results and the first failure come in the order of the items, and nothing is left running. */
async function eachOf<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
	const results: Promise<Result>[] = [];
	const waiting = items.entries();
	let hasFailed = false;
	const worker = async () => {
		for (const [index, item] of waiting) {
			if (hasFailed) return;
			results[index] = work(item);
			await results[index].catch(() => {
				hasFailed = true;
			});
		}
	};
	await Promise.all(Array.from({ length: MOST_AT_ONCE }, worker));
	return Promise.all(results);
}

async function namesOf(view: View, { wording, covers, except, force }: Concept): Promise<Name[]> {
	const hits = (await occurrencesOf(view, wording))
		.filter(({ hit, isName }) => isName && !except.has(textOf(hit)) && textKindOf(view, hit.source) === "code")
		.map(({ hit }) => hit);
	const coded = hits.filter(isCode);
	const declaredNames = new Set(coded.filter(({ source }) => covers(source.path)).map(textOf));
	// Only a language that has such a name in a covered file needs its server.
	const links = new Map<string | undefined, ServerLink | undefined>();
	for (const { source } of coded.filter((hit) => covers(hit.source.path)))
		if (!links.has(view.languageId(source))) links.set(view.languageId(source), await referenceServerFor(view, source));
	const linkFor = ({ source }: Hit) => [...links.values()].find((link) => link?.reads(source));

	const unread = coded.filter((hit) => !linkFor(hit));
	const isUnserved = (hit: Hit) =>
		isDeclaration(hit) && covers(hit.source.path) && !view.languageOf(hit.source).syntax.occurrences;
	if (!force) refuseUnserved(view, unread.filter(isUnserved));
	const unreadNames = new Set(unread.map(textOf));
	const served = hits.filter((hit) => linkFor(hit) && declaredNames.has(textOf(hit)));
	return [...Map.groupBy(served, (hit) => `${linkFor(hit)?.profile.name} ${textOf(hit)}`).values()].map((alike) => {
		const first = alike[0] as Hit;
		const old = textOf(first);
		const fresh = wording.renamed(old, view.languageOf(first.source).names.joints?.name);
		return { old, fresh, hits: alike, isUnread: unreadNames.has(old) };
	});
}

function refuseUnserved(view: View, declarations: readonly Hit[]): void {
	if (declarations.length === 0) return;
	const languages = [...new Set(declarations.map(({ source }) => view.languageId(source)))].join(", ");
	const files = listedInline([...new Set(declarations.map(({ source }) => view.display(source.path)))], 5);
	throw new WriteRefusal(
		`a concept is renamed only where a language server finds the uses, and there is none for ${languages}: ${files}. Set one up, or leave those names as they are with \`files\` or \`force\`.`,
	);
}

/** For each name, the files whose code has its new name already, or has another name that gets the same. */
async function filesTaking(view: View, names: readonly Name[]): Promise<Map<Name, Set<Source>>> {
	const byFresh = Map.groupBy(names, ({ fresh }) => fresh);
	const found = names.length > 0 ? await view.containing([...byFresh.keys()]) : undefined;
	refuseIncompleteSearch(found?.incomplete);
	const sources = (found?.paths ?? []).flatMap((path) => view.tryRead(path) ?? []);
	const code = sources.filter((source) => textKindOf(view, source) === "code");
	const entries = names.map(async (name) => {
		const standing = (await hitsIn(view, code, name.fresh)).filter((hit) => isCode(hit) || hit.isQuoted);
		const converging = (byFresh.get(name.fresh) ?? [])
			.filter(({ old }) => old !== name.old)
			.flatMap(({ hits }) => hits);
		return [name, new Set([...standing, ...converging].map(({ source }) => source))] as const;
	});
	return new Map(await Promise.all(entries));
}

async function renameAll(
	view: View,
	concept: Concept,
	name: Surveyed,
	values: Pick<Batch, "flows" | "tied">,
): Promise<Outcome> {
	const { old, fresh, hits, takenIn, declared, isClosed, hasRival, loose } = name;
	const contested = new Set<Declared>();
	for (const each of declared) {
		const { hit, target } = each;
		refuseName(view, hit.source, target, fresh);
		const isTaken = hit.binding ? takenIn.has(hit.source) : takenIn.size > 0;
		const isSpecial = !hit.binding && view.languageOf(hit.source).names.isCalledByRuntime?.(fresh);
		if (isTaken || isSpecial || (await mayMeetLibrary(view, each, [old, fresh]))) contested.add(each);
	}
	// A name of several words that only the workspace declares is far likelier to be its own than a library's.
	const untyped = concept.untyped || (!hasRival && split(old).length > 1);
	const rename = (known?: Hit[]) =>
		renameEach(view, concept, { fresh, declared, contested, loose, ...values, untyped, known });
	const swapped = isClosed && !name.isUnread && contested.size === 0 && (await rename(hits.filter(isCode)));
	return swapped && !swapped.hasKept ? swapped : rename();
}

interface Batch {
	fresh: string;
	declared: readonly Declared[];
	contested: ReadonlySet<Declared>;
	loose: readonly Hit[];
	/** The values that flow to and from those. */
	flows: KnownFlows | undefined;
	/** The keys of the declarations that have to match a member of a library's type. */
	tied: ReadonlySet<string>;
	untyped: boolean;
	known: Hit[] | undefined;
}

/** `hasKept`: one of the declarations has to keep its name. */
async function renameEach(view: View, concept: Concept, batch: Batch) {
	const { fresh, declared, contested, loose, untyped, known } = batch;
	const outcome: Outcome & { hasKept: boolean } = { renamings: [], contested: [], gaps: [], hasKept: false };
	const done = new Set<string>();
	for (const each of declared) {
		const first = each.target.places[0] as Hit;
		if (done.has(keyOf(first))) continue;
		const link = (await referenceServerFor(view, first.source)) as ServerLink;
		const target = each.target.symbol ? await declarationOf(view, link, each.target) : each.target;
		// Following values takes a compiler's run, and adds nothing where all that they could lead to is renamed anyway.
		const byShape = outcome.hasKept || loose.some((hit) => !done.has(keyOf(hit)));
		// A declaration that keeps its name is one more that a value may lead to.
		const flows = outcome.hasKept ? undefined : batch.flows;
		const uses = await usesOf(view, link, known ? { ...target, known, isKey: false } : target, {
			byShape,
			flows,
			untyped,
		});
		refuseIncompleteSearch(uses.incomplete);
		// A variable is free even where a shorthand gives its name to a key that is tied.
		const isTied = (uses.isMember ? uses.places : [first]).some((place) => batch.tied.has(keyOf(place)));
		const isKept = await keepsName(uses, fresh);
		// With all places known, the tie may be a namesake's. Each is then asked again by itself.
		if (isTied && !isKept && !known) noteTie(uses);
		const otherRun = concept.force ? undefined : await whyRunsOtherwise(uses, fresh);
		const unseenCaller = isTied || isKept ? uses.hiddenCaller : (otherRun ?? (await whyLibraryMayCall(uses)));
		if (isTied || isKept || unseenCaller) {
			if (unseenCaller) outcome.gaps.push(gapAt(first, `it keeps its name, as it ${unseenCaller}`));
			outcome.hasKept = true;
			continue;
		}
		if (!concept.force) await refuseSibling(view, target, fresh);
		const renaming = await renamingOf(uses, fresh);
		outcome.renamings.push(renaming);
		outcome.gaps.push(...renaming.gaps);
		if (contested.has(each)) outcome.contested.push(renaming);
		const guessed = concept.untyped ? [] : uses.assumed;
		outcome.gaps.push(...guessed.map((hit) => gapAt(hit, "renamed, though the value has no known type")));
		// Where all places are known, each declaration is still asked what its own name does.
		const settled = known ? target.places : renaming.written.filter(({ text }) => text === fresh);
		for (const place of settled) done.add(keyOf(place));
	}
	return outcome;
}

function noteTie({ view, home, target }: Uses): void {
	const where = `${view.display(home.source.path)}:${lineOf(home)}`;
	view.call.notes.add(`\`${target.name}\` at ${where} keeps its name, which has to match a library's type.`);
}

/** The name is a library's, or asks for something by its spelling. */
async function keepsName(uses: Uses, newName: string): Promise<boolean> {
	const { view, home, isLocal, gaps, gapsAtHits } = uses;
	if (whyHidden(uses) || placeInDependency(uses) || (await isLibrarysKeyword(uses))) return true;
	const isAtHome = ({ path, line }: Gap) => path === home.source.path && line === lineOf(home);
	if (isLocal && gaps.some((gap) => isAtHome(gap) && !gapsAtHits.has(gap))) return true;
	try {
		await view.languageOf(home.source).renames.ownRename?.(uses, newName);
		return false;
	} catch (error) {
		if (error instanceof WriteRefusal) return true;
		throw error;
	}
}
