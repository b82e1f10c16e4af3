// code_action: the server makes the edit, such as `return a + 1` → `const b = a + 1; return b`, and we check it like our own.
import { type Action, actionsAt } from "../../../servers/actions.ts";
import type { ServerEdit } from "../../../servers/answers.ts";
import { differences } from "../../../text/differences.ts";
import { listed } from "../../../text/lists.ts";
import { sortSplices } from "../../../text/splices.ts";
import { compile } from "../../changes/compiler-check.ts";
import { Draft, type FileEdit } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { gapAt } from "../../code/gaps.ts";
import { whyNoServer } from "../../code/server-choice.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { actionServerFor } from "../../code/server-start.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { refuseForeignFile } from "../refusals.ts";
import { editsOf, replacementsOf, unexpectedText } from "../server-edits.ts";
import type { Finding } from "./guard/finding.ts";
import { findingsOf } from "./guard/guard.ts";
import { nameWhatIsNew } from "./new-name.ts";
import { type Selection, selected } from "./selection.ts";

export const MOST_ACTIONS = 25;
const MOST_TRIED = 6;

interface Request extends Selection {
	file: string;
	title?: string;
	name?: string;
	force?: boolean;
}

export async function offersAt(view: View, request: Request): Promise<{ link: ServerLink; actions: Action[] }> {
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	const wantsSource = request.title !== undefined || (request.line ?? request.text) === undefined;
	return offersFor(view, { source, ...selected(view, source, request) }, wantsSource);
}

export async function offersFor(view: View, place: Place, wantsSource = false) {
	const { source } = place;
	const range = source.lines.rangeOf(place);
	const link = await actionServerFor(view, source);
	if (!link) {
		const why = whyNoServer(view, view.languageId(source) ?? view.display(source.path));
		throw new Refusal(`Code actions come from a language server, and ${why}.`);
	}
	const { server, profile } = link;
	if (profile.actions?.note) view.call.notes.add(profile.actions.note);
	await server.ready(view.signal);
	if (!server.capabilities.codeActionProvider) return { link, actions: [] };
	return { link, actions: await actionsAt(server, link.document(source), range, wantsSource, view.signal) };
}

/** Only its edit shows whether an action can be applied. */
export async function applicable(actions: readonly Action[], most: number): Promise<Action[]> {
	const found: Action[] = [];
	for (const action of actions) if (found.length < most && (await action.edit())) found.push(action);
	return found;
}

export interface ActionPlan extends Plan {
	title: string;
}

/** Those that have one of the titles, or are of one of the kinds, in that order. */
export function matching(actions: readonly Action[], titles: readonly string[]): Action[] {
	const found = titles.flatMap((title) => [
		...actions.filter((action) => action.title.toLowerCase() === title.trim().toLowerCase()),
		...actions.filter(({ kind }) => `${kind}.`.startsWith(`${title.trim()}.`)),
	]);
	return [...new Set(found)];
}

export async function planCodeAction(view: View, request: Request, title: string): Promise<ActionPlan> {
	const { link, actions } = await offersAt(view, request);
	const plan = await firstThatPasses(view, link, matching(actions, [title]), request);
	if (plan) return plan;
	const offered = (await applicable(actions, MOST_ACTIONS)).map(({ title, kind }) => ({ title, kind }));
	const rest = offered.length > 0 ? `These are:\n${listActions(offered)}` : "No action is.";
	throw new WriteRefusal(`"${title.slice(0, 200)}" is not offered there. ${rest}`, { actions: offered });
}

/**
 * The plan of the first action that passes the guard and the compiler. If none does, the first that passes the guard is
 * left to the final check, and else the first is refused. Undefined if none has an edit.
 */
export async function firstThatPasses(
	view: View,
	link: ServerLink,
	actions: readonly Action[],
	{ name, force = false }: Pick<Request, "name" | "force">,
): Promise<ActionPlan | undefined> {
	const tried: { plan: ActionPlan; findings: Finding[] }[] = [];
	const isSound = ({ findings }: (typeof tried)[number]) => !findings.some(({ isCause }) => isCause);
	// A server resolves an edit against the text that it holds, and judging a draft shows it another.
	const candidates = await applicable(actions, MOST_TRIED);
	for (const action of candidates) {
		const draft = new Draft(view);
		applyEdit(draft, link, (await action.edit()) as ServerEdit);
		const [edited] = draft.edits;
		if (edited) await view.languageOf(edited.after).functions?.repairAction?.(draft);
		const label = `"${action.title.slice(0, 80)}"`;
		const plan = { title: action.title, label, backEnd: "server", draft, newErrors: "refuse" } as const;
		const attempt = { plan, findings: await findingsOf(draft, action.kind) };
		const isOnlyHope = action === candidates.at(-1) && !tried.some(isSound);
		const passes = isSound(attempt) && (isOnlyHope || (await compile(plan)).added.length === 0);
		tried[passes ? "unshift" : "push"](attempt);
		if (passes) break;
	}
	const chosen = tried.find(isSound) ?? tried[0];
	if (!chosen) return undefined;
	const plan = guarded(chosen.plan, chosen.findings, force);
	if (name !== undefined) await nameWhatIsNew(plan.draft, name, force);
	return plan;
}

/** With `force`, what would be refused is a gap. */
export function guarded<Planned extends Plan>(plan: Planned, findings: readonly Finding[], force: boolean): Planned {
	const cause = findings.find(({ isCause }) => isCause);
	if (cause && !force)
		throw new WriteRefusal(
			`${plan.label} would change what the code does: ${cause.reason}. Pass \`force\` if that is meant.`,
		);
	const gaps = findings.map(({ place, reason }) => gapAt(place, reason));
	return gaps.length > 0 ? { ...plan, reach: { complete: false, gaps } } : plan;
}

export const listActions = (actions: readonly Pick<Action, "title" | "kind">[]): string =>
	listed(
		actions.map(({ title, kind }) => (kind ? `${title} (${kind})` : title)),
		MOST_ACTIONS,
	);

export function applyEdit(draft: Draft, link: ServerLink, edit: ServerEdit): FileEdit[] {
	const { base: view } = draft;
	const { created, moves, removed } = edit;
	for (const path of [...created, ...removed, ...moves.flatMap(({ from, to }) => [from, to])])
		refuseForeignFile(view, { path });
	const taken = [...created, ...moves.map(({ to }) => to)].find((path) => view.exists(path));
	if (taken) throw new WriteRefusal(`the action would overwrite ${view.display(taken)}.`);
	const inOldFiles = new Map([...edit.edits].filter(([path]) => !created.includes(path)));
	// Some servers send a whole file or function again, with its line breaks made uniform.
	const replacements = replacementsOf(view, link, { ...edit, edits: inOldFiles }).flatMap((each) =>
		differences(textOf(each), each.text, each.start).map((splice) => ({ ...splice, source: each.source })),
	);
	const edits = editsOf(replacements);
	for (const { source, splices } of edits) {
		const overlap = sortSplices(splices).find((splice, index, all) => splice.start < (all[index - 1]?.end ?? 0));
		if (overlap) throw unexpectedText(view, link, source, source.lines.lineAt(overlap.start));
	}
	draft.editAll(edits);
	for (const path of created)
		draft.edit(
			path,
			(edit.edits.get(path) ?? []).map(({ newText }) => ({ start: 0, end: 0, text: newText })),
		);
	for (const { from, to } of moves) draft.move(from, to);
	for (const path of removed) draft.remove(path);
	return edits;
}
