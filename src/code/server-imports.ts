// A server that cannot import a trusted project's build reads each file alone. It does better as it starts untrusted.
import { basename } from "node:path";
import type { Demand, Pool } from "../../servers/pool.ts";
import type { Server } from "../../servers/server.ts";

/** By the server and the build files that it read: why the import failed, if it did. */
const outcomes = new WeakMap<Pool, Map<string, string | undefined>>();

export async function acquireImporting(pool: Pool, demand: Demand, warnings: Set<string>): Promise<Server> {
	const { profile, root, files, trusted, textOf, signal } = demand;
	if (!profile.importFailure || !trusted) return pool.acquire(demand);
	const known = outcomes.get(pool) ?? new Map<string, string | undefined>();
	outcomes.set(pool, known);
	const key = JSON.stringify([
		profile.name,
		root,
		files.filter((path) => profile.restartsOn?.test(basename(path))).map(textOf),
	]);
	if (!known.has(key)) {
		const server = await pool.acquire(demand);
		await server.ready(signal);
		known.set(key, await profile.importFailure(server.connection, pool.project(demand)));
	}
	const failure = known.get(key);
	if (failure) warnings.add(failure);
	return pool.acquire({ ...demand, trusted: !failure });
}
