// The types in a function's `# type:` comment follow its parameters.
import type { Written } from "../../../fallback/calls.ts";
import type { Draft } from "../../changes/draft.ts";
import { type Declared, parametersFor } from "../../refactor/signature/declarations.ts";
import { type Change, isMarker } from "../../refactor/signature/model.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { ask } from "./parser.ts";

/** `object` takes any argument and needs no import. */
function typeOfNew(parameter: Written): string {
	const stars = textIn(parameter, { start: parameter.start, end: parameter.name?.start ?? parameter.start });
	return stars + (textIn(parameter, parameter.type) || "object");
}

export async function updateTypeComments(draft: Draft, declarations: readonly Declared[], change: Change) {
	for (const declaration of declarations.filter(({ source }) => source.text.includes("type:"))) {
		const { source, start, end, signature } = declaration;
		const comment = await ask(draft.base, "typeComment", source.text, { start, end });
		if (!comment) continue;
		const parameters = signature.parameters.items.filter((each) => !isMarker(each));
		// The type of a method's receiver may be left out.
		const listed = parameters.filter(({ kind }) => kind !== "receiver" || comment.types.length === parameters.length);
		if (listed.length !== comment.types.length) continue;
		const types = parametersFor(change, declaration, declarations).flatMap(({ item, text }) => {
			const fresh = change.fresh.find((slot) => !slot.isKept && !isMarker(slot) && textIn(slot, slot) === text);
			const old = comment.types[listed.findIndex((each) => each.start === item?.start)];
			return (fresh && (fresh.type || !old) ? typeOfNew(fresh) : old) ?? [];
		});
		const text = `(${types.join(", ")})`;
		if (types.join() !== comment.types.join()) draft.editBase([{ source, splices: [{ ...comment.list, text }] }]);
	}
}
