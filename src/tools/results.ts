// The structured results that tools declare. Every field but `text` is optional, because a refusal has few of them.
import { boolean, list, number, object, oneOf, optional, type Schema, string } from "./schema.ts";

const place = { file: string(), line: number() };
const symbols = list(object({ name: string(), qualifiedName: string(), kind: string(), ...place, endLine: number() }));
const errors = list(object({ ...place, message: string() }));

const FIELDS = {
	source: oneOf(["server", "syntax", "heuristic"]),
	complete: boolean(),
	gaps: list(object({ ...place, reason: string() })),
	leftovers: list(object({ file: string(), line: optional(number()) })),
	symbols,
	candidates: symbols,
	references: list(object({ ...place, column: number(), kind: oneOf(["definition", "import", "call", "reference"]) })),
	matches: list(object({ ...place, column: number() })),
	actions: list(object({ title: string(), kind: string() })),
	notice: string(),
	applied: boolean(),
	changed: list(object({ file: string(), lineShift: number() })),
	checked: oneOf(["compiler", "syntax", "none"]),
	newErrors: errors,
	errors,
};

type Field = keyof typeof FIELDS;

export const WRITE: Field[] = ["source", "candidates", "applied", "changed", "checked", "newErrors"];
export const REACH: Field[] = ["complete", "gaps"];

export function result(...fields: Field[]): Schema {
	return object({
		text: string(),
		...Object.fromEntries(fields.map((field) => [field, optional(FIELDS[field] as Schema)])),
	});
}
