// move_symbol: locate, refuse, and let the language move the declaration, or else move it as a block of text.

import type { Plan } from "../../changes/plan.ts";
import { locateSymbol } from "../../code/locate.ts";
import { startServerFor } from "../../code/server-link.ts";
import { emptySource, type Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { classInPosition, type Position, parsePosition } from "../layout/placement.ts";
import { refuseForeignFile } from "../refusals.ts";
import { planBlockMove } from "./block-plan.ts";
import { planMerge } from "./merge.ts";
import { locateAll, planSeveral } from "./several.ts";

export interface MoveRequest {
	symbol: string;
	from: string;
	to: string;
	position?: string;
	line?: number;
	keepAlias?: boolean;
	mentions?: boolean;
	force?: boolean;
	/** More moves follow, and the order of loading is judged after the last. */
	isPartial?: boolean;
}

export interface SymbolMove {
	view: View;
	/** The first of `symbols`. */
	symbol: CodeSymbol;
	/** All that move as one, from one file. */
	symbols: CodeSymbol[];
	/** Empty if the file is yet to be made. */
	target: Source;
	position: Position | undefined;
	/** The symbol that the position names. */
	anchor: CodeSymbol | undefined;
	/** The class that a position `in:` names, in a language that `movesMembers`. */
	into?: CodeSymbol | undefined;
	/** The source goes on exporting what leaves it. */
	keepAlias?: boolean;
	mentions: boolean;
	force: boolean;
	isPartial?: boolean | undefined;
}

/** All of a file goes into another. */
export interface FileMerge extends Omit<SymbolMove, "symbol" | "symbols"> {
	source: Source;
}

/** `along` are other declarations that went too. */
export type Moved = Omit<Plan, "label"> & { along: string[] };
export type MovePlan = Plan & Moved & { symbols: CodeSymbol[]; to: string };

/** `planOne` moves each of several symbols that cannot move as one. */
export async function planMoveSymbol(
	view: View,
	request: MoveRequest,
	planOne?: (view: View, one: MoveRequest) => Promise<MovePlan>,
): Promise<MovePlan> {
	const { force = false, mentions = false, keepAlias, isPartial } = request;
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
	const common = { view, target, position, anchor, into, keepAlias, mentions, force, isPartial };
	if (!symbol) {
		const label = `merging ${view.display(source.path)} into ${view.display(to)}`;
		return { ...(await planMerge({ ...common, source })), label, symbols, to };
	}
	const located = { ...common, symbol, symbols };
	const label = `moving ${symbols.map(({ qualifiedName }) => qualifiedName).join(", ")} to ${view.display(to)}`;
	if (symbols.length > 1) {
		const moved = await planSeveral(located, (after, each) =>
			(planOne ?? planMoveSymbol)(after, { ...request, ...each }),
		);
		return { ...moved, label, symbols, to };
	}
	const { moveSymbol, movesMembers } = view.languageOf(source).symbolMoves;
	const moved =
		((source !== target || movesMembers) && (await moveSymbol?.(located))) || (await planBlockMove(located));
	return { label, symbols, to, ...moved };
}

function isSameLanguage(view: View, a: Source, b: Source): boolean {
	const [first, second] = [a, b].map((file) => view.languageOf(file).symbolMoves.family ?? view.languageId(file));
	return (
		first === second ||
		([first, second].includes(undefined) && [a, b].every((file) => !view.languageOf(file).symbolMoves.moveSymbol))
	);
}
