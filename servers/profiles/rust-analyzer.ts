import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, parse } from "node:path";
import { askProgram } from "../../system/child.ts";
import type { Environment } from "../../system/environment.ts";
import { foldersAbove, isInside, pathFrom, readIfPresent } from "../../system/paths.ts";
import { remedies } from "../../system/remedies.ts";
import { ServerFailure } from "../failure.ts";
import type { Profile, Project, Readiness } from "../profile.ts";
import { cargoCheck } from "./cargo-check.ts";
import { findLibrary, linksWithoutManifest } from "./rust-library.ts";

const NAME = "rust-analyzer";
const working = new Set<string>();
const checkedAt = new Map<string, number>();
const RECHECK_MS = 60_000;
const CRATE_ROOT = /^(build|src\/(main|lib)|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;

/** Rustup puts a `rust-analyzer` on PATH that only fails unless its component is installed. */
function works(program: string, environment: Environment): boolean {
	if (working.has(program) || Date.now() - (checkedAt.get(program) ?? 0) < RECHECK_MS) return working.has(program);
	checkedAt.set(program, Date.now());
	const options = { cwd: homedir(), environment, variables: { RUSTUP_AUTO_INSTALL: "0" } };
	if (askProgram(program, ["--version"], options, 3000) !== undefined) working.add(program);
	return working.has(program);
}

/** It answers with nothing until it has loaded the workspace, and loads it again when a manifest changes. */
const readiness: Readiness = (connection) => {
	let quiet = Promise.withResolvers<void>();
	let isQuiet = false;
	connection.onNotification<{ quiescent: boolean }>("experimental/serverStatus", ({ quiescent }) => {
		if (quiescent) quiet.resolve();
		else if (isQuiet) quiet = Promise.withResolvers();
		isQuiet = quiescent;
	});
	return () => quiet.promise;
};

/** Files by which a project chooses programs for the server to run, and which no setting of ours overrules. */
function choosesPrograms({ root, files }: Project): string | undefined {
	const settings = [...files, join(root, ".rust-project.json"), join(root, ".rust-analyzer.toml")].find(
		(path) => /^\.?rust-(analyzer\.toml|project\.json)$/.test(basename(path)) && existsSync(path),
	);
	const toolchains = foldersAbove(join(root, "Cargo.toml"), parse(root).root).flatMap((folder) =>
		["rust-toolchain", "rust-toolchain.toml"].map((name) => join(folder, name)),
	);
	const namesFolder = (path: string) => /\bpath\b|[\\/]/.test((readIfPresent(path) ?? "").replace(/#.*/g, ""));
	return (
		settings ??
		[...files.filter((path) => basename(path).startsWith("rust-toolchain")), ...toolchains].find(namesFolder)
	);
}

function variablesFor({ trusted, environment }: Project): Record<string, string> {
	// These outrank what the project's `.cargo/config.toml` says to run as the compiler.
	const ownCompiler = {
		RUSTC: environment.variable("RUSTC") ?? environment.find("rustc") ?? "rustc",
		RUSTC_WRAPPER: "",
		RUSTC_WORKSPACE_WRAPPER: "",
	};
	return { CARGO_NET_OFFLINE: "true", RUSTUP_AUTO_INSTALL: "0", ...(!trusted && ownCompiler) };
}

/** The files that Cargo takes for the root of a crate by their place alone. */
function crateRoots({ root, files }: Project): string[] {
	const packages = files.filter((path) => basename(path) === "Cargo.toml" && isInside(root, path)).map(dirname);
	const folders = new Set(packages);
	const isCrateRoot = (path: string) =>
		foldersAbove(path, root).some((folder) => folders.has(folder) && CRATE_ROOT.test(pathFrom(folder, path)));
	return files.filter((path) => path.endsWith(".rs") && isInside(root, path) && isCrateRoot(path)).sort();
}

function launch(project: Project) {
	const { trusted, program, dataFolder } = project;
	const chooser = trusted ? undefined : choosesPrograms(project);
	if (chooser)
		throw new ServerFailure(
			NAME,
			`is not started until the project is trusted (${remedies.trust}): ${basename(chooser)} can name programs to run`,
		);
	const isLocked = existsSync(join(project.root, "Cargo.lock"));
	const env = variablesFor(project);
	const library = findLibrary(project, env);
	const options = {
		// Cargo must not rewrite the lock file. Where there is none, it has to make one.
		cargo: {
			features: "all",
			// Left to look for it, the server has rustup download it.
			sysrootSrc: library ? join(dataFolder, "library") : dataFolder,
			buildScripts: { enable: trusted },
			targetDir: join(dataFolder, "target"),
			metadataExtraArgs: isLocked ? ["--locked"] : [],
		},
		procMacro: { enable: trusted },
		// Unknown values and methods are among these. Without the library, most would be false.
		diagnostics: { experimental: { enable: library !== undefined } },
		checkOnSave: false,
		cachePriming: { enable: false },
	};
	return {
		command: [program],
		env,
		links: library === undefined ? undefined : linksWithoutManifest(library),
		// It loads the workspace again for a new crate, but answers without that crate until it has noticed.
		entryPoints: crateRoots(project),
		initializationOptions: options,
		settings: { [NAME]: options },
	};
}

export const rustAnalyzer: Profile = {
	name: NAME,
	languages: ["rust"],
	program: (environment) => environment.findAll(NAME).find((program) => works(program, environment)),
	install: "rustup component add rust-analyzer rust-src",
	rootMarkers: ["Cargo.toml"],
	timeoutSeconds: 180,
	restartsOn: /^Cargo\.(toml|lock)$/,
	isSyntaxError: ({ code }) => code === "syntax-error",
	actions: { extracting: ["Extract into function"], inliningVariable: "Inline variable" },
	readiness,
	launch,
	build: cargoCheck,
	checkNote:
		"rust-analyzer finds only some of rustc's errors: not unknown types or imports, most borrows, or code under an inactive `cfg`. `cargo check` finds all, and judges each change in a trusted project.",
	trustNote: ({ trusted, files }) =>
		!trusted && files.some((path) => basename(path) === "build.rs")
			? `Build scripts and procedural macros are off until the project is trusted (${remedies.trust}).`
			: undefined,
};
