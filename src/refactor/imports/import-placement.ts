// Where whole import statements go in a module whose imports run in order, and how they leave it.
// A new one goes below the last of its kind, or takes the place of one that goes:
//     import os                         import os
//     from shop.tax import of     →     from shop.levy import on
import { guessHeaderEnd } from "../../../fallback/heuristics/margins.ts";
import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import { indentUnit, splitLines } from "../../../text/indentation.ts";
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import { endsLine, inlineRemoval, linesAround, mergeRemovals, removalOf, startsLine } from "../layout/blocks.ts";
import { isHeading } from "../layout/headings.ts";
import type { Entry, NewImport } from "./module-system.ts";
import { isModuleLevel } from "./modules.ts";
import { type ImportSection, isSameEntry, type RunOrder } from "./section.ts";

/** Beside an import, above the statement at an offset, at the end, for the type checker alone, or first of all. */
export type Where = { beside: Import } | { above: number } | "imports" | "end" | "typing" | "first";

export interface Request extends NewImport {
	where: Where;
}

interface Layout extends ImportSection {
	order: RunOrder;
	/** By the start of a declaration, where the comments that belong to it start. */
	commentStarts: ReadonlyMap<number, number>;
}

/** Below an import, above an offset, or in the header. */
type Anchor = Import | number | "first" | "header" | "typing";

const HEADER_ORDER: Anchor[] = ["first", "header", "typing"];

/** Adds the requested statements and removes those that are `gone`. A new one takes the place of one that goes. */
export function placeStatements(layout: Layout, requests: readonly Request[], gone: readonly Import[]): Splice[] {
	const { source } = layout;
	const leading = leadingImports(layout);
	const groups = Map.groupBy(requests, (request) => anchorOf(layout, leading, request));
	const splices: Splice[] = [];
	const atHeader: string[] = [];
	for (const [anchor, group] of [...groups].sort(([a], [b]) => HEADER_ORDER.indexOf(a) - HEADER_ORDER.indexOf(b))) {
		if (typeof anchor === "number") splices.push(above(layout, anchor, group));
		else if (typeof anchor === "object")
			splices.push(gone.includes(anchor) ? inPlaceOf(layout, anchor, group) : below(layout, anchor, group));
		else if (anchor === "typing")
			atHeader.push(
				`${layout.order.typeGuard?.opener}\n${printLines(layout, group, indentUnit(splitLines(source.text)) ?? "    ")}`,
			);
		else if (anchor === "first" && leading[0])
			splices.unshift(above(layout, (leading[0].guard ?? leading[0]).start, group));
		else atHeader.push(printLines(layout, group));
	}
	if (atHeader.length > 0) splices.push(inHeader(layout, atHeader.join("\n\n"), gone));
	const unreplaced = gone.filter((statement) => !groups.has(statement));
	return [...splices, ...removals(layout, unreplaced, splices)];
}

function firstCodeOf({ order, source }: Layout): number {
	const first = order.code.find(
		({ declares, hasEffect, isMainOnly }) => declares.length > 0 || hasEffect || isMainOnly,
	);
	return first?.start ?? source.text.length;
}

function leadingImports(layout: Layout): Import[] {
	const firstCode = firstCodeOf(layout);
	return layout.statements.filter((each) => isModuleLevel(each) && each.module !== "" && each.start < firstCode);
}

function anchorOf(layout: Layout, leading: readonly Import[], { where, isLibrary }: Request): Anchor {
	const { statements, order } = layout;
	if (typeof where === "object")
		return "above" in where ? where.above : (statements.find(({ start }) => start === where.beside.start) ?? "header");
	if (where === "first") return where;
	if (where === "typing") return statements.findLast(({ level }) => level === "typing") ?? where;
	const imports = leading.filter(({ level, form }) => level === "top" && form !== "export");
	const ordinary = imports.filter((each) => !each.isDirective);
	const lastLibrary = ordinary.findLast((each) => order.isLibrary(each));
	const amongLibraries = lastLibrary ?? (order.separatesLibraries ? ordinary[0]?.start : undefined);
	return (isLibrary ? amongLibraries : undefined) ?? imports.at(-1) ?? "header";
}

function printLines({ spell, order }: Layout, group: readonly Request[], indent = ""): string {
	const isGrouped = order.separatesLibraries && indent === "";
	const sections = isGrouped
		? [group.filter((each) => each.isLibrary), group.filter((each) => !each.isLibrary)]
		: [group];
	return sections
		.filter((section) => section.length > 0)
		.map((section) => section.map((request) => spell(request).replace(/^/gm, indent)).join("\n"))
		.join("\n\n");
}

const onOneLine = ({ spell }: Layout, group: readonly Request[]) =>
	group
		.map((request) =>
			spell({ ...request, sharesLine: true })
				.replace(/\s*\n\s*/g, " ")
				.replace(/;$/, ""),
		)
		.join("; ");

function linesAt({ source: { text } }: Layout, at: number, block: string): Splice {
	const isUnended = at === text.length && /[^\r\n]$/.test(text);
	return { start: at, end: at, text: isUnended ? `\n${block}` : `${block}\n` };
}

function above(layout: Layout, offset: number, group: readonly Request[]): Splice {
	const { source } = layout;
	if (!startsLine(source, offset)) return { start: offset, end: offset, text: `${onOneLine(layout, group)}; ` };
	const line = source.lines.lineAt(offset);
	const indent = source.lines.indentOf(line);
	const next = layout.order.code.find(({ end }) => end > offset);
	const gap = (next?.isDefinition && next.start >= offset && layout.order.blankLinesAboveDefinition) || 1;
	return linesAt(layout, source.lines.startOf(line), printLines(layout, group, indent) + "\n".repeat(gap));
}

function below(layout: Layout, anchor: Import, group: readonly Request[]): Splice {
	const { source } = layout;
	if (!endsLine(source, anchor) || !startsLine(source, anchor.start)) {
		const code = onOneLine(layout, group);
		return {
			start: anchor.end,
			end: anchor.end,
			text: source.text[anchor.end - 1] === ";" ? ` ${code};` : `; ${code}`,
		};
	}
	const { lines } = source;
	const beginsOwn =
		layout.order.isLibrary(anchor) && group.every(({ where, isLibrary }) => where === "imports" && !isLibrary);
	const gap = layout.order.separatesLibraries && (beginsOwn || anchor.isDirective) ? "\n" : "";
	const block = printLines(layout, group, lines.indentOf(lines.lineAt(anchor.start)));
	return linesAt(layout, lines.startOf(lines.lastLineOf(anchor) + 1), gap + block);
}

/** A statement that only changes its module keeps its layout and its comments. */
function inPlaceOf(layout: Layout, old: Import, group: readonly Request[]): Splice {
	const { lines } = layout.source;
	const [only] = group as [Request];
	const isAlike = group.length === 1 && only.form === old.form && old.module !== "";
	const bindsTheSame =
		old.bindings.length > 0 &&
		old.bindings.length === only.entries.length &&
		old.bindings.every((binding, index) => isSameEntry(binding, only.entries[index] as Entry));
	const isAsTyped = only.entries.every(({ isType }, index) => isType || !(old.isType || old.bindings[index]?.isType));
	if (isAlike && bindsTheSame && isAsTyped) return { ...old.specifier, text: only.module };
	return {
		start: old.start,
		end: old.end,
		text: printLines(layout, group, lines.indentOf(lines.lineAt(old.start))).trimStart(),
	};
}

function inHeader(layout: Layout, block: string, gone: readonly Import[]): Splice {
	const { source, commentStarts, order } = layout;
	const { lines, text } = source;
	const firstCode = firstCodeOf(layout);
	const header = lines.startOf(
		guessHeaderEnd(
			source,
			lines.lineAt(commentStarts.get(firstCode) ?? firstCode) + (firstCode === text.length ? 2 : 0),
		) + 1,
	);
	// A header may end in code, such as a guarded import, which may be about to leave.
	const next = order.code.find(({ start }) => start >= Math.min(header, firstCode));
	const at = header > firstCode ? lines.startOf(lines.lineAt(next?.commentStart ?? firstCode)) : header;
	const isApart = at === text.length || lines.textOf(lines.lineAt(at)).trim() === "";
	const gap = "\n".repeat((next?.isDefinition && next.commentStart <= at && order.blankLinesAboveDefinition) || 1);
	// The blank line above imports that go stays.
	let top = lines.lineAt(at);
	for (const entry of gone.toSorted((a, b) => b.start - a.start))
		if (lines.lastLineOf(entry) === top - 1) top = lines.lineAt(entry.start);
	const isBelowBlank = top < lines.lineAt(at) && (top === 1 || lines.textOf(top - 1).trim() === "");
	return linesAt(layout, at, `${at > 0 && at === header && !isBelowBlank ? "\n" : ""}${block}${isApart ? "" : gap}`);
}

/** Where the heading of a whole group of imports starts. At the top of a file, it takes another group's to tell it from a title. */
function headingOfGroup(source: Source, group: Span, { code }: RunOrder): number | undefined {
	const { lines } = source;
	const heading = lines.lineAt(group.start) - 1;
	const last = lines.lastLineOf(group);
	const [, next] = linesAround(source, last, last);
	const isWholeGroup = next > last + 1 || next > lines.count;
	const standsAlone = heading === 1 || (heading > 1 && lines.textOf(heading - 1).trim() === "");
	if (!isWholeGroup || !standsAlone || !isHeading(source, [lines.textOf(heading)])) return undefined;
	const isAtTop = !code.some(({ end }) => end < group.start);
	const hasSibling = next <= lines.count && isHeading(source, [lines.textOf(next)]);
	return !isAtTop || hasSibling ? lines.startOf(heading) : undefined;
}

function removals({ source, statements, order }: Layout, gone: readonly Import[], others: readonly Splice[]): Splice[] {
	const emptiesGuard = ({ guard }: Import) =>
		guard &&
		statements.every((other) => other.guard?.start !== guard.start || gone.some(({ start }) => start === other.start));
	const runs: Span[] = [];
	for (const { start, end } of gone
		.map((each) =>
			emptiesGuard(each) ? (each.guard as Span) : { ...each, start: each.suppressionStart ?? each.start },
		)
		.sort((a, b) => a.start - b.start)) {
		const last = runs.at(-1);
		if (last && source.text.slice(last.end, Math.max(last.end, start)).trim() === "")
			last.end = Math.max(last.end, end);
		else runs.push({ start, end });
	}
	return mergeRemovals(
		runs.flatMap((imports) => {
			if (!startsLine(source, imports.start) || !endsLine(source, imports))
				return inlineRemoval(source, imports, order);
			const heading = headingOfGroup(source, imports, order);
			const isRefilled = others.some(({ start }) => (heading ?? 0) <= start && start <= imports.end + 2);
			const run = heading === undefined || isRefilled ? imports : { start: heading, end: imports.end };
			const tidy = removalOf(source, run, order);
			const bare = {
				start: source.lines.startOf(source.lines.lineAt(run.start)),
				end: source.lines.startOf(source.lines.lastLineOf(run) + 1),
				text: "",
			};
			// Blank lines stay where something new is put among them.
			const isDisturbed = others.some(({ start }) =>
				tidy.some((splice) => splice.start <= start && start <= splice.end && start !== bare.start),
			);
			return isDisturbed ? bare : tidy;
		}),
	);
}
