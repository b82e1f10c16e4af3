// The ways in which control leaves the selected code.
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import type { Flow, Step } from "../flow/flow.ts";
import { type Point, reachedFrom } from "../flow/paths.ts";
import type { Region } from "../flow/region.ts";
import { placeOf } from "./selection.ts";

export interface Exits {
	/** Whether the code can go on to what follows it. */
	goesOn: boolean;
	/** The jumps that only skip the rest of the code, and so go on as its end does. */
	skips: Step[];
	/** The other jumps. They go to one place, and the caller has to make that jump. */
	jumps: Step[];
	/** Nothing of the function is left to run after the code, whichever way it ends. */
	isTail: boolean;
}

export function exitsOf(view: View, flow: Flow, region: Region): Exits {
	const endsLike = ({ target }: Step) => leadsStraightTo(region, target as Step);
	const isSkip = (jump: Step) => !jump.value && endsLike(jump);
	const skips = region.jumps.filter(isSkip);
	const jumps = region.jumps.filter((jump) => !isSkip(jump));
	const [first] = jumps;
	const other = jumps.find(({ target }) => target !== first?.target);
	if (first && other) {
		const describe = (jump: Step) => `\`${jump.jump}\` at ${placeOf(view, flow.source, jump)}`;
		throw new WriteRefusal(`the code is left in two ways, by ${describe(first)} and ${describe(other)}. Select less.`);
	}
	const goesOn = region.canComplete || skips.length > 0;
	const isTail = first?.jump === "return" && (!goesOn || endsLike(first));
	return { goesOn, skips, jumps, isTail };
}

/** Whether nothing runs between the end of the region and the end of the target. */
function leadsStraightTo(region: Region, target: Step): boolean {
	const isThere = ({ step, phase }: Point) => step === target && phase === "after";
	const startsCode = ({ step, phase }: Point) =>
		phase === "before" && (step.kind !== "sequence" || step.parts.length > 0);
	const reached = reachedFrom([region.exit], { stopsAt: (point) => isThere(point) || startsCode(point) });
	return reached.some(isThere) && !reached.some(startsCode);
}
