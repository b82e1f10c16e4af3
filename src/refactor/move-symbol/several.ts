// Several declarations in one call: finding them, and moving them in turn where the language cannot move them as one.
import { locateSymbol, symbolsNamed } from "../../code/locate.ts";
import { lineOf, type Source } from "../../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { planSteps } from "../steps.ts";
import { refuseLoadFailure } from "./block-plan.ts";
import type { Moved, MovePlan, MoveRequest, SymbolMove } from "./request.ts";

/** The declarations that `a` or `a, b` names. */
export async function locateEach(
	view: View,
	source: Source,
	{ symbol, line }: Pick<MoveRequest, "symbol" | "line">,
): Promise<CodeSymbol[]> {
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
	return [...found];
}

/** In the order of the file, and without the members of another of them. */
export async function locateAll(view: View, source: Source, request: MoveRequest): Promise<CodeSymbol[]> {
	const found = await locateEach(view, source, request);
	const isHeld = ({ container }: CodeSymbol) =>
		found.some(({ qualifiedName }) => `${container.join(".")}.`.startsWith(`${qualifiedName}.`));
	return found.filter((each) => !isHeld(each)).sort((a, b) => firstPart(a).name.start - firstPart(b).name.start);
}

export type PlanOne = (
	view: View,
	one: Pick<MoveRequest, "symbol" | "from" | "line" | "isOneOfSeveral">,
) => Promise<MovePlan>;

/** Each symbol moves on the result of the one before it. */
export async function moveInTurn(request: SymbolMove, planOne: PlanOne): Promise<Moved> {
	const { view, symbol, symbols, target, position, force } = request;
	const { source } = symbol;
	// Each lands above the one before it, where all go to the top or below one anchor.
	const order = position?.side === "top" || position?.side === "after" ? symbols.toReversed() : symbols;
	const earlier: MovePlan[] = [];
	const steps = order.map((each) => ({
		name: each.qualifiedName,
		async plan(after: View) {
			const start = { path: source.path, line: lineOf(extentOf(each)) };
			const { line } = earlier.reduce((at, { draft }) => draft.followLine(at), start);
			const namesakes = symbolsNamed((await outlineOf(after, after.read(source.path))).symbols, each.qualifiedName);
			// An earlier one may have taken it along as its helper.
			const from = earlier.some(({ along }) => along.includes(each.qualifiedName)) ? target.path : source.path;
			const one = {
				symbol: each.qualifiedName,
				from,
				line: namesakes.length > 1 ? line : undefined,
				isOneOfSeveral: true,
			};
			earlier.push(await planOne(after, one));
			return earlier.at(-1) as MovePlan;
		},
	}));
	const plan = await planSteps(view, steps);
	if (!force) await refuseLoadFailure(plan.draft, source);
	const newErrors = earlier.some((each) => each.newErrors === "refuse") ? "refuse" : "report";
	const isAsked = (name: string) => symbols.some(({ qualifiedName }) => qualifiedName === name);
	return { ...plan, newErrors, along: earlier.flatMap(({ along }) => along).filter((name) => !isAsked(name)) };
}
