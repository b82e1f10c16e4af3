import type { Diagnostic } from "vscode-languageserver-protocol";
import { versionIn } from "../../system/typescript-layout.ts";
import type { Connection } from "../connection.ts";
import type { Profile } from "../profile.ts";
import { temporaryFolder } from "../scratch.ts";
import { uriOf } from "../uri.ts";
import { nodeFor, packageFile } from "./bundled.ts";
import { typescriptBasics } from "./typescript-projects.ts";

const NAME = "typescript-language-server";

interface TsserverDiagnostic {
	start: { line: number; offset: number };
	end: { line: number; offset: number };
	text: string;
	code: number;
	category: string;
}

/** It cannot be asked for diagnostics over LSP, but it passes requests on to tsserver, which can. */
async function diagnostics(connection: Connection, path: string): Promise<Diagnostic[]> {
	const ask = (request: string) =>
		connection.request<{ body?: TsserverDiagnostic[] } | null>("workspace/executeCommand", {
			command: "typescript.tsserverRequest",
			arguments: [request, { file: uriOf(path) }],
		});
	const answers = await Promise.all([ask("syntacticDiagnosticsSync"), ask("semanticDiagnosticsSync")]);
	const position = ({ line, offset }: TsserverDiagnostic["start"]) => ({ line: line - 1, character: offset - 1 });
	return answers
		.flatMap((answer) => answer?.body ?? [])
		.filter(({ category }) => category === "error")
		.map(({ start, end, text, code }) => ({
			range: { start: position(start), end: position(end) },
			message: text,
			code,
		}));
}

/** TypeScript 6, for what TypeScript 7 dropped. */
export const typescriptLanguageServer: Profile = {
	name: NAME,
	...typescriptBasics(() => versionIn(packageFile(NAME, "typescript", "package.json"))),
	chosenFor: "a tsconfig's baseUrl",
	timeoutSeconds: 120,
	diagnostics,
	readsOverlay: true,
	launch: ({ dataFolder }) => ({
		// It leaves its temporary folder behind when it is killed.
		env: temporaryFolder(dataFolder),
		command: [nodeFor(NAME), packageFile(NAME, NAME, "lib/cli.mjs"), "--stdio"],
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
