// Diagnostics from a server that cannot be asked for them.
import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver-protocol";
import type { Connection } from "./connection.ts";
import type { Document, OpenDocuments } from "./documents.ts";
import { pathOf } from "./uri.ts";

// Some servers publish nothing for a clean file. Silence is then "not checked", and no fault of the server.
const PATIENCE_MS = 15_000;
// A server may publish what its parser found first, and what its checker found a moment later.
const SECOND_PASS_MS = 500;

export class PushedDiagnostics {
	readonly #connection: Connection;
	readonly #documents: OpenDocuments;
	readonly #listeners = new Map<string, (params: PublishDiagnosticsParams) => void>();

	readonly #latest = new Map<string, PublishDiagnosticsParams>();

	constructor(connection: Connection, documents: OpenDocuments) {
		this.#connection = connection;
		this.#documents = documents;
		connection.onNotification<PublishDiagnosticsParams>("textDocument/publishDiagnostics", (params) => {
			const path = pathOf(params.uri);
			if (params.version !== undefined && documents.get(path)) this.#latest.set(path, params);
			else this.#latest.delete(path);
			this.#listeners.get(path)?.(params);
		});
	}

	/** Sends the text again, since a server need not publish when only another file changed. Closing would publish "none". */
	next(document: Document, timeoutSeconds: number, signal?: AbortSignal): Promise<Diagnostic[] | undefined> {
		const { path } = document;
		this.#documents.show(document, true);
		return this.current(path, timeoutSeconds, signal, SECOND_PASS_MS);
	}

	/** Those for the text that is open now, whether they have come yet or not. */
	async current(
		path: string,
		timeoutSeconds: number,
		signal?: AbortSignal,
		quietMs = 0,
	): Promise<Diagnostic[] | undefined> {
		const version = this.#documents.get(path)?.version;
		const latest = this.#latest.get(path);
		if (latest && latest.version === version) return latest.diagnostics;

		let timer: NodeJS.Timeout | undefined;
		const published = new Promise<Diagnostic[] | undefined>((resolve) => {
			timer = setTimeout(() => resolve(undefined), Math.min(PATIENCE_MS, timeoutSeconds * 500));
			this.#listeners.set(path, (params) => {
				if ((params.version ?? version) !== version) return;
				clearTimeout(timer);
				timer = setTimeout(() => resolve(params.diagnostics), quietMs);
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
