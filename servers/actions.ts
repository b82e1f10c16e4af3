// A server's code actions, each with its edit: given at once, resolved on request, or pushed while its command runs.
import type { CodeAction, CodeActionContext, Command, Range, WorkspaceEdit } from "vscode-languageserver-protocol";
import { type ServerEdit, serverEdit } from "./answers.ts";
import type { Document } from "./documents.ts";
import { unlessRejected } from "./failure.ts";
import type { Server } from "./server.ts";
import { uriOf } from "./uri.ts";

export interface Action {
	title: string;
	kind: string;
	/** Undefined if it turns out to change nothing, or the server declines. */
	edit(): Promise<ServerEdit | undefined>;
}

const MOST_PROBLEMS_ASKED_ABOUT = 10;
const INVOKED = 1;

/** Quick fixes first. `wantsSource` adds those for the file as a whole. */
export async function actionsAt(
	server: Server,
	document: Document,
	range: Range,
	wantsSource: boolean,
	signal?: AbortSignal,
): Promise<Action[]> {
	server.documents.show(document);
	const ask = async (at: Range, context: CodeActionContext) => {
		const params = {
			textDocument: { uri: uriOf(document.path) },
			range: at,
			context: { ...context, triggerKind: INVOKED },
		};
		const answer = await server
			.request<(CodeAction | Command)[] | null>("textDocument/codeAction", params, signal)
			.catch(unlessRejected);
		return server.read(answer ?? [], (all) => all.map(asAction));
	};
	const problems = ((await server.diagnostics(document, signal)) ?? []).filter(
		({ range: { start, end } }) => start.line <= range.end.line && range.start.line <= end.line,
	);
	const offered: CodeAction[] = [];
	for (const problem of problems.slice(0, MOST_PROBLEMS_ASKED_ABOUT))
		offered.push(...(await ask(problem.range, { diagnostics: [problem], only: ["quickfix"] })));
	offered.push(...(await ask(range, { diagnostics: [] })));
	if (wantsSource) offered.push(...(await ask(range, { diagnostics: problems, only: ["source"] })));
	const usable = offered.filter(({ disabled, kind = "" }) => !disabled && !server.profile.actions?.hidden?.test(kind));
	return [...Map.groupBy(usable, ({ title }) => title)].map(([title, [action]]) => {
		let edit: ReturnType<Action["edit"]> | undefined;
		return {
			title,
			kind: action?.kind ?? "",
			edit: () => (edit ??= editOf(server, action as CodeAction, signal).catch(unlessRejected)),
		};
	});
}

function asAction(offer: CodeAction | Command): CodeAction {
	if (typeof offer.title !== "string") throw new TypeError("not an action");
	return typeof offer.command === "string" ? { title: offer.title, command: offer as Command } : (offer as CodeAction);
}

async function editOf(server: Server, offered: CodeAction, signal?: AbortSignal): Promise<ServerEdit | undefined> {
	const { profile, capabilities, connection } = server;
	const { codeActionProvider: provider, executeCommandProvider } = capabilities;
	const canResolve = typeof provider === "object" && provider.resolveProvider && offered.data !== undefined;
	const action =
		(!offered.edit && canResolve && (await server.request<CodeAction | null>("codeAction/resolve", offered, signal))) ||
		offered;
	const { command, kind = "" } = action;
	let edit: WorkspaceEdit | undefined = action.edit;
	if (!edit && command && profile.actions?.editFor) edit = await profile.actions.editFor(connection, command);
	// A command may do anything. One is run only if it is known to push an edit or, from a server that we do not know, is a refactoring.
	const isSafe = ({ command: name }: Command) =>
		profile.actions
			? profile.actions.pushing?.includes(name)
			: kind.startsWith("refactor") && executeCommandProvider?.commands.includes(name);
	if (!edit && command && isSafe(command)) edit = await pushedBy(server, command, signal);
	const result = server.read(edit ?? null, (each) => serverEdit(each, [], true));
	return result.edits.size + result.moves.length + result.created.length + result.removed.length > 0
		? result
		: undefined;
}

/** The server is told that its edit was applied. It hears the truth when it is next shown the file. */
async function pushedBy(server: Server, { command, arguments: args }: Command, signal?: AbortSignal) {
	const pushed: WorkspaceEdit[] = [];
	server.client.pushedEdits = pushed;
	try {
		await server.request("workspace/executeCommand", { command, arguments: args }, signal);
	} finally {
		server.client.pushedEdits = undefined;
	}
	// A second edit would rest on the first, which no document has had.
	return pushed.length === 1 ? pushed[0] : undefined;
}
