// Whether a name that is written into existing code would mean a local variable there.
import { applySplices, type Splice } from "../../../text/splices.ts";
import { createSource } from "../../code/source.ts";
import type { Module } from "../imports/module-system.ts";
import { usesOfName } from "../imports/modules.ts";
import { type ModuleMove, Obstacle } from "./modules/move.ts";

const UNBOUND = "UnboundProbe";

/** Each splice's text ends in `name`. Each place gets a member of its own, by which to find it among the module's uses. */
export async function isCaptured(
	move: Pick<ModuleMove, "system" | "view">,
	user: Module,
	name: string,
	splices: readonly Splice[],
): Promise<boolean> {
	const { path, text, encoding } = user.source;
	const places = [...new Map(splices.map((splice) => [splice.start, splice])).values()];
	const countFree = async (probe: string) => {
		const probes = places.map((splice, index) => ({
			...splice,
			text: `${splice.text.slice(0, -name.length)}${probe}.probe${index}`,
		}));
		const facts = await move.system.facts(move.view, createSource(path, applySplices(text, probes), encoding, true));
		const members = usesOfName(facts.statements, probe).map((use) => use.path[0] ?? "");
		return new Set(members.filter((member) => /^probe\d+$/.test(member))).size;
	};
	return places.length > 0 && (await countFree(name)) < (await countFree(UNBOUND));
}

/** Makes the target use a moved declaration by its own name. */
export async function useOwnName(move: ModuleMove, name: string, splices: readonly Splice[]): Promise<void> {
	const { target } = move;
	if (
		await isCaptured(
			move,
			target,
			name,
			splices.filter(({ text }) => text.endsWith(name)),
		)
	) {
		throw new Obstacle(
			`${move.display(target)} uses it where a local \`${name}\` would hide it. Rename that local first`,
		);
	}
	move.edits(target).splice(...splices);
}
