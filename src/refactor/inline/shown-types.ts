import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Step } from "../flow/flow.ts";

/** The types that the server shows for those of the steps that read a variable or a field. */
export async function shownTypesOf(view: View, source: Source, steps: readonly Step[]): Promise<Map<Step, string>> {
	const types = new Map<Step, string>();
	const named = steps.filter(({ kind, name }) => name && (kind === "read" || kind === "load"));
	const link = named.length > 0 ? await serverFor(view, source) : undefined;
	if (!link) return types;
	const ask = async (step: Step) => {
		const { name = "", end } = step;
		const shown = await shownCodeAt(view, link, { source, start: end - name.length, end });
		// Servers show a variable or a field as `name: type`, and a function with its parameters first.
		const [head = "", ...type] = shown.split(": ");
		if (head.endsWith(name) || head.endsWith(`${name}?`)) types.set(step, type.join(": "));
	};
	await Promise.all(named.map(ask));
	return types;
}
