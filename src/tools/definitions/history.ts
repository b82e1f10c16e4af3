// The tools that keep something from call to call.
import { result } from "../results.ts";
import { boolean, number, object, oneOf, optional, string } from "../schema.ts";
import { type Definition, file } from "./definition.ts";

const history = {
	parameters: object({ file, steps: optional(number()), allFiles: optional(boolean("Every file of that operation")) }),
	result: result("applied", "changed", "checked", "newErrors"),
};

export const HISTORY = {
	undo_file: {
		summary: "Undo a change",
		description: "Undo these tools' last change to a file, keeping later edits.",
		...history,
	},
	redo_file: {
		summary: "Redo a change",
		description: "Redo an undone change.",
		...history,
	},
	clipboard: {
		summary: "Keep a text between calls",
		description: "Keep one text, across sessions.",
		parameters: object({
			action: oneOf(["store", "get", "status", "clear"]),
			text: optional(string()),
			consume: optional(boolean("With get: also clear")),
		}),
		result: result("notice"),
	},
} satisfies Record<string, Definition>;
