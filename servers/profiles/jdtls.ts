import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { isInside, readIfPresent, realPath } from "../../system/paths.ts";
import { findOnPath } from "../../system/programs.ts";
import type { Profile, Project, Readiness } from "../profile.ts";
import { uriOf } from "../uri.ts";

const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/;

const readiness: Readiness = (connection) => {
	const ready = new Promise<void>((resolve) =>
		connection.onNotification<{ type: string }>("language/status", ({ type }) => type === "ServiceReady" && resolve()),
	);
	return () => ready;
};

const sourcesOf = ({ root, files }: Project) =>
	files.filter((path) => path.endsWith(".java") && isInside(root, path) && !path.endsWith("-info.java"));

/** With no build tool to say so, it would take the first file's source folder for the only one. */
function sourceFolders(project: Project): string[] {
	const folders = new Set<string>();
	for (const path of sourcesOf(project)) {
		if ([...folders].some((folder) => folder !== project.root && isInside(folder, path))) continue;
		const name = /^\s*package\s+([\w.]+)/m.exec(readIfPresent(path) ?? "")?.[1];
		const tail = name ? sep + name.replaceAll(".", sep) : "";
		if (dirname(path).endsWith(tail)) folders.add(dirname(path).slice(0, dirname(path).length - tail.length));
	}
	return [...folders]
		.filter((folder) => isInside(project.root, folder))
		.map((folder) => relative(project.root, folder))
		.sort();
}

function launch(project: Project) {
	const { trusted, program, dataFolder, files } = project;
	// Importing a build runs it.
	const imports = trusted && files.some((path) => BUILD_FILE.test(basename(path)));
	const build = { enabled: imports, offline: { enabled: true } };
	const java = {
		import: {
			maven: build,
			gradle: { ...build, wrapper: { enabled: imports } },
			...(!imports && { exclusions: ["**"] }),
		},
		project: imports ? {} : { sourcePaths: sourceFolders(project) },
		autobuild: { enabled: false },
		maven: { downloadSources: false },
		references: { includeAccessors: false, includeDecompiledSources: false },
	};
	const prefix = dirname(dirname(realPath(program)));
	return {
		command: [
			program,
			"-data",
			join(dataFolder, "workspace"),
			"--jvm-arg=-Djava.import.generatesMetadataFilesAtProjectRoot=false",
		],
		// Conda's launcher finds itself, and its Java, only in an activated environment.
		env: existsSync(join(prefix, "conda-meta"))
			? { CONDA_PREFIX: prefix, JAVA_HOME: join(prefix, "lib", "jvm") }
			: undefined,
		settings: { java },
		initializationOptions: { settings: { java } },
		// It makes a project of loose files only once it has been given one.
		firstOptions: { triggerFiles: sourcesOf(project).slice(0, 1).map(uriOf) },
	};
}

export const jdtls: Profile = {
	name: "jdtls",
	languages: ["java"],
	program: () => findOnPath("jdtls"),
	install: "brew install jdtls, or conda install -c conda-forge jdtls",
	rootMarkers: ["pom.xml", "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"],
	timeoutSeconds: 180,
	restartsOn: BUILD_FILE,
	isSyntaxError: ({ message }) => String(message).startsWith("Syntax error"),
	readiness,
	launch,
	trustNote: ({ trusted, files }) =>
		!trusted && files.some((path) => BUILD_FILE.test(basename(path)))
			? "Maven and Gradle are not run until the project is trusted (/trust), so its libraries do not resolve."
			: undefined,
};
