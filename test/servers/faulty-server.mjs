// A language server that goes wrong as its first argument says. It logs each start to the file in its second.
import { appendFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";

const [fault, log, other] = process.argv.slice(2);
appendFileSync(log, "started\n");
if (fault === "exits") process.exit(3);
if (fault === "rubbish") process.stdout.write("Content-Length: 4\r\n\r\nnope");

const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });
const edit = (uri, at) => ({ changes: { [uri]: [{ range: at, newText: "levy" }] } });
const NAME = range(0, 16, 19);
const connection = createMessageConnection(process.stdin, process.stdout);
connection.onRequest((method, { textDocument } = {}) => {
	if (method === "initialize")
		return { capabilities: { referencesProvider: true, renameProvider: true, diagnosticProvider: {} } };
	if (fault === "hangs") return new Promise(() => {});
	if (fault === "crashes") process.exit(1);
	if (fault === "malformed") return [{ uri: textDocument.uri, range: "here" }];
	if (fault === "rejects") throw new Error("internal error");
	if (method === "textDocument/diagnostic") return { kind: "full", items: [] };
	if (method !== "textDocument/rename") return [];
	if (fault === "elsewhere") return edit(pathToFileURL(other).href, NAME);
	return edit(textDocument.uri, fault === "shifted" ? range(0, 15, 18) : range(40, 16, 19));
});
connection.listen();
