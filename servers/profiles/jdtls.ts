import { randomUUID } from "node:crypto";
import { devNull } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver-protocol";
import { isInside, pathFrom, readIfPresent } from "../../system/paths.ts";
import { remedies } from "../../system/remedies.ts";
import type { Connection } from "../connection.ts";
import type { Profile, Project, Readiness } from "../profile.ts";
import { pathOf, uriOf } from "../uri.ts";
import { condaEnvironment } from "./conda.ts";
import { execute, firstUnseen, PACKAGES, packageIn, showPackages } from "./jdtls-packages.ts";

const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/;

// Verifying the server's own classes takes a tenth of its start. An imported build loads others, and keeps the check.
const UNVERIFIED = ["+IgnoreUnrecognizedVMOptions", "+UnlockDiagnosticVMOptions", "-BytecodeVerificationRemote"].map(
	(option) => `--jvm-arg=-XX:${option}`,
);

const REFRESH = "java.project.refreshDiagnostics";
const DELETED = 3;

const preparations = new WeakMap<Connection, () => Promise<void>>();
const buildErrors = new WeakMap<Connection, string>();

/** Other files see a changed text only once it is read again. A delayed job does that, and forgets its list if it is interrupted. */
const readiness: Readiness = (connection, documents) => {
	let settled: Promise<unknown> = new Promise<void>((resolve) =>
		connection.onNotification<{ type: string }>("language/status", ({ type }) => type === "ServiceReady" && resolve()),
	);
	let known = 0;
	published.set(connection, new Map());
	connection.onNotification<PublishDiagnosticsParams>("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
		published.get(connection)?.get(pathOf(uri))?.(diagnostics);
		const error = BUILD_FILE.test(basename(pathOf(uri))) && diagnostics.find(({ severity }) => severity === 1);
		if (error && !buildErrors.has(connection)) buildErrors.set(connection, String(error.message));
	});
	return async () => {
		const prepare = preparations.get(connection);
		preparations.delete(connection);
		// If that fails, the check shows it: the new package does not resolve.
		if (prepare) settled = settled.then(() => prepare().catch(() => {}));
		const changed = documents.isDisturbed ? documents.all().filter(({ version }) => version > known) : [];
		for (const { path } of changed)
			settled = settled.then(() => execute(connection, REFRESH, uriOf(path), "thisFile", false, true).catch(() => {}));
		known = documents.version;
		documents.isDisturbed = false;
		await settled;
	};
};

const published = new WeakMap<Connection, Map<string, (diagnostics: Diagnostic[]) => void>>();

/** It publishes after a delay, and with no version. This command publishes at once, before it answers. */
async function diagnostics(connection: Connection, path: string): Promise<Diagnostic[] | undefined> {
	let latest: Diagnostic[] | undefined;
	published.get(connection)?.set(path, (all) => {
		latest = all;
	});
	await execute(connection, REFRESH, uriOf(path), "thisFile", false).finally(() =>
		published.get(connection)?.delete(path),
	);
	return latest;
}

/** It works through changes on disk in a queue of their own, and clears the diagnostics of each file that is deleted. */
async function awaitDiskChanges(connection: Connection, dataFolder: string): Promise<void> {
	const marker = join(dataFolder, randomUUID());
	const cleared = new Promise((resolve) => published.get(connection)?.set(marker, resolve));
	connection.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: uriOf(marker), type: DELETED }] });
	await cleared;
	published.get(connection)?.delete(marker);
}

const sourcesOf = ({ root, files }: Project) =>
	files.filter((path) => path.endsWith(".java") && isInside(root, path) && !path.endsWith("-info.java"));

/** Where packages begin, for want of a build tool to say so. */
function sourceFolders(project: Project): string[] {
	const folders = new Set<string>();
	for (const path of sourcesOf(project)) {
		if ([...folders].some((folder) => folder !== project.root && isInside(folder, path))) continue;
		const name = packageIn(readIfPresent(path));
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
			.map((other) => `${pathFrom(folder, other)}/`);
		return `<classpathentry kind="src" path="src${index}" excluding="${escaped(nested.join("|")).replaceAll('"', "&quot;")}"/>`;
	});
	const runtime = '<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>';
	const nature = "<natures><nature>org.eclipse.jdt.core.javanature</nature></natures>";
	entries.push(`<classpathentry kind="src" path="${PACKAGES}"/>`);
	return {
		[`${PACKAGES}/.keep`]: "",
		".project": `<projectDescription><name>sources</name>${nature}<linkedResources>${links.join("")}</linkedResources></projectDescription>`,
		".classpath": `<classpath>${entries.join("")}${runtime}<classpathentry kind="output" path="bin"/></classpath>`,
	};
}

async function importFailure(connection: Connection, project: Project): Promise<string | undefined> {
	const builds = project.files.filter((path) => isInside(project.root, path) && BUILD_FILE.test(basename(path)));
	if (builds.length === 0) return undefined;
	const { data = [] } = await execute<{ data?: { path: string }[] }>(connection, "java.project.listSourcePaths");
	const isBuilt = (folder: string) =>
		/(^|[\\/])src[\\/](main|test)[\\/]java$/.test(folder) &&
		builds.some((path) => dirname(path) === dirname(dirname(dirname(folder))));
	const isLoaded = (folder: string) => data.some(({ path }) => isInside(path, folder));
	const folders = sourceFolders(project);
	if (folders.length === 0 || (folders.some(isLoaded) && folders.filter(isBuilt).every(isLoaded))) return undefined;
	const tool = builds.some((path) => basename(path) === "pom.xml") ? "Maven" : "Gradle";
	const why = buildErrors.get(connection)?.replace(/\s+/g, " ").slice(0, 200);
	return `The ${tool} build could not be imported offline${why ? ` (${why})` : ""}, so its libraries do not resolve. Build it once, then restart it (${remedies.restart}).`;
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
	return {
		command: [
			program,
			"-data",
			join(dataFolder, "workspace"),
			// Its work comes in short bursts, which the optimising compiler only slows.
			"--jvm-arg=-XX:TieredStopAtLevel=1",
			// With two cores this pool has one thread. A search would hold it and wait for the indexer, which needs it too.
			"--jvm-arg=-Djava.util.concurrent.ForkJoinPool.common.parallelism=16",
			// Indexing the JDK takes much of a start, so that index is kept beside the servers' own folders.
			`--jvm-arg=-Djdt.core.sharedIndexLocation=${join(dirname(dataFolder), "jdtls-indexes")}`,
			"--jvm-arg=-Djava.import.generatesMetadataFilesAtProjectRoot=false",
			...(imports ? [] : [noHosts, ...UNVERIFIED]),
		],
		env: condaEnvironment(program),
		settings: { java },
		initializationOptions: { settings: { java } },
		standIn: imports ? undefined : eclipseProject(sourceFolders(project)),
	};
}

export const jdtls: Profile = {
	name: "jdtls",
	languages: ["java"],
	program: (environment) => environment.find("jdtls"),
	install: "brew install jdtls, or conda install -c conda-forge jdtls",
	rootMarkers: ["pom.xml", "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"],
	timeoutSeconds: 180,
	restartsOn: BUILD_FILE,
	isSyntaxError: ({ message }) => String(message).startsWith("Syntax error"),
	listsOverridesApart: true,
	firstUnseen,
	importFailure,
	onUnsaved(server, unsaved) {
		const earlier = preparations.get(server.connection);
		const prepare = showPackages(server, unsaved);
		if (prepare) preparations.set(server.connection, async () => Promise.resolve(earlier?.()).then(prepare));
	},
	actions: {},
	diagnostics,
	awaitDiskChanges,
	readiness,
	launch,
	trustNote: ({ trusted, files }) =>
		!trusted && files.some((path) => BUILD_FILE.test(basename(path)))
			? `Maven and Gradle are not run until the project is trusted (${remedies.trust}), so its libraries do not resolve.`
			: undefined,
};
