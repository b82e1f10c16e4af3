// rename_symbol: locate, refuse, plan.

import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { locateTarget, type Target } from "../../code/locate.ts";
import { referenceServerFor, startServerFor } from "../../code/server-link.ts";
import { keyOf, lineOf, type Place, type Source } from "../../code/source.ts";
import { extentOf, outlineOf } from "../../code/symbols.ts";
import { isOutput } from "../../code/uses/search.ts";
import { declarationOf, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { forcedUses } from "../forced-uses.ts";
import { refuseForeignCallers, refuseForeignFile, refuseImportingGaps, refuseIncompleteSearch } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import { verifyBindings } from "./bindings.ts";
import { renameEdits } from "./edits.ts";
import { affectedByRename } from "./reach.ts";

export interface RenameRequest {
	file: string;
	symbol: string;
	newName: string;
	line?: number;
	force?: boolean;
}

export interface RenamePlan extends Plan {
	name: string;
	count: number;
	/** Comments and strings that have the old name, and stay as they are. */
	mentions: Place[];
}

const ANY_NAME = /^[\p{ID_Start}_$@][\p{ID_Continue}$]*[?!']*$/u;

export async function planRename(view: View, request: RenameRequest): Promise<RenamePlan> {
	const { newName, force = false } = request;
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	startServerFor(view, source);
	const named = await locateTarget(view, source, request.symbol, request.line);
	refuseName(view, source, named, newName);
	const link = await referenceServerFor(view, source);
	const target = link ? await declarationOf(view, link, named) : named;
	const { name, dependency } = target;
	const label = `renaming ${name} to ${newName}`;
	if (dependency)
		throw new Refusal(
			`\`${name}\` is declared in a dependency (${view.display(dependency.source.path)}), so it cannot be renamed.`,
		);
	if (!force || !link) await refuseSibling(view, target, newName);

	if (!link) {
		const { references, gaps, backEnd } = await forcedUses(view, target, "rename", force);
		const edits = editsOf(references.map((place) => ({ ...place, text: newName })));
		return {
			label,
			name,
			draft: new Draft(view).editAll(edits),
			backEnd,
			reach: { complete: false, gaps },
			newErrors: "refuse",
			count: references.length,
			mentions: [],
		};
	}

	const uses = await usesOf(view, link, target);
	refuseIncompleteSearch(uses.incomplete);
	if (uses.isMember && uses.inDependency && !uses.family) {
		const where = `${view.display(uses.inDependency.source.path)}:${lineOf(uses.inDependency)}`;
		throw new Refusal(
			`Nothing was written: \`${name}\` is also a member in a dependency (${where}), so it has to keep its name.`,
		);
	}
	if (!force) refuseForeignCallers(view, uses, "a rename");
	const { replacements, moves } = await renameEdits(view, uses, newName);
	for (const { from, to } of moves) {
		for (const path of [from, to]) refuseForeignFile(view, { path });
		if (view.isFile(to))
			throw new Refusal(
				`Nothing was written: the rename would move ${view.display(from)} to ${view.display(to)}, which exists.`,
			);
	}
	const written = replacements.filter((replacement) => !isOutput(uses.mirrors, replacement));
	const mapped = await view.languageOf(source).buildOutput?.renamedIn(view, uses, written);
	const inOutput = [
		...replacements.filter((replacement) => isOutput(uses.mirrors, replacement)),
		...(mapped ?? []).map((place) => ({ ...place, text: newName })),
	];
	if (written.length === 0)
		throw new Refusal(
			`Nothing was written: ${link.profile.name} found nothing to rename at \`${name}\`. If it is a module, use move_file.`,
		);
	const { gaps } = uses;
	if (!force) refuseImportingGaps(view, name, gaps);
	if (uses.mirrors.outputs.length > 0) {
		const outputs = uses.mirrors.outputs.map((folder) => view.display(folder)).join(", ");
		view.call.notes.add(
			`Rebuild the package in ${view.display(uses.mirrors.packageFolder as string)}: ${outputs} still has \`${name}\`.`,
		);
	}
	const draft = new Draft(view).editAll(editsOf(written));
	for (const { source, splices } of editsOf([...new Map(inOutput.map((edit) => [keyOf(edit), edit])).values()]))
		draft.assume(source.path, splices);
	for (const { from, to } of moves) draft.move(from, to);
	if (!force) await verifyBindings(view, uses, written, newName, draft);
	return {
		label,
		name,
		draft,
		backEnd: "server",
		reach: { complete: gaps.length === 0, gaps },
		newErrors: "refuse",
		affected: () => affectedByRename(view, uses, newName),
		count: written.length,
		mentions: uses.prose.filter(
			(hit) => !written.some((edit) => edit.source === hit.source && edit.start === hit.start),
		),
	};
}

function refuseName(view: View, source: Source, { name, symbol }: Target, newName: string): void {
	if (newName.trim() === "") throw new Refusal("`newName` is empty. Give the new name, without a qualifier.");
	if (newName === name) throw new Refusal(`\`${name}\` already has that name. Give a different \`newName\`.`);
	const { invalidName = (candidate) => (ANY_NAME.test(candidate) ? undefined : "it is not an identifier") } =
		view.languageOf(source);
	const isMember = symbol !== undefined && symbol.container.length > 0 && !["function", "class"].includes(symbol.kind);
	const why = invalidName(newName, isMember);
	if (why)
		throw new Refusal(`\`${newName}\` is not a valid name here: ${why}. Give a plain name, without a qualifier.`);
}

async function refuseSibling(view: View, { symbol }: Target, newName: string): Promise<void> {
	if (!symbol || symbol.isLocal) return;
	const qualifiedName = [...symbol.container, newName].join(".");
	const taken = (await outlineOf(view, symbol.source)).symbols.find(
		(other) => other.qualifiedName === qualifiedName && !other.isLocal,
	);
	if (!taken) return;
	const place = `${view.display(symbol.source.path)}:${lineOf(extentOf(taken))}`;
	throw new Refusal(`Nothing was written: \`${qualifiedName}\` is already declared at ${place}. Choose another name.`);
}
