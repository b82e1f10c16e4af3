/** Undefined if it throws: for where a failure means no more than that there is no answer. */
export function attempt<T>(action: () => T): T | undefined {
	try {
		return action();
	} catch {
		return undefined;
	}
}
