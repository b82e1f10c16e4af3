// extract_function and inline_symbol in the languages that have no rules for them: the server's actions, under the guard.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { Draft } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { classify, isDeclaration } from "../../code/hits.ts";
import { locateTarget, type Target } from "../../code/locate.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { lineOf, type Place, type Source } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { planDelete } from "../delete/delete.ts";
import { ancestorsOf, contains, flowOf, type Step, stepsAt, stepsIn } from "../flow/flow.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { refuseInvalidName } from "../refusals.ts";
import { withStatedTypes } from "./bare-numbers.ts";
import { applicable, applyEdit, firstThatPasses, guarded, matching, offersFor } from "./code-action.ts";
import { findingsOf } from "./guard/guard.ts";
import { type Selection, selected } from "./selection.ts";
import { groupInlinedCall, substituteValue } from "./substitution.ts";

export async function extractByServer(
	view: View,
	source: Source,
	request: Selection & { name: string; force?: boolean },
): Promise<Plan> {
	refuseInvalidName(view, source, request.name, false);
	const { link, actions } = await offersFor(view, await codeIn(view, { source, ...selected(view, source, request) }));
	const titles = link.profile.actions?.extracting ?? ["refactor.extract.function"];
	const plan = await firstThatPasses(view, link, matching(actions, titles), request);
	if (plan) return { ...plan, label: `extracting ${request.name}` };
	throw new WriteRefusal(
		`${link.profile.name} cannot extract that. Select whole statements by their lines, or one expression by \`text\`.`,
	);
}

/** Without the comments at its ends, which servers stumble over. */
async function codeIn(view: View, place: Place): Promise<Place> {
	const flow = await flowOf(view, place.source);
	const inside = flow ? stepsAt(flow, place).filter((step) => step.role && contains(place, step)) : [];
	const statements = inside.filter(({ role }) => role === "statement");
	const isWhole = statements.length > 0 && inside.every((step) => statements.some((each) => contains(each, step)));
	if (!isWhole) return place;
	return { ...place, start: (statements[0] as Step).start, end: Math.max(...statements.map(({ end }) => end)) };
}

/** Bare numbers state their types first, and the inlining is planned and judged on that text. */
export async function inlineByServer(view: View, target: Target, force: boolean) {
	const declaration = target.places[0] as Place;
	const uses = await remainingUses(view, target);
	const draft = await withStatedTypes(view, declaration, uses);
	const typed = draft.edits.length > 0 && (await locateAgain(draft, declaration, target.name));
	if (!typed) return inlineUses(view, target, uses, force);
	const plan = await inlineUses(draft.view, typed, await remainingUses(draft.view, typed), force);
	draft.append(plan.draft);
	return { ...plan, draft };
}

/** Inlines one use at a time, as each edit may move or copy the others, and judges them together. */
async function inlineUses(view: View, target: Target, first: readonly Place[], force: boolean) {
	const name = target.symbol?.qualifiedName ?? target.name;
	const declaration = target.places[0] as Place;
	const draft = new Draft(view);
	const current = () => locateAgain(draft, declaration, target.name);
	if (first.length === 0) throw new WriteRefusal(`\`${name}\` cannot be inlined: nothing uses it. Delete it instead.`);
	let left: Target | undefined = target;
	for (let uses = first, round = 0; left && uses.length > 0; round++) {
		if (round === first.length)
			throw new WriteRefusal(`\`${name}\` cannot be inlined: the server's edits leave uses of it.`);
		draft.append(await inlineAt(draft.view, uses.at(-1) as Place, left));
		left = await current();
		uses = left ? await remainingUses(draft.view, left) : [];
	}
	const deletion = left && (await deletionOf(draft.view, left, force));
	if (deletion) draft.append(deletion.draft);
	const findings = await findingsOf(draft, "refactor.inline");
	await dropOrphanedImports(draft);
	const plan = guarded<Plan>(
		{ label: `inlining ${name}`, draft, backEnd: "server", newErrors: "refuse" },
		findings,
		force,
	);
	const gaps = [...(plan.reach?.gaps ?? []), ...(deletion?.reach?.gaps ?? [])];
	const isComplete = gaps.length === 0 && deletion?.reach?.complete !== false;
	return { ...plan, reach: { complete: isComplete, gaps }, inlined: [{ name, uses: first.length }] };
}

/** Undefined if the server has removed the declaration along with a use. */
async function locateAgain(draft: Draft, declaration: Place, name: string): Promise<Target | undefined> {
	const place = draft.follow(declaration, name.length);
	if (draft.isEdited(declaration)) return undefined;
	return locateTarget(draft.view, place.source, name, lineOf(place));
}

async function remainingUses(view: View, target: Target): Promise<Place[]> {
	const link = await referenceServerFor(view, (target.places[0] as Place).source);
	if (!link) throw new WriteRefusal("inlining in this language needs a language server, and this file has none.");
	const hits = await classify(view, (await usesOf(view, link, target)).places);
	await refuseOverridden(view, target, hits.filter(isDeclaration));
	return hits.filter((hit) => !isDeclaration(hit) && hit.role !== "import");
}

/** A server writes the one body that it sees, though a call may run that of another type. */
async function refuseOverridden(view: View, { symbol }: Target, declarations: readonly Place[]): Promise<void> {
	if (!symbol || !isFunctionKind(symbol.kind)) return;
	for (const place of declarations) {
		const other = await symbolNamedAt(view, place);
		if (other?.qualifiedName === symbol.qualifiedName) continue;
		const where = `${view.display(place.source.path)}:${lineOf(place)}`;
		throw new WriteRefusal(
			`\`${symbol.qualifiedName}\` cannot be inlined: it is declared at ${where} too, so a call may run other code.`,
		);
	}
}

async function inlineAt(view: View, use: Place, { name, symbol, places }: Target): Promise<Draft> {
	const { link, actions } = await offersFor(view, use);
	const isVariable = !symbol || !isFunctionKind(symbol.kind);
	const kind = (isVariable && link.profile.actions?.inliningVariable) || "refactor.inline";
	const [action] = await applicable(matching(actions, [kind]), 1);
	const edit = await action?.edit();
	const own = isVariable ? await substituteValue(view, places[0] as Place, use) : undefined;
	if (own && !edit) return own.draft;
	const where = `${view.display(use.source.path)}:${lineOf(use)}`;
	if (!edit) throw new WriteRefusal(`${link.profile.name} cannot inline the use of \`${name}\` at ${where}.`);
	const draft = new Draft(view);
	applyEdit(draft, link, edit);
	if (!isVariable) await groupInlinedCall(draft, use);
	const lacksParentheses = own?.ungrouped === draft.view.read(use.source.path).text;
	return own && lacksParentheses ? own.draft : draft;
}

async function deletionOf(view: View, target: Target, force: boolean): Promise<Pick<Plan, "draft" | "reach">> {
	const place = target.places[0] as Place;
	const { source } = place;
	if (target.symbol) return planDelete(view, { file: source.path, symbol: target.name, line: lineOf(place), force });
	const flow = await flowOf(view, source);
	const write = flow && stepsAt(flow, place).find(({ kind, value }) => kind === "write" && value);
	const statement = write && ancestorsOf(write).find(({ role }) => role === "statement");
	if (!statement || !standsAlone(source, statement))
		throw new WriteRefusal(`\`${target.name}\` cannot be inlined: its declaration shares its line with other code.`);
	const { lines } = source;
	const start = lines.startOf(lines.lineAt(statement.start));
	const end = lines.startOf(lines.lineAt(statement.end) + 1);
	const draft = new Draft(view);
	// A comment behind the declaration stays.
	const rest = source.text.slice(statement.end, end);
	const comment = { start: statement.start, end: end - rest.trimStart().length };
	draft.edit(source.path, [{ ...(rest.trim() === "" ? { start, end } : comment), text: "" }]);
	return { draft };
}

function standsAlone({ lines, text }: Source, statement: Step): boolean {
	const isFirst = text.slice(lines.startOf(lines.lineAt(statement.start)), statement.start).trim() === "";
	const next = statement.parent?.parts[statement.index + 1];
	const isLast = !next || lines.lineAt(next.start) > lines.lineAt(statement.end);
	const declared = stepsIn([statement], false).filter(({ declares }) => declares);
	const endsWithWrite = statement.parts.at(-1)?.kind === "write";
	// A keyword may stand before one declaration, or before a group of them.
	const holdsOneDeclaration = statement.parts.length === 1 && declared.length === 1;
	return isFirst && isLast && (endsWithWrite || holdsOneDeclaration);
}
