// delete_file: only what nothing uses. A file is used wherever something would have to change if it had another name.

import { join } from "node:path";
import { isInside } from "../../system/paths.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { distinctGaps, type Gap } from "../code/gaps.ts";
import { targetOf } from "../code/locate.ts";
import { referencesTo } from "../code/references.ts";
import { keyOf, type Place, type Source } from "../code/source.ts";
import { type BackEnd, type CodeSymbol, outlineOf, weakest } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { moduleOf } from "./imports/modules.ts";
import { pathOfRemoved } from "./move-file/file-moves.ts";
import { planMoveFile } from "./move-file/move-file.ts";
import { type Objection, postpone } from "./objections.ts";
import { listProse } from "./prose.ts";
import { refuseForeignFile, refuseIncompleteSearch, refuseStillUsed } from "./refusals.ts";
import { refuseUnnamedFile } from "./unnamed-uses.ts";

const MOST_FILES = 5000;

export async function planDeleteFile(
	view: View,
	request: { file: string; force?: boolean },
): Promise<Plan & { path: string }> {
	const path = view.resolveLink(request.file);
	refuseUndeletable(view, path);
	const draft = new Draft(view);
	draft.remove(path);
	for (const { before } of request.force ? [] : draft.files) if (before) await refuseUnnamedFile(view, before, path);
	const isOutside = (other: string) => !isInside(path, other);

	const renamed = await planRenamed(view, path);
	const described = new Set(renamed.described.map(keyOf));
	const users: Place[] = renamed.draft.edits
		.filter(({ from }) => from && isOutside(from))
		.flatMap(({ before, splices }) => splices.map(({ start, end }) => ({ source: before, start, end })))
		.filter((place) => !described.has(keyOf(place)));
	const gaps: Gap[] = [...(renamed.reach?.gaps ?? [])];
	const backEnds: BackEnd[] = [];
	for (const source of draft.files.flatMap(({ before }) => before ?? [])) {
		for (const symbol of await usableWithoutImport(view, source)) {
			const group = await referencesTo(view, targetOf(symbol));
			refuseIncompleteSearch(group.incomplete);
			users.push(...group.references.filter((place) => isOutside(place.source.path) && place.kind !== "definition"));
			gaps.push(...group.gaps);
			backEnds.push(group.backEnd);
		}
	}
	const open = distinctGaps(gaps.filter((gap) => isOutside(gap.path)));
	const backEnd = weakest(backEnds, renamed.backEnd);
	const isFollowed = renamed.reach?.complete !== false || (renamed.reach?.gaps.length ?? 0) > 0;
	const reach = {
		complete: open.length === 0 && isFollowed && backEnds.every((each) => each === "server"),
		gaps: open,
	};
	const refuse = () => refuseStillUsed(view, view.display(path), users, reach, request.force ?? false);
	const objection: Objection = async ({ later }) => {
		// An import of a missing file does not follow its importer, and so could not be found again.
		const hasMovedUser = users.some(({ source }) => later.pathAfter(source.path) !== source.path);
		if (hasMovedUser || later.view.exists(path)) refuse();
		const restored = new Draft(later.view);
		for (const { before } of draft.files)
			if (before) restored.edit(before.path, [{ start: 0, end: 0, text: before.text }]);
		await planDeleteFile(restored.view, { file: path });
	};
	const mayWait = !request.force && users.length > 0 && draft.files.every(({ before }) => before);
	if (!(mayWait && postpone(view, objection))) refuse();
	if (!reach.complete && open.length === 0)
		view.call.notes.add("Its uses were sought by syntax, with no language server: build or test to confirm it.");
	listProse(
		draft,
		"Comments and docs still name it",
		renamed.described.filter(({ source }) => isOutside(source.path)),
	);
	return { label: `deleting ${view.display(path)}`, path, draft, backEnd, reach, newErrors: "refuse" };
}

function refuseUndeletable(view: View, path: string): void {
	const name = view.display(path);
	if (!view.exists(path) && !view.isLink(path))
		throw new Refusal(`${name} does not exist. Paths are relative to ${view.workspace.cwd}.`);
	refuseForeignFile(view, { path: join(path, "inside") });
	if (isInside(path, view.workspace.cwd))
		throw new Refusal(`${name} holds the working folder, so it cannot be deleted.`);
	const files = view.filesIn(path);
	if (files.length === 0) throw new Refusal(`${name} holds no file. Remove it with rmdir.`);
	if (files.length > MOST_FILES)
		throw new Refusal(`${name} holds ${files.length} files, over the limit of ${MOST_FILES}.`);
	const isOversized = (file: string) => (view.lookUp(file) as { cause?: string }).cause === "oversized";
	const lost =
		view.foldersIn(path).findLast((folder) => !view.isOurs(join(folder, "inside"))) ??
		files.find((file) => view.isLink(file) || isOversized(file));
	if (lost) {
		throw new WriteRefusal(
			`an undo could not bring back ${view.display(lost)}, as the history keeps no links, dependencies or files over 16 MB. Remove it in the shell.`,
		);
	}
}

/** What the plan would tell the caller is about a move, and so is dropped. */
async function planRenamed(view: View, from: string) {
	const { notes } = view.call;
	const told = [...notes];
	try {
		return await planMoveFile(view, { from, to: pathOfRemoved(from), force: true, isRemoval: true });
	} finally {
		notes.clear();
		for (const note of told) notes.add(note);
	}
}

/** The declarations that other files can use without naming this one. */
async function usableWithoutImport(view: View, source: Source): Promise<CodeSymbol[]> {
	const { modules } = view.languageOf(source);
	const { isData } = view.languageOf(source).syntax;
	if (isData) return [];
	const symbols = (await outlineOf(view, source)).symbols.filter(({ isLocal }) => !isLocal);
	const facts = modules && (await moduleOf(view, modules, source)).facts;
	const isModule =
		facts &&
		(facts.exports.length > 0 ||
			facts.statements.some(({ declares }) => declares.some(({ exportedAs }) => exportedAs)));
	const scopes = new Set(symbols.filter(({ kind }) => kind !== "module").map(({ qualifiedName }) => qualifiedName));
	// A module can still add to a scope that others share. A member goes unused with what holds it.
	return symbols.filter(
		({ container, kind }) =>
			kind !== "module" && !scopes.has(container.join(".")) && (!isModule || container.length > 0),
	);
}
