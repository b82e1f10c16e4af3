// The types below a type. One of them may join a method of its base class to one of an interface, and name neither.
import type { View } from "../../code/view.ts";
import { type Declaration, filesNaming } from "./files.ts";
import { supertypesOf } from "./scope.ts";

export async function subtypesOf(view: View, type: Declaration): Promise<Declaration[]> {
	const subtypes = new Set<Declaration>();
	for (let latest = [type]; latest.length > 0; ) {
		const words = latest.flatMap(({ name }) => name.text || []);
		latest = [];
		for (const each of (await filesNaming(view, words)).flatMap(({ declarations }) => declarations))
			if (each.bases.length > 0 && !subtypes.has(each) && (await supertypesOf(view, each)).types.includes(type)) {
				subtypes.add(each);
				latest.push(each);
			}
	}
	return [...subtypes];
}
