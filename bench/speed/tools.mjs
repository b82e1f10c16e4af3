// Every tool, through each host, on projects in each language, beside the project's whole check.
// Writes are dry runs, so that each call meets the same code: they plan and check, and skip the commit.
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { checkout } from "../../scripts/setup.mjs";
import { npmPackage, pythonPackage, scratch } from "../downloads.mjs";
import { timed } from "./bare.mjs";
import { generated } from "./generated.mjs";
import { HOSTS } from "./hosts.mjs";

const SLOW_MS = 5000;
const CHOSEN_HOSTS = process.env.HOSTS?.split(",") ?? Object.keys(HOSTS);

const run = (cwd, program, ...args) => spawnSync(program, args, { cwd, stdio: "ignore" });
const node = (cwd, script, ...args) => run(cwd, process.execPath, join(checkout, "node_modules", script), ...args);
const tsc = ({ root }, folder = ".") => node(root, "typescript-native/bin/tsc", "--noEmit", "-p", folder);
const pyright = ({ root }) => node(root, "pyright/index.js");

const ofGenerated = (language, packages, files, rest) => () => {
	const project = generated(language, packages, files);
	const field = [project.file, "Cart.name"];
	return { ...project, symbol: "tax", field, statement: "net * rate", local: "rate", concept: "cart", ...rest };
};

/** `symbol` is a function in `file` that holds `statement` and `local`. `field` has a name that other members have too. */
const PROJECTS = {
	"TypeScript, 5,000 lines": ofGenerated("typescript", 5, 10, {
		check: (project) => project.packages.map((each) => tsc(project, each)),
	}),
	"TypeScript, zod": () => ({
		root: npmPackage("zod", "3.25.76", "nodenext"),
		file: "src/v4/core/util.ts",
		symbol: "getEnumValues",
		field: ["src/v3/ZodError.ts", "ZodError.issues"],
		statement: "const numericValues",
		local: "values",
		concept: "enum values",
		check: tsc,
	}),
	"TypeScript, a million lines": ofGenerated("typescript", 100, 105, {
		check: (project) => project.packages.map((each) => tsc(project, each)),
	}),
	"Python, pyflakes": () => ({
		root: pythonPackage("pyflakes", "3.4.0"),
		file: "pyflakes/api.py",
		symbol: "isPythonFile",
		field: ["pyflakes/checker.py", "Binding.name"],
		statement: "max_bytes = 128",
		local: "max_bytes",
		concept: "reporter",
		check: pyright,
	}),
	"Python, Django": () => ({
		root: pythonPackage("django", "5.2.9"),
		file: "django/utils/lorem_ipsum.py",
		symbol: "sentence",
		field: ["django/core/paginator.py", "Page.number"],
		statement: 's = ", ".join(sections)',
		local: "sections",
		concept: "lorem ipsum",
		check: pyright,
	}),
	"Go, 10,000 lines": ofGenerated("go", 10, 10, {
		symbol: "Tax",
		check: ({ root }) => run(root, "go", "vet", "./..."),
	}),
	"Rust, 10,000 lines": ofGenerated("rust", 10, 10, {
		check: ({ root }) => run(root, "cargo", "check", "--offline", "--target-dir", join(scratch, "target")),
	}),
	"Java, 10,000 lines": ofGenerated("java", 10, 10, {
		check: ({ root }) => run(root, "javac", "-d", join(scratch, "classes"), ...globSync("**/*.java", { cwd: root })),
	}),
};

/** By their titles. The first one meets a cold host. */
function callsIn({ root, file, symbol, field, statement, local, concept }) {
	const lines = readFileSync(join(root, file), "utf8").split("\n");
	const lineOf = (text, from = 0) => lines.findIndex((each, index) => index >= from && each.includes(text)) + 1;
	const start = lineOf(`${symbol}(`);
	const line = lineOf(statement, start);
	const declarationLine = lineOf(`${local} =`, start) || lineOf(`${local} :=`, start);
	const other = join(dirname(file), `Other${extname(file)}`);
	const lookUp = ["find_references", { name: symbol, file }];
	const dry = (name, args) => [name, { ...args, dryRun: true }];
	const edit = { file, symbol, find: statement, replace: statement.replace(" ", "  ") };
	return {
		"find_references, cold": lookUp,
		find_references: lookUp,
		find_symbol: ["find_symbol", { name: symbol }],
		file_outline: ["file_outline", { file }],
		inspect_symbol: ["inspect_symbol", { file, symbol }],
		check_files: ["check_files", { files: [file] }],
		find_unused: ["find_unused", { files: [dirname(file)] }],
		find_replace: ["find_replace", { regexQuery: symbol, files: [`**/*${extname(file)}`] }],
		structural_replace: ["structural_replace", { pattern: `${symbol}($$$ALL)`, files: [`**/*${extname(file)}`] }],
		replace_in_symbol: dry("replace_in_symbol", edit),
		replace_function: ["replace_function", { path: file, name: symbol }],
		insert_symbol: dry("insert_symbol", { file, content: extname(file) === ".py" ? "# A note." : "// A note." }),
		rename_symbol: dry("rename_symbol", { file, symbol, newName: `${symbol}Two` }),
		"rename_symbol, a common field": dry("rename_symbol", { file: field[0], symbol: field[1], newName: "otherField" }),
		rename_concept: dry("rename_concept", { from: concept, to: "other thing" }),
		change_signature: dry("change_signature", { file, symbol, parameters: signatureFor(file, lines[start - 1]) }),
		move_symbol: dry("move_symbol", { symbol, from: file, to: other }),
		move_file: dry("move_file", { from: file, to: other }),
		extract_function: dry("extract_function", { file, line, name: "part" }),
		inline_symbol: dry("inline_symbol", { file, symbol: local, line: declarationLine }),
		delete_symbol: dry("delete_symbol", { file, symbol, force: true }),
		delete_file: dry("delete_file", { file, force: true }),
		code_action: ["code_action", { file, line }],
		apply_steps: dry("apply_steps", { steps: [{ tool: "replace_in_symbol", args: edit }] }),
	};
}

/** The function's one parameter, if it has any, and a new one. */
function signatureFor(file, head) {
	const added = {
		".ts": "extra: number",
		".py": "extra",
		".go": "extra int",
		".rs": "extra: i32",
		".java": "int extra",
	};
	const old = /\((?:int )?(\w+)/.exec(head)?.[1];
	return [...(old ? [{ code: old }] : []), { code: added[extname(file)], value: "1" }];
}

async function measure(title, project) {
	const table = {};
	const enter = (row, host, value) => Object.assign(table, { [row]: { ...table[row], [host]: value } });
	for (const name of CHOSEN_HOSTS) {
		const host = await HOSTS[name](project.root);
		for (const [row, call] of Object.entries(callsIn(project))) {
			const { ms, isError, text } = await host.call(...call);
			if (isError) console.error(`${title}, ${row}: ${text.slice(0, 300)}`);
			else if (ms > SLOW_MS) console.error(`${title}, ${row}: ${Math.round(ms)} ms`);
			enter(row, name, isError ? `refused, ${Math.round(ms)}` : Math.round(ms));
		}
		enter("peak memory, MB", name, Math.round(host.memory()));
		await host.close();
	}
	const { ms } = await timed(() => project.check(project));
	console.log(`${title}, in ms. Its whole check takes ${Math.round(ms)} ms.`);
	console.table(table);
}

export const TOOLS = Object.fromEntries(
	Object.entries(PROJECTS).map(([title, prepare]) => [`tools ${title}`, () => measure(title, prepare())]),
);
