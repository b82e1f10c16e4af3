import type { Command, Diagnostic } from "vscode-languageserver-protocol";
import { versionIn } from "../../system/typescript-layout.ts";
import type { Connection } from "../connection.ts";
import type { Profile } from "../profile.ts";
import { temporaryFolder } from "../scratch.ts";
import { uriOf } from "../uri.ts";
import { nodeFor, packageFile } from "./bundled.ts";
import { amendedConfigs } from "./typescript-defaults.ts";
import { typescriptBasics } from "./typescript-projects.ts";

const NAME = "typescript-language-server";

interface TsserverSpan {
	start: { line: number; offset: number };
	end: { line: number; offset: number };
}

interface TsserverDiagnostic extends TsserverSpan {
	text: string;
	code: number;
	category: string;
}

function rangeOf(span: TsserverSpan) {
	const position = ({ line, offset }: TsserverSpan["start"]) => ({ line: line - 1, character: offset - 1 });
	return { start: position(span.start), end: position(span.end) };
}

async function askTsserver<Body>(connection: Connection, request: string, args: unknown): Promise<Body | undefined> {
	const command = { command: "typescript.tsserverRequest", arguments: [request, args] };
	return (await connection.request<{ body?: Body } | null>("workspace/executeCommand", command))?.body;
}

/** It cannot be asked for diagnostics over LSP, but it passes requests on to tsserver, which can. */
async function diagnostics(connection: Connection, path: string): Promise<Diagnostic[]> {
	const ask = (request: string) => askTsserver<TsserverDiagnostic[]>(connection, request, { file: uriOf(path) });
	const answers = await Promise.all([ask("syntacticDiagnosticsSync"), ask("semanticDiagnosticsSync")]);
	return answers
		.flatMap((answer) => answer ?? [])
		.filter(({ category }) => category === "error")
		.map((each) => ({ range: rangeOf(each), message: each.text, code: each.code }));
}

/** Its own command would create each edited file on disk. */
async function editFor(connection: Connection, { command, arguments: [args] = [] }: Command) {
	if (command !== "_typescript.applyRefactoring") return undefined;
	type Edits = { edits: { fileName: string; textChanges: (TsserverSpan & { newText: string })[] }[] };
	const changes = (await askTsserver<Edits>(connection, "getEditsForRefactor", args))?.edits.map(
		({ fileName, textChanges }) => [
			uriOf(fileName),
			textChanges.map((change) => ({ range: rangeOf(change), newText: change.newText })),
		],
	);
	return changes && { changes: Object.fromEntries(changes) };
}

/** TypeScript 6, for what TypeScript 7 dropped. */
export const typescriptLanguageServer: Profile = {
	name: NAME,
	...typescriptBasics(() => versionIn(packageFile(NAME, "typescript", "package.json"))),
	chosenFor: "a tsconfig option that TypeScript 7 dropped",
	timeoutSeconds: 120,
	diagnostics,
	actions: { editFor, hidden: /^refactor\.move/ },
	readsOverlay: true,
	needsFolderEvents: true,
	amendedSettings: (files, read) => amendedConfigs(files, read, false),
	launch: ({ dataFolder, environment }) => ({
		// It leaves its temporary folder behind when it is killed.
		env: temporaryFolder(dataFolder),
		command: [nodeFor(NAME, environment), packageFile(NAME, NAME, "lib/cli.mjs"), "--stdio"],
		initializationOptions: {
			// Type acquisition would run `npm install`.
			disableAutomaticTypingAcquisition: true,
			tsserver: {
				// Never the project's own: that is its code, and TypeScript 7 has none.
				path: packageFile(NAME, "typescript", "lib/tsserver.js"),
				// The syntax server answers while the project loads, from one file alone.
				useSyntaxServer: "never",
				// Its own watcher lags the next call.
				useClientFileWatcher: true,
			},
		},
	}),
};
