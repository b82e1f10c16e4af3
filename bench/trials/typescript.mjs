// A TypeScript package under trial: compiled by tsc, run by Node, and linted by Biome.
import { spawnSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { checkout } from "../../scripts/setup.mjs";
import { npmPackage } from "../downloads.mjs";
import { inlinableFinder } from "./inlinable.mjs";

const BIOME = {
	files: { includes: ["src/**"] },
	linter: {
		rules: { recommended: false, correctness: { noUnusedImports: "error" }, style: { useImportType: "error" } },
	},
};

/**
 * A package is run by a `program`, which becomes src/trial.ts and so is refactored along with it, or else by its own tests
 * under Vitest. `adapt` removes or changes what needs more than that.
 */
export function typescriptPackage(name, version, { program, adapt }) {
	const root = npmPackage(name, version, program ? "commonjs" : "nodenext");
	const out = `${root}.out`;
	adapt?.(root);
	if (program) {
		for (const tests of globSync("src/**/__tests__", { cwd: root })) rmSync(join(root, tests), { recursive: true });
		writeFileSync(join(root, "src/trial.ts"), program);
	}
	writeFileSync(join(root, "biome.json"), JSON.stringify(BIOME));
	mkdirSync(join(root, "node_modules"));
	for (const tool of program ? ["@biomejs"] : ["@biomejs", "@types", "vitest"])
		symlinkSync(join(checkout, "node_modules", tool), join(root, "node_modules", tool), "junction");
	const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
	const biome = (...args) =>
		node(join(checkout, "node_modules/@biomejs/biome/bin/biome"), "check", "--max-diagnostics=none", ...args);
	const compile = () => {
		rmSync(out, { recursive: true, force: true });
		const tsc = join(checkout, "node_modules/typescript-native/bin/tsc");
		return [...node(tsc, "-p", ".", "--rootDir", "src", "--outDir", out).stdout.matchAll(/^.*error (TS\d+).*/gm)];
	};
	const runProgram = () => node("-e", "globalThis.__DEV__ = true; require(process.argv[1])", join(out, "trial.js"));
	const runTests = () => {
		const vitest = join(checkout, "node_modules/vitest/vitest.mjs");
		const { stdout, stderr } = node(
			vitest,
			"run",
			"--no-isolate",
			"--no-cache",
			"--maxWorkers=1",
			"--reporter=json",
			"--outputFile",
			`${out}.json`,
		);
		const { numPassedTests, numFailedTests, success } = JSON.parse(readFileSync(`${out}.json`, "utf8"));
		return {
			status: success ? 0 : 1,
			stdout: `${numPassedTests} passed`,
			stderr: `${stdout}${stderr}${numFailedTests} failed`,
		};
	};
	// Some packages depend on the order of their imports, and then go without that rule.
	biome("--write", "--unsafe", "--assist-enabled=false");
	const sorts = !globSync("src/internal.ts", { cwd: root }).length;
	writeFileSync(join(root, "biome.json"), JSON.stringify({ ...BIOME, assist: { enabled: sorts } }));
	for (let pass = 0; pass < 2; pass++) biome("--write");
	const inlinableIn = inlinableFinder(root);
	return {
		root,
		extension: ".ts",
		parameter: (name) => ({ required: `${name}: number`, optional: `${name}?: number` }),
		files: () => globSync("src/**/*.ts", { cwd: root, exclude: (path) => /(\.d|\.test|trial)\.ts$/.test(path) }).sort(),
		declarations: (file) => declarationsIn(file, readFileSync(join(root, file), "utf8")),
		bodies: (file) => ({
			blocks: blocksIn(file, readFileSync(join(root, file), "utf8")),
			get inlinable() {
				return inlinableIn(file);
			},
		}),
		plainImports,
		compile,
		run: program ? runProgram : runTests,
		lint: () => [...biome("--reporter=github").stdout.matchAll(/^::error title=([^,]+).*/gm)],
	};
}

/** The first and the last line of each statement that takes names from another module. */
function plainImports(text) {
	const source = ts.createSourceFile("module.ts", text, ts.ScriptTarget.Latest, true);
	const lineAt = (offset) => source.getLineAndCharacterOfPosition(offset).line + 1;
	return source.statements
		.filter((node) => node.moduleSpecifier && (node.importClause || ts.isExportDeclaration(node)))
		.map((node) => [lineAt(node.getStart()), lineAt(node.end)]);
}

/** The blocks of a file, each a list of statements by their first and last line. */
function blocksIn(file, text) {
	const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
	const lineAt = (offset) => source.getLineAndCharacterOfPosition(offset).line + 1;
	const blocks = [];
	const visit = (node) => {
		if (ts.isBlock(node) && node.statements.length > 0)
			blocks.push(node.statements.map((statement) => [lineAt(statement.getStart()), lineAt(statement.end)]));
		ts.forEachChild(node, visit);
	};
	visit(source);
	return blocks;
}

function declarationsIn(file, text) {
	const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
	const entry = (node, owner) => {
		if (!node.name || !ts.isIdentifier(node.name)) return [];
		const signature = ts.isFunctionLike(node)
			? node
			: node.initializer && ts.isArrowFunction(node.initializer) && node.initializer;
		const given = (signature && !ts.isAccessor(node) && signature.parameters) || undefined;
		const isPlain = given?.every(
			({ name, dotDotDotToken }) => ts.isIdentifier(name) && name.text !== "this" && !dotDotDotToken,
		);
		return {
			name: node.name.text,
			owner,
			line: source.getLineAndCharacterOfPosition(node.name.getStart()).line + 1,
			parameters: isPlain
				? given.map((each) => ({ name: each.name.text, isRequired: !each.questionToken && !each.initializer }))
				: undefined,
		};
	};
	return source.statements.flatMap((statement) => {
		if (ts.isVariableStatement(statement)) return statement.declarationList.declarations.flatMap((each) => entry(each));
		const members = ts.isClassDeclaration(statement)
			? statement.members.flatMap((each) => entry(each, statement.name?.text))
			: [];
		return [entry(statement), members].flat();
	});
}
