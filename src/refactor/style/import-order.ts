// Where a file kept its imports in some order, the new and the changed ones take their place in it.
import { guessHeaderEnd } from "../../../fallback/heuristics/margins.ts";
import type { ImportRuns, Sortable } from "../../../fallback/syntax/import-runs.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";

/** Two or three entries are in order by chance too often. */
const FEWEST_PAIRS = 3;

type Order = (item: Sortable) => string;

const caseClass = (name: string) => (/^[^a-z]{2,}$/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2);
/** Libraries come first, then the modules that lie furthest up. */
const distance = (module: string) =>
	String(module.startsWith(".") ? 999 - (/^[./]*/.exec(module)?.[0].length ?? 0) : 100);

const ORDERS: Record<"names" | "statements", Order[]> = {
	names: [({ key }) => key.toLowerCase(), ({ key }) => caseClass(key) + key.toLowerCase(), ({ key }) => key],
	statements: [
		({ key, takesNames }) => Number(takesNames) + distance(key) + key.toLowerCase(),
		({ key }) => distance(key) + key.toLowerCase(),
		({ key }) => distance(key) + key,
		({ key }) => key.toLowerCase(),
	],
};

const headers = new WeakMap<Source, string>();

function headerOf(source: Source): string {
	const { text, lines } = source;
	const header = headers.get(source) ?? text.slice(0, lines.startOf(guessHeaderEnd(source, lines.count) + 1));
	headers.set(source, header);
	return header;
}

/** Only the head of the file is parsed. */
export function importRunsIn(view: View, source: Source): Promise<ImportRuns> {
	const header = headerOf(source);
	const parse = (language: string) =>
		view.workspace.analyzer.request("importRuns", [language, header], { signal: view.signal });
	return view.memo(
		`import runs ${source.path} ${header}`,
		async () => (await byGrammar(view, source, parse)) ?? { names: [], statements: [], imports: [] },
	);
}

const sorted = (run: Sortable[], key: Order) =>
	run.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
const areSortedBy = (key: Order, runs: Sortable[][]) =>
	runs.every((run) => sorted(run, key).every((item, at) => item === run[at]));

/** This is for the languages whose imports run in order. In the others, the import editor sorts as it writes. */
export async function keepImportOrder(draft: Draft): Promise<void> {
	const { base } = draft;
	const files = draft.edits.filter(
		({ from, before, after }) => from && base.languageOf(after).modules && headerOf(before) !== headerOf(after),
	);
	for (const part of ["names", "statements"] as const) {
		const edits = files.map(async ({ before, after }) => {
			const source = draft.read(after.path);
			return { source, splices: await restoreOrder(base, before, source, part) };
		});
		draft.editAll(await Promise.all(edits));
	}
}

/** Sorts a part of the file's imports by an order that its old text kept, unless the new text keeps one of those too. */
async function restoreOrder(view: View, old: Source, source: Source, part: keyof typeof ORDERS): Promise<Splice[]> {
	const before = (await importRunsIn(view, old))[part];
	const kept = ORDERS[part].filter((key) => areSortedBy(key, before));
	const [key] = kept;
	const pairs = before.flat().length - before.length;
	if (!key || pairs < FEWEST_PAIRS) return [];
	const after = (await importRunsIn(view, source))[part];
	if (kept.some((each) => areSortedBy(each, after))) return [];
	return after.flatMap((run) =>
		sorted(run, key).flatMap((item, at) => {
			const { start, end } = run[at] as Sortable;
			return item === run[at] ? [] : { start, end, text: source.text.slice(item.start, item.end) };
		}),
	);
}
