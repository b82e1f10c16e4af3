// What a command and its background process say to each other. Each command has a connection of its own.
import type { Socket } from "node:net";
import { createMessageConnection, type MessageConnection, RequestType, RequestType0 } from "vscode-jsonrpc/node";
import { PACKAGE_FOLDER } from "../package.ts";
import type { PlainAnswer, StandaloneCall } from "../standalone.ts";

/** A shell changes these from one command to the next, and no server depends on them. */
const PASSING_VARIABLES = ["_", "PWD", "OLDPWD", "SHLVL", "COLUMNS", "LINES"];

/** Whether the process can serve a command with this `setting`. One that cannot ends, once its calls are done. */
export const GREET = new RequestType<{ setting: string }, boolean, void>("greet");
export const CALL = new RequestType<StandaloneCall, PlainAnswer, void>("call");
/** It answers when it has stopped its servers. */
export const STOP = new RequestType0<void, void>("stop");

/** All that a process inherits from its command, and that a call can depend on. */
export function settingOfProcess(): string {
	const variables = Object.entries(process.env).filter(([name]) => !PASSING_VARIABLES.includes(name));
	const user = [process.getgid?.(), process.getgroups?.(), process.umask()];
	return JSON.stringify([process.execPath, PACKAGE_FOLDER, user, variables.sort()]);
}

export function connectionOver(socket: Socket): MessageConnection {
	const connection = createMessageConnection(socket, socket);
	// A broken socket also closes, and that fails the requests that wait.
	socket.on("error", () => {}).on("close", () => connection.dispose());
	return connection;
}
