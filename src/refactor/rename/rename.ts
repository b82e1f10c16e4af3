// rename_symbol: locate, find the uses, edit them, and see that every name still means what it did.
//
//     export function total() {}            export function sum() {}
//     import { total } from "./a.ts";   →   import { sum } from "./a.ts";

import { Draft, type Move } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { isCode } from "../../code/hits.ts";
import { locateTarget, type Target } from "../../code/locate.ts";
import { referenceServerFor, type ServerLink, startServerFor } from "../../code/server-link.ts";
import { keyOf, lineOf, type Place, type Source } from "../../code/source.ts";
import { extentOf, outlineOf } from "../../code/symbols.ts";
import { isOutput } from "../../code/uses/search.ts";
import { declarationOf, type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { renamedInExamples } from "../examples/follow.ts";
import { forcedUses } from "../forced-uses.ts";
import { assumeBehindLinks } from "../links.ts";
import { planMoveFile } from "../move-file/move-file.ts";
import { markAt, NO_MENTIONS, settleProse } from "../prose.ts";
import { noAlias, refuseForeignFile, refuseHiddenUses, refuseImportingGaps, refuseInvalidName } from "../refusals.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { keepOldName } from "./alias.ts";
import { verifyBindings } from "./bindings.ts";
import { renameEdits } from "./edits.ts";
import { markLeftovers, type OldNameStatus } from "./leftovers.ts";

export interface RenameRequest {
	file: string;
	symbol: string;
	newName: string;
	line?: number;
	keepAlias?: boolean;
	mentions?: boolean;
	untyped?: boolean;
	force?: boolean;
}

export interface RenamePlan extends Plan {
	name: string;
	count: number;
	/** Absent where the rename did not look. */
	oldName?: OldNameStatus;
}

interface UnverifiedPlan extends RenamePlan {
	/** Refuses the plan if a name would mean something else afterwards. */
	verify?(): Promise<unknown>;
	markLeftovers?(): Promise<OldNameStatus>;
}

/** `polish` works on the draft while the server is busy with the bindings, and so must not ask a server itself. */
export async function planRename(
	view: View,
	request: RenameRequest,
	polish?: (draft: Draft) => Promise<void>,
): Promise<RenamePlan> {
	const { verify, markLeftovers, ...plan } = await unverifiedPlan(view, request);
	const finish = async () => {
		if (markLeftovers) plan.oldName = await markLeftovers();
		await polish?.(plan.draft);
	};
	for (const result of await Promise.allSettled([verify?.(), finish()]))
		if (result.status === "rejected") throw result.reason;
	return plan;
}

async function unverifiedPlan(view: View, request: RenameRequest): Promise<UnverifiedPlan> {
	const { newName, force = false } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const named = await locateTarget(view, source, request.symbol, request.line);
	refuseName(view, source, named, newName);
	const move = await view.languageOf(source).renames.renamedFile?.(view, named.places[0] as Place, newName);
	if (move) return renameByMove(view, move, named.name, request);
	const link = await referenceServerFor(view, source);
	const target = link ? await declarationOf(view, link, named) : named;
	refuseDependency(view, target);
	if (!force || !link) await refuseSibling(view, target, newName);
	return link ? renameWithServer(view, link, source, target, request) : renameWithoutServer(view, target, request);
}

const describeRename = (name: string, newName: string) =>
	({ label: `renaming ${name} to ${newName}`, name, newErrors: "refuse" }) as const;

async function renameWithoutServer(view: View, target: Target, request: RenameRequest): Promise<RenamePlan> {
	const { newName, force = false } = request;
	if (request.keepAlias) throw noAlias("there is no language server");
	if (request.mentions) view.call.notes.add(NO_MENTIONS);
	const { references, gaps, backEnd } = await forcedUses(view, target, "rename", force);
	const draft = new Draft(view).editAll(editsOf(references.map((place) => ({ ...place, text: newName }))));
	const reach = { complete: false, gaps };
	return { ...describeRename(target.name, newName), draft, backEnd, reach, count: references.length };
}

async function renameWithServer(
	view: View,
	link: ServerLink,
	source: Source,
	target: Target,
	request: RenameRequest,
): Promise<UnverifiedPlan> {
	const { newName, force = false } = request;
	const uses = await usesOf(view, link, target, { byShape: true, untyped: request.untyped ?? false });
	refuseSharedWithDependency(view, uses);
	refuseHiddenUses(uses, "a rename", force);
	const { replacements, written, moves } = await editsForUses(view, link, uses, newName);
	if (!force) refuseImportingGaps(view, target.name, uses.gaps);

	const draft = new Draft(view).editAll(editsOf(written));
	await assumeRebuilt(draft, uses, replacements, newName);
	await assumeBehindLinks(draft);
	// Before the files move: a server may not index one that is not on disk, and its uses would look lost.
	const renamed = draft.fork();
	const verify = async () => force || verifyBindings(uses, written, newName, renamed);

	const foreignCount = (await view.languageOf(source).renames.renameForeignUses?.(uses, newName, draft)) ?? 0;
	for (const { from, to } of moves) moveAlong(draft, from, to);
	const count = written.length + foreignCount + (await renameInText(draft, uses, request));
	const newNames = written.map((place) => draft.follow(place, newName.length));
	await view.languageOf(source).renames.shortenRenamed?.(draft, newNames, newName);
	if (request.keepAlias) await keepOldName(draft, uses, newName);

	const reach = { complete: uses.gaps.length === 0, gaps: uses.gaps };
	const keepsTypes = moves.length === 0 && leavesTypesAlone(uses, request);
	const later = { verify, markLeftovers: () => markLeftovers(draft, uses, newName) };
	return { ...describeRename(target.name, newName), ...later, draft, backEnd: "server", reach, keepsTypes, count };
}

/** Updates examples and prose, and returns how many places that changed. The reply shows each edit that no compiler vouches for. */
async function renameInText(draft: Draft, uses: Uses, { newName, mentions }: RenameRequest): Promise<number> {
	const examples = (await renamedInExamples(uses, newName)).filter((place) => !draft.isEdited(place));
	draft.editBase(editsOf(examples));
	const inStrings = uses.unseen.filter((hit) => !isCode(hit) || hit.isQuoted);
	draft.mark([...inStrings, ...uses.assumed, ...examples].map((place) => markAt(draft, place)));
	const prose = uses.prose.map((hit) => ({ ...hit, text: newName }));
	return examples.length + settleProse(draft, "name", prose, mentions);
}

/** `written` are the replacements outside build output, which is left for the next build. */
async function editsForUses(view: View, link: ServerLink, uses: Uses, newName: string) {
	const foreign = new Set(uses.foreign);
	const places = uses.places.filter((place) => !foreign.has(place));
	const { replacements, moves } = await renameEdits(view, { ...uses, places }, newName);
	const written = replacements.filter((replacement) => !isOutput(uses.declarationFiles, replacement));
	if (written.length === 0)
		throw new WriteRefusal(
			`${link.profile.name} found nothing to rename at \`${uses.target.name}\`. If it is a module, use move_file.`,
		);
	return { replacements, written, moves };
}

function leavesTypesAlone(
	{ view, home, target, isMember, isLocal }: Uses,
	request: RenameRequest,
): boolean | undefined {
	// The name of a member or a parameter is part of a type.
	if (request.force || request.keepAlias || isMember || isLocal) return false;
	return view.languageOf(home.source).renames.keepsTypes?.(target.name, request.newName);
}

async function renameByMove(view: View, move: Move, name: string, request: RenameRequest): Promise<RenamePlan> {
	const { newName, keepAlias, mentions, force } = request;
	if (keepAlias) throw noAlias("a module is renamed with its file");
	const plan = await planMoveFile(view, { ...move, mentions, force });
	const count = plan.draft.edits.flatMap(({ splices }) => splices).length;
	return { ...plan, label: `renaming ${name} to ${newName}`, name, count };
}

/** Shows the check what the next build will make of the rename, so that it does not trip over stale output. */
async function assumeRebuilt(draft: Draft, uses: Uses, edits: readonly Replacement[], newName: string): Promise<void> {
	const { view, home, declarationFiles, target } = uses;
	if (declarationFiles.outputs.length === 0) return;
	const mapped = (await view.languageOf(home.source).renames.buildOutput?.renamedIn(view, uses, edits)) ?? [];
	const all = [
		...edits.filter((edit) => isOutput(declarationFiles, edit)),
		...mapped.map((at) => ({ ...at, text: newName })),
	];
	const distinct = new Map(all.map((edit) => [keyOf(edit), edit]));
	for (const { source, splices } of editsOf([...distinct.values()])) draft.assume(source.path, splices);
	const [folder, ...outputs] = [declarationFiles.packageFolder as string, ...declarationFiles.outputs].map((path) =>
		view.display(path),
	);
	view.call.notes.add(`Rebuild the package in ${folder}: ${outputs.join(", ")} still has \`${target.name}\`.`);
}

function moveAlong(draft: Draft, from: string, to: string): void {
	const view = draft.base;
	for (const path of [from, to]) refuseForeignFile(view, { path });
	const move = `${view.display(from)} to ${view.display(to)}`;
	if (view.isFile(to)) throw new WriteRefusal(`the rename would move ${move}, which exists.`);
	draft.move(from, to);
}

function refuseDependency(view: View, { name, dependency }: Target): void {
	if (!dependency) return;
	const file = view.display(dependency.source.path);
	throw new Refusal(`\`${name}\` is declared in a dependency (${file}), so it cannot be renamed.`);
}

function refuseSharedWithDependency(view: View, { target, isMember, family, claims }: Uses): void {
	const place = isMember && !family && claims.all().find(({ source }) => !view.isOurs(source.path));
	if (!place) return;
	const where = `a dependency (${view.display(place.source.path)}:${lineOf(place)})`;
	throw new WriteRefusal(`\`${target.name}\` is also a member in ${where}, so it has to keep its name.`);
}

function refuseName(view: View, source: Source, { name, symbol }: Target, newName: string): void {
	if (newName.trim() === "") throw new Refusal("`newName` is empty. Give the new name, without a qualifier.");
	if (newName === name) throw new Refusal(`\`${name}\` already has that name. Give a different \`newName\`.`);
	const isMember = symbol !== undefined && symbol.container.length > 0 && !["function", "class"].includes(symbol.kind);
	refuseInvalidName(view, source, newName, isMember);
}

async function refuseSibling(view: View, { symbol }: Target, newName: string): Promise<void> {
	if (!symbol || symbol.isLocal) return;
	const qualifiedName = [...symbol.container, newName].join(".");
	const taken = (await outlineOf(view, symbol.source)).symbols.find(
		(other) => other.qualifiedName === qualifiedName && !other.isLocal,
	);
	if (!taken) return;
	const place = `${view.display(symbol.source.path)}:${lineOf(extentOf(taken))}`;
	throw new WriteRefusal(`\`${qualifiedName}\` is already declared at ${place}. Choose another name.`);
}
