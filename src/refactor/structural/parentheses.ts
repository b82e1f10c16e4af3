// `double(1 + 2)` as `$N * 2` is `(1 + 2) * 2`. The grammar decides: what was one node has to parse as one again.
import type { Extent } from "../../../fallback/syntax/extents.ts";
import type { Span } from "../../../text/lines.ts";
import { applySplices, offsetMapper, type Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { extentsIn } from "../../code/shapes.ts";
import { createSource, type Source } from "../../code/source.ts";
import type { Slot } from "./template.ts";

const wrapping = (spans: readonly Span[]): Splice[] =>
	spans.flatMap(({ start, end }) => [
		{ start, end: start, text: "(" },
		{ start: end, end, text: ")" },
	]);

/** A span takes in the parentheses of those inside it, and leaves out its own. */
function follower(wrapped: readonly Span[]) {
	const map = offsetMapper(wrapping(wrapped));
	const [byStart, byEnd] = [Map.groupBy(wrapped, ({ start }) => start), Map.groupBy(wrapped, ({ end }) => end)];
	return <Each extends Span>(span: Each): Each => ({
		...span,
		start: map(span.start) - Number(byStart.get(span.start)?.some(({ end }) => end < span.end) ?? false),
		end: map(span.end - 1) + 1 + Number(byEnd.get(span.end)?.some(({ start }) => start > span.start) ?? false),
	});
}

/** `before` is the file as it was, and `slots` are places in the draft's text of it. */
export async function keepPrecedence(draft: Draft, before: Source, slots: readonly Slot[]): Promise<void> {
	const { base: view } = draft;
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
		const source = draft.read(before.path);
		const extents = await extentsIn(view, source, pending);
		const broken = pending.filter((slot, index) => !isKept(slot, extents?.[index]));
		// An outer one first: its parentheses may mend those inside.
		const rank = broken.reduce((least, slot) => Math.min(least, slot.rank), Number.POSITIVE_INFINITY);
		const tried = broken.filter((slot) => slot.rank === rank);
		if (tried.length === 0) return;
		const trial = createSource(source.path, applySplices(source.text, wrapping(tried)), source.encoding, true);
		const results = await extentsIn(view, trial, tried.map(follower(tried)));
		const wrapped = tried.filter((_, index) => results?.[index]?.isGrouped && !results[index].isStatement);
		draft.edit(source.path, wrapping(wrapped));
		pending = pending.filter((slot) => slot.rank > rank).map(follower(wrapped));
	}
}
