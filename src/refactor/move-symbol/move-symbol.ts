// move_symbol: finds what the request names, and hands it to the driver with the language's selection. Where the language
// has none, several symbols move in turn, and one moves as a block of text.

import { locateSymbol } from "../../code/locate.ts";
import { startServerFor } from "../../code/server-start.ts";
import { emptySource, type Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { classInPosition, parsePosition } from "../layout/placement.ts";
import { planMoveFile } from "../move-file/move-file.ts";
import { refuseForeignFile } from "../refusals.ts";
import { planBlockMove } from "./block-plan.ts";
import { moveSelection } from "./driver.ts";
import type { FileMerge, Moved, MoveOptions, MovePlan, MoveRequest, SymbolMove } from "./request.ts";
import { locateAll, moveInTurn, type PlanOne } from "./several.ts";

/** `planOne` moves each of several symbols that cannot move as one. */
export async function planMoveSymbol(
	view: View,
	request: MoveRequest,
	planOne?: (view: View, one: MoveRequest) => Promise<MovePlan>,
): Promise<MovePlan> {
	const { force = false, mentions = false, keepAlias, isOneOfSeveral } = request;
	const className = classInPosition(request.position);
	const position = className ? undefined : parsePosition(request.position);
	const source = view.read(view.resolve(request.from));
	const to = view.resolve(request.to);
	const found = view.lookUp(to);
	const target = "problem" in found && found.cause === "missing" ? emptySource(to) : view.read(to);
	for (const file of [source, target]) refuseForeignFile(view, file);
	startServerFor(view, source);
	const symbols = request.symbol.trim() === "*" ? [] : await locateAll(view, source, request);
	const [symbol] = symbols;
	if (!isSameLanguage(view, source, target)) {
		throw new Refusal(
			`${view.display(to)} is not in the language of ${view.display(source.path)}. Give a file with a matching extension.`,
		);
	}
	const anchor = position && "anchor" in position ? await locateSymbol(view, target, position.anchor) : undefined;
	const into = className ? await locateSymbol(view, target, className) : undefined;
	const common = { view, target, position, anchor, into, keepAlias, mentions, force, isOneOfSeveral };
	if (!symbol) {
		const label = `merging ${view.display(source.path)} into ${view.display(to)}`;
		return { ...(await mergeFile({ ...common, source })), label, symbols, to };
	}
	const located = { ...common, symbol, symbols };
	const label = `moving ${symbols.map(({ qualifiedName }) => qualifiedName).join(", ")} to ${view.display(to)}`;
	const moved = await moveLocated(located, (after, one) => (planOne ?? planMoveSymbol)(after, { ...request, ...one }));
	return { ...moved, label, symbols, to };
}

async function moveLocated(request: SymbolMove, planOne: PlanOne): Promise<Moved> {
	const { view, symbol, symbols, target, anchor } = request;
	if (anchor && symbols.length > 1 && symbols.includes(anchor))
		throw new Refusal(`\`${anchor.qualifiedName}\` is one of the symbols that are being moved. Give another anchor.`);
	const { select, nestsInClasses } = view.languageOf(symbol.source).symbolMoves;
	// Each function that becomes a method is a move of its own.
	if (request.into && !nestsInClasses) return moveInTurn(request, planOne);
	const selection = await select?.(request);
	if (selection === "whole file") return moveWholeFile(request, symbol.source);
	if (selection) return moveSelection(view, selection, target.path);
	return symbols.length > 1 ? moveInTurn(request, planOne) : planBlockMove(request);
}

async function mergeFile(request: FileMerge): Promise<Moved> {
	const { view, source, target } = request;
	const from = view.display(source.path);
	if (source.path === target.path) throw new Refusal(`${from} cannot merge into itself. Give another file as \`to\`.`);
	if (request.keepAlias)
		throw new Refusal("`*` removes the file, so it can keep no alias. Name its declarations, separated by commas.");
	if (!view.isFile(target.path)) return moveWholeFile(request, source);
	const selection = await view.languageOf(source).symbolMoves.selectFile?.(request);
	if (selection) return moveSelection(view, selection, target.path);
	throw new WriteRefusal(
		`files cannot be merged in the language of ${from}. Name its declarations, separated by commas, and then use delete_file.`,
	);
}

async function moveWholeFile({ view, target, mentions, force }: MoveOptions, source: Source): Promise<Moved> {
	return { ...(await planMoveFile(view, { from: source.path, to: target.path, mentions, force })), along: [] };
}

function isSameLanguage(view: View, a: Source, b: Source): boolean {
	const families = [a, b].map((file) => view.languageOf(file).symbolMoves.family ?? view.languageId(file));
	if (families[0] === families[1]) return true;
	// A file of no known language may hold anything, as long as only text moves.
	return families.includes(undefined) && [a, b].every((file) => !view.languageOf(file).symbolMoves.select);
}
