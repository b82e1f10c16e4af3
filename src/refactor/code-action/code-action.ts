// code_action: the server makes the edit, such as `return a + 1` → `const b = a + 1; return b`, and we check it like our own.
import { type Action, actionsAt } from "../../../servers/actions.ts";
import type { ServerEdit } from "../../../servers/answers.ts";
import { differences } from "../../../text/differences.ts";
import { listed } from "../../../text/lists.ts";
import { sortSplices } from "../../../text/splices.ts";
import { Draft, type FileEdit } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { whyNoServer } from "../../code/server-choice.ts";
import { actionServerFor, type ServerLink } from "../../code/server-link.ts";
import { textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { refuseForeignFile } from "../refusals.ts";
import { editsOf, replacementsOf, unexpectedText } from "../server-edits.ts";
import { nameWhatIsNew } from "./new-name.ts";
import { type Selection, selected } from "./selection.ts";

export const MOST_ACTIONS = 25;

interface Request extends Selection {
	file: string;
	title?: string;
	name?: string;
	force?: boolean;
}

export async function offersAt(view: View, request: Request): Promise<{ link: ServerLink; actions: Action[] }> {
	const source = view.read(view.resolve(request.file));
	refuseForeignFile(view, source);
	const range = source.lines.rangeOf(selected(view, source, request));
	const link = await actionServerFor(view, source);
	if (!link) {
		const why = whyNoServer(view, view.languageId(source) ?? view.display(source.path));
		throw new Refusal(`Code actions come from a language server, and ${why}.`);
	}
	const { server, profile } = link;
	if (profile.actions?.note) view.call.notes.add(profile.actions.note);
	await server.ready(view.signal);
	if (!server.capabilities.codeActionProvider) return { link, actions: [] };
	const wantsSource = request.title !== undefined || (request.line ?? request.text) === undefined;
	return { link, actions: await actionsAt(server, link.document(source), range, wantsSource, view.signal) };
}

/** Only its edit shows whether an action can be applied. */
export async function applicable(actions: readonly Action[], most: number): Promise<Action[]> {
	const found: Action[] = [];
	for (const action of actions) if (found.length < most && (await action.edit())) found.push(action);
	return found;
}

export async function planCodeAction(view: View, request: Request, title: string): Promise<Plan & { title: string }> {
	const { link, actions } = await offersAt(view, request);
	const byTitle = actions.filter((action) => action.title.toLowerCase() === title.trim().toLowerCase());
	const byKind = actions.filter(({ kind }) => `${kind}.`.startsWith(`${title.trim()}.`));
	const [action] = await applicable([...byTitle, ...byKind], 1);
	const edit = await action?.edit();
	if (!action || !edit) {
		const offered = (await applicable(actions, MOST_ACTIONS)).map(({ title, kind }) => ({ title, kind }));
		const rest = offered.length > 0 ? `These are:\n${listActions(offered)}` : "No action is.";
		throw new WriteRefusal(`"${title.slice(0, 200)}" is not offered there. ${rest}`, {
			actions: offered,
		});
	}
	const draft = new Draft(view);
	apply(draft, link, edit);
	if (request.name !== undefined) await nameWhatIsNew(draft, request.name, request.force ?? false);
	const about = { title: action.title, label: `"${action.title.slice(0, 80)}"`, backEnd: "server" } as const;
	return { ...about, draft, newErrors: "refuse" };
}

export const listActions = (actions: readonly Pick<Action, "title" | "kind">[]): string =>
	listed(
		actions.map(({ title, kind }) => (kind ? `${title} (${kind})` : title)),
		MOST_ACTIONS,
	);

function apply(draft: Draft, link: ServerLink, edit: ServerEdit): FileEdit[] {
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
