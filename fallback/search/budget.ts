import { setImmediate } from "node:timers/promises";

const MAX_FILES = 10_000;
const MAX_ENTRIES = 200_000;
const SLICE_MILLISECONDS = 8;

/** The limits of one search. Call `end` when the search is over. */
export class Budget {
	/** Fires when the time is up or the caller aborts. */
	readonly signal: AbortSignal;
	/** Says which limit was reached first. */
	reached: string | undefined;
	readonly #timer: NodeJS.Timeout;
	readonly #files = new Set<string>();
	#entries = 0;
	#sliceStart = performance.now();

	constructor(seconds: number, caller: AbortSignal | undefined) {
		const timeout = new AbortController();
		this.signal = caller ? AbortSignal.any([caller, timeout.signal]) : timeout.signal;
		const expire = () => {
			this.reached ??= `The search stopped at its time limit of ${seconds} s.`;
			timeout.abort();
		};
		this.#timer = setTimeout(expire, Math.min(seconds * 1000, 2 ** 31 - 1));
	}

	/** Lets the event loop turn if it has waited long enough. False when the search must stop. */
	async proceed(): Promise<boolean> {
		if (performance.now() - this.#sliceStart > SLICE_MILLISECONDS) {
			await setImmediate();
			this.#sliceStart = performance.now();
		}
		return !this.signal.aborted;
	}

	/** Counts a covered file in the JavaScript tier. False if it is one too many. */
	admitFile(path: string): boolean {
		return this.#files.add(path).size <= MAX_FILES || this.#refuse("10,000 files");
	}

	/** Counts a directory entry in the JavaScript tier. False if it is one too many. */
	admitEntry(): boolean {
		return ++this.#entries <= MAX_ENTRIES || this.#refuse("200,000 directory entries");
	}

	end(): void {
		clearTimeout(this.#timer);
	}

	#refuse(limit: string): false {
		this.reached ??= `The search stopped at ${limit}, the limit without ripgrep.`;
		return false;
	}
}
