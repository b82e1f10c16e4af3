/** An expected "no". Its message names the cause and the next step; nothing has been written. Any other error is a bug. */
export class Refusal extends Error {
	/** Fields for the structured result, such as `candidates` or `newErrors`. */
	readonly data: Record<string, unknown>;

	constructor(message: string, data: Record<string, unknown> = {}) {
		super(message);
		this.data = data;
	}
}

export const NOTHING_WRITTEN = "Nothing was written";

/** Of a change that was asked for in good form, and cannot be made. `reason` goes on after a colon. */
export class WriteRefusal extends Refusal {
	readonly reason: string;

	constructor(reason: string, data: Record<string, unknown> = {}) {
		super(`${NOTHING_WRITTEN}: ${reason}`, data);
		this.reason = reason;
	}
}
