// `npm start` shows a refactoring of a sample project. `npm start -- FOLDER TOOL 'JSON'` runs one tool on your code.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ScriptedPi } from "./scripted-pi.mjs";
import { checkout, fail, setUp } from "./setup.mjs";

const USAGE = `Usage:
  npm start                         refactor a copy of a sample project, step by step
  npm start -- FOLDER TOOL 'JSON'   run one tool on the code in FOLDER

Example:
  npm start -- ../shop find_references '{"name": "total"}'`;
const LABEL =
	"Real Pi with a scripted model: the calls are fixed, no language model is used, and the replies are real.";
const SAMPLE = join(checkout, "fixtures/demo");
const TAX = { file: "src/tax.ts", symbol: "tax" };
const VAT = { file: "src/tax.ts", symbol: "vat" };
const CALLS = [
	["find_references", { name: "tax" }],
	["delete_symbol", TAX, { isRefused: true }],
	["structural_replace", { pattern: "$NET + tax($NET)", files: ["src/**"], uses: TAX }],
	["code_action", { file: "src/cart.ts", line: 20, text: "tax(this.subtotal())" }],
	[
		"apply_steps",
		{
			steps: [
				{ tool: "rename_symbol", args: { ...TAX, newName: "vat" } },
				{
					tool: "change_signature",
					args: { ...VAT, parameters: [{ code: "amount" }, { code: "rate: number", value: "0.2" }] },
				},
				{ tool: "replace_in_symbol", args: { ...VAT, find: "RATE", replace: "rate" } },
				{ tool: "delete_symbol", args: { file: "src/tax.ts", symbol: "RATE" } },
				{ tool: "move_file", args: { from: "src/tax.ts", to: "src/pricing/vat.ts" } },
			],
		},
	],
	["undo_file", { file: "src/cart.ts", allFiles: true }],
];

async function showSample() {
	const node = setUp();
	const scratch = mkdtempSync(join(tmpdir(), "pi-refactor-demo-"));
	const cwd = join(scratch, "shop");
	cpSync(SAMPLE, cwd, { recursive: true });
	const pi = new ScriptedPi({ node, cwd, agentDir: join(scratch, "agent") });
	try {
		console.log(`${LABEL}\nWorking on a temporary copy of fixtures/demo.`);
		for (const [name, args, { isRefused = false } = {}] of CALLS) {
			const { text, isError } = await pi.call(name, args);
			console.log(`\n> ${name} ${JSON.stringify(args).replaceAll('{"tool"', '\n    {"tool"')}\n${text}`);
			if (isError !== isRefused) return false;
			if (name === "apply_steps") console.log(`\nNew on disk:\n${newLines(SAMPLE, cwd).join("\n")}`);
		}
		const isRestored = isDeepStrictEqual(filesIn(SAMPLE), filesIn(cwd));
		console.log(isRestored ? "\nEvery file is as it was.\n" : "\nThe undo left changes behind.\n");
		console.log("To try your own code: npm start -- FOLDER TOOL 'JSON'");
		return isRestored;
	} finally {
		await pi.close();
		rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
	}
}

function filesIn(root) {
	const files = readdirSync(root, { recursive: true }).filter((file) => statSync(join(root, file)).isFile());
	return new Map(files.sort().map((file) => [file, readFileSync(join(root, file), "utf8").split("\n")]));
}

function newLines(original, copy) {
	const old = new Set([...filesIn(original).values()].flat());
	return [...filesIn(copy)].flatMap(([file, lines]) =>
		lines.flatMap((line, at) => (old.has(line) ? [] : `  ${file}:${at + 1}  ${line.trim()}`)),
	);
}

async function runTool(folder, name, json) {
	// npm runs scripts in the checkout, and says here where the user was.
	const cwd = resolve(process.env.INIT_CWD ?? ".", folder);
	if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) fail(`${cwd} is not a folder.\n\n${USAGE}`);
	const args = parseArguments(json);
	const node = setUp();
	// Apart from the user's own Pi settings, and kept, so that a later run can undo this one.
	const agentDir = join(checkout, ".cache", "agent");
	mkdirSync(agentDir, { recursive: true });
	console.error(`${LABEL}\n`);
	const pi = new ScriptedPi({ node, cwd, agentDir });
	try {
		const { text, isError } = await pi.call(name, args);
		console.log(text);
		if (text === `Tool ${name} not found`) console.error("docs/tools.md lists the tools.");
		return !isError;
	} finally {
		await pi.close();
	}
}

function parseArguments(json) {
	let problem = "they are not an object";
	try {
		const args = JSON.parse(json);
		if (args !== null && typeof args === "object" && !Array.isArray(args)) return args;
	} catch (error) {
		problem = error.message;
	}
	return fail(`The tool's arguments must be one JSON object in quotes: ${problem}\n\n${USAGE}`);
}

const words = process.argv.slice(2);
try {
	if (["--help", "-h"].includes(words[0])) console.log(USAGE);
	else if (words.length === 0) process.exitCode = (await showSample()) ? 0 : 1;
	else if (words.length === 3) process.exitCode = (await runTool(...words)) ? 0 : 1;
	else fail(`Expected a folder, a tool and its arguments, or nothing.\n\n${USAGE}`);
} catch (error) {
	fail(error.message);
}
