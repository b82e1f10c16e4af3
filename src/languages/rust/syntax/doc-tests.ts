// The code in doc comments that `cargo test` builds.
import type { Span } from "../../../../text/lines.ts";

const DOC_LINE = /^([ \t]*\/\/[/!](?!\/)[ \t]*)(.*)/gm;
const STILL_BUILT = /^(rust|no_run|should_panic|edition\d+|test_harness|standalone_crate|)$/;

/** The lines of each example, without the marks of the comment and of a hidden line. */
export function docTestsIn(text: string): Span[][] {
	const tests: Span[][] = [];
	let open: { fence: string; lines: Span[] } | undefined;
	let last = 0;
	for (const { 0: whole, 1: mark = "", 2: content = "", index } of text.matchAll(DOC_LINE)) {
		if (text.slice(last, index).trim() !== "") open = undefined;
		last = index + whole.length;
		const fence = /^(`{3,}|~{3,})/.exec(content)?.[0];
		if (open && content.startsWith(open.fence)) open = undefined;
		else if (open) open.lines.push({ start: index + mark.length + Number(/^#(\s|$)/.test(content)), end: last });
		else if (fence) {
			open = { fence, lines: [] };
			const tags = content.slice(fence.length).split(/[\s,]+/);
			if (tags.every((tag) => STILL_BUILT.test(tag))) tests.push(open.lines);
		}
	}
	return tests;
}

/** Only the lines, each at its own offset. */
export function blankAround(text: string, lines: readonly Span[]): string {
	return lines.reduce((kept, { start, end }) => `${kept.padEnd(start)}${text.slice(start, end)}\n`, "");
}
