// structural_replace:  `old($A, $B)` → `fresh($B, $A)`  turns  old(old(1, 2), 3)  into  fresh(3, fresh(2, 1)).
import { MAX_NAMED_BYTES } from "../../../fallback/search/finder.ts";
import { placeholdersIn } from "../../../fallback/shapes/patterns.ts";
import { attempt } from "../../../system/attempt.ts";
import { countBefore } from "../../../text/spans.ts";
import { wordOffsets } from "../../../text/words.ts";
import { Draft, type FileEdit } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, isCode, mentionsOf } from "../../code/hits.ts";
import { locateTarget } from "../../code/locate.ts";
import type { FileChoice } from "../../code/search.ts";
import { referenceServerFor } from "../../code/server-link.ts";
import { type Shapes, searchShapes } from "../../code/shapes.ts";
import { type Place, textOf } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import { declarationOf, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { affectedBy } from "../affected.ts";
import { forcedUses } from "../forced-uses.ts";
import { addImports } from "../imports/named-imports.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { refuseIncompleteSearch, refuseUnmatched } from "../refusals.ts";
import { keepPrecedence } from "./parentheses.ts";
import { rewrite } from "./template.ts";

export interface ShapeRequest extends FileChoice {
	pattern: string;
	uses?: { file: string; symbol: string };
	imports?: string[];
	force?: boolean;
}

/** `gaps` are matches that may hold a use of the symbol. */
export async function findShapes(view: View, request: ShapeRequest): Promise<Shapes & { gaps: Gap[] }> {
	const shapes = await searchShapes(view, request.pattern, request);
	refuseUnmatched(shapes);
	if (!request.uses) return { ...shapes, gaps: [] };
	const { name, places, gaps } = await usesNamed(view, request.uses, request.force ?? false);
	const [placesIn, gapsIn] = [Map.groupBy(places, ({ source }) => source.path), Map.groupBy(gaps, ({ path }) => path)];
	const files = shapes.files.map(({ source, matches }) => {
		// A use counts for the innermost match around it.
		const around = ({ start, end }: Place) => {
			let index = countBefore(matches, start + 1) - 1;
			while ((matches[index]?.end ?? end) < end) index--;
			return matches[index];
		};
		const using = new Set(placesIn.get(source.path)?.map(around));
		return { source, matches: matches.filter((match) => using.has(match)) };
	});
	const doubtful = shapes.files.flatMap(({ source: { path, lines }, matches }) =>
		(gapsIn.get(path) ?? []).filter(({ line }) =>
			matches.some((match) => lines.lineAt(match.start) <= line && line <= lines.lastLineOf(match)),
		),
	);
	doubtful.push(...(await aliasGaps(view, request, name, places)));
	return { ...shapes, files: files.filter(({ matches }) => matches.length > 0), gaps: doubtful };
}

/** A pattern that spells the symbol's name misses its uses under another. */
async function aliasGaps(view: View, request: ShapeRequest, name: string, places: readonly Place[]): Promise<Gap[]> {
	if (wordOffsets(request.pattern, name).length === 0) return [];
	const others = await classify(
		view,
		places.filter((place) => textOf(place) !== name),
	);
	const selection = view.selection(request.files, request.excludeFiles);
	const gaps: Gap[] = [];
	const inCode = others.filter((hit) => isCode(hit) && hit.role !== "import" && !hit.exported);
	for (const [alias, hits] of Map.groupBy(inCode, textOf)) {
		const selected = new Set((await mentionsOf(view, alias, selection)).sources);
		const reason = `it is named \`${alias}\` here, which the pattern does not match`;
		gaps.push(...hits.filter(({ source }) => selected.has(source)).map((hit) => gapAt(hit, reason)));
	}
	return gaps;
}

async function usesNamed(view: View, { file, symbol }: NonNullable<ShapeRequest["uses"]>, force: boolean) {
	const source = view.read(view.resolve(file));
	const [target, link] = await Promise.all([locateTarget(view, source, symbol), referenceServerFor(view, source)]);
	if (!link) {
		const { references, gaps } = await forcedUses(view, target, "match", force);
		return { name: target.name, places: references as Place[], gaps };
	}
	const uses = await usesOf(view, link, await declarationOf(view, link, target));
	refuseIncompleteSearch(uses.incomplete);
	return { ...uses, name: uses.target.name };
}

export async function planStructuralReplace(view: View, request: ShapeRequest, template: string) {
	const bound = placeholdersIn(request.pattern).filter(({ name }) => !name.startsWith("_"));
	refuseUnbound(request.pattern, template, bound);
	const shapes = await findShapes(view, request);
	refuseIncompleteSearch(shapes.incomplete);
	const draft = new Draft(view);
	const edits: FileEdit[] = [];
	for (const { source, matches } of shapes.files) {
		const { analyzer } = view.workspace;
		const strings =
			(await byGrammar(view, source, (id) => analyzer.multilineStrings(id, source.text, view.signal))) ?? [];
		// It throws if the text is longer than any string can be.
		const rewritten = attempt(() => rewrite({ source, matches, template, bound, strings }));
		if (!rewritten || rewritten.splices.reduce((size, { text }) => size + text.length, 0) > MAX_NAMED_BYTES)
			throw new Refusal(
				`Nothing was written: the replacement would take ${view.display(source.path)} over the limit of 16 MB.`,
			);
		edits.push({ source, splices: rewritten.splices });
		draft.edit(source.path, rewritten.splices);
		await keepPrecedence(draft, source, rewritten.slots);
	}
	await addImports(draft, request.imports ?? [], request.force);
	await dropOrphanedImports(draft);
	const plan: Plan = {
		label: `rewriting ${request.pattern.slice(0, 60)}`,
		draft,
		reach: { complete: shapes.gaps.length === 0, gaps: shapes.gaps },
		newErrors: "report",
		affected: () => affectedBy(draft, edits),
	};
	return { ...plan, shapes };
}

/** Names that start with `_` bind nothing, and in some languages are variables. */
function refuseUnbound(pattern: string, template: string, bound: readonly { name: string }[]): void {
	const unbound = placeholdersIn(template).find(
		({ name }) => !name.startsWith("_") && !bound.some((each) => each.name === name),
	);
	const text = unbound ? template.slice(unbound.start, unbound.end) : /\$\$\$(?![A-Z])/.exec(template)?.[0];
	if (text)
		throw new Refusal(
			`Nothing was written: the replacement has ${text}, which the pattern \`${pattern.slice(0, 200)}\` does not bind. Name it in both.`,
		);
}
