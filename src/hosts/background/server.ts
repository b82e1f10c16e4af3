// The background process of one workspace. It keeps the language servers warm between commands.
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { statOf } from "../../../system/paths.ts";
import { useRemedies } from "../../../system/remedies.ts";
import { COMMAND_REMEDIES } from "../cli/help.ts";
import { interruption } from "../interruption.ts";
import { packageStamp } from "../package.ts";
import { Standalone } from "../standalone.ts";
import { AddressFile } from "./address.ts";
import { CALL, connectionOver, GREET, STOP, settingOfProcess } from "./protocol.ts";

const IDLE_MS = 10 * 60_000;
const WATCH_MS = 1000;

/** Resolves when the process has nothing left to do. `onListening` is called once a command can find it, or another like it. */
export async function serve(folder: string, root: string, agentDir: string, onListening: () => void, idleMs = IDLE_MS) {
	useRemedies(COMMAND_REMEDIES);
	const file = new AddressFile(folder, root, agentDir);
	const address = file.newAddress();
	const service = new Service(agentDir, () => file.withdraw(address));
	const server = createServer((socket) => service.accept(socket)).listen(address);
	await once(server, "listening");
	const isFirst = file.publish(address);
	onListening();

	const identityOf = () => statOf(root)?.ino;
	const identity = identityOf();
	const isNeeded = () => file.read() === address && identityOf() === identity && service.idleMs < idleMs;
	const watch = setInterval(() => isNeeded() || service.retire(), Math.min(WATCH_MS, idleMs));
	interruption().addEventListener("abort", () => service.abort());
	if (!isFirst) service.retire();
	await service.ended;
	clearInterval(watch);
	await once(server.close(), "close");
}

class Service {
	readonly ended: Promise<void>;
	readonly #host: Standalone;
	readonly #setting = settingOfProcess();
	readonly #stamp = packageStamp();
	/** The commands that were told to go ahead, each with the means to cancel its call. */
	readonly #commands = new Set<AbortController>();
	readonly #lastCommandGone = Promise.withResolvers<void>();
	readonly #withdraw: () => void;
	#isRetired = false;
	#lastBusy = Date.now();

	constructor(agentDir: string, withdraw: () => void) {
		this.#host = new Standalone(agentDir);
		this.#withdraw = withdraw;
		this.ended = this.#lastCommandGone.promise.then(() => this.#host.stop());
	}

	get idleMs(): number {
		return this.#commands.size > 0 ? 0 : Date.now() - this.#lastBusy;
	}

	/** Takes no more commands, and ends when those that it has are done. */
	retire(): void {
		this.#isRetired = true;
		this.#withdraw();
		if (this.#commands.size === 0) this.#lastCommandGone.resolve();
	}

	abort(): void {
		for (const command of this.#commands) command.abort();
		this.retire();
	}

	accept(socket: Socket): void {
		const connection = connectionOver(socket);
		const command = new AbortController();
		connection.onRequest(GREET, ({ setting }) => {
			if (setting !== this.#setting || packageStamp() !== this.#stamp) this.retire();
			if (!this.#isRetired) this.#commands.add(command);
			return !this.#isRetired;
		});
		connection.onRequest(CALL, (call, token) => {
			if (token.isCancellationRequested) command.abort();
			token.onCancellationRequested(() => command.abort());
			return this.#host.call(call, { signal: command.signal }, true);
		});
		connection.onRequest(STOP, () => {
			this.retire();
			return this.ended;
		});
		// A command that was killed has cancelled its call.
		socket.on("close", () => {
			command.abort();
			if (this.#commands.delete(command)) this.#lastBusy = Date.now();
			if (this.#isRetired) this.retire();
		});
		connection.listen();
	}
}
