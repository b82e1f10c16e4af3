// A test narrows the type of a variable, but not that of most expressions. A read that relied on it then has to say its type.
//     const row = rows[i]?.cells; if (row) show(row);   →   if (rows[i]?.cells) show(rows[i]?.cells!);
import { contains, type Step } from "../flow/flow.ts";
import { MARK } from "../redirect/marks.ts";
import type { Replacement } from "../server-edits.ts";
import { statementOf } from "./code.ts";
import type { ValueDefinition } from "./definition.ts";
import { shownTypesOf } from "./shown-types.ts";
import type { Declared } from "./target.ts";

/** The marks, each with an assertion where its read has a narrower type than the variable. */
export async function withAssertions(
	{ view, code: { source } }: Declared,
	{ assignment: { write, reads } }: ValueDefinition,
	marks: readonly Replacement[],
): Promise<Replacement[]> {
	const typeRules = view.languageOf(source).functions?.extraction?.typesFor(source);
	const shown = await shownTypesOf(view, source, [{ ...write, kind: "read" }, ...reads]);
	const declared = [...shown].find(([step]) => step.start === write.start)?.[1];
	const assertedAt = (read: Step): string | undefined => {
		const narrowed = shown.get(read);
		const isNarrowed = narrowed !== undefined && declared !== undefined && narrowed !== declared;
		const assertion = isNarrowed && !read.isType ? typeRules?.assertion?.(declared, narrowed) : undefined;
		if (!assertion) return undefined;
		// Without semicolons, a parenthesis would continue the line above.
		if (!assertion.isPostfix && statementOf(read)?.start === read.start) return undefined;
		return assertion.isPostfix ? MARK + assertion.text : `(${MARK}${assertion.text})`;
	};
	return marks.map((mark) => {
		const read = reads.find((each) => mark.source === source && contains(mark, each));
		const asserted = read && assertedAt(read);
		return asserted ? { ...mark, text: mark.text.replace(MARK, () => asserted) } : mark;
	});
}
