// The selected code may tell the checker more about a variable that it does not assign, as `if (!a) throw` does.
// The code after it must go on knowing that.
import type { Step, Variable } from "../flow/flow.ts";
import type { Region } from "../flow/region.ts";
import type { Exits } from "./exits.ts";
import type { Types } from "./types.ts";
import type { Crossing } from "./variables.ts";

export interface Narrowed {
	variable: Variable;
	type: string;
}

export async function narrowedBy(region: Region, exits: Exits, crossing: Crossing, types: Types): Promise<Narrowed[]> {
	if (!exits.goesOn || !(await rulesOutValues(region, exits, types))) return [];
	const written = new Set(region.written);
	const candidates = crossing.parameters.filter((variable) => !written.has(variable) && variable.kind !== "receiver");
	const narrowed = candidates.map(async (variable) => {
		const type = await types.narrowedOnExit(variable);
		return type === undefined ? [] : { variable, type };
	});
	return (await Promise.all(narrowed)).flat();
}

/** Otherwise it is a later test that narrows a variable. */
export async function rulesOutValues(region: Region, exits: Exits, types: Types): Promise<boolean> {
	if (exits.jumps.length > 0 || region.running.some(({ jump }) => jump === "throw")) return true;
	const statements = region.running.filter(({ role }) => role === "statement");
	return (await Promise.all(statements.map((statement) => types.outcomeOf(statement)))).some(Boolean);
}

/** Whether the code always ends in a call that never returns, which only the type of that call tells. */
export async function endsInCallThatNeverReturns(region: Region, exits: Exits, types: Types): Promise<boolean> {
	if (!exits.goesOn || exits.jumps.length + exits.skips.length > 0) return false;
	return (await types.outcomeOf(region.roots.at(-1) as Step)) === "never returns";
}
