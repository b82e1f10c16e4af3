// Where statements can be put so that they run when a call would have.
import type { Splice } from "../../../text/splices.ts";
import { type Behaviour, behaviourOfSteps, conflict } from "../flow/behaviour.ts";
import { ancestorsOf, contains, type Step, stepsIn } from "../flow/flow.ts";
import { startsLine } from "../layout/blocks.ts";
import { statementOf } from "./code.ts";
import type { Site } from "./site.ts";

/** The statement that holds the call, or else the expression that is a function's whole body. */
export function anchorOf(call: Step): Step | undefined {
	const { owner } = call;
	return statementOf(call) ?? (owner.function?.isExpression ? owner.parts[0]?.parts.at(-1) : undefined);
}

/** Why no statement can be put before the call, whatever it does. */
export function whyNoRoom(call: Step, { code, writer, layout }: Site): string | undefined {
	const anchor = anchorOf(call);
	const noRoom = "it needs statements of its own, and none can stand there";
	if (!anchor || !contains(anchor, call)) return noRoom;
	if (anchor.role !== "statement" && (call.owner.function?.form !== "arrow" || !writer.block)) return noRoom;
	if (layout.isIndented && !startsLine(code.source, anchor.start)) return noRoom;
	const around = ancestorsOf(call).filter(({ owner }) => owner === call.owner);
	if (around.some(({ kind }) => kind === "class")) return noRoom;
	const between = call === anchor ? [] : around.slice(0, around.indexOf(anchor));
	if (between.some(({ kind }) => kind === "choice" || kind === "loop" || kind === "catch"))
		return "it needs statements of its own, and the call does not run exactly once in its statement";
	return undefined;
}

/** Whether code can go before the call's statement without passing anything that it conflicts with. */
export function canHoist(call: Step, hoisted: readonly Behaviour[], { judge }: Site): boolean {
	const steps = stepsIn([anchorOf(call) as Step], false);
	const own = new Set(stepsIn([call], false));
	const earlier = steps.slice(0, steps.indexOf(call)).filter((step) => !own.has(step));
	const passed = behaviourOfSteps(earlier, judge);
	// The tests of a `switch` are passed by jumps.
	return (
		!earlier.some(({ target }) => target && contains(target, call)) && !hoisted.some((each) => conflict(each, passed))
	);
}

/**
 * The edits that put `lines` before the anchor. `inner` are the edits inside it. Without them, the lines take its place.
 */
export function editsAround(anchor: Step, lines: readonly string[], inner: Splice[] | undefined, site: Site): Splice[] {
	const { code, writer } = site;
	const { start, end } = anchor;
	if (lines.length === 0 && inner) return inner;
	if (anchor.role === "statement" && anchor.parent?.isBlock)
		return inner
			? [{ start, end: start, text: `${lines.join("\n")}\n` }, ...inner]
			: [{ start, end, text: lines.join("\n") }];
	const kept = inner && code.cut(anchor.role === "statement" ? anchor : code.bare(anchor), inner);
	const last = kept === undefined ? [] : [anchor.role === "statement" ? kept : writer.statement(`return ${kept}`)];
	const body = [...lines, ...last].join("\n");
	// The block opens on the line of what it belongs to.
	const opening = code.source.text.slice(0, start).trimEnd().length;
	const joinsHead = !code.hasComment({ start: opening - 1, end: opening });
	return [{ start: joinsHead ? opening : start, end, text: (joinsHead ? " " : "") + writer.block?.(body) }];
}
