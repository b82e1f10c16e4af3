// The floor: each server and ripgrep by itself, with no check of the answer.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { findRipgrep } from "../../fallback/search/ripgrep-path.ts";
import { PROFILES } from "../../servers/profiles/index.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { Lines } from "../../text/lines.ts";
import { scratch } from "../downloads.mjs";

export const WARM_CALLS = 5;

export async function timed(run) {
	const started = performance.now();
	const result = await run();
	return { ms: performance.now() - started, result };
}

/** From its start to its first whole answer, and then each further one. It is started as the product starts it. */
export async function bareReferences(server, { root, file, name }) {
	const { command, initializationOptions, settings, env } = PROFILES.find((profile) => profile.name === server).launch({
		root,
		files: [],
		trusted: false,
		environment: USER_ENVIRONMENT,
		dataFolder: scratch,
	});
	const text = readFileSync(join(root, file), "utf8");
	const declaration = new RegExp(`^(?:export )?(?:function|const|class) (?=${name}\\b)`, "m").exec(text);
	const position = new Lines(text).positionAt(declaration.index + declaration[0].length);
	const uri = pathToFileURL(join(root, file)).href;

	const started = performance.now();
	const child = spawn(command[0], command.slice(1), {
		cwd: root,
		env: { ...process.env, ...env },
		stdio: ["pipe", "pipe", "ignore"],
	});
	const connection = createMessageConnection(child.stdout, child.stdin);
	const listed = Promise.withResolvers();
	connection.onRequest((method, params) =>
		method === "workspace/configuration" ? params.items.map(({ section }) => settings?.[section] ?? null) : null,
	);
	connection.onNotification(
		"window/logMessage",
		({ message }) => /^Found \d+ source/.test(message) && listed.resolve(),
	);
	connection.listen();
	const rootUri = pathToFileURL(root).href;
	const capabilities = { workspace: { configuration: true } };
	await connection.sendRequest("initialize", {
		processId: process.pid,
		rootUri,
		workspaceFolders: [{ uri: rootUri, name: "" }],
		capabilities,
		initializationOptions,
	});
	await connection.sendNotification("initialized", {});
	const languageId = server === "pyright" ? "python" : "typescript";
	await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
	if (server === "pyright") await listed.promise;
	const ask = () =>
		connection.sendRequest("textDocument/references", {
			textDocument: { uri },
			position,
			context: { includeDeclaration: true },
		});
	const count = (await ask()).length;
	const cold = performance.now() - started;
	const warm = [];
	while (warm.length < WARM_CALLS) warm.push((await timed(ask)).ms);
	connection.dispose();
	child.kill();
	return { cold, warm, count };
}

export async function bareRipgrep(root, word) {
	const program = findRipgrep({ tier: "bundled" });
	return (await timed(() => spawnSync(program, ["-lwF", word, "."], { cwd: root }))).ms;
}
