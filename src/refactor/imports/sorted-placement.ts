// Where whole import statements go among sorted ones, and how they leave. With "os" added and "fmt" removed:
//     import (                  import (
//         "fmt"                     "io"
//         "io"          →           "os"
//
//         "shop/tax"                "shop/tax"
//     )                         )
import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import { applySplices, composeSplices, offsetMapper, type Splice } from "../../../text/splices.ts";
import { createSource, type Source } from "../../code/source.ts";
import { blocksOf, endsLine, removalOf } from "../layout/blocks.ts";
import type { Request } from "./import-placement.ts";
import type { NewImport } from "./module-system.ts";
import { asNewImport, type ImportSection, type SortedOrder } from "./section.ts";

type SortedSection = ImportSection & { order: SortedOrder };

/** An import as it is sorted and printed. */
interface Row {
	group: number;
	path: string[];
	text: string;
}

/** The statement next to which a new one goes. */
interface Neighbour {
	statement: Import;
	side: "above" | "below";
}

/**
 * Adds the requested statements, and then removes those that are `gone`, so that a group keeps its place while its
 * members change. The result includes `listEdits`, which are the edits inside the statements that stay.
 */
export function placeSorted(
	section: SortedSection,
	requests: readonly Request[],
	gone: readonly Import[],
	listEdits: readonly Splice[],
): Splice[] {
	const { source, statements } = section;
	const lineBreak = source.lines.breakOf(1) || "\n";
	const insertions = insertionsOf(section, requests, gone);
	const edits = [...listEdits, ...insertions].map((each) => ({ ...each, text: withLineBreak(each.text, lineBreak) }));
	const isEmptied = (guard: Span) =>
		!insertions.some((insertion) => holds(guard, insertion)) &&
		statements.every((other) => other.guard?.start !== guard.start || gone.includes(other));
	const spans = gone
		.filter((statement) => !insertions.some((insertion) => holds(insertion, statement)))
		.map((statement) => (statement.guard && isEmptied(statement.guard) ? statement.guard : withComments(statement)));
	return thenRemoving(source, edits, spans);
}

const withComments = ({ start, end, suppressionStart }: Import): Span => ({ start: suppressionStart ?? start, end });

/** Removes the spans from the last to the first, so that each removal sees the blank lines that the others leave. */
function thenRemoving(source: Source, edits: Splice[], spans: readonly Span[]): Splice[] {
	const map = offsetMapper(edits);
	const distinct = new Map(spans.map((span) => [span.start, span]));
	let splices = edits;
	for (const { start, end } of [...distinct.values()].sort((a, b) => b.start - a.start)) {
		const current = createSource(source.path, applySplices(source.text, splices), source.encoding, true);
		const removal = removalOf(current, { start: map(start), end: map(start) + end - start }, {});
		splices = composeSplices(splices, current.text, removal);
	}
	return splices;
}

function insertionsOf(section: SortedSection, requests: readonly Request[], gone: readonly Import[]): Splice[] {
	if (requests.length === 0) return [];
	const ordinary = section.statements.filter(({ isDirective }) => !isDirective);
	const open = ordinary.filter(({ guard, list }) => !guard || list);
	const rows = requests.map((request) => newRow(section, request, gone));
	if (open.length === 0) {
		const lone = ordinary.at(-1);
		return [lone ? withLoneImport(section, lone, rows, gone) : firstImports(section, rows)];
	}
	const placed = rows.map((row, index) => ({
		row,
		...neighbourOf(section, candidatesFor(section, requests[index] as Request, open), row),
	}));
	return [...Map.groupBy(placed, ({ statement, side }) => `${statement.start} ${side}`).values()].map((together) =>
		nextTo(
			section,
			together[0] as Neighbour,
			together.map(({ row }) => row),
		),
	);
}

function rowOf({ order }: SortedSection, newImport: NewImport, text: string): Row {
	return { group: order.groupOf(newImport), path: order.pathOf(newImport), text };
}

function existingRow(section: SortedSection, statement: Import): Row {
	return rowOf(section, asNewImport(statement), section.source.text.slice(statement.start, statement.end));
}

const besideOf = ({ where }: Request) => (typeof where === "object" && "beside" in where ? where.beside : undefined);

/** An import that takes the place of another inherits its comments. */
function newRow(section: SortedSection, request: Request, gone: readonly Import[]): Row {
	const { source } = section;
	const old = besideOf(request);
	const code = section.spell(request);
	if (!old || !gone.includes(old) || (old.guard && !old.list)) return rowOf(section, request, code);
	const above = source.text.slice(withComments(old).start, old.start).replace(/\n[ \t]+/g, "\n");
	return rowOf(section, request, above + code + source.text.slice(old.end, endWithRemark(source, old)));
}

function endWithRemark(source: Source, span: Span): number {
	return blocksOf({ source, parts: [{ ...span, commentStart: span.start }] })[0]?.end ?? span.end;
}

/** An import that is asked for beside another stays among the lines that no blank line parts from that one. */
function candidatesFor({ source: { lines } }: SortedSection, request: Request, open: Import[]): Import[] {
	const beside = besideOf(request);
	if (!beside) return open;
	const runs: Import[][] = [];
	for (const statement of open) {
		const previous = runs.at(-1)?.at(-1);
		const follows = previous && lines.lineAt(withComments(statement).start) <= lines.lastLineOf(previous) + 1;
		if (follows) runs.at(-1)?.push(statement);
		else runs.push([statement]);
	}
	return runs.find((run) => run.includes(beside)) ?? open;
}

function comparePaths(a: Row, b: Row): number {
	const left = a.path.join("/");
	const right = b.path.join("/");
	return Number(left > right) - Number(left < right);
}

function sharedWords(a: Row, b: Row): number {
	const differs = a.path.findIndex((word, index) => word !== b.path[index]);
	return differs < 0 ? a.path.length : differs;
}

/** A new import joins those of its group whose paths are most like its own, or else begins its group. */
function neighbourOf(section: SortedSection, candidates: readonly Import[], row: Row): Neighbour {
	const all = candidates.map((statement) => ({ statement, ...existingRow(section, statement) }));
	const peers = all.filter(({ group }) => group === row.group);
	const most = Math.max(...peers.map((peer) => sharedWords(peer, row)));
	const alike = peers.filter((peer) => sharedWords(peer, row) === most);
	const previous =
		peers.length > 0
			? alike.findLast((peer) => comparePaths(peer, row) <= 0)
			: all.findLast(({ group }) => group < row.group);
	if (previous) return { statement: previous.statement, side: "below" };
	return { statement: alike[0]?.statement ?? (candidates[0] as Import), side: "above" };
}

const sorted = (rows: readonly Row[]) => rows.toSorted((a, b) => a.group - b.group || comparePaths(a, b));

function breakBetween({ order }: SortedSection, above: Row, below: Row): string {
	return above.group !== below.group && order.separates(above.group, below.group) ? "\n\n" : "\n";
}

function printRows(section: SortedSection, rows: readonly Row[]): string {
	return sorted(rows)
		.map((row, index, all) => (index > 0 ? breakBetween(section, all[index - 1] as Row, row) : "") + row.text)
		.join("");
}

/** Indents each line but the first as the line at `offset` is. Blank lines stay empty. */
function indented({ lines }: Source, offset: number, code: string): string {
	return code.replace(/\n(?!\n)/g, `\n${lines.indentOf(lines.lineAt(offset))}`);
}

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

function nextTo(section: SortedSection, { statement, side }: Neighbour, rows: Row[]): Splice {
	const { source } = section;
	const neighbour = existingRow(section, statement);
	const code = printRows(section, rows);
	if (side === "above") {
		const gap = breakBetween(section, sorted(rows).at(-1) as Row, neighbour);
		return insertion(withComments(statement).start, indented(source, statement.start, code + gap));
	}
	const gap = breakBetween(section, neighbour, sorted(rows)[0] as Row);
	return insertion(endWithRemark(source, statement), indented(source, statement.start, gap + code));
}

function printDeclaration(section: SortedSection, rows: readonly Row[]): string {
	const code = printRows(section, rows);
	return section.order.enclose?.(code) ?? code;
}

/** A declaration without brackets holds one import, so it is written anew to hold more. */
function withLoneImport(section: SortedSection, lone: Import, rows: Row[], gone: readonly Import[]): Splice {
	const { start, end } = lone.guard ?? lone;
	const kept = gone.includes(lone) ? [] : [existingRow(section, lone)];
	return { start, end, text: printDeclaration(section, [...kept, ...rows]) };
}

function firstImports(section: SortedSection, rows: Row[]): Splice {
	const { source, order } = section;
	const { lines, text } = source;
	const code = printDeclaration(section, rows);
	if ("below" in order.start) {
		const clause = order.start.below;
		const next = lines.lastLineOf(clause) + 1;
		const isApart = !endsLine(source, clause) || next > lines.count || lines.textOf(next).trim() === "";
		return insertion(
			endWithRemark(source, clause),
			indented(source, clause.start, `\n\n${code}`) + (isApart ? "" : "\n"),
		);
	}
	const at = order.start.above;
	if (at < text.length) return insertion(at, indented(source, at, `${code}\n\n`));
	return insertion(at, `${at > 0 ? "\n" : ""}${code}\n`);
}
