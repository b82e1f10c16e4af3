// Errors that are kept from call to call are those of the files as they are, whoever has changed them and in whatever order.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lines, project, TYPESCRIPT } from "../support/project.ts";

// `user` has an error when `value` gives text. `apart` has one when it gives text itself.
const LANGUAGES = {
	ts: {
		settings: TYPESCRIPT,
		value: (result) => lines(`export function give() { return ${result}; }`),
		user: (result) =>
			lines(
				'import { give } from "./value.js";',
				"export const n: number = give();",
				`export function own() { return ${result}; }`,
			),
		apart: (result) => lines(`export function own(): number { return ${result}; }`),
	},
	py: {
		settings: { "pyrightconfig.json": {} },
		value: (result) => lines(`def give(): return ${result}`),
		user: (result) => lines("from value import give", "n: int = give()", `def own(): return ${result}`),
		apart: (result) => lines(`def own() -> int: return ${result}`),
	},
};

const event = fc.record({
	name: fc.constantFrom("value", "value", "user", "apart"),
	how: fc.constantFrom("tool", "tool", "dry run", "dry run, then tool", "someone else"),
	looks: fc.boolean(),
});

test.for(["ts", "py"])("after random writes, dry runs and saves in %s files", async (extension) => {
	const language = LANGUAGES[extension];
	const fileOf = (name) => `${name}.${extension}`;
	const failing = ({ value, apart }) => [
		...(apart === "1" ? [] : [fileOf("apart")]),
		...(value === "1" ? [] : [fileOf("user")]),
	];
	let results = { value: "1", user: "1", apart: "1" };
	const made = project(language.settings);
	for (const name of Object.keys(results)) made.write({ [fileOf(name)]: language[name]("1") });
	const host = made.host();

	for (const { name, how, looks } of await fc.sample(event, { seed: 3, numRuns: 30 })) {
		const next = { ...results, [name]: results[name] === "1" ? '"text"' : "1" };
		const edit = {
			file: fileOf(name),
			symbol: name === "value" ? "give" : "own",
			find: results[name],
			replace: next[name],
		};
		const added = failing(next).filter((file) => !failing(results).includes(file));
		for (const way of how.split(", then ")) {
			if (way === "someone else") made.write({ [fileOf(name)]: language[name](next[name]) });
			else {
				const { data } = await host.call("replace_in_symbol", { ...edit, dryRun: way === "dry run" });
				expect(data.newErrors.map(({ file }) => file)).toEqual(added);
			}
		}
		if (how !== "dry run") results = next;
		if (!looks) continue;
		const { data } = await host.call("check_files", { files: Object.keys(results).map(fileOf) });
		expect(data.errors.map(({ file }) => file)).toEqual(failing(results));
	}
});
