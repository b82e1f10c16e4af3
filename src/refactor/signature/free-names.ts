// A declaration that leaves a parameter out may use its name for something else. Where it must now spell it, it gets another.
//
//     flush() { let action; }   →   flush(_action, limit) { let action; }
import { holds } from "../../../text/spans.ts";
import { classify, type Hit, isCode, wordsIn } from "../../code/hits.ts";
import type { View } from "../../code/view.ts";
import { firstFreeName } from "../imports/free-name.ts";
import { type Declared, scopeOf, spelledBy } from "./declarations.ts";
import type { Change } from "./model.ts";

const mayBeVariable = (hit: Hit) => isCode(hit) && (hit.isShorthand || !["member", "key"].includes(hit.role));

interface Naming {
	/** The caller did not have this declaration in mind, so the names of new parameters give way too. */
	isBystander?: boolean;
	/** An unused parameter is an error, unless its name says so. */
	marksUnused?: boolean;
}

export async function withFreeNames(
	view: View,
	change: Change,
	declaration: Declared,
	naming: Naming = {},
): Promise<Declared> {
	const { source, own } = declaration;
	const isUnused = async (name: string) => {
		const words = wordsIn(view, source, name).filter((word) => holds(scopeOf(declaration), word));
		return !(await classify(view, words)).some(mayBeVariable);
	};
	const isFree = (name: string) => !change.fresh.some(({ label }) => label === name) && isUnused(name);
	const names = new Map(declaration.names);
	for (const slot of spelledBy(change, declaration)) {
		const isLeftOut = slot.was ? !own.has(slot.was) : naming.isBystander && !slot.bundle;
		// Calls may pass it by its name, which must then be the same everywhere.
		if (!isLeftOut || !slot.name || slot.byName) continue;
		const needsOther = (naming.marksUnused && !slot.label.startsWith("_")) || !(await isUnused(slot.label));
		if (needsOther) names.set(slot, await firstFreeName(`_${slot.label}`, isFree));
	}
	return { ...declaration, names };
}
