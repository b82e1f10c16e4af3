// Lists in messages: the first few items, and how many are left out.

/** One item per line, unless another separator is given. */
export function listed(items: readonly string[], most: number, separator = "\n"): string {
	const more = items.length > most ? [`and ${items.length - most} more`] : [];
	return [...items.slice(0, most), ...more].join(separator);
}

/** Inside a sentence: `a, b and 3 more`. */
export function listedInline(items: readonly string[], most: number): string {
	return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
	return `${amount.toLocaleString("en-US")} ${amount === 1 ? noun : plural}`;
}

/** Of the items that have the same key, only the first. */
export function firstOfEach<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
	return [...Map.groupBy(items, keyOf).values()].map(([first]) => first as T);
}

/** By bisection, how many items pass `test`. All that do come before those that do not. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
	let low = 0;
	let high = items.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if (test(items[middle] as T)) low = middle + 1;
		else high = middle;
	}
	return low;
}
