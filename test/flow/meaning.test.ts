// Two versions of a function that the guard on code actions calls the same print the same.
// For other cases: FLOW_SEED=7 FLOW_CASES=3000 npm test -- meaning
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { createSource } from "../../src/code/source.ts";
import { View } from "../../src/code/view.ts";
import { Workspace } from "../../src/code/workspace.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { haveSameMeaning } from "../../src/refactor/code-action/meaning/same-meaning.ts";
import { Version } from "../../src/refactor/code-action/meaning/version.ts";
import { flowOf } from "../../src/refactor/flow/flow.ts";
import { differences } from "../../text/differences.ts";
import { project } from "../support/project.ts";
import { generate, picker } from "./generated-functions.ts";

const CASES = Number(process.env.FLOW_CASES ?? 150);

const isSimple = (line = "") => /^ +(?!let |const ).*;$/.test(line);

/** Each changes one place, and may or may not change what the code does. */
const MUTATIONS = [
	(lines, at) => isSimple(lines[at]) && lines.toSpliced(at, 1),
	(lines, at) => isSimple(lines[at]) && lines.toSpliced(at, 0, lines[at]),
	(lines, at) => isSimple(lines[at]) && isSimple(lines[at + 1]) && lines.toSpliced(at, 2, lines[at + 1], lines[at]),
	(lines, at) => isSimple(lines[at]) && lines[at + 1].trim() === "}" && lines.toSpliced(at, 2, "}", lines[at]),
	(lines, at) => lines.with(at, lines[at].replace(/\ba\b/, "b")),
	(lines, at) =>
		lines.with(
			at,
			lines[at].replace(/break|continue/, (jump) => (jump === "break" ? "continue" : "break")),
		),
	(lines, at) => {
		const [, name, value] = /const (t\d+) = (.*);/.exec(lines[at]) ?? [];
		return (
			name && lines.toSpliced(at, 1).map((line) => line.replaceAll(new RegExp(`\\b${name}\\b`, "g"), `(${value})`))
		);
	},
];

function printedBy(text) {
	const printed = [];
	try {
		runInNewContext(text, { console: { log: (...values) => printed.push(values.join()) } });
	} catch (error) {
		return error.name;
	}
	return printed.join("\n");
}

test("versions with the same meaning print the same", { timeout: 1_000_000 }, async ({ onTestFinished }) => {
	const made = project({});
	const workspace = new Workspace({ cwd: made.root, agentDir: made.agentDir }, GRAMMARS);
	onTestFinished(() => workspace.analyzer.stop());
	const view = new View({ workspace, config: { languages: {} } });
	const flowIn = (text) => flowOf(view, createSource(`${made.root}/main.js`, text));
	const pick = await picker(Number(process.env.FLOW_SEED?.split(",")[0] ?? 1));
	const verdicts = [];
	while (verdicts.length < CASES) {
		const { text, functions } = generate("javascript", 1, pick);
		const lines = text.split("\n");
		for (const mutate of MUTATIONS) {
			const mutants = functions[0].runs.flatMap(({ line }) => (mutate(lines, line - 1) || lines).join("\n"));
			const mutant = pick([...new Set(mutants)].filter((each) => each !== text));
			const printed = mutant && printedBy(mutant);
			// The compiler's check refuses such code.
			if (!mutant || ["SyntaxError", "ReferenceError"].includes(printed) || printed.includes("not defined")) continue;
			const [before, after] = Version.pair(await flowIn(text), await flowIn(mutant), differences(text, mutant));
			verdicts.push(haveSameMeaning(before, after, () => new Map()));
			if (verdicts.at(-1)) expect(printed, `${text}\nbecame\n${mutant}`).toBe(printedBy(text));
		}
	}
	expect(verdicts.filter(Boolean).length).toBeGreaterThan(CASES / 20);
});
