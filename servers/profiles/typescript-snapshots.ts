// TypeScript 7 takes longer over each file that it is shown than over the last. Its own API takes all as one snapshot.
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { API, Program, Project, Diagnostic as Reported, Snapshot } from "typescript-native/async";
import type { Diagnostic } from "vscode-languageserver-protocol";
import type { FileRange } from "../answers.ts";
import type { Connection } from "../connection.ts";
import type { Document } from "../documents.ts";
import { ServerFailure } from "../failure.ts";
import type { SnapshotState, Snapshots, Unsaved } from "../profile.ts";
import { programsOf } from "./typescript-placement.ts";

const ERROR = 1;
const START = { line: 0, character: 0 };
// As many as `tsc` has.
const MOST_CHECKERS = 4;
const SHARES = 50;
const CHARACTERS_WORTH_A_CHECKER = 1_000_000;

const load = () => import("typescript-native/async");

function layerOf({ files, goneFolders }: Unsaved) {
	const texts = files.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text.toWellFormed()]]));
	const removedPaths = [...goneFolders, ...files.flatMap(({ path, text }) => (text === undefined ? path : []))];
	return { kind: "layer", files: Object.fromEntries(texts), removedPaths } as const;
}

async function inSession<Result>(connection: Connection, ask: (api: API<true>) => Promise<Result>): Promise<Result> {
	const [{ API }, { pipe }] = await Promise.all([
		load(),
		connection.request<{ pipe: string }>("custom/initializeAPISession", {}),
	]);
	let api: API<true> | undefined;
	try {
		api = await API.fromLSPConnection({ pipe });
		return await ask(api);
	} catch (error) {
		throw new ServerFailure(connection.name, `could not read the changes (${(error as Error).message})`);
	} finally {
		await api?.close().catch(() => {});
	}
}

function inSnapshot<Result>(
	connection: Connection,
	{ unsaved, isOverShown }: SnapshotState,
	ask: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
	const changes = { fileSystem: layerOf(unsaved) };
	return inSession(connection, async (api) => {
		if (!isOverShown) return ask(await api.createSnapshot(changes));
		const shown = await api.getCurrentLanguageServerSnapshot();
		return ask(await shown.update({ ...changes, ensurePrograms: true }));
	});
}

export function loadedFiles(connection: Connection): Promise<string[]> {
	return inSession(connection, async (api) => {
		const projects = (await api.getCurrentLanguageServerSnapshot()).getProjects();
		const names = await Promise.all(projects.map(({ program }) => program.getSourceFileNames()));
		return names.flat().map((name) => resolve(name));
	});
}

const messageOf = ({ text, messageChain = [] }: Reported): string => [text, ...messageChain.map(messageOf)].join("\n");

async function errorsIn(program: Program, paths: string[]): Promise<Reported[]> {
	const { declaration, composite } = program.getCompilerOptions();
	const found = await Promise.all([
		program.getSyntacticDiagnostics(paths),
		program.getSemanticDiagnostics(paths),
		declaration || composite ? program.getDeclarationDiagnostics(paths) : [],
	]);
	return found.flat().filter(({ category }) => category === ERROR);
}

/** A snapshot has one checker, so for much code several take their shares of the files. */
async function errors(connection: Connection, state: SnapshotState, documents: Document[]) {
	const paths = documents.map(({ path }) => path);
	const found = new Map(paths.map((path): [string, Diagnostic[]] => [path, []]));
	const waiting = [...paths];
	const size = documents.reduce((sum, { text }) => sum + text.length, 1);
	const length = Math.min(Math.ceil(size / CHARACTERS_WORTH_A_CHECKER), availableParallelism(), MOST_CHECKERS);
	const check = async (snapshot: Snapshot) => {
		const programs = await programsOf(snapshot, paths);
		while (waiting.length > 0) {
			const share = waiting.splice(0, Math.ceil(paths.length / (size > CHARACTERS_WORTH_A_CHECKER ? SHARES : 1)));
			for (const [program, own] of Map.groupBy(share, (path) => programs.get(path) as Program)) {
				// Each answer shows the connection that the server is not hung.
				for (const each of await connection.wait(errorsIn(program, own), "check the changes")) {
					const range = { start: each.startPosition ?? START, end: each.endPosition ?? START };
					found.get(resolve(each.fileName ?? ""))?.push({ range, code: each.code, message: messageOf(each) });
				}
			}
		}
	};
	// Snapshots of what is shown share their program, and so its checker, unless a text differs.
	const smallest = documents.toSorted((a, b) => a.text.length - b.text.length).slice(0, 1);
	const padded = (spaces: number) => smallest.map((each) => ({ ...each, text: each.text + " ".repeat(spaces) }));
	const stateFor = (index: number): SnapshotState =>
		state.isOverShown ? { isOverShown: true, unsaved: { files: padded(index), goneFolders: [] } } : state;
	await Promise.all(Array.from({ length }, (_, index) => inSnapshot(connection, stateFor(index), check)));
	return found;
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
		const start = source.getLineAndCharacterOfPosition(node.getStart());
		const end = source.getLineAndCharacterOfPosition(node.end);
		return { path: resolve(source.fileName), range: { start, end } };
	});
}

export const snapshots: Snapshots = {
	load,
	errors,
	references: (connection, state, path, offset) =>
		inSnapshot(connection, state, async (snapshot) => {
			const { operation } = await snapshot.update({ openFiles: [path] });
			return referencesIn(operation.openedFiles[0].project, path, offset);
		}),
};
