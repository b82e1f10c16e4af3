// A TypeScript package under trial: compiled by tsc, run by Node, and linted by Biome.
import { spawnSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { checkout } from "../../scripts/setup.mjs";
import { npmPackage } from "../downloads.mjs";

const BIOME = {
	files: { includes: ["src/**"] },
	linter: {
		rules: { recommended: false, correctness: { noUnusedImports: "error" }, style: { useImportType: "error" } },
	},
};

/** `program` becomes src/trial.ts, and so is refactored along with the package. */
export function typescriptPackage(name, version, program) {
	const root = npmPackage(name, version, "commonjs");
	const out = `${root}.out`;
	for (const tests of globSync("src/**/__tests__", { cwd: root })) rmSync(join(root, tests), { recursive: true });
	writeFileSync(join(root, "src/trial.ts"), program);
	writeFileSync(join(root, "biome.json"), JSON.stringify(BIOME));
	mkdirSync(join(root, "node_modules"));
	symlinkSync(join(checkout, "node_modules/@biomejs"), join(root, "node_modules/@biomejs"), "junction");
	const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
	const biome = (...args) =>
		node(join(checkout, "node_modules/@biomejs/biome/bin/biome"), "check", "--max-diagnostics=none", ...args);
	const compile = () => {
		rmSync(out, { recursive: true, force: true });
		const tsc = join(checkout, "node_modules/typescript-native/bin/tsc");
		return [...node(tsc, "-p", ".", "--rootDir", "src", "--outDir", out).stdout.matchAll(/^.*error (TS\d+).*/gm)];
	};
	const run = () => node("-e", "globalThis.__DEV__ = true; require(process.argv[1])", join(out, "trial.js"));
	// Some packages depend on the order of their imports, and then go without that rule.
	biome("--write", "--unsafe", "--assist-enabled=false");
	const sorts = !globSync("src/internal.ts", { cwd: root }).length;
	writeFileSync(join(root, "biome.json"), JSON.stringify({ ...BIOME, assist: { enabled: sorts } }));
	for (let pass = 0; pass < 2; pass++) biome("--write");
	return {
		root,
		extension: ".ts",
		parameter: (name) => ({ required: `${name}: number`, optional: `${name}?: number` }),
		files: () => globSync("src/**/*.ts", { cwd: root, exclude: (path) => /(\.d|trial)\.ts$/.test(path) }).sort(),
		declarations: (file) => declarationsIn(file, readFileSync(join(root, file), "utf8")),
		plainImports,
		compile,
		run,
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
