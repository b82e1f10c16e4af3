import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver-protocol";
import { isInside, readIfPresent, realPath } from "../../system/paths.ts";
import { findOnPath } from "../../system/programs.ts";
import type { Connection } from "../connection.ts";
import type { Profile, Project, Readiness } from "../profile.ts";
import { pathOf, uriOf } from "../uri.ts";

const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/;

const readiness: Readiness = (connection) => {
	const ready = new Promise<void>((resolve) =>
		connection.onNotification<{ type: string }>("language/status", ({ type }) => type === "ServiceReady" && resolve()),
	);
	return () => ready;
};

const published = new WeakMap<Connection, Map<string, (diagnostics: Diagnostic[]) => void>>();

/** It publishes after a delay, and with no version. This command publishes at once, before it answers. */
async function diagnostics(connection: Connection, path: string): Promise<Diagnostic[] | undefined> {
	if (!published.has(connection)) {
		published.set(connection, new Map());
		connection.onNotification<PublishDiagnosticsParams>("textDocument/publishDiagnostics", (params) =>
			published.get(connection)?.get(pathOf(params.uri))?.(params.diagnostics),
		);
	}
	let latest: Diagnostic[] | undefined;
	published.get(connection)?.set(path, (all) => {
		latest = all;
	});
	const command = { command: "java.project.refreshDiagnostics", arguments: [uriOf(path), "thisFile", false] };
	await connection.request("workspace/executeCommand", command).finally(() => published.get(connection)?.delete(path));
	return latest;
}

const sourcesOf = ({ root, files }: Project) =>
	files.filter((path) => path.endsWith(".java") && isInside(root, path) && !path.endsWith("-info.java"));

/** Where packages begin, for want of a build tool to say so. */
function sourceFolders(project: Project): string[] {
	const folders = new Set<string>();
	for (const path of sourcesOf(project)) {
		if ([...folders].some((folder) => folder !== project.root && isInside(folder, path))) continue;
		const name = /^\s*package\s+([\w.]+)/m.exec(readIfPresent(path) ?? "")?.[1];
		const tail = name ? sep + name.replaceAll(".", sep) : "";
		if (dirname(path).endsWith(tail)) folders.add(dirname(path).slice(0, dirname(path).length - tail.length));
	}
	return [...folders].filter((folder) => isInside(project.root, folder)).sort();
}

/** Beside a build file that it may not import, it reads each file alone. So it is given a project that links to the sources. */
function eclipseProject(folders: readonly string[]): Record<string, string> {
	const escaped = (text: string) => text.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
	const links = folders.map(
		(folder, index) => `<link><name>src${index}</name><type>2</type><location>${escaped(folder)}</location></link>`,
	);
	const entries = folders.map((folder, index) => {
		const nested = folders
			.filter((other) => other !== folder && isInside(folder, other))
			.map((other) => `${relative(folder, other).replaceAll(sep, "/")}/`);
		return `<classpathentry kind="src" path="src${index}" excluding="${escaped(nested.join("|")).replaceAll('"', "&quot;")}"/>`;
	});
	const runtime = '<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>';
	const nature = "<natures><nature>org.eclipse.jdt.core.javanature</nature></natures>";
	return {
		".project": `<projectDescription><name>sources</name>${nature}<linkedResources>${links.join("")}</linkedResources></projectDescription>`,
		".classpath": `<classpath>${entries.join("")}${runtime}<classpathentry kind="output" path="bin"/></classpath>`,
	};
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
		},

		autobuild: { enabled: false },
		maven: { downloadSources: false },
		references: { includeAccessors: false, includeDecompiledSources: false },
	};
	// At every start it would fetch the list of Gradle versions. With an empty hosts file, no name resolves.
	const noHosts = `--jvm-arg=-Djdk.net.hosts.file=${devNull}`;
	const prefix = dirname(dirname(realPath(program)));
	return {
		command: [
			program,
			"-data",
			join(dataFolder, "workspace"),
			"--jvm-arg=-Djava.import.generatesMetadataFilesAtProjectRoot=false",
			...(imports ? [] : [noHosts]),
		],
		// Conda's launcher finds itself, and its Java, only in an activated environment.
		env: existsSync(join(prefix, "conda-meta"))
			? { CONDA_PREFIX: prefix, JAVA_HOME: join(prefix, "lib", "jvm") }
			: undefined,
		settings: { java },
		initializationOptions: { settings: { java } },
		standIn: imports ? undefined : eclipseProject(sourceFolders(project)),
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
	listsOverridesApart: true,
	actions: {},
	diagnostics,
	readiness,
	launch,
	trustNote: ({ trusted, files }) =>
		!trusted && files.some((path) => BUILD_FILE.test(basename(path)))
			? "Maven and Gradle are not run until the project is trusted (/trust), so its libraries do not resolve."
			: undefined,
};
