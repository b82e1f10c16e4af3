// A language server that takes every liberty the protocol allows. It logs what it hears to the file in its argument.
import { appendFileSync } from "node:fs";
import { createMessageConnection, ResponseError } from "vscode-jsonrpc/node";

const connection = createMessageConnection(process.stdin, process.stdout);
const log = (line) => appendFileSync(process.argv[2], `${line}\n`);
const texts = new Map();
let isIndexed = false;
let refusals = 8;

const wordsOf = (uri, word) =>
	[...texts.get(uri).matchAll(word)].map(({ index, 0: found }) => ({
		uri,
		range: { start: { line: 0, character: index }, end: { line: 0, character: index + found.length } },
	}));

connection.onRequest((method, params) => {
	log(method);
	if (method === "initialize") return { capabilities: { textDocumentSync: { change: 1, save: true } } };
	if (method !== "textDocument/references") return null;
	if (refusals-- > 0) return new ResponseError(-32801, "content modified");
	return isIndexed ? wordsOf(params.textDocument.uri, /tax|levy/g) : [];
});

connection.onNotification(async (method, { textDocument: { uri, text, version } = {}, contentChanges } = {}) => {
	log(method);
	if (method === "exit") process.exit();
	if (method === "initialized") {
		const progress = (kind) => connection.sendNotification("$/progress", { token: 1, value: { kind } });
		progress("begin");
		await connection.sendRequest("client/registerCapability", {
			registrations: [{ method: "textDocument/references" }],
		});
		await connection.sendRequest("unheard/of").catch(({ code }) => log(code));
		isIndexed = await new Promise((resolve) => setTimeout(resolve, 1200, true));
		progress("end");
	}
	if (!/did(Open|Change)$/.test(method)) return;
	texts.set(uri, text ?? contentChanges[0].text);
	const diagnostics = wordsOf(uri, /absent/g).map(({ range }) => ({ range, message: "it is absent" }));
	connection.sendNotification("textDocument/publishDiagnostics", { uri, version, diagnostics: [] });
	setTimeout(() => connection.sendNotification("textDocument/publishDiagnostics", { uri, version, diagnostics }), 30);
});
connection.listen();
