// A folder takes its packages to new import paths. A file that changes folder changes package.
import { basename, dirname } from "node:path";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Source } from "../../code/source.ts";
import { outlineOf } from "../../code/symbols.ts";
import { isInUrl } from "../../code/written-paths.ts";
import { Meanings } from "../../refactor/meanings/meanings.ts";
import type { FileMoves, Relocation, Updated } from "../../refactor/move-file/file-moves.ts";
import { refuseCrossing } from "./boundary.ts";
import { conditionsOf, describeBuilds } from "./constraints.ts";
import { refuseForbiddenImports } from "./import-rules.ts";
import { type ImportChanges, importSplices } from "./import-section.ts";
import { invalidName, isTestFunction, usualName } from "./names.ts";
import {
	fileOf,
	type GoFile,
	importedNames,
	importersOf,
	importPathOf,
	isGo,
	isTest,
	namesOf,
	packageFor,
	packageIn,
	packageNameFor,
	packageOf,
} from "./packages.ts";
import { referencesIn } from "./references.ts";
import { nameRulesFor, type PackageMove, plannedUses } from "./spelling.ts";
import { lostInitGaps, startUpGaps } from "./start-up.ts";
import { isBound } from "./syntax/scopes.ts";
import { exampleGaps } from "./uses.ts";

/** By path, each file that is edited or has to be checked. */
type Updates = Map<string, Updated>;

const plans = new WeakMap<Relocation, Promise<Updates>>();

function updatesFor(relocation: Relocation): Promise<Updates> {
	const { before, from, moved } = relocation;
	const [first] = moved.filter(({ path }) => isGo(path));
	if (!first) return Promise.resolve(new Map());
	if (!plans.has(relocation))
		plans.set(relocation, before.isFolder(from) ? moveFolder(relocation) : moveFile(relocation, first));
	return plans.get(relocation) as Promise<Updates>;
}

async function addPackageClause(draft: Draft, path: string): Promise<void> {
	const file = await fileOf(draft.view, draft.read(path));
	if (file.name) return;
	const { symbols } = await outlineOf(draft.view, file.source);
	const isProgram = symbols.some(({ qualifiedName }) => qualifiedName === "main");
	const name = await packageNameFor(draft.base, dirname(path), isProgram);
	draft.edit(path, [{ start: 0, end: 0, text: `package ${name}${file.source.lines.breakOf(1).repeat(2)}` }]);
}

export const moves: FileMoves = {
	adopt: addPackageClause,
	concernedFiles: async (relocation) => [...(await updatesFor(relocation)).keys()],
	update: async (relocation, { path }) => (await updatesFor(relocation)).get(path) ?? { splices: [], gaps: [] },
	verify: refuseForbiddenImports,
	/** An import path in a Makefile, a linker flag or the docs. */
	async rewrite({ before, after, from, to }, word) {
		const old = before.isFolder(from) && importPathOf(before, from);
		const text = importPathOf(after, to);
		if (!old || !text || isInUrl(word)) return undefined;
		const { source, end } = word;
		const start = word.end - old.length;
		const isWhole = !/[\w./-]/.test(source.text.charAt(start - 1)) && source.text.charAt(end) !== "-";
		return isWhole && source.text.slice(start, end) === old
			? { source, start, end, text, certainty: "sure" }
			: undefined;
	},
	loadsByPattern: /^\/\/go:embed\b/m,
	ownPlace: /^\/\/go:(embed|generate)\b|"(\.\.\/|testdata\b)/m,
};

/** The package clause, and the comment above it where that begins as `go doc` likes it to. */
function renameClause({ source, name, doc }: GoFile, fresh: string): Splice[] {
	if (!name || name.text === fresh) return [];
	const opening = doc ? source.text.slice(doc.start, doc.end).search(new RegExp(`(?<=Package )${name.text}\\b`)) : -1;
	const starts = [...(doc && opening >= 0 ? [doc.start + opening] : []), name.start];
	return starts.map((start) => ({ start, end: start + name.text.length, text: fresh }));
}

async function moveFolder({ before: view, after, from, to, map, moved }: Relocation): Promise<Updates> {
	const sources = moved.filter(({ path }) => isGo(path));
	const paths = new Map<string | undefined, string | undefined>();
	for (const folder of new Set(sources.map(({ path }) => dirname(path)))) {
		const old = importPathOf(view, folder);
		const fresh = importPathOf(after, map(folder));
		if (old !== fresh) paths.set(old, fresh);
	}
	const top = await packageIn(view, from);
	const wanted = usualName(paths.get(top?.path) ?? "");
	const isNamedAfterFolder =
		top && top.name !== "main" && [basename(from), usualName(top.path ?? "")].includes(top.name);
	const name =
		isNamedAfterFolder &&
		!invalidName(wanted) &&
		!["main", "init", "internal"].includes(wanted) &&
		basename(from) !== basename(to)
			? wanted
			: undefined;

	const updates: Updates = new Map();
	const own = await Promise.all(sources.map((source) => fileOf(view, source)));
	for (const file of new Set([...own, ...(await importersOf(view, [...paths.keys()]))])) {
		const { source, imports, locals } = file;
		const changes: ImportChanges = { added: [], changed: new Map() };
		const splices: Splice[] = [];
		const gaps: Gap[] = [];
		const clause = file.name?.text ?? "";
		if (name && dirname(source.path) === from && clause.replace(/_test$/, "") === top?.name)
			splices.push(...renameClause(file, name + clause.slice(top.name.length)));
		for (const spec of imports.filter(({ path }) => paths.has(path))) {
			const path = paths.get(spec.path);
			if (!path) gaps.push(gapAt({ ...spec, source }, "no go.mod gives the new place an import path", true));
			else
				changes.changed.set(spec, {
					path,
					alias: spec.alias === name && spec.path === top?.path ? undefined : spec.alias,
				});
			if (!path || !name || spec.alias || spec.path !== top?.path) continue;
			const uses = (await referencesIn(view, file)).references.filter(({ via }) => via === spec);
			const isTaken =
				(await importedNames(view, file)).has(name) ||
				(await packageOf(view, file)).declared.has(name) ||
				file.free.some(({ text, mayBeField }) => text === name && !mayBeField) ||
				uses.some(({ start }) => isBound(locals, name, start));
			if (isTaken) changes.changed.set(spec, { path, alias: top.name });
			else splices.push(...uses.map(({ written: { start, end } }) => ({ start, end, text: name })));
		}
		updates.set(source.path, { splices: [...splices, ...(await importSplices(after, file, changes))], gaps });
	}
	if (name) view.call.notes.add(`Package ${top?.name} is now ${name}.`);
	return updates;
}

/** What a file's name says about when it is built. */
function nameGaps({ source, constraint, declarations }: GoFile, path: string): Gap[] {
	const was = describeBuilds(conditionsOf(source.path, constraint));
	const is = describeBuilds(conditionsOf(path, constraint));
	const hasTests = isTest(source.path) && declarations.flatMap(namesOf).some(isTestFunction);
	const reasons = [
		!isGo(path) && "under its new name it is not built",
		was !== is && `it was built ${was}, and under its new name is built ${is}`,
		hasTests && !isTest(path) && "under its new name its tests do not run",
	];
	return reasons.flatMap((reason) => (reason ? { path: source.path, line: 1, reason } : []));
}

async function moveFile({ before: view, after, to: path, map }: Relocation, source: Source): Promise<Updates> {
	const file = await fileOf(view, source);
	const from = await packageOf(view, file);
	const declared = file.declarations.flatMap(namesOf);
	const stays = dirname(path) === from.folder || !from.files.includes(file) || file.constraint === "ignore";
	const to = stays ? from : await packageFor(view, file, path, from.name === "main" && declared.includes("main"));
	const names = new Set(from === to ? [] : declared);
	const move: PackageMove = {
		view,
		from,
		to,
		target: file,
		names,
		sources: [file],
		isMoved: (other) => other === file,
		blanks: [],
	};
	const gaps = [...nameGaps(file, path), ...(await startUpGaps(move, path))];
	const isContained = from === to && isTest(path) === isTest(source.path) && gaps.length === 0;
	const concerned = isContained ? [] : [...from.files, ...to.files, ...(await importersOf(view, [from.path]))];
	const updates: Updates = new Map(concerned.map((each) => [each.source.path, { splices: [], gaps: [] }]));
	if (from === to) return updates.set(source.path, { splices: [], gaps });

	const planned = await plannedUses(move);
	await refuseCrossing(move, planned, false);
	const meanings = await Meanings.record(view, await nameRulesFor(move, planned, map));
	const draft = new Draft(view);
	draft.move(source.path, path);
	draft.edit(path, renameClause(file, to.name));
	await meanings.restore(draft);
	for (const { before, splices } of draft.edits) updates.set(before.path, { splices: [...splices], gaps: [] });
	gaps.push(
		...(await lostInitGaps(move, planned, after)),
		...(await exampleGaps(view, from.folder, names, move.isMoved)),
	);
	return updates.set(source.path, { splices: updates.get(source.path)?.splices ?? [], gaps });
}
