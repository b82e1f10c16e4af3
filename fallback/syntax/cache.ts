/** Forgets what was used least recently. An entry weighs as much as its key is long; the newest is always kept. */
export class TextCache<Value> {
	readonly #entries = new Map<string, Value>();
	readonly #maxEntries: number;
	readonly #maxCharacters: number;
	#characters = 0;

	constructor(maxEntries: number, maxCharacters: number) {
		this.#maxEntries = maxEntries;
		this.#maxCharacters = maxCharacters;
	}

	get(key: string): Value | undefined {
		const value = this.#entries.get(key);
		if (value !== undefined) this.set(key, value);
		return value;
	}

	set(key: string, value: Value): void {
		if (!this.#entries.delete(key)) this.#characters += key.length;
		this.#entries.set(key, value);
		for (const oldest of this.#entries.keys()) {
			const fits = this.#entries.size <= this.#maxEntries && this.#characters <= this.#maxCharacters;
			if (fits || this.#entries.size === 1) break;
			this.#entries.delete(oldest);
			this.#characters -= oldest.length;
		}
	}
}
