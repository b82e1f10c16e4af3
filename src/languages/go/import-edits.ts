// Changes to one file's imports, printed as gofmt and goimports would have them.

import { differences } from "../../../text/differences.ts";
import { withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { View } from "../../code/view.ts";
import { blocksOf, mergeRemovals, removalOf } from "../../refactor/layout/blocks.ts";
import { type GoFile, isStandard } from "./packages.ts";
import type { ImportBlock, ImportSpec } from "./syntax/facts.ts";

export interface Imported {
	path: string;
	alias?: string | undefined;
}

export interface ImportChanges {
	added: Imported[];
	/** What an import becomes; undefined if it goes. */
	changed: Map<ImportSpec, Imported | undefined>;
}

interface Row {
	path: string;
	text: string;
}

const print = ({ path, alias }: Imported) => `${alias ? `${alias} ` : ""}"${path}"`;

function insertSorted(run: Row[], row: Row): void {
	const at = run.findIndex(({ path }) => path > row.path);
	run.splice(at < 0 ? run.length : at, 0, row);
}

/** The groups that blank lines set apart, with the changes made. */
function runsOf({ source: { text, lines } }: GoFile, { specs }: ImportBlock, { changed }: ImportChanges): Row[][] {
	const runs: ImportSpec[][] = [];
	for (const spec of specs) {
		const last = runs.at(-1)?.at(-1);
		if (last && lines.lineAt(spec.row.start) <= lines.lineAt(last.row.end) + 1) runs.at(-1)?.push(spec);
		else runs.push([spec]);
	}
	return runs.map((run) => {
		const rows = run
			.filter((spec) => !changed.has(spec))
			.map(({ path, row }) => ({ path, text: text.slice(row.start, row.end) }));
		for (const spec of run) {
			const fresh = changed.get(spec);
			const { start, end, row } = spec;
			if (fresh)
				insertSorted(rows, {
					path: fresh.path,
					text: text.slice(row.start, start) + print(fresh) + text.slice(end, row.end),
				});
		}
		return rows;
	});
}

/** It joins the group of its nearest kin. The standard library has one of its own, at the top. */
async function addTo(view: View, runs: Row[][], added: Imported): Promise<void> {
	const isOfStandard = await isStandard(view, added.path);
	const steps = added.path.split("/");
	let best: Row[] | undefined;
	let most = -1;
	for (const run of runs)
		for (const { path } of run) {
			const shared = `${path}/`.split("/").findIndex((step, index) => step !== steps[index]);
			if (shared > most && (await isStandard(view, path)) === isOfStandard) [best, most] = [run, shared];
		}
	const row = { path: added.path, text: print(added) };
	if (best) insertSorted(best, row);
	else runs.splice(isOfStandard ? 0 : runs.length, 0, [row]);
}

function printBlock(runs: Row[][], isGrouped: boolean, tail = ""): string {
	const rows = runs.flat();
	if (rows.length === 1 && !isGrouped) return `import ${rows[0]?.text}`;
	const groups = runs.filter((run) => run.length > 0).map((run) => run.map(({ text }) => `\t${text}\n`).join(""));
	return `import (\n${groups.join("\n")}${tail && `\t${tail}\n`})`;
}

export async function importSplices(view: View, file: GoFile, changes: ImportChanges): Promise<Splice[]> {
	const { source, importBlocks, name } = file;
	const lineBreak = source.lines.breakOf(1);
	// Cgo reads the comment above its import, which therefore stays alone.
	const open = importBlocks.filter(({ specs }) => specs.every(({ path }) => path !== "C"));
	const home = open.find(({ isGrouped }) => isGrouped) ?? open.at(-1);
	const splices: Splice[] = [];
	for (const block of importBlocks) {
		const added = block === home ? changes.added : [];
		if (added.length === 0 && !block.specs.some((spec) => changes.changed.has(spec))) continue;
		const runs = runsOf(file, block, changes);
		for (const each of added) await addTo(view, runs, each);
		const tail = block.isGrouped
			? source.text.slice(block.specs.at(-1)?.row.end ?? block.end, block.end - 1).trim()
			: "";
		const printed = withLineBreak(printBlock(runs, block.isGrouped, tail.replace(/^;/, "")), lineBreak);
		if (runs.flat().length > 0)
			splices.push(...differences(source.text.slice(block.start, block.end), printed, block.start));
		else
			splices.push(
				...blocksOf({ source, parts: [{ ...block, commentStart: block.start }] }).flatMap((each) =>
					removalOf(source, each, {}),
				),
			);
	}
	if (home || changes.added.length === 0) return mergeRemovals(splices);
	const runs: Row[][] = [];
	for (const each of changes.added) await addTo(view, runs, each);
	const at = source.lines.endOf(source.lines.lineAt(name?.end ?? 0));
	return [...splices, { start: at, end: at, text: withLineBreak(`\n\n${printBlock(runs, false)}`, lineBreak) }];
}
