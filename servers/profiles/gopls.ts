import type { Diagnostic } from "vscode-languageserver-protocol";
import type { Connection } from "../connection.ts";
import { ServerRejection } from "../failure.ts";
import type { Profile } from "../profile.ts";
import { atOnce } from "../progress.ts";
import { uriOf } from "../uri.ts";

/** It declines to check a file that is in none of its builds, such as one behind a custom tag. */
async function diagnostics(connection: Connection, path: string): Promise<Diagnostic[] | undefined> {
	try {
		const textDocument = { uri: uriOf(path) };
		return (
			(await connection.request<{ items?: Diagnostic[] }>("textDocument/diagnostic", { textDocument })).items ?? []
		);
	} catch (error) {
		if (error instanceof ServerRejection && error.said.includes("no package metadata")) return undefined;
		throw error;
	}
}

/** Requests block until the packages are loaded, so it needs no readiness signal. */
export const gopls: Profile = {
	name: "gopls",
	languages: ["go"],
	program: (environment) => environment.find("gopls"),
	install: "go install golang.org/x/tools/gopls@latest",
	rootMarkers: ["go.work", "go.mod"],
	timeoutSeconds: 120,
	readiness: atOnce,
	diagnostics,
	listsOverridesApart: true,
	actions: {
		inliningVariable: "refactor.inline.variable",
		extracting: ["refactor.extract.method", "refactor.extract.function"],
		pushing: ["gopls.apply_fix", "gopls.change_signature", "gopls.extract_to_new_file"],
		hidden: /^(gopls\.|source\.(addTest|assembly|doc|freesymbols|splitPackage|test|toggle))/,
	},
	removedText: () => "//go:build ignore\n\npackage removed\n",
	watches: /^go\.(mod|sum|work)$/,
	soughtOnDisk: ({ message }) => /^pattern (?:all:)?(.+): no matching files found$/.exec(String(message))?.[1],
	isSyntaxError: ({ source }) => source === "syntax",
	launch: ({ trusted, program }) => ({
		command: [program],
		// Neither modules nor toolchains are downloaded. Cgo would hand the project's flags to a compiler.
		env: { GOPROXY: "off", GOTOOLCHAIN: "local", ...(!trusted && { CGO_ENABLED: "0", GOPACKAGESDRIVER: "off" }) },
		// Each new file or import makes it run `go list`, which spends a quarter of its short life collecting garbage.
		initializationOptions: { pullDiagnostics: true, env: { GOGC: "400" } },
	}),
};
