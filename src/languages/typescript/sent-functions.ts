// The functions that are sent away as text, to a browser, a worker or another thread. They see nothing of their module there.
//     await page.evaluate(() => document.title);     new Blob([`(${work.toString()})()`]);
import type { Flow, Step } from "../../refactor/flow/flow.ts";

/** The methods of browser drivers that take such a function. */
const SENDERS = new Set(
	`evaluate evaluateAll evaluateHandle evaluateOnNewDocument $eval $$eval addInitScript waitForFunction executeScript
	executeAsyncScript`.split(/\s+/),
);
const WORKLET = /^\{\s*["']worklet["']/;

/** Completes a sentence that begins with "the function around it". */
export function whyRunsElsewhere(made: Step, { source }: Flow): string | undefined {
	const { start, end } = made.function?.body ?? made;
	if (WORKLET.test(source.text.slice(start, end))) return "is a worklet";
	const holder = made.parent?.parts[made.index + 1];
	const reads = holder?.kind === "write" ? (holder.variable?.mentions.filter(({ kind }) => kind === "read") ?? []) : [];
	const taker = [made, ...reads].map(takerOf).find((name) => name !== undefined);
	return taker && `is made into text by \`${taker}\``;
}

function takerOf({ parent, index }: Step): string | undefined {
	if (parent?.kind === "group") return takerOf(parent);
	if (parent?.kind === "load" && parent.name === "toString") return parent.name;
	const callee = parent?.kind === "call" && index > 0 ? parent.parts[0] : undefined;
	return callee?.kind === "load" && SENDERS.has(callee.name ?? "") ? callee.name : undefined;
}
