import fs from "node:fs";
import { attempt } from "../../../system/attempt.ts";

export type FileQueue = <T>(path: string, run: () => Promise<T>) => Promise<T>;

/** Runs `run` while holding the host's mutation queue of every path. */
export async function withFileQueues<T>(queue: FileQueue, paths: readonly string[], run: () => T): Promise<T> {
	const { promise: finished, resolve: release } = Promise.withResolvers<void>();
	try {
		// The queue is not re-entrant and goes by real path, so two names of one file would wait for each other.
		for (const path of [...new Set(paths.map((each) => attempt(() => fs.realpathSync.native(each)) ?? each))].sort()) {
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
