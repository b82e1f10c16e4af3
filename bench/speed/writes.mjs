// Writes with a warm server, against the check that an agent would otherwise run.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { checkout } from "../../scripts/setup.mjs";
import { timed } from "./bare.mjs";
import { django, effect, rxjs } from "./corpora.mjs";
import { baseMemory, inPi, median, ownMegabytes, ROUNDS, repeated, report } from "./measure.mjs";

const node = (cwd, script, ...args) =>
	spawnSync(process.execPath, [join(checkout, "node_modules", script), ...args], { cwd, stdio: "ignore" });
const tsc = (root) => node(root, "typescript-native/bin/tsc", "--noEmit", "-p", ".");
const pyright = (root) => node(root, "pyright/index.js");

const TEXT = "django/utils/text.py";
const CASES = [
	[
		"effect, edit",
		effect,
		tsc,
		0.1,
		"replace_in_symbol",
		{ file: "src/Function.ts", symbol: "pipe", find: "switch (", replace: "switch  (" },
	],
	[
		"effect, move",
		effect,
		tsc,
		0.5,
		"move_symbol",
		{ symbol: "getBugErrorMessage", from: "src/internal/errors.ts", to: "src/internal/bug.ts" },
	],
	[
		"effect, rename",
		effect,
		tsc,
		1.25,
		"rename_symbol",
		{ file: "src/Function.ts", symbol: "dual", newName: "dualForm" },
	],
	["rxjs, folder", rxjs, tsc, 2, "move_file", { from: "src/internal/operators", to: "src/internal/steps" }],
	[
		"django, edit",
		django,
		pyright,
		0.05,
		"replace_in_symbol",
		{ file: TEXT, symbol: "capfirst", find: "return ", replace: "return  " },
	],
	[
		"django, rename",
		django,
		pyright,
		0.25,
		"rename_symbol",
		{ file: TEXT, symbol: "capfirst", newName: "capital_first" },
	],
	[
		"django, move",
		django,
		pyright,
		0.3,
		"move_symbol",
		{ symbol: "capfirst", from: TEXT, to: "django/utils/capitals.py" },
	],
];

async function once(corpus, check, tool, args) {
	const { root, file, name } = corpus();
	const { ms, memory } = await inPi(root, async (call, pi) => {
		await call("find_references", { file, name });
		return { ...(await call(tool, args)), memory: ownMegabytes(pi) };
	});
	const bare = await timed(() => check(root));
	return { ms, bare: bare.ms, inside: memory.pi - (await baseMemory(root)), parser: memory.parser };
}

export const WRITES = Object.fromEntries(
	CASES.map(([title, corpus, check, limit, tool, args]) => [
		`write ${title}`,
		async () => {
			const rounds = await repeated(ROUNDS, () => once(corpus, check, tool, args));
			const [ms, bare, inside, parser] = ["ms", "bare", "inside", "parser"].map((key) =>
				Math.round(median(rounds.map((round) => round[key]))),
			);
			report(title, ms / bare, limit, "times", `${ms} ms, against ${bare} ms`);
			report(`own peak memory, ${title}`, inside + parser, 200, "MB", `${inside} in Pi, ${parser} in the parser`);
		},
	]),
);
