// Runs the project's own formatters on a draft: on its new files, and on those that passed them before.
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { withStandIns } from "../../../servers/formatters/stand-ins.ts";
import { FORMATTERS, type Formatter } from "../../../servers/formatters/table.ts";
import { filter } from "../../../system/filter.ts";
import { foldersAbove } from "../../../system/paths.ts";
import { findOnPath } from "../../../system/programs.ts";
import { withLineBreak } from "../../../text/lines.ts";
import type { Draft, EditedFile } from "../../changes/draft.ts";
import { unsavedPaths } from "../../code/overlay.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { rewrite } from "../layout/rewrite.ts";

const PATIENCE_SECONDS = 20;

interface Setup {
	folder: string;
	config: string;
	program: string;
	standInFor?: ((folder: string) => string) | undefined;
}

/** Undefined unless the formatter is both configured and installed for the file. */
function setupFor(view: View, formatter: Formatter, path: string): Setup | undefined {
	const folders = formatter.files.test(path) ? foldersAbove(path, view.workspace.root) : [];
	const setupIn = (folder: string, index: number): Setup | undefined => {
		const config = Object.entries(formatter.configs)
			.flatMap(([name, holds]) =>
				view.isFile(join(folder, name)) ? { holds, text: view.readText(join(folder, name)) } : [],
			)
			.find(({ holds, text = "" }) => holds.test(text))?.text;
		if (config === undefined) return undefined;
		const places = folders.slice(index).flatMap((above) => formatter.installed.map((each) => join(above, each)));
		const program = places.find((each) => view.isFile(each)) ?? (formatter.onPath && findOnPath(formatter.onPath));
		return program ? { folder, config, program } : undefined;
	};
	const key = `formatter ${FORMATTERS.indexOf(formatter)}`;
	return folders.map((folder, index) => view.memo(`${key} ${folder}`, () => setupIn(folder, index))).find(Boolean);
}

async function formatted(formatter: Formatter, setup: Setup, sources: readonly Source[], signal: AbortSignal) {
	const { folder, config, program, standInFor } = setup;
	if (formatter.batch && sources.length > 0) {
		const input = JSON.stringify(sources.map(({ path, text }) => ({ path, text })));
		return JSON.parse(await filter(formatter.batch(program), input, folder, signal)) as string[];
	}
	const standIn = standInFor && ((given: string) => standInFor(resolve(folder, given)));
	const [texts, queue] = [[] as string[], sources.entries()];
	const work = async () => {
		// A formatter prints nothing for a file that it is told to leave out.
		for (const [index, { path, text }] of queue)
			texts[index] =
				(await filter(formatter.command?.(program, path, config, standIn) ?? [], text, folder, signal)) || text;
	};
	await Promise.all(Array.from({ length: availableParallelism() }, work));
	return texts;
}

export async function runFormatters(draft: Draft): Promise<void> {
	const { base: view } = draft;
	const { trusted, signal, notes } = view.call;
	for (const formatter of trusted ? FORMATTERS : []) {
		for (const [setup, files] of Map.groupBy(draft.edits, ({ after }) => setupFor(view, formatter, after.path))) {
			if (!setup) continue;
			const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
			const stop = AbortSignal.any([timeout, ...(signal ? [signal] : [])]);
			try {
				view.call.progress(`Running ${formatter.name}`);
				const sought = formatter.seeksModules ? unsavedPaths(draft.view.overlay) : [];
				await withStandIns(view.workspace.root, sought, (standInFor) =>
					format(draft, files, (sources) => formatted(formatter, { ...setup, standInFor }, sources, stop)),
				);
			} catch (error) {
				signal?.throwIfAborted();
				const why = timeout.aborted ? `took over ${PATIENCE_SECONDS} s` : `failed (${(error as Error).message})`;
				notes.add(`${formatter.name} ${why}, so the change went ahead without it.`);
			}
		}
	}
}

async function format(draft: Draft, files: EditedFile[], run: (sources: Source[]) => Promise<string[]>): Promise<void> {
	const texts = await run(files.map(({ after }) => after));
	const changing = files.flatMap((file, index) =>
		texts[index] === file.after.text ? [] : { ...file, text: texts[index] as string },
	);
	const old = changing.filter(({ from }) => from !== undefined).map(({ before }) => before);
	const oldTexts = await run(old);
	const failed = new Set(old.filter(({ text }, index) => text !== oldTexts[index]));
	for (const { after, text, from } of changing.filter(({ before }) => !failed.has(before))) {
		const whole = { start: 0, end: after.text.length };
		const ended = withLineBreak(text, after.lines.breakOf(1));
		draft.edit(after.path, from === undefined ? [{ ...whole, text }] : rewrite(after, whole, ended));
	}
}
