// A generated program prints the same after code is extracted from it or inlined.
// For other cases: FLOW_SEED=7 FLOW_CASES=300 npm test -- behaviour
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { generate, picker } from "./generated-functions.ts";

const SEEDS = (process.env.FLOW_SEED ?? "1").split(",").map(Number);
const CASES = Number(process.env.FLOW_CASES ?? 20);
const FUNCTIONS_PER_FILE = 10;

const RUNS = { javascript: (made, file) => made.node(file), python: (made, file) => made.python(file) };

/** Each gives the arguments of a call, or nothing if the function has no such place. */
const OPERATIONS = {
	statements: ({ runs }, pick, name) => ["extract_function", { ...pick(runs), name }],
	expressions: ({ expressions }, pick, name) => expressions[0] && ["extract_function", { ...pick(expressions), name }],
	variables: ({ constants }, pick) => constants[0] && ["inline_symbol", pick(constants)],
	functions: ({ helper }) => ["inline_symbol", { symbol: helper }],
};
/** Most values here have an effect, and many calls stand where no statement can go before them. */
const LEAST_APPLIED = { statements: 0.8, expressions: 0.8, variables: 0.2, functions: 0.2 };

const kinds = Object.keys(RUNS).flatMap((language) => Object.keys(OPERATIONS).map((kind) => [kind, language]));

test.for(kinds)("%s in %s", { timeout: 1_000_000 }, async ([kind, language]) => {
	const made = project({ "package.json": { type: "module" } });
	// Only the calls of a function need a server to find them.
	const host = made.configure(kind === "functions" ? {} : { languages: { [language]: { server: false } } }).host();
	const replies = [];
	for (const pick of await Promise.all(SEEDS.map(picker))) {
		for (let done = 0; done < CASES; done += FUNCTIONS_PER_FILE) {
			const { file, text, functions } = generate(language, FUNCTIONS_PER_FILE, pick);
			const before = RUNS[language](made.write({ [file]: text }), file);
			// From the bottom up, so that the lines of the functions above stay as they are.
			for (const [index, each] of [...functions.entries()].reverse()) {
				const [tool, args] = OPERATIONS[kind](each, pick, `part${index}`) ?? [];
				if (tool) replies.push(await host.call(tool, { file, ...args }));
			}
			expect(RUNS[language](made, file), `${text}\nbecame\n${made.read(file)}`).toBe(before);
		}
	}
	const refusals = replies.filter(({ isError }) => isError).map(({ text }) => text);
	expect(refusals.filter((text) => /syntax error|internal|bug/i.test(text))).toEqual([]);
	expect(1 - refusals.length / replies.length, refusals.join("\n")).toBeGreaterThan(LEAST_APPLIED[kind]);
});
