// From the uses of any number of symbols to one draft in which all of them have their new names.
import { listedInline } from "../../../text/lists.ts";
import { Draft, type Move } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import { isCode } from "../../code/hits.ts";
import { distinctPlaces, keyOf, lineOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import { isOutput } from "../../code/uses/search.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { renamedInExamples } from "../examples/follow.ts";
import { assumeBehindLinks } from "../links.ts";
import { markAt } from "../prose.ts";
import { refuseForeignFile } from "../refusals.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { verifyBindings } from "./bindings.ts";
import { renameEdits } from "./edits.ts";
import { publishedNameGaps } from "./published-names.ts";
import { overWholeName } from "./swaps.ts";

/** The edits for one symbol, as if no other were renamed. */
export interface Renaming {
	uses: Uses;
	newName: string;
	replacements: Replacement[];
	/** The replacements outside build output, which is left for the next build. */
	written: Replacement[];
	/** The files that are named after the symbol. */
	moves: Move[];
	/** Those that only a new name opens. The gaps in its uses are not among them. */
	gaps: Gap[];
}

export async function renamingOf(uses: Uses, newName: string): Promise<Renaming> {
	const { view, link, target, home } = uses;
	const foreign = new Set(uses.foreign);
	const places = uses.places.filter((place) => !foreign.has(place));
	const edits = await renameEdits(view, { ...uses, places }, newName);
	const replacements = edits.replacements.map((replacement) => overWholeName(replacement, target.name, places));
	const written = replacements.filter((replacement) => !isOutput(uses.declarationFiles, replacement));
	if (written.length === 0)
		throw new WriteRefusal(
			`${link.profile.name} found nothing to rename at \`${target.name}\` in ${view.display(home.source.path)}:${lineOf(home)}. If it is a module, use move_file.`,
		);
	const inOutput = (await view.languageOf(home.source).renames.outputGaps?.(uses)) ?? [];
	const gaps = [...inOutput, ...(await publishedNameGaps(uses))];
	return { uses, newName, replacements, written, moves: edits.moves, gaps };
}

/** The gaps in the uses, less those that only point at another file which is named after the symbol and now moves. */
export function gapsInUses({ uses: { view, gaps, gapsAtHits }, moves }: Renaming): Gap[] {
	const isCodeFile = (path: string) => textKindOf(view, view.read(path)) === "code";
	const isClosed = (gap: Gap) =>
		!gapsAtHits.has(gap) && moves.some(({ from }) => from === gap.path) && !isCodeFile(gap.path);
	return gaps.filter((gap) => !isClosed(gap));
}

/** `verify` refuses the draft if a name would mean something else after that renaming. `count` is of the places. */
export async function draftRenamings(view: View, renamings: readonly Renaming[]) {
	const edits = merged(renamings);
	const draft = new Draft(view).editAll(editsOf([...edits.values()]));
	await assumeRebuilt(draft, renamings);
	await assumeBehindLinks(draft);
	// Before the files move: a server may not index one that is not on disk, and its uses would look lost.
	const renamed = draft.fork();
	const asMerged = ({ written }: Renaming) => written.map((edit) => edits.get(keyOf(edit)) as Replacement);
	const byName = Map.groupBy(renamings, ({ uses }) => uses.target.name);
	const verify = (renaming: Renaming) => {
		const { uses, newName } = renaming;
		const namesakes = (byName.get(uses.target.name) ?? []).filter((other) => other !== renaming);
		return verifyBindings(uses, asMerged(renaming), newName, renamed, namesakes.flatMap(asMerged));
	};

	let count = edits.size + (await renameForeignUses(draft, renamings));
	const moves = new Map(renamings.flatMap((renaming) => renaming.moves).map(({ from, to }) => [from, to]));
	for (const [from, to] of moves) moveAlong(draft, from, to);
	count += await renameInText(draft, renamings);
	for (const [newName, alike] of Map.groupBy(renamings, (renaming) => renaming.newName)) {
		const places = distinctPlaces(alike.flatMap(({ written }) => written));
		for (const [{ renames }, own] of Map.groupBy(places, ({ source }) => view.languageOf(source))) {
			const newNames = own.map((place) => draft.follow(place, newName.length));
			await renames.shortenRenamed?.(draft, newNames, newName);
		}
	}
	return { draft, verify, count };
}

/** All symbols of a language are asked about together, since the answer may take a run of its compiler. */
export async function outsideDataGaps(view: View, renamings: readonly Renaming[]): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const [{ renames }, own] of Map.groupBy(renamings, ({ uses }) => view.languageOf(uses.home.source))) {
		const renamed = own.map(({ uses }) => uses);
		const newNames = own.map(({ newName }) => newName);
		gaps.push(...((await renames.outsideDataGaps?.(view, renamed, newNames)) ?? []));
	}
	return gaps;
}

/** By place. Two edits that each keep one side of a shorthand or of an import leave no side to keep. */
function merged(renamings: readonly Renaming[]): Map<string, Replacement> {
	const edits = new Map<string, Replacement>();
	for (const { written, newName } of renamings) {
		for (const edit of written) {
			const other = edits.get(keyOf(edit)) ?? edit;
			edits.set(keyOf(edit), other.text === edit.text ? edit : { ...edit, text: newName });
		}
	}
	return edits;
}

/** Each symbol's edits are worked out on the old text of those files. Returns how many there are. */
async function renameForeignUses(draft: Draft, renamings: readonly Renaming[]): Promise<number> {
	const edits: Replacement[] = [];
	for (const { uses, newName } of renamings.filter((each) => each.uses.foreign.length > 0)) {
		const { renames } = uses.view.languageOf(uses.home.source);
		edits.push(...((await renames.renameForeignUses?.(uses, newName, draft.view)) ?? []));
	}
	const distinct = distinctPlaces(edits);
	draft.editBase(editsOf(distinct));
	return distinct.length;
}

/** Updates examples, and returns how many places that changed. The reply shows each edit that no compiler vouches for. */
async function renameInText(draft: Draft, renamings: readonly Renaming[]): Promise<number> {
	const found = await Promise.all(renamings.map(({ uses, newName }) => renamedInExamples(uses, newName)));
	const examples = distinctPlaces(found.flat()).filter((place) => !draft.isEdited(place));
	draft.editBase(editsOf(examples));
	const inStrings = renamings.flatMap(({ uses }) => uses.unseen.filter((hit) => !isCode(hit) || hit.isQuoted));
	const assumed = renamings.flatMap(({ uses }) => uses.assumed);
	draft.mark([...inStrings, ...assumed, ...examples].map((place) => markAt(draft, place)));
	return examples.length;
}

/** Shows the check what the next build will make of the renames, so that it does not trip over stale output. */
async function assumeRebuilt(draft: Draft, renamings: readonly Renaming[]): Promise<void> {
	const view = draft.base;
	const built = renamings.filter(({ uses }) => uses.declarationFiles.outputs.length > 0);
	const edits: Replacement[] = [];
	for (const { uses, replacements, newName } of built) {
		const { buildOutput } = view.languageOf(uses.home.source).renames;
		const mapped = (await buildOutput?.renamedIn(view, uses, replacements)) ?? [];
		edits.push(...replacements.filter((edit) => isOutput(uses.declarationFiles, edit)));
		edits.push(...mapped.map((place) => ({ ...place, text: newName })));
	}
	for (const { source, splices } of editsOf(distinctPlaces(edits))) draft.assume(source.path, splices);
	for (const [folder = "", inPackage] of Map.groupBy(built, ({ uses }) => uses.declarationFiles.packageFolder)) {
		const outputs = new Set(inPackage.flatMap(({ uses }) => uses.declarationFiles.outputs));
		const where = [...outputs].map((path) => view.display(path)).join(", ");
		const names = new Set(inPackage.map(({ uses }) => `\`${uses.target.name}\``));
		view.call.notes.add(
			`Rebuild the package in ${view.display(folder)}: ${where} still has ${listedInline([...names], 3)}.`,
		);
	}
}

function moveAlong(draft: Draft, from: string, to: string): void {
	const view = draft.base;
	for (const path of [from, to]) refuseForeignFile(view, { path });
	const move = `${view.display(from)} to ${view.display(to)}`;
	if (view.isFile(to)) throw new WriteRefusal(`the rename would move ${move}, which exists.`);
	draft.move(from, to);
}
