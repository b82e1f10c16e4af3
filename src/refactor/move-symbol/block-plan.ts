// The plan for a move that mends no imports, with the places that may need one.
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../../code/gaps.ts";
import { classify, isCode, wordsIn } from "../../code/hits.ts";
import { locateSymbol, targetOf } from "../../code/locate.ts";
import { referencesTo } from "../../code/references.ts";
import { lineOf, type Source } from "../../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { Graph } from "../imports/graph.ts";
import type { ModuleSystem } from "../imports/module-system.ts";
import type { Position } from "../layout/placement.ts";
import { moveBlock, splitDeclaration } from "./block.ts";
import { addedLoadFailure, describeFailure } from "./load-order.ts";

const OVERLOADING = ["java", "csharp", "cpp", "kotlin", "swift", "scala", "elixir"];

export async function planBlockMove(
	view: View,
	system: ModuleSystem | undefined,
	symbol: CodeSymbol,
	target: Source,
	position: Position | undefined,
	anchor: CodeSymbol | undefined,
	force: boolean,
) {
	const { source } = symbol;
	const container = anchor?.container ?? (source === target ? symbol.container : undefined);
	const changesScope = source !== target || container?.join(".") !== symbol.container.join(".");
	const hasOverloads = OVERLOADING.includes(view.languageId(source) ?? "");
	const isTwin = (other: CodeSymbol) => {
		if (other === symbol || other.isLocal || other.name !== symbol.name) return false;
		if (hasOverloads && firstPart(other).parameterCount !== firstPart(symbol).parameterCount) return false;
		// With no anchor, a member may land in whatever type the target has.
		if (!container && other.kind === symbol.kind && symbol.container.length > 0) return true;
		return other.container.join(".") === (container ?? symbol.container).join(".");
	};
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
	const failure = system && !force && (await addedLoadFailure(new Graph(view, system), draft.view, [source.path]));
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
	if (changesScope && !system) view.call.notes.add("Only the code was moved: imports are not mended in this language.");
	return {
		draft: draft.changes(),
		backEnd: symbol.backEnd,
		reach: { complete: !changesScope, gaps: distinctGaps(gaps) },
		newErrors: system ? "refuse" : "report",
		affected: async () => users.map((place) => place.source),
	} satisfies Partial<Plan>;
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
