// Where a file kept its imports in some order, the new and the changed ones take their place in it.
import type { Binding, Import } from "../../../fallback/modules/facts.ts";
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Module } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import { startsLine } from "../layout/blocks.ts";

/** Two or three entries are in order by chance too often. */
const FEWEST_PAIRS = 3;

type Key<Item> = (item: Item) => string;

const caseClass = (name: string) => (/^[^a-z]{2,}$/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2);
const NAME_ORDERS: Key<Binding>[] = [
	({ imported }) => imported.toLowerCase(),
	({ imported }) => `${caseClass(imported)}${imported.toLowerCase()}`,
	({ imported }) => imported,
];

/** Libraries come first, then the modules that lie furthest up. */
const distance = (module: string) =>
	String(module.startsWith(".") ? 999 - (/^[./]*/.exec(module)?.[0].length ?? 0) : 100);
const takesNames = ({ bindings }: Import) => Number(bindings[0]?.imported !== "*");
const MODULE_ORDERS: Key<Import>[] = [
	({ module }) => distance(module) + module.toLowerCase(),
	(entry) => takesNames(entry) + distance(entry.module) + entry.module.toLowerCase(),
	({ module }) => distance(module) + module,
	({ module }) => module.toLowerCase(),
];

/** Cuts a sequence wherever anything else stands between two items, such as a comment or a blank line. */
function runsOf<Item extends Span>({ source }: Module, items: readonly Item[], between: RegExp): Item[][] {
	const runs: Item[][] = [];
	for (const item of items) {
		const last = runs.at(-1);
		if (last && between.test(source.text.slice(last.at(-1)?.end, item.start))) last.push(item);
		else runs.push([item]);
	}
	return runs;
}

const nameRuns = (module: Module) =>
	module.facts.imports.flatMap(({ bindings }) => {
		const runs = runsOf(
			module,
			bindings.filter(({ isListed }) => isListed),
			/^\s*,\s*$/,
		);
		const last = runs[0]?.at(-1);
		const hasRemark =
			last &&
			!/^[\s,;)}]*$|^\s*[)}]/.test(
				module.source.text.slice(last.end, module.source.lines.endOf(module.source.lines.lineAt(last.end))),
			);
		return runs.length === 1 && !hasRemark ? runs : [];
	});

function statementRuns(module: Module): Import[][] {
	const { source, facts } = module;
	const isMovable = (entry: Import) =>
		entry.level === "top" &&
		!entry.isExpression &&
		!entry.isDirective &&
		entry.suppressionStart === undefined &&
		entry.bindings.length > 0 &&
		startsLine(source, entry.start) &&
		source.text.slice(entry.end, source.lines.endOf(source.lines.lineAt(entry.end))).trim() === "";
	return runsOf(module, facts.imports.filter(isMovable), /^\r?\n$/);
}

function sorting<Item extends Span>(text: string, before: Item[][], after: Item[][], orders: Key<Item>[]): Splice[] {
	const sorted = (run: Item[], key: Key<Item>) =>
		run.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
	const holds = (key: Key<Item>, runs: Item[][]) =>
		runs.every((run) => sorted(run, key).every((item, at) => item === run[at]));
	const fitting = orders.filter((key) => holds(key, before));
	const [key] = fitting;
	if (!key || before.flat().length - before.length < FEWEST_PAIRS || fitting.some((each) => holds(each, after)))
		return [];
	return after.flatMap((run) =>
		sorted(run, key).flatMap((item, at) => {
			const { start, end } = run[at] as Item;
			return item === run[at] ? [] : { start, end, text: text.slice(item.start, item.end) };
		}),
	);
}

export async function keepImportOrder(draft: Draft): Promise<void> {
	const files = draft.edits.filter(
		({ from, after }) => from && draft.base.languageOf(after).modules?.isModulePath(after.path),
	);
	const read = (path: string, view: Draft["view"]) =>
		moduleOf(view, view.languageOf({ path }).modules as never, view.read(path));
	const olds = await Promise.all(files.map(({ before }) => read(before.path, draft.base)));
	const pass = async <Item extends Span>(runs: (module: Module) => Item[][], orders: Key<Item>[]) => {
		const { view } = draft;
		const edits = files.map(async ({ after: { path } }, index) => {
			const before = runs(olds[index] as Module);
			if (before.flat().length - before.length < FEWEST_PAIRS) return [];
			const module = await read(path, view);
			return [{ source: module.source, splices: sorting(module.source.text, before, runs(module), orders) }];
		});
		draft.editAll((await Promise.all(edits)).flat());
	};
	await pass(nameRuns, NAME_ORDERS);
	await pass(statementRuns, MODULE_ORDERS);
}
