// One run of the child process, from its start to its end.
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { type Child, startChild } from "../../system/child.ts";
import type { Environment } from "../../system/environment.ts";
import type { GrammarModules } from "../syntax/grammar-modules.ts";
import { onLines, type Reply } from "./messages.ts";

// V8's optimising WebAssembly compiler takes gigabytes on some grammars.
// Its young generation would grow to a hundred megabytes, and its old one to four times what is in use.
const ARGUMENTS = [
	"--liftoff-only",
	"--max-semi-space-size=8",
	"--heap-growing-percent=50",
	"--no-warnings",
	fileURLToPath(new URL("./boot.mjs", import.meta.url)),
];

interface Listener {
	onReply(reply: Reply): void;
	onEnd(reason: string): void;
}

/** Never keeps the host's event loop alive. Once closed, it tells its listener nothing more. */
export class Connection {
	readonly #child: Child;
	#isOpen = true;

	constructor(node: string, environment: Environment, grammars: GrammarModules, listener: Listener) {
		// The host's preloads and debugger flags are not meant for this process.
		const variables = { NODE_OPTIONS: "" };
		this.#child = startChild(node, [...ARGUMENTS, JSON.stringify(grammars)], {
			cwd: dirname(node),
			environment,
			variables,
		});
		const child = this.#child.process;
		let complaints = "";
		const end = (reason: string) => this.#isOpen && listener.onEnd(reason);
		child.on("error", (error) => end(`could not start: ${error.message}`));
		child.on("close", (code, signal) => {
			const complaint = /^.*error\b.*$/im.exec(complaints)?.[0].trim();
			end(`ended with ${signal ?? `code ${code}`}${complaint ? `: ${complaint}` : ""}`);
		});
		child.stdin?.on("error", () => {});
		child.stderr?.on("data", (chunk) => {
			complaints = `${complaints}${chunk}`.slice(0, 4000);
		});
		if (child.stdout) {
			onLines(child.stdout, (line) => {
				// A grammar's scanner may print, too.
				if (this.#isOpen && /^\{("result":|"error":|\}$)/.test(line)) listener.onReply(JSON.parse(line));
			});
		}
		for (const handle of [child, child.stdin, child.stdout, child.stderr]) {
			(handle as { unref?(): void } | null)?.unref?.();
		}
	}

	send(message: unknown): void {
		this.#child.process.stdin?.write(`${JSON.stringify(message)}\n`);
	}

	close(): void {
		this.#isOpen = false;
		this.#child.kill();
	}
}
