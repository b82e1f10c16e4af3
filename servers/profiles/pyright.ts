import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { LogMessageParams } from "vscode-languageserver-protocol";
import { isExecutable } from "../../system/environment.ts";
import { entriesOf, isInside, readIfPresent } from "../../system/paths.ts";
import { declaredRoots, LAYOUT_FILES } from "../../system/python-layout.ts";
import { remedies } from "../../system/remedies.ts";
import type { Profile, Project, Readiness } from "../profile.ts";
import { nodeFor, packageFile } from "./bundled.ts";
import { settingsInToml, whyUnchecked } from "./pyright-settings.ts";

const NAME = "pyright";
// It keeps most of what it allocates, so collections in a small heap free little.
const HEAP_FLAG = "--initial-old-space-size=400";
const PRELOADED = ["./pyright-stubs.cjs", "./pyright-skipping.cjs"];
const FLAGS = [HEAP_FLAG, ...PRELOADED.flatMap((name) => ["--require", fileURLToPath(new URL(name, import.meta.url))])];
const PROJECT_FILES = new Set([...LAYOUT_FILES, "requirements.txt", "manage.py"]);
const ENVIRONMENT_NAMES = [".venv", "venv", "env", ".env"];
// Its parser's errors have no rule name, but neither have some of its checker's.
const SYNTAX_MESSAGE =
	/^(Expected|Unexpected|Unindent|Invalid (char|token|number)|Inconsistent use|String literal is unterm|Statements must|Non-default arg|Positional argument cannot|Try statement must|".+" was not closed)/;

/** Until it has listed its files it answers from the open ones alone. The end of its progress comes too early. */
const readiness: Readiness = (connection) => {
	const listed = new Promise<void>((resolve) =>
		connection.onNotification<LogMessageParams>("window/logMessage", ({ message }) => {
			if (/^(Found \d+ source file|No source files found)/.test(message)) resolve();
		}),
	);
	return () => listed;
};

/** The root, and each folder below it that is a Python project of its own. */
function projectFolders({ root, files }: Project): string[] {
	const marked = files.filter((path) => PROJECT_FILES.has(basename(path)) && isInside(root, path)).map(dirname);
	// A `setup.py` inside a package is a module like any other.
	return [...new Set([root, ...marked.filter((folder) => !files.includes(join(folder, "__init__.py")))])];
}

/** Pyright does not look for virtual environments by itself. */
function environments(project: Project): string[] {
	const inProject = projectFolders(project).flatMap((folder) => ENVIRONMENT_NAMES.map((name) => join(folder, name)));
	return [...inProject, process.env.VIRTUAL_ENV ?? []]
		.flat()
		.filter((folder) => existsSync(join(folder, "pyvenv.cfg")));
}

function sitePackages(environment: string): string[] {
	const versions = entriesOf(join(environment, "lib")).map(({ name }) => join(environment, "lib", name));
	return [...versions, join(environment, "Lib")].map((folder) => join(folder, "site-packages")).filter(existsSync);
}

/** What the interpreter would add to its path, found by reading alone: a `.pth` file's `import` lines are code. */
function searchPaths(environment: string): string[] {
	return sitePackages(environment).flatMap((folder) => [
		folder,
		...entriesOf(folder)
			.map(({ name }) => name)
			.filter((name) => name.endsWith(".pth"))
			.flatMap((name) => readIfPresent(join(folder, name))?.split(/\r?\n/) ?? [])
			.filter((line) => line.trim() !== "" && !/^(#|import[ \t])/.test(line))
			.map((line) => resolve(folder, line.trim())),
	]);
}

/** The folders of an untrusted project that PYTHONPATH names. The interpreter is not given them, but they can be read. */
function withheldRoots({ root, environment }: Project): string[] {
	const folders = process.env.PYTHONPATH?.split(delimiter).map((entry) => resolve(root, entry)) ?? [];
	return folders.filter((folder) => folder !== root && environment.isUntrusted(folder));
}

function launch(project: Project) {
	const found = environments(project);
	const interpreters = found
		.slice(0, 1)
		.flatMap((folder) => [join(folder, "bin/python"), join(folder, "Scripts/python.exe")]);
	// Naming an interpreter runs it, and with it whatever its environment holds.
	const pythonPath = project.trusted ? interpreters.find(isExecutable) : undefined;
	const sources = projectFolders(project).flatMap((folder) => {
		const src = join(folder, "src");
		const isSources =
			project.files.some((path) => isInside(src, path)) && !project.files.includes(join(src, "__init__.py"));
		return [...new Set([folder, ...declaredRoots(folder, readIfPresent), ...(isSources ? [src] : [])])];
	});
	const extraPaths = [
		...sources.slice(1),
		...withheldRoots(project),
		...found.slice(pythonPath ? 1 : 0).flatMap(searchPaths),
	];
	return {
		command: [nodeFor(NAME, project.environment), ...FLAGS, packageFile(NAME, NAME, "langserver.index.js"), "--stdio"],
		// We read its log and its messages, and it leaves its temporary folder behind when it is killed.
		env: { LC_ALL: "C.UTF-8", PYRIGHT_TMPDIR: project.dataFolder },
		settings: { python: { pythonPath, analysis: { extraPaths, diagnosticMode: "openFilesOnly" } } },
	};
}

export const pyright: Profile = {
	name: NAME,
	languages: ["python"],
	rootMarkers: ["pyrightconfig.json"],
	timeoutSeconds: 120,
	ignoresOverrides: true,
	restartsOn: /^(pyrightconfig\.json|pyproject\.toml|setup\.cfg|(pytest|tox)\.ini|site-packages)$/,
	// The folder's own stamp changes when a package is installed or removed.
	unlistedFiles: (project) => environments(project).flatMap(sitePackages),
	actions: {
		note: "Pyright offers no extraction or inlining: use apply_steps with insert_symbol and replace_in_symbol, or structural_replace.",
	},
	readiness,
	launch,
	readsOverlay: true,
	// Where types refer to each other in a circle, what it infers depends on where it entered.
	dependsOnCompany: true,
	hasLastingErrors: true,
	skipsDefinitions: true,
	missesChangeOnOpen: true,
	whyUnchecked,
	settingsIn(name, text) {
		if (name === "pyproject.toml") return settingsInToml(text) ?? [];
		return LAYOUT_FILES.includes(name) ? [] : text;
	},
	isSyntaxError: ({ code, message }) => code === undefined && SYNTAX_MESSAGE.test(String(message)),
	trustNote(project) {
		// A config's own search paths replace ours, which are the only way to an environment that we may not run.
		const configs = ["pyrightconfig.json", "pyproject.toml"].map(
			(name) => readIfPresent(join(project.root, name)) ?? "",
		);
		const isHidden = configs.some((text) => text.includes("extraPaths") && !text.includes("venvPath"));
		if (project.trusted || !isHidden || environments(project).length === 0) return undefined;
		return `Packages in the virtual environment do not resolve until the project is trusted (${remedies.trust}).`;
	},
};
