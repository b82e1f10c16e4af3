// Outlines against the Dart SDK's language server: node bench/outlines/dart.mjs FOLDER
import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { compare, filesOf } from "./compare.mjs";

const CALLABLES = [6, 9, 12];
const server = spawn("dart", ["--suppress-analytics", "language-server"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = createMessageConnection(server.stdout, server.stdin);
connection.listen();
await connection.sendRequest("initialize", {
	processId: process.pid,
	rootUri: pathToFileURL(process.argv[2]).href,
	capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } },
});
await connection.sendNotification("initialized", {});

function flatten({ name, kind, range, selectionRange, children = [] }) {
	const own = { name: name.split(".").at(-1), line: selectionRange.start.line + 1, endLine: range.end.line + 1 };
	if (/^[^\w$]/.test(name)) own.name = `operator${name}`;
	const hasLocals = CALLABLES.includes(kind) || kind === 7;
	return [...(/^(extension on |<unnamed)/.test(name) ? [] : [own]), ...(hasLocals ? [] : children.flatMap(flatten))];
}

await compare(filesOf(process.argv[2], "dart"), async (file) => {
	const textDocument = { uri: pathToFileURL(file).href };
	return ((await connection.sendRequest("textDocument/documentSymbol", { textDocument })) ?? []).flatMap(flatten);
});
connection.dispose();
server.kill();
