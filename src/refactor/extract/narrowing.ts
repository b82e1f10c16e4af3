// The selected code may tell the checker more about a variable that it does not assign, as `if (!a) throw` does.
// The code after it must go on knowing that.
import type { Variable } from "../flow/flow.ts";
import type { Region } from "../flow/region.ts";
import type { Exits } from "./exits.ts";
import type { Types } from "./types.ts";
import type { Crossing } from "./variables.ts";

export interface Narrowed {
	variable: Variable;
	type: string;
}

export async function narrowedBy(region: Region, exits: Exits, crossing: Crossing, types: Types): Promise<Narrowed[]> {
	const rulesOut = exits.jumps.length > 0 || region.running.some(({ jump }) => jump === "throw");
	if (!exits.goesOn || !rulesOut) return [];
	const written = new Set(region.written);
	const candidates = crossing.parameters.filter((variable) => !written.has(variable) && variable.kind !== "receiver");
	const narrowed = candidates.map(async (variable) => {
		const type = await types.narrowedOnExit(variable);
		return type === undefined ? [] : { variable, type };
	});
	return (await Promise.all(narrowed)).flat();
}
