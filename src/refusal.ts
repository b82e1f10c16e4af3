/** An expected "no". Its message names the cause and the next step; nothing has been written. Any other error is a bug. */
export class Refusal extends Error {
	/** Fields for the structured result, such as `candidates` or `newErrors`. */
	readonly data: Record<string, unknown>;

	constructor(message: string, data: Record<string, unknown> = {}) {
		super(message);
		this.data = data;
	}
}
