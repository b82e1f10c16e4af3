import fs from "node:fs";
import { ifPossible } from "./disk.ts";

export type FileQueue = <T>(path: string, run: () => Promise<T>) => Promise<T>;

/** Runs `run` while holding the host's mutation queue of every path. */
export async function withFileQueues<T>(queue: FileQueue, paths: readonly string[], run: () => T): Promise<T> {
	const { promise: finished, resolve: release } = Promise.withResolvers<void>();
	try {
		// The queue is not re-entrant and goes by real path, so two names of one file would wait for each other.
		for (const path of [...new Set(paths.map(realPathOf))].sort()) {
			await new Promise<void>((entered, failed) => {
				queue(path, () => {
					entered();
					return finished;
				}).catch(failed);
			});
		}
		return run();
	} finally {
		release();
	}
}

function realPathOf(path: string): string {
	let real = path;
	ifPossible(() => {
		real = fs.realpathSync.native(path);
	});
	return real;
}
