// TypeScript 7 takes longer over each file that it is shown than over the last. Its own API takes all as one snapshot.
import { resolve } from "node:path";
import type { Project, Diagnostic as Reported } from "typescript-native/async";
import type { Diagnostic } from "vscode-languageserver-protocol";
import type { FileRange } from "../answers.ts";
import type { Connection } from "../connection.ts";
import { ServerFailure } from "../failure.ts";
import type { Snapshots } from "../profile.ts";
import type { Unsaved } from "../unsaved-files.ts";

const ERROR = 1;
const START = { line: 0, character: 0 };

/** `ask` gets the project of each path. */
async function inSnapshot<Result>(
	connection: Connection,
	{ files, goneFolders }: Unsaved,
	paths: string[],
	ask: (projects: Project[]) => Promise<Result>,
): Promise<Result> {
	const [{ API }, { pipe }] = await Promise.all([
		import("typescript-native/async"),
		connection.request<{ pipe: string }>("custom/initializeAPISession", {}),
	]);
	const texts = files.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text.toWellFormed()]]));
	const removedPaths = [...goneFolders, ...files.flatMap(({ path, text }) => (text === undefined ? path : []))];
	const fileSystem = { kind: "layer", files: Object.fromEntries(texts), removedPaths } as const;
	let api: InstanceType<typeof API<true>> | undefined;
	try {
		api = await API.fromLSPConnection({ pipe });
		const { operation } = await api.createSnapshot({ openFiles: paths, fileSystem });
		return await ask(operation.openedFiles.map(({ project }) => project));
	} catch (error) {
		throw new ServerFailure(connection.name, `could not read the changes (${(error as Error).message})`);
	} finally {
		await api?.close().catch(() => {});
	}
}

const messageOf = ({ text, messageChain = [] }: Reported): string => [text, ...messageChain.map(messageOf)].join("\n");

async function errorsIn(projects: Project[], paths: string[]): Promise<Map<string, Diagnostic[]>> {
	const errors = new Map(paths.map((path): [string, Diagnostic[]] => [path, []]));
	for (const [{ program }, own] of Map.groupBy(paths, (_, index) => projects[index] as Project)) {
		const { declaration, composite } = program.getCompilerOptions();
		const found = await Promise.all([
			program.getSyntacticDiagnostics(own),
			program.getSemanticDiagnostics(own),
			declaration || composite ? program.getDeclarationDiagnostics(own) : [],
		]);
		for (const each of found.flat().filter(({ category }) => category === ERROR)) {
			const range = { start: each.startPosition ?? START, end: each.endPosition ?? START };
			errors.get(resolve(each.fileName ?? ""))?.push({ range, code: each.code, message: messageOf(each) });
		}
	}
	return errors;
}

/** In that one project. Places in others stay unclaimed, and are then asked about in the usual way. */
async function referencesIn({ program, languageService }: Project, path: string, offset: number): Promise<FileRange[]> {
	const [{ getTouchingPropertyName }, file] = await Promise.all([
		import("typescript-native/ast"),
		program.getSourceFile(path),
	]);
	const symbols =
		file && (await languageService.getReferencedSymbolsForNode(getTouchingPropertyName(file, offset), offset));
	const handles = (symbols ?? []).flatMap(({ references }) => references);
	// Handles that are resolved side by side would each fetch their file.
	for (const [first] of Map.groupBy(handles, (handle) => handle.path).values()) await first?.resolve();
	const nodes = await Promise.all(handles.map((handle) => handle.resolve()));
	return nodes.flatMap((node) => {
		if (!node) return [];
		const source = node.getSourceFile();
		const [start, end] = [
			source.getLineAndCharacterOfPosition(node.getStart()),
			source.getLineAndCharacterOfPosition(node.end),
		];
		return { path: resolve(source.fileName), range: { start, end } };
	});
}

export const snapshots: Snapshots = {
	errors: (connection, unsaved, paths) =>
		inSnapshot(connection, unsaved, paths, (projects) => errorsIn(projects, paths)),
	references: (connection, unsaved, path, offset) =>
		inSnapshot(connection, unsaved, [path], ([project]) => referencesIn(project as Project, path, offset)),
};
