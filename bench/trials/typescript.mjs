// A TypeScript package under trial: compiled by tsc, run by Node, and linted by Biome.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import ts from "typescript";
import { checkout } from "../../scripts/setup.mjs";
import { npmPackage, workspace } from "../downloads.mjs";
import { inlinableFinder, SCRIPTS } from "./inlinable.mjs";

const NOT_PROGRAM = /(\.d|\.test|\.test-d|\.spec|trial)\.m?tsx?$/;
const BIOME_PROGRAM = "node_modules/@biomejs/biome/bin/biome";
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
	const node = (...args) => nodeIn(root, ...args);
	const biome = (...args) => biomeIn(root, ...args);
	const compile = () => {
		rmSync(out, { recursive: true, force: true });
		const tsc = join(checkout, "node_modules/typescript-native/bin/tsc");
		return errorsIn(node(tsc, "-p", ".", "--rootDir", "src", "--outDir", out));
	};
	const runProgram = () => node("-e", "globalThis.__DEV__ = true; require(process.argv[1])", join(out, "trial.js"));
	// Some packages depend on the order of their imports, and then go without that rule.
	biome("--write", "--unsafe", "--assist-enabled=false");
	const sorts = !globSync("src/internal.ts", { cwd: root }).length;
	writeFileSync(join(root, "biome.json"), JSON.stringify({ ...BIOME, assist: { enabled: sorts } }));
	for (let pass = 0; pass < 2; pass++) biome("--write");
	return {
		...scriptsIn(root),
		compile,
		run: program ? runProgram : () => runTests(root, "--no-isolate"),
		lint: () => complaintsIn(biome("--reporter=github")),
	};
}

/** A copy of an installed checkout with its code in `src`, as it is: its own TypeScript, Vitest, and Biome, Oxfmt or Prettier judge it. */
export function typescriptApplication(folder) {
	const root = workspace({});
	cpSync(folder, root, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
	symlinkSync(join(folder, "node_modules"), join(root, "node_modules"), "junction");
	const formatter = globSync(".oxfmtrc.json*", { cwd: root }).length ? "oxfmt/bin/oxfmt" : "prettier/bin/prettier.cjs";
	const unformatted = () => nodeIn(root, join("node_modules", formatter), "--list-different", "src").stdout;
	return {
		...scriptsIn(root),
		compile: () => errorsIn(nodeIn(root, "node_modules/typescript/bin/tsc", "--noEmit")),
		run: () => runTests(root),
		lint: () =>
			existsSync(join(root, BIOME_PROGRAM))
				? complaintsIn(biomeIn(root, "--reporter=github", "src"))
				: [...unformatted().matchAll(/^.+$/gm)].map(([file]) => [`${file} is not formatted`, "format"]),
	};
}

function nodeIn(cwd, ...args) {
	const env = { ...process.env, PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
	return spawnSync(process.execPath, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 28 });
}

const biomeIn = (cwd, ...args) => nodeIn(cwd, BIOME_PROGRAM, "check", "--max-diagnostics=none", ...args);
const complaintsIn = ({ stdout }) => [...stdout.matchAll(/^::error title=([^,]+).*/gm)];
const errorsIn = ({ stdout }) => [...stdout.matchAll(/^.*error (TS\d+).*/gm)];

/** Some fail for want of a network or of pinned packages, so the failures are printed too. */
function runTests(root, ...more) {
	const report = `${root}.report.json`;
	const options = [...more, "--no-cache", "--maxWorkers=1", "--testTimeout=60000", "--reporter=json"];
	rmSync(report, { force: true });
	const { stdout, stderr } = nodeIn(root, "node_modules/vitest/vitest.mjs", "run", ...options, "--outputFile", report);
	const { numPassedTests, numFailedTests, numFailedTestSuites } = JSON.parse(readFileSync(report, "utf8"));
	return {
		status: numPassedTests > 0 ? 0 : 1,
		stdout: `${numPassedTests} passed, ${numFailedTests} failed in ${numFailedTestSuites} suites`,
		stderr: `${stdout}${stderr}No test passed`,
	};
}

/** What the operations choose from. */
export function scriptsIn(root) {
	const inlinableIn = inlinableFinder(root);
	return {
		root,
		extensions: SCRIPTS,
		parameter: (name) => ({ required: `${name}: number`, optional: `${name}?: number` }),
		files: () => globSync(`src/**/*${SCRIPTS}`, { cwd: root, exclude: (path) => NOT_PROGRAM.test(path) }).sort(),
		declarations: (file) => declarationsIn(file, readFileSync(join(root, file), "utf8")),
		bodies: (file) => ({
			blocks: blocksIn(file, readFileSync(join(root, file), "utf8")),
			get inlinable() {
				return inlinableIn(file);
			},
		}),
		plainImports,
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
		if (!node.name || !ts.isIdentifier(node.name) || ts.isGlobalScopeAugmentation(node)) return [];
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
			hasDeclaredType: !ts.isFunctionLike(node) && node.type !== undefined,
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
