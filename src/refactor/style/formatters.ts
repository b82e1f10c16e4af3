// Runs the project's own formatters on a draft, where its code passed them before, and checks what they print.
import { stripVTControlCharacters } from "node:util";
import type { Formatter, Setup } from "../../../servers/formatters/formatter.ts";
import { FormatterRun } from "../../../servers/formatters/run.ts";
import { withStandIns } from "../../../servers/formatters/stand-ins.ts";
import { FORMATTERS } from "../../../servers/formatters/table.ts";
import { withLineBreak } from "../../../text/lines.ts";
import { count } from "../../../text/lists.ts";
import type { Draft, EditedFile } from "../../changes/draft.ts";
import { unsavedPaths } from "../../code/overlay.ts";
import type { Source } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import { rewrite } from "../layout/rewrite.ts";
import { setupFor } from "./setup.ts";

const PATIENCE_SECONDS = 20;

/** The files that one formatter handles with one setup. */
interface Job {
	formatter: Formatter;
	setup: Setup;
	files: EditedFile[];
	origin: Source | undefined;
}

interface Proposal {
	file: EditedFile;
	/** What the formatter made of the file. */
	text: string;
	/** The file that held its code before the change. */
	original: Source | undefined;
}

/** `origin` is the file from which new files got their code. */
export async function runFormatters(draft: Draft, origin?: Source): Promise<void> {
	const { base: view } = draft;
	const { trusted, signal, notes } = view.call;
	for (const formatter of trusted ? FORMATTERS : []) {
		for (const [setup, files] of Map.groupBy(filesToFormat(draft), ({ after }) =>
			setupFor(view, formatter, after.path),
		)) {
			if (!setup) continue;
			const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
			const stop = AbortSignal.any([timeout, ...(signal ? [signal] : [])]);
			try {
				view.call.progress(`Running ${formatter.name}`);
				await runFormatter(draft, { formatter, setup, files, origin }, stop);
			} catch (error) {
				signal?.throwIfAborted();
				const said = stripVTControlCharacters((error as Error).message);
				const why = timeout.aborted ? `took over ${PATIENCE_SECONDS} s` : `failed (${said})`;
				notes.add(`${formatter.name} ${why}, so the change went ahead without it.`);
			}
		}
	}
}

/** Code that only moves may come under other settings, or leave a folder that the formatter ignores. */
function filesToFormat(draft: Draft): EditedFile[] {
	const onlyMoved = draft.files.flatMap(({ before, after, ...file }) =>
		before && after?.text === before.text && textKindOf(draft.base, after) === "code" ? { ...file, before, after } : [],
	);
	return [...draft.edits, ...onlyMoved];
}

async function runFormatter(draft: Draft, { formatter, setup, files, origin }: Job, stop: AbortSignal): Promise<void> {
	const { base: view } = draft;
	const sought = formatter.sourceFolders ? [view, draft.view].flatMap(({ overlay }) => unsavedPaths(overlay)) : [];
	await withStandIns(view.workspace.root, sought, async (standInFor) => {
		const setupOf = ({ path }: Source) => setupFor(view, formatter, path);
		const apply = async (variant: Formatter, given: EditedFile[]) => {
			const run = new FormatterRun(variant, view.workspace.formatters, stop, standInFor);
			const proposals = await propose(run, setup, given, origin);
			await applyChecked(draft, formatter, await whereOriginalPassed(run, proposals, setupOf));
			return proposals.map(({ file }) => file).filter(({ after }) => draft.read(after.path).text === after.text);
		};
		const unformatted = await apply(formatter, files);
		if (formatter.lesserCommand) await apply({ ...formatter, command: formatter.lesserCommand }, unformatted);
	});
}

async function propose(run: FormatterRun, setup: Setup, files: EditedFile[], origin?: Source): Promise<Proposal[]> {
	const sources = files.map(({ after }) => after);
	const texts = await run.format(setup, sources);
	return files
		.map((file, index) => ({ file, text: texts[index] as string, original: file.from ? file.before : origin }))
		.filter(({ file, text }) => text !== file.after.text);
}

/** Each original is judged where it stood, with the settings that held there. */
async function whereOriginalPassed(
	run: FormatterRun,
	proposals: Proposal[],
	setupOf: (original: Source) => Setup | undefined,
): Promise<Proposal[]> {
	const passed = new Set<Source>();
	for (const [setup, originals] of Map.groupBy(new Set(proposals.flatMap(({ original }) => original ?? [])), setupOf)) {
		const texts = setup ? await run.format(setup, originals) : [];
		for (const [index, original] of originals.entries()) if (original.text === texts[index]) passed.add(original);
	}
	return proposals.filter(({ original }) => !original || passed.has(original));
}

async function applyChecked(draft: Draft, { name }: Formatter, proposals: Proposal[]): Promise<void> {
	const { base: view } = draft;
	const faults = await Promise.all(proposals.map(({ file, text }) => changeBeyondLayout(view, file.after, text)));
	for (const { file, text } of proposals.filter((_, index) => !faults[index])) {
		const { after, from } = file;
		const whole = { start: 0, end: after.text.length };
		const ended = withLineBreak(text, after.lines.breakOf(1));
		draft.edit(after.path, from === undefined ? [{ ...whole, text }] : rewrite(after, whole, ended));
	}
	const [first, ...others] = faults.filter(Boolean);
	const more = others.length > 0 ? `, and likewise in ${count(others.length, "other file")}` : "";
	if (first)
		view.call.notes.add(`${name} would change more than layout (${first}${more}), so that output was not used.`);
}

/** Says where, if there is such a change. */
async function changeBeyondLayout(view: View, source: Source, formatted: string): Promise<string | undefined> {
	const { path, text, lines } = source;
	const byGrammar = () =>
		view.workspace.analyzer.request("changeBeyondLayout", [view.languageId(source) ?? "", text, formatted], {
			signal: view.signal,
		});
	const found = await (view.languageOf(source).syntax.changeBeyondLayout?.(view, source, formatted) ?? byGrammar());
	return found ? `${found.what} at ${view.display(path)}:${lines.lineAt(found.start)}` : undefined;
}
