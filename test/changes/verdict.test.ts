// The errors that our check calls new are those that two whole runs of the compiler differ by.
// For other cases: VERDICT_SEED=7 VERDICT_CASES=200 npm test -- verdict
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { relative } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { checkPlan } from "../../src/changes/check.ts";
import { Draft } from "../../src/changes/draft.ts";
import { createHost } from "../../src/tools/host.ts";
import { differences } from "../../text/differences.ts";
import { project, TYPESCRIPT } from "../support/project.ts";
import { cases, filesOf, LANGUAGES } from "./generated-projects.ts";

const SAMPLE = { seed: Number(process.env.VERDICT_SEED ?? 1), numRuns: Number(process.env.VERDICT_CASES ?? 24) };

/** Each error as `file:line`. */
const WHOLE_RUNS = {
	typescript: (made) => made.tscErrors().map((error) => error.replace(/\((\d+),.*/, ":$1")),
	python(made) {
		const pyright = createRequire(import.meta.url).resolve("pyright/index.js");
		const options = { cwd: made.root, encoding: "utf8", maxBuffer: 1e9 };
		const { generalDiagnostics } = JSON.parse(spawnSync(process.execPath, [pyright, "--outputjson"], options).stdout);
		return generalDiagnostics
			.filter(({ severity }) => severity === "error")
			.map(({ file, range }) => `${relative(made.root, file).replaceAll("\\", "/")}:${range.start.line + 1}`);
	},
};

function without(errors, old) {
	const left = [...old];
	return errors.filter((error) => !left.includes(error) || !left.splice(left.indexOf(error), 1)).sort();
}

// The cases lie side by side in one workspace and share nothing, so two runs of the compiler judge them all.
test.for(["typescript", "python"])("on random changes to %s", { timeout: 1_000_000 }, async (name) => {
	const language = LANGUAGES[name];
	const all = (await fc.sample(cases, SAMPLE)).map((each, index) => ({ ...each, id: `case${index}` }));
	const made = project(name === "typescript" ? TYPESCRIPT : { "pyrightconfig.json": {} });
	for (const each of all) made.write(filesOf(language, each.id, each));
	const before = WHOLE_RUNS[name](made);

	const host = createHost({ cwd: made.root, agentDir: made.agentDir, withFileQueue: (_path, run) => run() });
	onTestFinished(() => host.stop());
	const verdicts = new Map();
	for (const each of all) {
		const file = `${each.id}/m${each.at}${each.id}.${language.extension}`;
		const isRefactoring = ["rename", "move"].includes(each.change);
		const judge = isRefactoring ? refactor : edit;
		verdicts.set(each, await judge(host, made, file, each, language));
	}

	const after = WHOLE_RUNS[name](made);
	for (const [each, { errors, isExact }] of verdicts) {
		const inCase = (errors) => errors.filter((error) => error.startsWith(`${each.id}/`));
		const about = `${each.change} at ${each.at} in ${JSON.stringify(filesOf(language, each.id, each), null, 1)}`;
		// A refactoring moves lines, so its errors are only counted.
		if (isExact) expect(errors.toSorted(), about).toEqual(without(inCase(after), inCase(before)));
		else expect(errors.length, about).toBe(inCase(after).length - inCase(before).length);
	}
	const edits = [...verdicts].filter(([, { isExact }]) => isExact);
	const isFar = ([{ at }, { errors }]) => errors.some((error) => Number(/\/[mp](\d)/.exec(error)[1]) > at + 1);
	expect(edits.filter(isFar).length, "errors two modules away").toBeGreaterThan(0);
	expect(edits.filter(([, { files }]) => files < 6).length, "checks that were narrowed").toBeGreaterThan(0);
});

async function edit(host, made, file, each, language) {
	const text = filesOf(language, each.id, each, each.change)[file];
	const { newErrors, compiledFiles } = await host.quietContext(false).read((view) => {
		const source = view.read(made.path(file));
		const draft = new Draft(view).editAll([{ source, splices: differences(source.text, text) }]);
		return checkPlan({ label: "a change", draft, newErrors: "report" }, true);
	});
	made.write({ [file]: text });
	return { errors: newErrors.map(({ file, line }) => `${file}:${line}`), isExact: true, files: compiledFiles };
}

/** One that is refused for its errors is then forced, so that the compiler can judge it too. */
async function refactor(host, _made, file, { change, at }) {
	const symbol = `v${at}`;
	const [tool, args] =
		change === "rename"
			? ["rename_symbol", { file, symbol, newName: "renamed" }]
			: ["move_symbol", { from: file, symbol, to: file.replace(/\/m\d/, "/moved") }];
	const { isError, data } = await host.call(tool, args, { trusted: false });
	const errors = data.newErrors ?? [];
	if (isError && errors.length > 0) await host.call(tool, { ...args, force: true }, { trusted: false });
	return { errors, isExact: false };
}
