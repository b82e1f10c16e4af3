import { LRUCache } from "lru-cache";

/** Forgets what was used least recently. An entry weighs as much as its key is long, unless `weigh` says otherwise. */
export function textCache<Value extends object>(
	mostEntries: number,
	mostCharacters: number,
	weigh = (_value: Value, key: string) => key.length,
): LRUCache<string, Value> {
	// The newest entry is always kept.
	const sizeCalculation = (value: Value, key: string) => Math.max(1, Math.min(weigh(value, key), mostCharacters));
	return new LRUCache({ max: mostEntries, maxSize: mostCharacters, sizeCalculation });
}
