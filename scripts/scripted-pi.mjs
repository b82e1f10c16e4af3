// The real Pi, in RPC mode, with this extension loaded and a script in place of the model.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "./setup.mjs";

const DIALOGS = new Set(["select", "confirm", "input", "editor"]);
const CLOSE_GRACE_MS = 10_000;

export class ScriptedPi {
	/** What extensions asked of the user interface, oldest first: notices, status lines and dialogs. */
	uiRequests = [];
	/** Pi's stderr, and whatever on its stdout was not RPC. */
	noise = "";
	#child;
	#ended;
	#onDialog;
	#listener;
	#turn = Promise.resolve();
	#callCount = 0;

	/** `onDialog` gets each dialog request and returns the fields of the response; by default it is dismissed. */
	constructor({ cwd, agentDir, node = process.execPath, extensions = [checkout], args = [], env = {}, onDialog }) {
		const piFolder = join(checkout, "node_modules/@earendil-works/pi-coding-agent");
		const { bin } = JSON.parse(readFileSync(join(piFolder, "package.json"), "utf8"));
		const argv = [join(piFolder, bin.pi), "--mode", "rpc", "--no-session", "--offline", "--model", "script/no-model"];
		for (const path of [join(checkout, "scripts/scripted-model.ts"), ...extensions]) argv.push("--extension", path);

		this.#onDialog = onDialog;
		this.#child = spawn(node, [...argv, ...args], {
			cwd,
			env: { ...process.env, ...env, PI_CODING_AGENT_DIR: agentDir },
		});
		this.#ended = new Promise((resolve) => this.#child.on("close", resolve).on("error", resolve));
		// A write to a Pi that has gone is reported through `#ended`.
		this.#child.stdin.on("error", () => {});
		this.#child.stderr.setEncoding("utf8").on("data", (text) => {
			this.noise += text;
		});
		// Not readline, which also splits at the Unicode line separators that JSON strings may hold.
		let partial = "";
		this.#child.stdout.setEncoding("utf8").on("data", (text) => {
			const [first, ...others] = text.split("\n");
			partial += first;
			for (const next of others) {
				this.#read(partial);
				partial = next;
			}
		});
	}

	get pid() {
		return this.#child.pid;
	}

	/** Makes `[name, args]` calls in one message, so that Pi runs them in parallel. Replies come in the same order. */
	async batch(calls) {
		return (await this.#timedBatch(calls)).map(({ ms: _, ...reply }) => reply);
	}

	/** With `ms`, Pi's own timing of the tool. */
	async timedCall(name, args) {
		return (await this.#timedBatch([[name, args]]))[0];
	}

	async #timedBatch(calls) {
		const script = calls.map(([name, args]) => ({ id: `call-${++this.#callCount}`, name, args }));
		const events = await this.request({ type: "prompt", message: JSON.stringify(script) }, "agent_settled");
		return script.map(({ id, name }) => {
			const end = events.find((event) => event.type === "tool_execution_end" && event.toolCallId === id);
			if (!end) throw new Error(`Pi did not run ${name}.\n${this.noise}`);
			const text = end.result.content.flatMap((part) => part.text ?? []).join("\n");
			return { text, isError: end.isError, data: end.result.structuredContent ?? {}, ms: end.durationMs };
		});
	}

	async call(name, args) {
		const [reply] = await this.batch([[name, args]]);
		return reply;
	}

	/** Sends an RPC command once earlier ones are done, and returns the events up to the first of type `until`. */
	request(command, until = "response") {
		const exchange = () =>
			new Promise((resolve, reject) => {
				const events = [];
				this.#listener = (event) => {
					events.push(event);
					if (event.type === "response" && !event.success) reject(new Error(`Pi rejected the command: ${event.error}`));
					else if (event.type === until) resolve(events);
				};
				this.#ended.then((cause) => reject(new Error(`Pi ended (${cause ?? "killed"}).\n${this.noise}`)));
				this.#write(command);
			});
		this.#turn = this.#turn.then(exchange, exchange);
		return this.#turn;
	}

	/** Ends Pi as a user would, so that extensions shut down. */
	async close() {
		const overdue = setTimeout(() => this.#child.kill("SIGKILL"), CLOSE_GRACE_MS);
		this.#child.stdin.end();
		await this.#ended;
		clearTimeout(overdue);
	}

	async kill(signal = "SIGKILL") {
		this.#child.kill(signal);
		await this.#ended;
	}

	#write(message) {
		this.#child.stdin.write(`${JSON.stringify(message)}\n`);
	}

	#read(line) {
		let event;
		try {
			event = JSON.parse(line);
		} catch {
			this.noise += `${line}\n`;
			return;
		}
		if (event.type === "extension_error") this.noise += `${event.error}\n`;
		if (event.type === "extension_ui_request") {
			this.uiRequests.push(event);
			if (DIALOGS.has(event.method)) {
				this.#write({
					type: "extension_ui_response",
					id: event.id,
					...(this.#onDialog?.(event) ?? { cancelled: true }),
				});
			}
		}
		this.#listener?.(event);
	}
}
