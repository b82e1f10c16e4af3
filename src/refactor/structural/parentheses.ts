// `double(1 + 2)` as `$N * 2` is `(1 + 2) * 2`. The grammar decides: what was one node has to parse as one again.
import { type Extent, TUPLE_ITEMS } from "../../../fallback/syntax/extents.ts";
import type { Span } from "../../../text/lines.ts";
import { countBefore } from "../../../text/spans.ts";
import { applySplices, offsetMapper, type Splice, writtenSpans } from "../../../text/splices.ts";
import { extentsIn, withText } from "../../code/shapes.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Slot } from "./template.ts";

const wrapping = (spans: readonly Span[]): Splice[] =>
	spans.flatMap(({ start, end }) => [
		{ start, end: start, text: "(" },
		{ start: end, end, text: ")" },
	]);

/** A span takes in the parentheses of those inside it, and leaves out its own. */
function follower(wrapped: readonly Span[]) {
	const map = offsetMapper(wrapping(wrapped));
	const byStart = Map.groupBy(wrapped, ({ start }) => start);
	const byEnd = Map.groupBy(wrapped, ({ end }) => end);
	return <Each extends Span>(span: Each): Each => ({
		...span,
		start: map(span.start) - Number(byStart.get(span.start)?.some(({ end }) => end < span.end) ?? false),
		end: map(span.end - 1) + 1 + Number(byEnd.get(span.end)?.some(({ start }) => start > span.start) ?? false),
	});
}

/** `wrapped` are places in the text that the splices give. */
function withParentheses(splices: readonly Splice[], wrapped: readonly Span[]): Splice[] {
	const written = writtenSpans(splices);
	const bySplice = Map.groupBy(wrapped, ({ start }) => countBefore(written, start + 1) - 1);
	return splices.map((splice, index) => {
		const base = written[index]?.start ?? 0;
		const own = bySplice.get(index)?.map(({ start, end }) => ({ start: start - base, end: end - base })) ?? [];
		return { ...splice, text: applySplices(splice.text, wrapping(own)) };
	});
}

/** The splices of `before`, with the parentheses that they need. `slots` are places in the text that they give. */
export async function keepPrecedence(
	view: View,
	before: Source,
	given: Splice[],
	slots: readonly Slot[],
): Promise<Splice[]> {
	let splices = given;
	const olds = await extentsIn(
		view,
		before,
		slots.map(({ origin }) => origin),
	);
	let pending = slots.flatMap((slot, index) => {
		const was = olds?.[index];
		return was && !was.isStatement ? { ...slot, was } : [];
	});
	const isKept = ({ was, isWhole }: (typeof pending)[number], now: Extent | null | undefined) =>
		now && (isWhole || was.isLeaf || now.type === was.type || !now.isStatement);
	while (pending.length > 0) {
		const source = withText(before, applySplices(before.text, splices));
		const extents = await extentsIn(view, source, pending);
		const broken = pending.filter((slot, index) => !isKept(slot, extents?.[index]));
		// An outer one first: its parentheses may update those inside.
		const rank = broken.reduce((least, slot) => Math.min(least, slot.rank), Number.POSITIVE_INFINITY);
		if (broken.length === 0) break;
		const outer = broken.filter((slot) => slot.rank === rank);
		const inner = broken.filter((slot) => slot.rank > rank && Number.isFinite(slot.rank));
		// It may be broken only for want of theirs, as `(a + b) * 2` is without them. It is then looked at again last.
		const repaired = inner.length > 0 && withText(source, applySplices(source.text, wrapping(inner)));
		const repairs = repaired ? await extentsIn(view, repaired, outer.map(follower(inner))) : [];
		const { waiting = [], tried = [] } = Object.groupBy(outer, (slot, index) =>
			isKept(slot, repairs?.[index]) ? "waiting" : "tried",
		);
		const trial = withText(source, applySplices(source.text, wrapping(tried)));
		const results = await extentsIn(view, trial, tried.map(follower(tried)));
		const wrapped = tried.filter(({ isWhole }, index) => {
			const result = results?.[index];
			// A replacement with a comma may be meant as two arguments.
			return result?.isGrouped && !result.isStatement && !(isWhole && result.type === TUPLE_ITEMS.type);
		});
		splices = withParentheses(splices, wrapped);
		const last = waiting.map((slot) => ({ ...slot, rank: Number.POSITIVE_INFINITY }));
		pending = [...pending.filter((slot) => slot.rank > rank), ...last].map(follower(wrapped));
	}
	return splices;
}
