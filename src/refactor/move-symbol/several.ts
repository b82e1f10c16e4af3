// Several declarations in one call: as one where the language updates imports, and otherwise in turn on one draft.
import { locateSymbol, symbolsNamed } from "../../code/locate.ts";
import { lineOf, type Source } from "../../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { planSteps } from "../steps.ts";
import { refuseLoadFailure } from "./block-plan.ts";
import type { Moved, MovePlan, MoveRequest, SymbolMove } from "./move-symbol.ts";

/** In the order of the file, and without what lies inside another of them. */
export async function locateAll(view: View, source: Source, { symbol, line }: MoveRequest): Promise<CodeSymbol[]> {
	const names = symbol.split(",").flatMap((name) => name.trim() || []);
	// A declaration's own name may hold a comma, as an operator's does.
	const isOne = names.length === 0 || symbolsNamed((await outlineOf(view, source)).symbols, symbol).length > 0;
	if (isOne || names.length === 1) return [await locateSymbol(view, source, isOne ? symbol : (names[0] ?? ""), line)];
	if (names.includes("*")) throw new Refusal("`*` stands for the whole file. Give it alone, or only names.");
	const found = new Set<CodeSymbol>();
	for (const name of names) {
		const locate = (at?: number) => locateSymbol(view, source, name, at);
		found.add(await locate().catch((error) => (line === undefined ? Promise.reject(error) : locate(line))));
	}
	const isHeld = ({ container }: CodeSymbol) =>
		[...found].some(({ qualifiedName }) => `${container.join(".")}.`.startsWith(`${qualifiedName}.`));
	return [...found].filter((each) => !isHeld(each)).sort((a, b) => firstPart(a).name.start - firstPart(b).name.start);
}

export async function planSeveral(
	request: SymbolMove,
	planOne: (view: View, one: Pick<MoveRequest, "symbol" | "line" | "isPartial">) => Promise<MovePlan>,
): Promise<Moved> {
	const { view, symbol, symbols, target, position, anchor, force } = request;
	if (anchor && symbols.includes(anchor))
		throw new Refusal(`\`${anchor.qualifiedName}\` is one of the symbols that are being moved. Give another anchor.`);
	const { source } = symbol;
	const isTopLevel = symbols.every(({ container, isLocal }) => container.length === 0 && !isLocal);
	const { moveSymbol, movesMembersAsOne } = view.languageOf(source).symbolMoves;
	const together = (movesMembersAsOne || (isTopLevel && source !== target)) && (await moveSymbol?.(request));
	if (together) return together;

	// Each lands above the one before it, where all go to the top or below one anchor.
	const order = position?.side === "top" || position?.side === "after" ? symbols.toReversed() : symbols;
	const earlier: MovePlan[] = [];
	const steps = order.map((each) => ({
		name: each.qualifiedName,
		async plan(after: View) {
			const start = { path: source.path, line: lineOf(extentOf(each)) };
			const { line } = earlier.reduce((at, { draft }) => draft.followLine(at), start);
			const namesakes = symbolsNamed((await outlineOf(after, after.read(source.path))).symbols, each.qualifiedName);
			const one = { symbol: each.qualifiedName, line: namesakes.length > 1 ? line : undefined, isPartial: true };
			earlier.push(await planOne(after, one));
			return earlier.at(-1) as MovePlan;
		},
	}));
	const plan = await planSteps(view, steps);
	if (!force) await refuseLoadFailure(plan.draft, source);
	const newErrors = earlier.some((each) => each.newErrors === "refuse") ? "refuse" : "report";
	return { ...plan, newErrors, along: earlier.flatMap(({ along }) => along) };
}
