// Readiness for a server that we know nothing about: it is ready while it reports no work in progress.
import { setTimeout as sleep } from "node:timers/promises";
import type { Readiness } from "./profile.ts";

// Indexing is announced only after the handshake, and one stage may follow another.
const PAUSE_MS = 250;

export const whileNoProgress: Readiness = (connection) => {
	const active = new Set<unknown>();
	let idle = Promise.withResolvers<void>();
	let isSettled = false;
	connection.onNotification<{ token: unknown; value: { kind: string } }>("$/progress", ({ token, value }) => {
		if (value.kind === "begin") {
			if (active.size === 0) idle = Promise.withResolvers();
			active.add(token);
			isSettled = false;
		} else if (value.kind === "end" && active.delete(token) && active.size === 0) idle.resolve();
	});
	return async () => {
		while (!isSettled && !connection.failure) {
			if (active.size > 0) await idle.promise;
			await sleep(PAUSE_MS);
			isSettled = active.size === 0;
		}
	};
};

/** For a server whose requests block until it can answer them in full. */
export const atOnce: Readiness = () => async () => {};
