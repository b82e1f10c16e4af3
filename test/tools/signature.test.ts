import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lines, project } from "../support/project.ts";

const NAMES = ["a", "b", "c", "d"];

const cases = fc.record({
	required: fc.nat(3),
	size: fc.integer({ min: 1, max: 4 }),
	order: fc.shuffledSubarray([...NAMES, "fresh"], { minLength: 1 }),
	freshIsOptional: fc.boolean(),
	renamed: fc.nat(6),
	starAt: fc.nat(7),
	calls: fc.array(fc.record({ byPosition: fc.nat(4), named: fc.shuffledSubarray(NAMES) }), {
		minLength: 4,
		maxLength: 4,
	}),
});

// Each function prints what its parameters hold, in an order that no signature changes.
const LANGUAGES = {
	py: {
		declare: (name, parameters, body) => `def ${name}(${parameters}): print(${body})`,
		run: ["python3", "-B"],
		hasKeywords: true,
	},
	mjs: {
		declare: (name, parameters, body) => `function ${name}(${parameters}) { console.log(${body}); }`,
		run: [process.execPath],
	},
};

function programOf({ declare, hasKeywords }, { required, size, order, calls, renamed, starAt, freshIsOptional }, name) {
	const old = NAMES.slice(0, size);
	const isOptional = (each) => (each === "fresh" ? freshIsOptional : old.indexOf(each) >= required);
	const kept = old.filter((each) => order.includes(each));
	const callOf = ({ byPosition, named }) => {
		const count = Math.min(size, hasKeywords ? byPosition : Math.max(byPosition, required));
		const keywords = [...new Set([...named, ...old.slice(0, required)])].filter((each) => old.indexOf(each) >= count);
		const values = old.slice(0, count).map((each) => `"${each}"`);
		return `${name}(${[...values, ...(hasKeywords ? keywords.map((each) => `${each}="${each}!"`) : [])].join(", ")})`;
	};
	const wanted = order.filter((each) => each === "fresh" || kept.includes(each));
	const parameters = wanted
		.toSorted((a, b) => (hasKeywords ? isOptional(a) - isOptional(b) : 0))
		.map((each) => {
			if (each === "fresh") return { code: freshIsOptional ? "fresh=0" : "fresh", value: "7" };
			return each === old[renamed] ? { code: "other", was: each } : { code: each };
		});
	if (hasKeywords && starAt < parameters.length) parameters.splice(starAt, 0, { code: "*" });
	const declared = old.map((each) => (isOptional(each) ? `${each}="no ${each}"` : each)).join(", ");
	const text = [declare(name, declared, [`"${name}"`, ...kept].join(", ")), ...calls.map(callOf)];
	return { text, parameters };
}

test.each(Object.keys(LANGUAGES))("every call binds what it bound before: %s", async (ending) => {
	const language = LANGUAGES[ending];
	const programs = (await fc.sample(cases, { seed: 5, numRuns: 25 })).map((each, index) =>
		programOf(language, each, `f${index}`),
	);
	const file = `main.${ending}`;
	const made = project({ [file]: lines(...programs.flatMap(({ text }) => text)) });
	const [program, ...options] = language.run;
	const run = () => execFileSync(program, [...options, made.path(file)], { encoding: "utf8" });
	const printed = run();
	const steps = programs.map(({ parameters }, index) => ({
		tool: "change_signature",
		args: { file, symbol: `f${index}`, parameters },
	}));
	const { data } = await made.host().ok("apply_steps", { steps });
	expect([data.complete, run()]).toEqual([true, printed]);
	expect(made.read(file)).toMatch(/\(.*\bfresh\b/);
});
