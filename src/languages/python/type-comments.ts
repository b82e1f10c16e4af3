// The types in a function's `# type:` comment follow its parameters.
import type { Written } from "../../../fallback/calls.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Entry } from "../../refactor/signature/lists.ts";
import { isMarker } from "../../refactor/signature/model.ts";
import type { NamedSignature } from "../../refactor/signature/rules.ts";
import { type ParameterChange, textIn } from "../../refactor/signature/slots.ts";
import { ask } from "./parser.ts";

/** `object` takes any argument and needs no import. */
function typeOfNew(parameter: Written): string {
	const stars = textIn(parameter, { start: parameter.start, end: parameter.name?.start ?? parameter.start });
	return stars + (textIn(parameter, parameter.type) || "object");
}

export async function updateTypeComment(
	draft: Draft,
	declaration: NamedSignature,
	entries: Entry[],
	change: ParameterChange,
): Promise<void> {
	const { source, start, end, signature } = declaration;
	const comment = source.text.includes("type:") && (await ask(draft.base, "typeComment", source.text, { start, end }));
	if (!comment) return;
	const parameters = signature.parameters.items.filter((each) => !isMarker(each));
	// The type of a method's receiver may be left out.
	const listed = parameters.filter(({ kind }) => kind !== "receiver" || comment.types.length === parameters.length);
	if (listed.length !== comment.types.length) return;
	const types = entries.flatMap(({ item, text }) => {
		const fresh = change.fresh.find((slot) => !slot.isKept && !isMarker(slot) && textIn(slot, slot) === text);
		const old = comment.types[listed.findIndex((each) => each.start === item?.start)];
		return (fresh && (fresh.type || !old) ? typeOfNew(fresh) : old) ?? [];
	});
	const text = `(${types.join(", ")})`;
	if (types.join() !== comment.types.join()) draft.editBase([{ source, splices: [{ ...comment.list, text }] }]);
}
