// rename_symbol: locate, find the uses, edit them, and see that every name still means what it did.
//
//     export function total() {}            export function sum() {}
//     import { total } from "./a.ts";   →   import { sum } from "./a.ts";

import { Draft, type Move } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { gapAt } from "../../code/gaps.ts";
import { locateTarget, type Target } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { referenceServerFor, startServerFor } from "../../code/server-start.ts";
import { lineOf, type Place, type Source } from "../../code/source.ts";
import { extentOf, outlineOf } from "../../code/symbols.ts";
import { declarationOf, type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { forcedUses } from "../forced-uses.ts";
import { planMoveFile } from "../move-file/move-file.ts";
import { NO_MENTIONS, settleProse } from "../prose.ts";
import { noAlias, refuseForeignFile, refuseHiddenUses, refuseImportingGaps, refuseInvalidName } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import { keepOldName } from "./alias.ts";
import { markLeftovers, type OldNameStatus } from "./leftovers.ts";
import { whyLibraryMayCall, whyRunsOtherwise } from "./library-callers.ts";
import { draftRenamings, gapsInUses, outsideDataGaps, renamingOf } from "./renamings.ts";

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

/** `polish` works on the plan while the server is busy with the bindings, and so must not ask a server itself. */
export async function planRename(
	view: View,
	request: RenameRequest,
	polish?: (plan: Plan) => Promise<void>,
): Promise<RenamePlan> {
	const { verify, markLeftovers, ...plan } = await unverifiedPlan(view, request);
	const finish = async () => {
		if (markLeftovers) plan.oldName = await markLeftovers();
		await polish?.(plan);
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
	return link ? renameWithServer(view, link, target, request) : renameWithoutServer(view, target, request);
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
	target: Target,
	request: RenameRequest,
): Promise<UnverifiedPlan> {
	const { newName, force = false } = request;
	const uses = await usesOf(view, link, target, {
		byShape: true,
		withLibraries: true,
		untyped: request.untyped ?? false,
	});
	refuseSharedWithDependency(view, uses);
	refuseHiddenUses(uses, "a rename", force);
	const otherRun = await whyRunsOtherwise(uses, newName, request.keepAlias);
	if (otherRun && !force) throw new WriteRefusal(`\`${target.name}\` ${otherRun}. Pass \`force\` if that is meant.`);
	const renaming = await renamingOf(uses, newName);
	if (!force) refuseImportingGaps(view, target.name, uses.gaps);

	const { draft, verify: verifyOne, count: inCode } = await draftRenamings(view, [renaming]);
	const verify = async () => force || verifyOne(renaming);
	const prose = uses.prose.map((hit) => ({ ...hit, text: newName }));
	const count = inCode + settleProse(draft, "name", prose, request.mentions);
	if (request.keepAlias) await keepOldName(draft, uses, newName);

	const gaps = [...gapsInUses(renaming), ...renaming.gaps, ...(await outsideDataGaps(view, [renaming]))];
	const unseenCaller = otherRun ?? (await whyLibraryMayCall(uses));
	if (unseenCaller) gaps.push(gapAt(uses.home, `it ${unseenCaller}`));
	const reach = { complete: gaps.length === 0, gaps };
	const keepsTypes = renaming.moves.length === 0 && leavesTypesAlone(uses, request);
	const later = { verify, markLeftovers: () => markLeftovers(draft, uses, newName) };
	return { ...describeRename(target.name, newName), ...later, draft, backEnd: "server", reach, keepsTypes, count };
}

function leavesTypesAlone(uses: Uses, request: RenameRequest): boolean | undefined {
	const { view, home, isMember, isLocal } = uses;
	// The name of a member or a parameter is part of a type.
	if (request.force || request.keepAlias || isMember || isLocal) return false;
	return view.languageOf(home.source).renames.keepsTypes?.(uses, request.newName);
}

async function renameByMove(view: View, move: Move, name: string, request: RenameRequest): Promise<RenamePlan> {
	const { newName, keepAlias, mentions, force } = request;
	if (keepAlias) throw noAlias("a module is renamed with its file");
	const plan = await planMoveFile(view, { ...move, mentions, force });
	const count = plan.draft.edits.flatMap(({ splices }) => splices).length;
	return { ...plan, label: `renaming ${name} to ${newName}`, name, count };
}

function refuseDependency(view: View, { name, dependency }: Target): void {
	if (!dependency) return;
	const file = view.display(dependency.source.path);
	throw new Refusal(`\`${name}\` is declared in a dependency (${file}), so it cannot be renamed.`);
}

/** Where a dependency has the same member. */
export function placeInDependency({ view, isMember, family, claims }: Uses): Place | undefined {
	return isMember && !family ? claims.all().find(({ source }) => !view.isOurs(source.path)) : undefined;
}

function refuseSharedWithDependency(view: View, uses: Uses): void {
	const { target } = uses;
	const place = placeInDependency(uses);
	if (!place) return;
	const where = `a dependency (${view.display(place.source.path)}:${lineOf(place)})`;
	throw new WriteRefusal(`\`${target.name}\` is also a member in ${where}, so it has to keep its name.`);
}

export function refuseName(view: View, source: Source, { name, symbol }: Target, newName: string): void {
	if (newName.trim() === "") throw new Refusal("`newName` is empty. Give the new name, without a qualifier.");
	if (newName === name) throw new Refusal(`\`${name}\` already has that name. Give a different \`newName\`.`);
	const isMember = symbol !== undefined && symbol.container.length > 0 && !["function", "class"].includes(symbol.kind);
	refuseInvalidName(view, source, newName, isMember);
}

export async function refuseSibling(view: View, { symbol }: Target, newName: string): Promise<void> {
	if (!symbol || symbol.isLocal) return;
	const qualifiedName = [...symbol.container, newName].join(".");
	const taken = (await outlineOf(view, symbol.source)).symbols.find(
		(other) => other.qualifiedName === qualifiedName && !other.isLocal,
	);
	if (!taken) return;
	const place = `${view.display(symbol.source.path)}:${lineOf(extentOf(taken))}`;
	throw new WriteRefusal(`\`${qualifiedName}\` is already declared at ${place}. Choose another name.`);
}
