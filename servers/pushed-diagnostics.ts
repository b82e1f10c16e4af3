// Diagnostics from a server that cannot be asked for them.
import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver-protocol";
import type { Connection } from "./connection.ts";
import type { Document, OpenDocuments } from "./documents.ts";
import { pathOf } from "./uri.ts";

// Some servers publish nothing for a clean file. Silence is then "not checked", and no fault of the server.
const PATIENCE_MS = 15_000;

export class PushedDiagnostics {
	readonly #connection: Connection;
	readonly #documents: OpenDocuments;
	readonly #listeners = new Map<string, (params: PublishDiagnosticsParams) => void>();

	constructor(connection: Connection, documents: OpenDocuments) {
		this.#connection = connection;
		this.#documents = documents;
		connection.onNotification<PublishDiagnosticsParams>("textDocument/publishDiagnostics", (params) =>
			this.#listeners.get(pathOf(params.uri))?.(params),
		);
	}

	/** Opens the file afresh, since a server need not publish again when only another file changed. */
	async next(document: Document, timeoutSeconds: number, signal?: AbortSignal): Promise<Diagnostic[] | undefined> {
		const { path } = document;
		this.#documents.close(path);
		// Closing may publish an empty list. Any answer comes after that, an error too.
		await this.#connection.request("$/pi-refactor/ping", {}, signal).catch(() => {});
		this.#documents.show(document);
		const version = this.#documents.get(path)?.version;
		let timer: NodeJS.Timeout | undefined;
		const published = new Promise<Diagnostic[] | undefined>((resolve) => {
			timer = setTimeout(() => resolve(undefined), Math.min(PATIENCE_MS, timeoutSeconds * 500));
			this.#listeners.set(path, (params) => {
				if ((params.version ?? version) === version) resolve(params.diagnostics);
			});
		});
		try {
			return await this.#connection.wait(published, "publish diagnostics", signal);
		} finally {
			clearTimeout(timer);
			this.#listeners.delete(path);
		}
	}
}
