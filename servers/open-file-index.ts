// Readiness for a server that knows only the files that are open, and reads what one includes only when it is opened.
import type { Connection } from "./connection.ts";
import type { Document, OpenDocuments } from "./documents.ts";
import { uriOf } from "./uri.ts";

const INCLUDED = /\.(h|hh|hpp|hxx|h\+\+|inl|ipp|tpp)$/i;

/** The function that it returns resolves once every open file has been parsed against the texts as they are now. */
export function openFileIndex(connection: Connection, documents: OpenDocuments): () => Promise<void> {
	let parsedVersion = 0;
	let done = Promise.resolve();
	// A question about a file waits for its parse.
	const parsed = ({ path }: Document) =>
		connection.request("textDocument/documentSymbol", { textDocument: { uri: uriOf(path) } }).catch(() => {});
	const reopen = ({ path }: Document) => {
		const document = documents.get(path);
		documents.close(path);
		if (document) documents.show(document);
	};

	const catchUp = async () => {
		if (documents.isDisturbed) {
			// While an unsaved header is closed, the others would read the one on disk. So those go first, one by one.
			const isFirst = ({ isUnsaved, path }: Document) => isUnsaved && INCLUDED.test(path);
			for (const header of documents.all().filter(isFirst)) {
				reopen(header);
				await parsed(header);
			}
			for (const document of documents.all()) if (!isFirst(document)) reopen(document);
			documents.isDisturbed = false;
		}
		const fresh = documents.all().filter(({ version }) => version > parsedVersion);
		parsedVersion = documents.version;
		await Promise.all(fresh.map(parsed));
	};
	return () => {
		done = done.then(catchUp);
		return done;
	};
}
