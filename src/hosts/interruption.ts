import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Fires when the process is asked to end. Its reason is the exit status that a shell gives to that signal. */
export function interruption(): AbortSignal {
	const controller = new AbortController();
	for (const name of SIGNALS)
		process.once(name, () => controller.abort(new Interrupted(128 + constants.signals[name])));
	return controller.signal;
}

export class Interrupted extends Error {
	readonly status: number;

	constructor(status: number) {
		super("Interrupted");
		this.status = status;
	}
}
