// The command's side: finds or starts the background process of a workspace, and has it make a call.
import { once } from "node:events";
import { connect } from "node:net";
import { fileURLToPath } from "node:url";
import { CancellationTokenSource, ErrorCodes, type MessageConnection, ResponseError } from "vscode-jsonrpc/node";
import { workspaceRoot } from "../../../fallback/search/git.ts";
import { startDetached } from "../../../system/child.ts";
import { USER_ENVIRONMENT } from "../../../system/environment.ts";
import { agentFolder, type PlainAnswer, type StandaloneCall } from "../standalone.ts";
import { AddressFile, privateFolder } from "./address.ts";
import { CALL, connectionOver, GREET, STOP, settingOfProcess } from "./protocol.ts";

const MOST_STARTS = 3;
const PROGRAM = fileURLToPath(new URL("./bin.mjs", import.meta.url));
const ENDED =
	"The background process ended during the call. A change is made whole or not at all: see which, and try again.";

interface Line {
	connection: MessageConnection;
	close(): void;
}

/** Undefined if no background process can be had, so that the caller has to do the work itself. */
export async function callInBackground(call: StandaloneCall, signal: AbortSignal): Promise<PlainAnswer | undefined> {
	const line = await lineTo(workspaceRoot(call.cwd));
	if (!line) return undefined;
	const cancellation = new CancellationTokenSource();
	signal.addEventListener("abort", () => cancellation.cancel());
	try {
		signal.throwIfAborted();
		return await line.connection.sendRequest(CALL, call, cancellation.token);
	} catch (error) {
		const isCutOff = error instanceof ResponseError && error.code === ErrorCodes.PendingResponseRejected;
		throw isCutOff ? new Error(ENDED) : error;
	} finally {
		line.close();
	}
}

/** False if none was running. */
export async function stopBackground(cwd: string): Promise<boolean> {
	const folder = privateFolder();
	const line = folder && (await dial(new AddressFile(folder, workspaceRoot(cwd), agentFolder())));
	if (!line) return false;
	await line.connection.sendRequest(STOP).catch(() => {});
	line.close();
	return true;
}

async function lineTo(root: string): Promise<Line | undefined> {
	const folder = privateFolder();
	if (!folder) return undefined;
	const file = new AddressFile(folder, root, agentFolder());
	for (let starts = 0; ; starts++) {
		const line = await dial(file);
		const isAccepted = await line?.connection.sendRequest(GREET, { setting: settingOfProcess() }).catch(() => false);
		if (isAccepted) return line;
		line?.close();
		if (starts === MOST_STARTS || !(await start(folder, root))) return undefined;
	}
}

/** An address that nobody answers at is left from a process that was killed. */
async function dial(file: AddressFile): Promise<Line | undefined> {
	const address = file.read();
	if (address === undefined) return undefined;
	const socket = connect(address);
	try {
		await once(socket, "connect");
	} catch (error) {
		if (["ENOENT", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "")) file.withdraw(address);
		return undefined;
	}
	const connection = connectionOver(socket);
	connection.listen();
	return { connection, close: () => socket.destroy() };
}

/** Resolves once some process has published its address. False if none could listen, as in a sandbox. */
async function start(folder: string, root: string): Promise<boolean> {
	// It must keep no folder of the user's busy.
	const options = { cwd: folder, environment: USER_ENVIRONMENT };
	const child = startDetached(process.execPath, [PROGRAM, folder, root, agentFolder()], options);
	const isListening = await new Promise<boolean>((resolve) => {
		child.once("message", () => resolve(true));
		child.once("disconnect", () => resolve(false)).once("error", () => resolve(false));
	});
	if (child.connected) child.disconnect();
	return isListening;
}
