import { isFunctionKind } from "../../fallback/declarations.ts";
import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { inspect } from "../code/inspection.ts";
import { locateTarget } from "../code/locate.ts";
import { startServerFor } from "../code/server-start.ts";
import { lineOf, type Place } from "../code/source.ts";
import { symbolsAround } from "../code/symbols.ts";
import { gapEntries, listGaps } from "../refactor/refusals.ts";
import type { Arguments } from "./definitions.ts";
import { cut, excerpt, type Reply } from "./reply.ts";

const MOST_IMPLEMENTATIONS = 40;

export function inspectSymbol(
	context: CallContext,
	{ file, symbol, line }: Arguments<"inspect_symbol">,
): Promise<Reply> {
	return context.read(async (view) => {
		const source = view.read(view.resolve(file));
		startServerFor(view, source);
		const target = await locateTarget(view, source, symbol, line);
		const { group, description, definitions, implementations, callers } = await inspect(view, target);
		const where = (place: Place) => `${view.display(place.source.path)}:${lineOf(place)}`;
		const section = (title: string, total: number, rows: string[], room: number) =>
			total === 0 ? [] : [cut([`${title} (${total}):`, ...rows].join("\n"), room)];

		const implemented = implementations.slice(0, MOST_IMPLEMENTATIONS).map(async (place) => {
			const owner = (await symbolsAround(view, place)).at(-1);
			return `${where(place)} ${owner?.qualifiedName ?? excerpt(place.source, place.start)}`;
		});
		const called = [
			...new Set(callers.map(({ place, caller }) => `${where(place)}${caller ? ` in ${caller.qualifiedName}` : ""}`)),
		];
		const gaps = gapEntries(view, group.gaps);
		const isCallable = isFunctionKind(group.target.symbol?.kind ?? "");
		const text = [
			cut(description, 3000),
			...definitions.slice(0, 5).map((place) => `Defined at ${where(place)}: ${excerpt(place.source, place.start)}`),
			definitions.length > 5 && `and ${definitions.length - 5} more definitions`,
			...section("Implementations", implementations.length, await Promise.all(implemented), 2500),
			...section("Callers", callers.length, called, 3500),
			callers.length === 0 && isCallable && "No callers.",
			`${count(group.references.length, "reference")} in all.`,
			gaps.length > 0 && `Incomplete: ${count(gaps.length, "more place")} may use it:\n${listGaps(gaps, 5)}`,
			group.incomplete && `Incomplete: ${group.incomplete}`,
			group.backEnd !== "server" &&
				"With no language server this is from syntax: no inferred types, and namesakes may be listed.",
		];
		const complete = group.backEnd === "server" && gaps.length === 0 && !group.incomplete;
		return { text: text.filter(Boolean).join("\n"), data: { source: group.backEnd, complete, gaps } };
	});
}
