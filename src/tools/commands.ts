// What a person can ask for directly.

import { extname } from "node:path";
import { hasGrammar } from "../../fallback/heuristics/file-types.ts";
import { isProse } from "../../fallback/heuristics/heuristics.ts";
import type { Profile } from "../../servers/profile.ts";
import { remedies } from "../../system/remedies.ts";
import { count, listedInline } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { profileFor, whyNoServer } from "../code/server-choice.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { describeAge, type Reply } from "./reply.ts";
import { undoFile } from "./undo-file.ts";

const MOST_OPERATIONS = 20;
const MOST_LOG_LINES = 40;
const BINARY_EXTENSION = /^\.(png|jpe?g|gif|ico|webp|woff2?|ttf|pdf|zip|gz|wasm)$/;

const say = (lines: string[]): Reply => ({ text: lines.join("\n"), data: {} });

async function status(context: CallContext): Promise<Reply> {
	const view = context.viewWithoutServers();
	const files = await view.files();
	const byLanguage = Map.groupBy(files, (path) => view.languageId({ path }));
	const rows = [...byLanguage]
		.flatMap(([language, some]) => (language === undefined ? [] : [{ language, total: some.length }]))
		.sort((a, b) => b.total - a.total)
		.map(({ language, total }) => `${language} (${count(total, "file")}): ${backEndOf(view, language, files)}`);
	const extensions = codeExtensions(byLanguage.get(undefined) ?? []);
	return say([
		`${view.workspace.root}, ${view.call.trusted ? "trusted" : `not trusted (${remedies.trust})`}`,
		...(rows.length > 0 ? rows : ["No files in a known language."]),
		...(extensions.length > 0 ? [`${extensions.slice(0, 8).join(" ")}: heuristics, as there is no grammar`] : []),
	]);
}

/** Those of the files that may hold code, the commonest first. */
function codeExtensions(paths: readonly string[]): string[] {
	const byExtension = Map.groupBy(
		paths.filter((path) => !isProse(path)),
		extname,
	);
	return [...byExtension]
		.sort((a, b) => b[1].length - a[1].length)
		.map(([extension]) => extension)
		.filter((extension) => /^\.\w+$/.test(extension) && !BINARY_EXTENSION.test(extension));
}

function backEndOf(view: View, language: string, files: readonly string[]): string {
	const why = whyNoServer(view, language);
	if (why) return `${hasGrammar(language) ? "grammar" : "heuristics"}, as ${why}`;
	const profile = profileFor(view, language, files);
	return `${profile.name}, ${originOf(view, profile)}; ${stateOf(view, profile)}`;
}

function originOf(view: View, { name, program, chosenFor }: Profile): string {
	const { languages, servers } = view.call.config;
	const isChosen = Object.values(languages).some(({ server }) => server === name);
	if (isChosen || servers[name]?.command !== undefined) return "set in refactor.json";
	if (program) return "found on PATH";
	return chosenFor ? `bundled, chosen for ${chosenFor}` : "bundled";
}

function stateOf(view: View, { name }: Profile): string {
	const server = view.workspace.pool.servers().findLast(({ profile }) => profile.name === name);
	if (!server) return "starts on first use";
	const { failure } = server.connection;
	return failure ? `it ${failure.detail}` : "running";
}

async function history(context: CallContext, file: string | undefined): Promise<Reply> {
	const view = context.viewWithoutServers();
	const operations = await context.store.list(file === undefined ? undefined : view.resolve(file));
	const rows = operations.slice(0, MOST_OPERATIONS).map(({ label, time, paths, undone, byAnotherProcess }) => {
		const where = paths.length === 1 ? view.display(paths[0] as string) : count(paths.length, "file");
		return `${describeAge(time)}: ${label} (${[where, undone && "undone", byAnotherProcess && "another process"].filter(Boolean).join(", ")})`;
	});
	const more = operations.length > MOST_OPERATIONS ? [`and ${operations.length - MOST_OPERATIONS} older`] : [];
	return say(rows.length > 0 ? [...rows, ...more] : ["No changes are recorded."]);
}

async function undo(context: CallContext, file: string | undefined): Promise<Reply> {
	const path = file ?? (await context.store.list()).find(({ undone }) => !undone)?.paths[0];
	if (path === undefined) throw new Refusal("There is nothing to undo.");
	const { text, data } = await undoFile(context, { file: path, allFiles: true });
	const files = (data.changed as { file: string }[]).map((entry) => entry.file);
	return say([text.split("\n")[0] ?? "", `Restored ${listedInline(files, 8)}.`]);
}

/** It waits for no turn: the call that holds the turn may be the one that hangs. */
async function restart({ call: { workspace } }: CallContext): Promise<Reply> {
	const names = workspace.pool.servers().map(({ profile }) => profile.name);
	workspace.pool.replaced.clear();
	await workspace.pool.stopAll();
	return say([
		names.length > 0
			? `Stopped ${names.join(", ")}. The next call starts what it needs.`
			: "No language server was running.",
	]);
}

async function log({ call: { workspace } }: CallContext): Promise<Reply> {
	const lines = workspace.pool.log.slice(-MOST_LOG_LINES);
	return say(lines.length > 0 ? lines : ["No language server has said anything."]);
}

export const COMMANDS = { status, history, undo, restart, log } satisfies Record<
	string,
	(context: CallContext, file: string | undefined) => Promise<Reply>
>;
