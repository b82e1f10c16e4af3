// The plan for a move that updates no imports, with the places that may need one.

import { listedInline } from "../../../text/lists.ts";
import type { Draft } from "../../changes/draft.ts";
import { distinctGaps, type Gap, gapAt } from "../../code/gaps.ts";
import { classify, type Hit, wordsIn } from "../../code/hits.ts";
import { locateSymbol, targetOf } from "../../code/locate.ts";
import { referencesTo } from "../../code/references.ts";
import { lineOf, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { Graph } from "../imports/graph.ts";
import { moveBlock, splitDeclaration } from "./block.ts";
import { addedLoadFailure, describeFailure } from "./load-order.ts";
import type { Moved, SymbolMove } from "./request.ts";

export async function planBlockMove(request: SymbolMove): Promise<Moved> {
	const { view, symbol, target, position, anchor, keepAlias, force, isOneOfSeveral } = request;
	const { source } = symbol;
	const { modules: system } = view.languageOf(source);
	const { hasOverloads } = view.languageOf(source).names;
	const { preamble } = view.languageOf(source).symbolMoves;
	const container = anchor?.container ?? (source === target ? symbol.container : undefined);
	const changesScope = source !== target || container?.join(".") !== symbol.container.join(".");
	if (keepAlias && changesScope) throw new WriteRefusal("no alias can be left for this move. Leave `keepAlias` out.");
	const isVariant = (other: CodeSymbol) => {
		if (other === symbol || other.isLocal || other.name !== symbol.name) return false;
		if (hasOverloads && firstPart(other).parameterCount !== firstPart(symbol).parameterCount) return false;
		// With no anchor, a member may land in whatever type the target has.
		if (!container && other.kind === symbol.kind && symbol.container.length > 0) return true;
		return other.container.join(".") === (container ?? symbol.container).join(".");
	};
	const variant = changesScope ? (await outlineOf(view, target)).symbols.find(isVariant) : undefined;
	if (variant && !force) {
		throw new WriteRefusal(
			`${view.display(target.path)}:${lineOf(extentOf(variant))} already declares \`${variant.qualifiedName}\`. Rename one of them first.`,
		);
	}

	const draft = await splitDeclaration(view, symbol);
	const current =
		draft.view === view ? symbol : await locateSymbol(draft.view, draft.read(source.path), symbol.qualifiedName);
	const opening = (preamble && source.text.match(preamble)?.map((line) => line + source.lines.breakOf(1))) ?? [];
	if (!view.isFile(target.path))
		draft.edit(target.path, [{ start: 0, end: 0, text: opening.join(source.lines.breakOf(1)) }]);
	await moveBlock(draft, current, target.path, position);
	if (!force && !isOneOfSeveral) await refuseLoadFailure(draft, source);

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
	if (changesScope && !system)
		view.call.notes.add("Only the code was moved: imports are not updated in this language.");
	return {
		along: [],
		draft,
		backEnd: symbol.backEnd,
		reach: { complete: !changesScope, gaps: distinctGaps(gaps) },
		newErrors: system ? "refuse" : "report",
	};
}

export async function refuseLoadFailure({ base, view }: Draft, source: Source): Promise<void> {
	const system = base.languageOf(source).modules;
	const failure = system && (await addedLoadFailure(new Graph(base, system), view, [source.path]));
	if (failure) throw new WriteRefusal(`after the move, ${describeFailure(base, failure)}. Choose another position.`);
}

/** The source's declarations and imports that the moved code names. */
async function needsOf(view: View, symbol: CodeSymbol, target: Source, after: Source): Promise<Gap[]> {
	const { source } = symbol;
	const { start, end } = extentOf(symbol);
	const inside = (at: number) => start <= at && at < end;
	const words = [...new Set(source.text.slice(start, end).match(/[\p{ID_Start}_]\p{ID_Continue}*/gu))].filter(
		(word) => word !== symbol.name,
	);
	const found = words.flatMap((word) => wordsIn(view, source, word));
	const hits = await classify(view, found);
	const { symbols } = await outlineOf(view, source);
	// Above the first declaration, even a string may name what is imported.
	const isImport = (hit: Hit) =>
		hit.role === "import" || (hit.role !== "comment" && hit.start < firstPart(symbols[0] ?? symbol).start);
	const offered = new Set([
		...symbols.filter((other) => !other.isLocal && !inside(firstPart(other).name.start)).map(({ name }) => name),
		...hits.filter(isImport).map(textOf),
	]);
	const needed = new Set(
		hits.filter((hit) => inside(hit.start) && hit.role === "plain" && offered.has(textOf(hit))).map(textOf),
	);
	if (needed.size === 0 || source === target) return [];
	const line = after.lines.lineAt(
		Math.max(0, after.text.lastIndexOf(source.lines.textOf(source.lines.lineAt(start)).trim())),
	);
	return [{ path: target.path, line, reason: `the moved code may need an import of ${listedInline([...needed], 12)}` }];
}
