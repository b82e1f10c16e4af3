// move_symbol: locate, refuse, and choose between moving a module's declaration and moving a block of text.

import { emptySource, type Plan } from "../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../code/gaps.ts";
import { classify, isCode, wordsIn } from "../code/hits.ts";
import { locateSymbol, targetOf } from "../code/locate.ts";
import { referencesTo } from "../code/references.ts";
import { serverFor, startServerFor } from "../code/server-link.ts";
import { lineOf, type Source } from "../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../code/symbols.ts";
import { usesOf } from "../code/uses.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { Graph } from "./imports/graph.ts";
import { spellerFor } from "./imports/modules.ts";
import { isImportOfPlannedFile } from "./imports/planned-files.ts";
import type { Speller } from "./imports/speller.ts";
import { type Position, parsePosition } from "./layout/placement.ts";
import { moveBetweenModules } from "./move/between-modules.ts";
import { moveBlock, splitDeclaration } from "./move/block.ts";
import { addedLoadFailure, describeFailure } from "./move/load-order.ts";
import { refuseForeignFile, refuseImportingGaps, refuseIncompleteSearch } from "./refusals.ts";

export interface MoveRequest {
	symbol: string;
	from: string;
	to: string;
	position?: string;
	line?: number;
	force?: boolean;
}

export interface MovePlan extends Plan {
	symbol: CodeSymbol;
	to: string;
	/** Other declarations that went along. */
	along: string[];
}

export async function planMoveSymbol(view: View, request: MoveRequest): Promise<MovePlan> {
	const { force = false } = request;
	const position = parsePosition(request.position);
	const [source, to] = [view.read(view.resolve(request.from)), view.resolve(request.to)];
	const onDisk = view.onDisk(to);
	const target = "problem" in onDisk && onDisk.isMissing ? emptySource(to) : view.read(to);
	for (const file of [source, target]) refuseForeignFile(view, file);
	startServerFor(view, source);
	const symbol = await locateSymbol(view, source, request.symbol, request.line);
	const speller = spellerFor(view, source);
	if (speller !== spellerFor(view, target) || (!speller && !isSameLanguage(view, source, target))) {
		throw new Refusal(
			`${view.display(to)} is not in the language of ${view.display(source.path)}. Give a file with a matching extension.`,
		);
	}
	const anchor = position && "anchor" in position ? await locateSymbol(view, target, position.anchor) : undefined;
	const isTopLevel = symbol.container.length === 0 && !symbol.isLocal;
	const isModuleMove = speller && source !== target && isTopLevel && !(await areScripts(view, source, target));
	if (speller && source !== target && isTopLevel === Boolean(anchor?.container.length)) {
		const advice = isTopLevel
			? "Give a top-level anchor"
			: "Move what holds it, or give `position` beside a member of another class";
		throw new Refusal(
			`\`${symbol.qualifiedName}\` is ${isTopLevel ? "" : "not "}a top-level declaration, and cannot stand there. ${advice}.`,
		);
	}
	const about = { label: `moving ${symbol.qualifiedName} to ${view.display(to)}`, symbol, to };
	if (isModuleMove) return { ...about, ...(await moduleMove(view, speller, symbol, target, position, force)) };
	return { ...about, along: [], ...(await blockMove(view, speller, symbol, target, position, anchor, force)) };
}

function isSameLanguage(view: View, a: Source, b: Source): boolean {
	const [first, second] = [a, b].map((source) => view.languageOf(source)?.replace(/^cpp$/, "c"));
	return first === second || first === undefined || second === undefined;
}

/** Files with no import or export share one global scope, so nothing needs mending. */
async function areScripts(view: View, source: Source, target: Source): Promise<boolean> {
	const isScript = ({ text, path }: Source) =>
		!/^\s*(import|export)\b|\b(require\(|exports\b)/m.test(text) && !/\.[cm][jt]s$/.test(path);
	return view.languageOf(source) !== "python" && isScript(source) && isScript(target) && !target.isUnsaved;
}

async function moduleMove(
	view: View,
	speller: Speller,
	symbol: CodeSymbol,
	target: Source,
	position: Position | undefined,
	force: boolean,
) {
	const link = await serverFor(view, symbol.source);
	const uses = link && (await usesOf(view, link, targetOf(symbol)));
	refuseIncompleteSearch(uses?.incomplete);
	const users = [...new Set(uses?.places.map((place) => place.source))];
	const split = splitDeclaration(view, symbol);
	const source = split.read(symbol.source.path);
	const { move, draft } = await moveBetweenModules({
		view: split.view,
		original: view,
		speller,
		source,
		target,
		name: symbol.name,
		position,
		users,
		force,
	});

	const along = [...move.names].filter((name) => name !== symbol.name);
	const gaps = uses?.gaps ?? [];
	for (const other of (await outlineOf(view, symbol.source)).symbols) {
		const isPublic = along.includes(other.qualifiedName) && [...move.exports.values()].includes(other.name);
		if (link && isPublic) gaps.push(...(await usesOf(view, link, targetOf(other))).gaps);
	}
	// What the source still exports is not lost to an importer that we cannot read.
	const open = move.forwarding === undefined ? distinctGaps(gaps) : [];
	if (!force) refuseImportingGaps(view, symbol.name, open);
	for (const note of move.notes) view.call.notes.add(note);
	const why =
		move.forwarding ??
		([...move.names].some((name) => move.forwards(name)) ? "its `__all__` lists the name" : undefined);
	if (why) view.call.notes.add(`${view.display(source.path)} still exports it, because ${why}.`);
	if (!link)
		view.call.notes.add("With no language server, imports were mended by syntax alone: build or test to confirm it.");
	if (uses?.mirrors.outputs.length)
		view.call.notes.add(`Rebuild the package in ${view.display(uses.mirrors.packageFolder as string)}.`);
	const importers = move.others
		.filter(({ resolved }) => [...resolved.values()].includes(source.path))
		.map((module) => module.source);
	return {
		along,
		edits: draft.edits(),
		backEnd: link ? "server" : "syntax",
		reach: { complete: link !== undefined && open.length === 0, gaps: open },
		newErrors: "refuse",
		isPremature: isImportOfPlannedFile,
		affected: async () => [
			...users,
			...importers.filter(({ text }) => [...move.names, "*"].some((name) => text.includes(name))),
		],
	} satisfies Partial<MovePlan>;
}

async function blockMove(
	view: View,
	speller: Speller | undefined,
	symbol: CodeSymbol,
	target: Source,
	position: Position | undefined,
	anchor: CodeSymbol | undefined,
	force: boolean,
) {
	const { source } = symbol;
	const container = anchor?.container ?? (source === target ? symbol.container : undefined);
	const changesScope = source !== target || container?.join(".") !== symbol.container.join(".");
	const isTwin = (other: CodeSymbol) =>
		other !== symbol &&
		!other.isLocal &&
		other.name === symbol.name &&
		other.container.join(".") ===
			(
				container ?? (other.kind === symbol.kind && symbol.container.length > 0 ? other.container : symbol.container)
			).join(".") &&
		(speller !== undefined ||
			!["java", "csharp", "cpp", "kotlin", "swift", "scala", "elixir"].includes(view.languageOf(source) ?? "") ||
			firstPart(other).parameterCount === firstPart(symbol).parameterCount);
	const twin = changesScope ? (await outlineOf(view, target)).symbols.find(isTwin) : undefined;
	if (twin && !force) {
		throw new Refusal(
			`Nothing was written: ${view.display(target.path)}:${lineOf(extentOf(twin))} already declares \`${twin.qualifiedName}\`. Rename one of them first.`,
		);
	}

	const draft = splitDeclaration(view, symbol);
	const current =
		draft.view === view ? symbol : await locateSymbol(draft.view, draft.read(source.path), symbol.qualifiedName);
	if (target.isUnsaved) draft.apply(target.path, [{ start: 0, end: 0, text: preambleOf(source) }]);
	await moveBlock(draft, current, target.path, position);
	const failure = speller && !force && (await addedLoadFailure(new Graph(view, speller), draft.view, [source.path]));
	if (failure)
		throw new Refusal(
			`Nothing was written: after the move, ${describeFailure(view, failure)}. Choose another position.`,
		);

	const group = changesScope ? await referencesTo(view, targetOf(symbol)) : undefined;
	const extent = extentOf(symbol);
	const users =
		group?.references.filter(
			(place) => place.source !== source || place.start < extent.start || place.start >= extent.end,
		) ?? [];
	const gaps = changesScope
		? [
				...users.map((place) => gapAt(place, "may need an import or a new qualifier")),
				...(group?.gaps ?? []),
				...(await needsOf(view, symbol, target, draft.read(target.path))),
			]
		: [];
	if (changesScope && !speller)
		view.call.notes.add("Only the code was moved: imports are not mended in this language.");
	return {
		edits: draft.edits(),
		backEnd: symbol.backEnd,
		reach: { complete: !changesScope, gaps: distinctGaps(gaps) },
		newErrors: speller ? "refuse" : "report",
		affected: async () => users.map((place) => place.source),
	} satisfies Partial<MovePlan>;
}

/** What a new file must begin with to hold code at all. */
function preambleOf({ text, lines }: Source): string {
	const opening = text.slice(0, 4000).match(/^(<\?php|package [\w.]+;?|namespace [\w.\\]+;)[ \t]*$/gm) ?? [];
	return opening.map((line) => line + lines.breakOf(1)).join(lines.breakOf(1));
}

/** The source's declarations and imports that the moved code names. */
async function needsOf(view: View, symbol: CodeSymbol, target: Source, after: Source): Promise<Gap[]> {
	const { source } = symbol;
	const { start, end } = extentOf(symbol);
	const inside = (at: number) => start <= at && at < end;
	const words = [...new Set(source.text.slice(start, end).match(/[\p{ID_Start}_]\p{ID_Continue}*/gu))]
		.filter((word) => word !== symbol.name)
		.slice(0, 300);
	const hits = (
		await classify(
			view,
			words.flatMap((word) => wordsIn(view, source, word)),
		)
	).filter(isCode);
	const declared = new Set(
		(await outlineOf(view, source)).symbols
			.filter((other) => !other.isLocal && !inside(firstPart(other).name.start))
			.map(({ name }) => name),
	);
	const imports = source.text.match(/^\s*(?:import|use|using|require\w*|#include|\t"|\t\w+ ").*/gm)?.join("\n") ?? "";
	const nameOf = (hit: (typeof hits)[number]) => source.text.slice(hit.start, hit.end);
	const needed = new Set(
		hits
			.filter(
				(hit) =>
					inside(hit.start) &&
					hit.role === "plain" &&
					(declared.has(nameOf(hit)) || new RegExp(`\\b${nameOf(hit)}\\b`).test(imports)),
			)
			.map(nameOf),
	);
	if (needed.size === 0 || source === target) return [];
	const line = after.lines.lineAt(
		Math.max(0, after.text.lastIndexOf(source.lines.textOf(source.lines.lineAt(start)).trim())),
	);
	return [
		{ path: target.path, line, reason: `the moved code may need an import of ${[...needed].slice(0, 12).join(", ")}` },
	];
}
