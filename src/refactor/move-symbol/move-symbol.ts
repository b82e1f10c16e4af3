// move_symbol: locate, refuse, and choose between moving a module's declaration and moving a block of text.

import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap } from "../../code/gaps.ts";
import { locateSymbol, targetOf } from "../../code/locate.ts";
import { serverFor, startServerFor } from "../../code/server-link.ts";
import { emptySource, type Source } from "../../code/source.ts";
import { type CodeSymbol, outlineOf } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import type { ModuleSystem } from "../imports/module-system.ts";
import { importsOf } from "../imports/modules.ts";
import { type Position, parsePosition } from "../layout/placement.ts";
import { refuseForeignFile, refuseImportingGaps, refuseIncompleteSearch } from "../refusals.ts";
import { moveBetweenModules } from "./between-modules.ts";
import { splitDeclaration } from "./block.ts";
import { planBlockMove } from "./block-plan.ts";
import { noteMentions } from "./mentions.ts";
import type { Move } from "./move.ts";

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
	const onDisk = view.lookUp(to);
	const target = "problem" in onDisk && onDisk.cause === "missing" ? emptySource(to) : view.read(to);
	for (const file of [source, target]) refuseForeignFile(view, file);
	startServerFor(view, source);
	const symbol = await locateSymbol(view, source, request.symbol, request.line);
	const system = view.languageOf(source).modules;
	if (system !== view.languageOf(target).modules || (!system && !isSameLanguage(view, source, target))) {
		throw new Refusal(
			`${view.display(to)} is not in the language of ${view.display(source.path)}. Give a file with a matching extension.`,
		);
	}
	const anchor = position && "anchor" in position ? await locateSymbol(view, target, position.anchor) : undefined;
	const isTopLevel = symbol.container.length === 0 && !symbol.isLocal;
	const isModuleMove = system && source !== target && isTopLevel && !areScripts(view, source, target);
	if (system && source !== target && isTopLevel === Boolean(anchor?.container.length)) {
		const advice = isTopLevel
			? "Give a top-level anchor"
			: "Move what holds it, or give `position` beside a member of another class";
		throw new Refusal(
			`\`${symbol.qualifiedName}\` is ${isTopLevel ? "" : "not "}a top-level declaration, and cannot stand there. ${advice}.`,
		);
	}
	const about = { label: `moving ${symbol.qualifiedName} to ${view.display(to)}`, symbol, to };
	if (isModuleMove) return { ...about, ...(await moduleMove(view, system, symbol, target, position, force)) };
	return { ...about, along: [], ...(await planBlockMove(view, system, symbol, target, position, anchor, force)) };
}

function isSameLanguage(view: View, a: Source, b: Source): boolean {
	const [first, second] = [a, b].map((source) => view.languageId(source)?.replace(/^cpp$/, "c"));
	return first === second || first === undefined || second === undefined;
}

/** Files with no import or export share one global scope, so nothing needs mending. */
function areScripts(view: View, source: Source, target: Source): boolean {
	const isScript = ({ text, path }: Source) =>
		!/^\s*(import|export)\b|\b(require\(|exports\b)/m.test(text) && !/\.[cm][jt]s$/.test(path);
	return view.languageId(source) !== "python" && isScript(source) && isScript(target) && !target.isUnsaved;
}

/** A server may fail to follow an import that our own reader has followed. */
function isMendedImport({ others, source }: Move, { path, line }: Gap): boolean {
	const user = others.find((module) => module.source.path === path);
	if (!user) return false;
	const { lines } = user.source;
	return importsOf(user, source.source.path).some(
		(entry) => lines.lineAt(entry.start) <= line && line <= lines.lastLineOf(entry),
	);
}

async function moduleMove(
	view: View,
	system: ModuleSystem,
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
		system,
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
	const open = move.forwarding === undefined ? distinctGaps(gaps).filter((gap) => !isMendedImport(move, gap)) : [];
	if (!force) refuseImportingGaps(view, symbol.name, open);
	noteMentions(move);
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
		draft: draft.changes(),
		backEnd: link ? "server" : "syntax",
		reach: { complete: link !== undefined && open.length === 0, gaps: open },
		newErrors: "refuse",
		affected: async () => [
			...users,
			...importers.filter(({ text }) => [...move.names, "*"].some((name) => text.includes(name))),
		],
	} satisfies Partial<MovePlan>;
}
