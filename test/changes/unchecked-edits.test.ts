import { expect, test } from "vitest";
import { editsUnreadableCode } from "../../src/changes/unchecked-edits.ts";

// The first edit adds ten characters, so the second one's text stands at 60 to 63.
const file = {
	splices: [
		{ start: 0, end: 0, text: "0123456789" },
		{ start: 50, end: 51, text: "new" },
	],
};

test.each([
	["holds the edit", { start: 40, end: 80 }, true],
	["lies inside the edit", { start: 61, end: 62 }, true],
	["is a missing token at the edit's end", { start: 63, end: 63 }, true],
	["lies between the edits", { start: 20, end: 55 }, false],
])("an old error that %s", (_, error, isUnchecked) => {
	expect(editsUnreadableCode(file, [error], [])).toBe(isUnchecked);
});

test("an error that is reported as new hides nothing", () => {
	const error = { start: 40, end: 80 };
	expect(editsUnreadableCode(file, [error], [error])).toBe(false);
});
