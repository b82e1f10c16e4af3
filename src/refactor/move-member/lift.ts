// move_symbol of a nested function. It goes above the top-level statement that held it, and from there by the ordinary move.
//
//     def outer(n):               def double(k):
//         def double(k):              return k * 2
//             return k * 2    →   def outer(n):
//         return double(n)            return double(n)

import { isFunctionKind } from "../../../fallback/declarations.ts";
import type { Statement } from "../../../fallback/syntax/modules/facts.ts";
import { listedInline } from "../../../text/lists.ts";
import { holds } from "../../../text/spans.ts";
import { Draft } from "../../changes/draft.ts";
import { sitesAt } from "../../code/sites.ts";
import { type CodeSymbol, extentOf, firstPart, namesOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import { declaring, moduleOf, usesOfName } from "../imports/modules.ts";
import { slotAbove } from "../layout/placement.ts";
import { isCaptured } from "../move-symbol/capture.ts";
import { isBound } from "../move-symbol/modules/clashes.ts";
import { planMoveSymbol } from "../move-symbol/move-symbol.ts";
import type { MovePlan, MoveRequest } from "../move-symbol/request.ts";
import { refuseForeignFile } from "../refusals.ts";
import { type MemberRules, wordsOf } from "./rules.ts";
import { relocate } from "./transit.ts";

export const isNestedFunction = ({ isLocal, kind }: CodeSymbol): boolean =>
	Boolean(isLocal) && isFunctionKind(kind) && kind !== "method";

export async function planLift(
	view: View,
	request: MoveRequest,
	system: ModuleSystem,
	rules: MemberRules,
	symbol: CodeSymbol,
): Promise<MovePlan> {
	const { source, name } = symbol;
	const to = view.resolve(request.to);
	refuseForeignFile(view, source);
	const refuse = (why: string | undefined) => {
		if (why) throw new WriteRefusal(`\`${symbol.qualifiedName}\` cannot move to the top level: it ${why}.`);
	};
	const module = await moduleOf(view, system, source);
	if (isBound(module, name) || usesOfName(module.facts.statements, name).length > 0)
		refuse(`would clash with another \`${name}\` in ${view.display(source.path)}. Rename one of them first`);
	refuse(await tieToPlace(view, rules, symbol));

	const holder = module.facts.statements.find((each) => holds(each, firstPart(symbol))) as Statement;
	const draft = new Draft(view);
	const slot = slotAbove(source, source.lines.lineAt(holder.commentStart));
	await relocate(
		draft,
		symbol,
		(offset) => offset,
		async () => ({ ...slot, gap: system.blankLinesAboveDefinition }),
	);
	const lifted = await moduleOf(draft.view, system, draft.read(source.path));
	refuse(await tieToScope(view, system, symbol, module, lifted));

	const label = `moving ${symbol.qualifiedName} to ${view.display(to)}`;
	const about = { label, symbols: [symbol], to, draft, newErrors: "refuse" as const };
	if (to === source.path && request.position === undefined)
		return { ...about, along: [], backEnd: symbol.backEnd, reach: { complete: true, gaps: [] } };
	const line = lifted.source.lines.lineAt(declaring(lifted, name)[0]?.start ?? 0);
	const moved = await planMoveSymbol(draft.view, { ...request, symbol: name, line });
	const { complete = true, gaps = [], isAfter } = moved.reach ?? {};
	const reach = { complete, gaps: isAfter ? gaps : gaps.map((gap) => moved.draft.followLine(gap)), isAfter: true };
	draft.append(moved.draft);
	return { ...about, along: moved.along, backEnd: moved.backEnd, reach };
}

/** What its own code shows to depend on where it stands. Completes a sentence that begins with "it". */
async function tieToPlace(view: View, rules: MemberRules, symbol: CodeSymbol): Promise<string | undefined> {
	const signatures = (await sitesAt(view, namesOf(symbol))).flatMap(({ signature }) => signature ?? []);
	if (signatures.filter(({ body }) => body).length > 1) return "is defined more than once";
	if (symbol.parts.some(({ declarator }) => declarator))
		return "is declared in one statement with other names. Split that first";
	return rules.nestingObstacle({ view, symbol, signatures, words: await wordsOf(view, symbol) });
}

/** The same for the names that it shares with the code around it. `lifted` is the module once the function is out. */
async function tieToScope(view: View, system: ModuleSystem, symbol: CodeSymbol, module: Module, lifted: Module) {
	const { name } = symbol;
	const { start, end } = extentOf(symbol);
	const isLocalThere = (word: string) => isCaptured({ system, view }, module, word, [{ start, end, text: word }]);
	const needs = declaring(lifted, name).flatMap(({ uses }) => uses.map((use) => use.name));
	const captured: string[] = [];
	for (const word of new Set(needs)) if (word !== name && (await isLocalThere(word))) captured.push(`\`${word}\``);
	if (captured.length > 0)
		return `uses ${listedInline(captured, 8)} of the code around it. Pass that in with change_signature, in a step before this one`;
	const isChanged = usesOfName(lifted.facts.statements, name).some(({ isWrite, isMutated }) => isWrite || isMutated);
	if (isChanged || (await isLocalThere(name))) return "is assigned to or changed, which all calls would then share";
	return undefined;
}
