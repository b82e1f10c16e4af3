// The texts that a server has open. It believes these over the disk.
import type { Connection } from "./connection.ts";
import { uriOf } from "./uri.ts";

export interface Document {
	path: string;
	text: string;
	languageId: string;
	/** Planned text that is not on disk. */
	isUnsaved: boolean;
}

type OpenDocument = Document & { version: number };

// Where the protocol's name for a language is not ours.
const PROTOCOL_LANGUAGES: Record<string, string> = { tsx: "typescriptreact", bash: "shellscript" };

export function protocolLanguageOf(path: string, language = "plaintext"): string {
	return path.endsWith(".jsx") ? "javascriptreact" : (PROTOCOL_LANGUAGES[language] ?? language);
}

export class OpenDocuments {
	readonly #connection: Connection;
	/** Least recently used first. */
	readonly #open = new Map<string, OpenDocument>();
	/** Open for as long as the server runs, and with no other text. */
	readonly #pinned = new Set<string>();
	#version = 0;
	/** Whether a text has changed under the server since this was last cleared. */
	isDisturbed = false;

	constructor(connection: Connection) {
		this.#connection = connection;
	}

	/** Grows with each text that the server is sent. */
	get version(): number {
		return this.#version;
	}

	get(path: string): OpenDocument | undefined {
		return this.#open.get(path);
	}

	all(): OpenDocument[] {
		return [...this.#open.values()];
	}

	pin(path: string, text: string, languageId: string): void {
		if (this.#pinned.has(path)) return;
		this.close(path);
		this.#pinned.add(path);
		const textDocument = { uri: uriOf(path), languageId, version: ++this.#version, text };
		this.#connection.notify("textDocument/didOpen", { textDocument });
	}

	/** True if the server was told something new. */
	show({ path, text, languageId, isUnsaved }: Document, again = false): boolean {
		if (this.#pinned.has(path)) return false;
		const known = this.#open.get(path);
		const isNew = again || known?.text !== text;
		const version = isNew || !known ? ++this.#version : known.version;
		this.#open.delete(path);
		this.#open.set(path, { path, text, languageId, isUnsaved, version });
		if (!isNew) return false;
		// Not every JSON parser takes a lone surrogate. Its stand-in is as long.
		const uri = uriOf(path);
		const sent = text.toWellFormed();
		if (known || isUnsaved) this.isDisturbed = true;
		if (known) {
			this.#connection.notify("textDocument/didChange", {
				textDocument: { uri, version },
				contentChanges: [{ text: sent }],
			});
		} else this.#connection.notify("textDocument/didOpen", { textDocument: { uri, languageId, version, text: sent } });
		return true;
	}

	close(path: string): void {
		if (!this.#open.delete(path)) return;
		this.#version++;
		this.#connection.notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } });
	}

	trim(limit: number): void {
		for (const path of this.#open.keys()) {
			if (this.#open.size <= limit) return;
			this.close(path);
		}
	}
}
