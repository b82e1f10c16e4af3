// What move_symbol is asked and what it answers. A `MoveRequest` holds the tool's arguments, and becomes a `SymbolMove` or
// a `FileMerge` once its files and symbols are located.

import type { Plan } from "../../changes/plan.ts";
import type { Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { Position } from "../layout/placement.ts";

export interface MoveRequest {
	symbol: string;
	from: string;
	to: string;
	position?: string;
	line?: number;
	keepAlias?: boolean;
	mentions?: boolean;
	force?: boolean;
	/** It is one of several moves in turn, so the order of loading is judged only after the last. */
	isOneOfSeveral?: boolean;
}

/** Where code is to go, and how. */
export interface MoveOptions {
	view: View;
	/** Empty if the file is yet to be made. */
	target: Source;
	position: Position | undefined;
	/** The symbol that the position names. */
	anchor: CodeSymbol | undefined;
	/** The class that a position `in:` names. */
	into?: CodeSymbol | undefined;
	/** The source goes on exporting what leaves it. */
	keepAlias?: boolean;
	mentions: boolean;
	force: boolean;
	isOneOfSeveral?: boolean | undefined;
}

export interface SymbolMove extends MoveOptions {
	/** The first of `symbols`. */
	symbol: CodeSymbol;
	/** All that were asked for, in the order of their file. */
	symbols: CodeSymbol[];
}

/** All of a file goes into another. */
export interface FileMerge extends MoveOptions {
	source: Source;
}

/** `along` are other declarations that went too. */
export type Moved = Omit<Plan, "label"> & { along: string[] };
export type MovePlan = Plan & Moved & { symbols: CodeSymbol[]; to: string };
