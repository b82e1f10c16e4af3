// Ruff, isort and Black.
import { join } from "node:path";
import { ANY, type Configs, each, type Formatter, type Setup } from "./formatter.ts";

const python = (name: string): Pick<Formatter, "name" | "files" | "installed" | "onPath"> => ({
	name,
	files: /\.pyi?$/,
	installed: [".venv", "venv", "env"].flatMap((folder) => [
		join(folder, "bin", name.toLowerCase()),
		join(folder, "Scripts", `${name.toLowerCase()}.exe`),
	]),
	onPath: name.toLowerCase(),
});

const HOOKS = ".pre-commit-config.yaml";
const RUFF: Configs = { ...each("ruff.toml .ruff.toml"), "pyproject.toml": /^\[tool\.ruff/m };
const RUFF_FORMAT: Configs = {
	...each("ruff.toml .ruff.toml", /^(\[format\]|format\.)/m),
	"pyproject.toml": /^\[tool\.ruff\.format\]/m,
	[HOOKS]: /^[\s-]*id: ruff-format/m,
};
const BLACK: Configs = { "pyproject.toml": /^\[tool\.black/m, [HOOKS]: /^[\s-]*id: black(-jupyter)?\s/m };
const BLACK_AS_DEPENDENCY: Configs = {
	"pyproject.toml": /^[^#\n]*["']black *["'[<>=~]|^black *=/m,
	...each("requirements.txt requirements-dev.txt dev-requirements.txt Pipfile", /^black\b(?!-)/m),
};
const OTHER_FORMATTERS: Configs = {
	".style.yapf": ANY,
	"pyproject.toml": /^\[tool\.(yapf|autopep8|pyink|blue)/m,
	"setup.cfg": /^\[yapf\]/m,
	[HOOKS]: /^[\s-]*id: (yapf|autopep8|pyink|blue)\s/m,
};

const ruffCommand = ({ program }: Setup, path: string, ...args: string[]) => [
	program,
	...args,
	"--no-cache",
	"--force-exclude",
	`--stdin-filename=${path}`,
	"--quiet",
	"-",
];

/** A module is the project's own, and sorted as such, if it lies in one of Ruff's `src` folders. */
export const ruffSorter: Formatter = {
	...python("Ruff"),
	configs: RUFF,
	sourceFolders: {
		command: ({ program, configPath }) => [
			program,
			"check",
			"--no-cache",
			"--no-force-exclude",
			"--show-settings",
			configPath,
		],
		read(settings) {
			const list = /^linter\.src = \[$([\s\S]*?)^\]/m.exec(settings)?.[1] ?? "";
			return list.match(/(?<=^\s*").*(?=",$)/gm) ?? [];
		},
	},
	command(setup, path) {
		const sources = setup.sourceFolders ? [`--config=src=${JSON.stringify(setup.sourceFolders)}`] : [];
		return ruffCommand(setup, path, "check", "--fix-only", "--fixable=I", ...sources);
	},
};

export const isort: Formatter = {
	...python("isort"),
	configs: {
		".isort.cfg": ANY,
		"pyproject.toml": /^\[tool\.isort/m,
		...each("setup.cfg tox.ini", /^\[(tool:)?isort\]/m),
	},
	sourceFolders: {
		command: ({ program }) => [program, "--show-config"],
		read: (settings) => JSON.parse(settings).src_paths,
	},
	command: ({ program, sourceFolders = [] }, path) => [
		program,
		...sourceFolders.map((folder) => `--src=${folder}`),
		`--filename=${path}`,
		"--quiet",
		"-",
	],
};

/** Many projects have Ruff only as their linter. */
export const ruffFormatter: Formatter = {
	...python("Ruff"),
	configs: RUFF_FORMAT,
	hints: { configs: RUFF, rivals: [BLACK, BLACK_AS_DEPENDENCY, OTHER_FORMATTERS] },
	command: (setup, path) => ruffCommand(setup, path, "format"),
};

export const black: Formatter = {
	...python("Black"),
	configs: BLACK,
	hints: { configs: BLACK_AS_DEPENDENCY, rivals: [RUFF_FORMAT, OTHER_FORMATTERS] },
	command: ({ program }, path) => [program, `--stdin-filename=${path}`, "--quiet", "-"],
};
