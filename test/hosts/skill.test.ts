import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkedArguments, noteUnknownArguments } from "../../src/tools/arguments.ts";
import { DEFINITIONS, GUIDELINES } from "../../src/tools/definitions.ts";

const skill = readFileSync("skills/pi-refactor/SKILL.md", "utf8");

test("the skill gives the advice that Pi and MCP clients get", () => {
	expect(skill).toContain(GUIDELINES.map((guideline) => `- ${guideline}`).join("\n"));
});

test("each of its calls has the arguments of its tool", () => {
	const calls = [...skill.matchAll(/pi-refactor (\w+) '(\{.*\})'/g)];
	expect(calls).toHaveLength(7);
	for (const [, name, json] of calls) {
		expect(checkedArguments(DEFINITIONS[name].parameters, json)).toEqual({ args: JSON.parse(json) });
		expect(noteUnknownArguments(DEFINITIONS[name], JSON.parse(json))).toBeUndefined();
	}
});
