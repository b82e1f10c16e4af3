// The formatters and import sorters that a project may have configured, in the order that they run.
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";
import { findNode } from "../../system/programs.ts";

export interface Formatter {
	name: string;
	files: RegExp;
	/** By file name, what that file must hold for the formatter to count as configured. */
	configs: Record<string, RegExp>;
	/** Where it may be installed, below its config's folder or one above. */
	installed: string[];
	/** It may also be on PATH, under this name. */
	onPath?: string;
	/** It looks for imported modules on disk, and so needs stand-ins for those that are not written yet. */
	seeksModules?: boolean;
	/** Reads one file's text from standard input. `standInFor` says where the stand-ins of a folder are, if there are any. */
	command?(program: string, path: string, config: string, standInFor?: (folder: string) => string): string[];
	/** Takes long to start, and so reads all the files at once, as JSON. */
	batch?(program: string): string[];
}

const ANY = /^/;
const SCRIPTS = /\.[cm]?[jt]sx?$/;
const COMPONENTS = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const each = (names: string, holds = ANY) => Object.fromEntries(names.split(" ").map((name) => [name, holds]));
const withEndings = (stem: string, endings: string) => endings.replace(/\w+/g, `${stem}.$&`);

// Its launcher takes many times as long as its work on one file. The build for musl runs on any Linux.
const BIOME = `node_modules/@biomejs/cli-${process.platform}-${process.arch}`;
const BIOME_PROGRAMS = [`${BIOME}-musl/biome`, `${BIOME}/biome`, `${BIOME}/biome.exe`];
const isLauncher = (program: string) => basename(dirname(program)) === "bin";

const biome = (args: string[], holds: RegExp): Formatter => ({
	name: "Biome",
	files: /\.([cm]?[jt]sx?|jsonc?|css)$/,
	configs: each("biome.json biome.jsonc", holds),
	installed: [...BIOME_PROGRAMS, "node_modules/@biomejs/biome/bin/biome"],
	command: (program, path) => [
		...(isLauncher(program) ? [findNode() ?? "node"] : []),
		program,
		...args,
		"--write",
		`--stdin-file-path=${path}`,
	],
});

const inNode = (name: string, files: RegExp, configs: Formatter["configs"]): Formatter => ({
	name,
	files,
	configs,
	installed: [`node_modules/${name.toLowerCase()}/package.json`],
	batch: (manifest) => [findNode() ?? "node", fileURLToPath(new URL("./batch.mjs", import.meta.url)), name, manifest],
});

const python = (name: string, configs: Formatter["configs"], args: (path: string) => string[]): Formatter => ({
	name,
	files: /\.pyi?$/,
	configs,
	installed: [".venv", "venv", "env"].flatMap((folder) => [
		join(folder, "bin", name.toLowerCase()),
		join(folder, "Scripts", `${name.toLowerCase()}.exe`),
	]),
	onPath: name.toLowerCase(),
	command: (program, path) => [program, ...args(path), "--quiet", "-"],
});

const RUFF = { ...each("ruff.toml .ruff.toml"), "pyproject.toml": /^\[tool\.ruff/m };
const ruff = (...args: string[]) =>
	python("Ruff", RUFF, (path) => [...args, "--no-cache", "--force-exclude", `--stdin-filename=${path}`]);

/** A module is the project's own, and sorted as such, if it lies in one of Ruff's `src` folders. */
const ruffSorter: Formatter = {
	...ruff(),
	seeksModules: true,
	command(program, path, config, standInFor) {
		const settings = parse(config) as { src?: string[]; tool?: { ruff?: { src?: string[] } } };
		const { src = [".", "src"] } = settings.tool?.ruff ?? settings;
		const more = standInFor ? [`--config=src=${JSON.stringify([...src, ...src.map(standInFor)])}`] : [];
		return ruff("check", "--fix-only", "--fixable=I", ...more).command?.(program, path, config) ?? [];
	},
};

export const FORMATTERS: Formatter[] = [
	// Asking for one rule switches it on, so the config must not have switched it off.
	{
		...biome(["lint", "--only=style/useImportType"], /^(?![\s\S]*"useImportType"\s*:\s*"off")/),
		files: /\.[cm]?tsx?$/,
	},
	biome(["check", "--linter-enabled=false"], ANY),
	inNode("ESLint", SCRIPTS, {
		...each(
			`${withEndings("eslint.config", "js mjs cjs ts mts")} .eslintrc ${withEndings(".eslintrc", "js cjs json yml yaml")}`,
		),
		"package.json": /"eslintConfig"\s*:/,
	}),
	inNode("Prettier", COMPONENTS, {
		...each(
			`.prettierrc ${withEndings(".prettierrc", "json json5 yml yaml toml js cjs mjs ts")} ${withEndings("prettier.config", "js cjs mjs ts")}`,
		),
		"package.json": /"prettier"\s*:/,
	}),
	ruffSorter,
	python(
		"isort",
		{ ".isort.cfg": ANY, "pyproject.toml": /^\[tool\.isort/m, ...each("setup.cfg tox.ini", /^\[(tool:)?isort\]/m) },
		(path) => [`--filename=${path}`],
	),
	ruff("format"),
	python("Black", { "pyproject.toml": /^\[tool\.black/m, ".pre-commit-config.yaml": /id: black/ }, (path) => [
		`--stdin-filename=${path}`,
	]),
	{
		name: "gofmt",
		files: /\.go$/,
		configs: each("go.mod"),
		installed: [],
		onPath: "gofmt",
		command: (program) => [program],
	},
	{
		name: "rustfmt",
		files: /\.rs$/,
		configs: each("Cargo.toml"),
		installed: [],
		onPath: "rustfmt",
		command: (program, _path, manifest) => [
			program,
			`--edition=${/^edition\s*=\s*"(\d{4})"/m.exec(manifest)?.[1] ?? 2021}`,
		],
	},
];
