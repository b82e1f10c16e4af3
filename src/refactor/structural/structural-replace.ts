// structural_replace:  `old($A, $B)` → `fresh($B, $A)`  turns  old(old(1, 2), 3)  into  fresh(3, fresh(2, 1)).
import { operatorsOf, placeholdersIn, wordsOf } from "../../../fallback/shapes/patterns.ts";
import { spanOf } from "../../../fallback/syntax/node.ts";
import { countBefore } from "../../../text/spans.ts";
import { Draft, type FileEdit } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../../code/gaps.ts";
import { classify, isCode, mentionsOf } from "../../code/hits.ts";
import { locateTarget } from "../../code/locate.ts";
import type { FileChoice } from "../../code/search.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import { askGrammar, type Shapes, searchShapes } from "../../code/shapes.ts";
import { type Place, textOf } from "../../code/source.ts";
import { declarationOf, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { forcedUses } from "../forced-uses.ts";
import { addImports } from "../imports/named-imports.ts";
import { dropOrphanedImports } from "../imports/orphans.ts";
import { refuseIncompleteSearch, refuseUnmatched } from "../refusals.ts";
import { rewriteWithMacros } from "./macros.ts";
import { Replacement } from "./replacement.ts";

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
	const placesIn = Map.groupBy(places, ({ source }) => source.path);
	const gapsIn = Map.groupBy(gaps, ({ path }) => path);
	const matched = new Set<Place>();
	const files = shapes.files.map(({ source, matches }) => {
		// A use counts for the innermost match around it.
		const around = ({ start, end }: Place) => {
			let index = countBefore(matches, start + 1) - 1;
			while ((matches[index]?.end ?? end) < end) index--;
			return matches[index];
		};
		const inMatches = placesIn.get(source.path)?.filter(around) ?? [];
		for (const place of inMatches) matched.add(place);
		const using = new Set(inMatches.map(around));
		return { source, matches: matches.filter((match) => using.has(match)) };
	});
	const doubtful = shapes.files.flatMap(({ source: { path, lines }, matches }) =>
		(gapsIn.get(path) ?? []).filter(({ line }) =>
			matches.some((match) => lines.lineAt(match.start) <= line && line <= lines.lastLineOf(match)),
		),
	);
	const unmatched = places.filter((place) => !matched.has(place));
	const missed = await missedUses(view, request, name, unmatched);
	return { ...shapes, files: files.filter(({ matches }) => matches.length > 0), gaps: [...doubtful, ...missed] };
}

/**
 * The uses that the pattern seems meant for and does not match: `a?.old(x)` for `$O.old($A)`, or a use under an alias.
 * A use whose statement lacks one of the pattern's operators or other words is not among them.
 */
async function missedUses(view: View, request: ShapeRequest, name: string, places: readonly Place[]): Promise<Gap[]> {
	const words = wordsOf(request.pattern).filter((word) => !wordsOf(name).includes(word));
	const required = [...words, ...operatorsOf(request.pattern)];
	const selection = view.selection(request.files, request.excludeFiles);
	const hits = await classify(view, places);
	const inCode = hits.filter((hit) => isCode(hit) && !["import", "declaration"].includes(hit.role) && !hit.exported);
	const gaps: Gap[] = [];
	for (const [spelling, spelled] of Map.groupBy(inCode, textOf)) {
		const selected = new Set((await mentionsOf(view, spelling, selection)).sources);
		const reason =
			spelling === name
				? `it uses \`${name}\` in a form that the pattern does not match`
				: `it is named \`${spelling}\` here, which the pattern does not match`;
		for (const [source, inFile] of Map.groupBy(spelled, (hit) => hit.source)) {
			if (!selected.has(source)) continue;
			const statements = await askGrammar(view, source, "statements", inFile.map(spanOf));
			for (const [index, hit] of inFile.entries()) {
				const code = source.text.slice(statements?.[index]?.start, statements?.[index]?.end);
				if (required.every((part) => code.includes(part))) gaps.push(gapAt(hit, reason));
			}
		}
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
	const replacement = new Replacement(view, request.pattern, template);
	const files: Shapes["files"] = [];
	const gaps = [...shapes.gaps];
	for (const { source, matches } of shapes.files) {
		const { splices, left } = await rewriteWithMacros(view, source, matches, replacement);
		for (const [match, reason] of left) gaps.push(gapAt({ ...match, source }, reason));
		if (left.size === matches.length) continue;
		files.push({ source, matches: matches.filter((match) => !left.has(match)) });
		edits.push({ source, splices });
		draft.edit(source.path, splices);
	}
	await addImports(draft, request.imports ?? [], request.force);
	await dropOrphanedImports(draft);
	const plan: Plan = {
		label: `rewriting ${request.pattern.slice(0, 60)}`,
		draft,
		reach: { complete: gaps.length === 0, gaps: distinctGaps(gaps) },
		newErrors: "report",
	};
	return { ...plan, shapes: { ...shapes, files }, isAllLeft: files.length === 0 && shapes.files.length > 0 };
}

/** Names that start with `_` bind nothing, and in some languages are variables. */
function refuseUnbound(pattern: string, template: string, bound: readonly { name: string }[]): void {
	const unbound = placeholdersIn(template).find(
		({ name }) => !name.startsWith("_") && !bound.some((each) => each.name === name),
	);
	const text = unbound ? template.slice(unbound.start, unbound.end) : /\$\$\$(?![A-Z])/.exec(template)?.[0];
	if (text)
		throw new WriteRefusal(
			`the replacement has ${text}, which the pattern \`${pattern.slice(0, 200)}\` does not bind. Name it in both.`,
		);
}
