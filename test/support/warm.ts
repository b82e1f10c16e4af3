// Starting a server costs far more than a test does. So the tests in one process take turns in one folder, whose servers
// keep running. To a server, the next test is like a switch to another branch.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../scripts/setup.mjs";
import type { Pool } from "../../servers/pool.ts";
import { runFolder } from "./run-folder.ts";

// It outlives the run, so that jdtls indexes the JDK only once.
const SERVERS_FOLDER = join(checkout, ".cache", "test-servers");

export class WarmHome {
	readonly path = mkdtempSync(join(runFolder(), "home-"));
	readonly #root = join(this.path, "project");
	#pool: Pool | undefined;
	#isTaken = false;
	#isPoolLent = false;

	/** False if another project has it. */
	take(): boolean {
		if (this.#isTaken) return false;
		this.#isTaken = true;
		mkdirSync(this.#root, { recursive: true });
		return true;
	}

	/** Only one host in a test gets the running servers, because a pool serves one call at a time. */
	async lendPool(root: string): Promise<Pool | undefined> {
		if (this.#isPoolLent || root !== this.#root) return undefined;
		this.#isPoolLent = true;
		const { Pool } = await import("../../servers/pool.ts");
		this.#pool ??= new Pool(SERVERS_FOLDER, root);
		return this.#pool;
	}

	/** Empties the home. The project's own folder stays, because the servers run in it. */
	async giveBack(): Promise<void> {
		const pool = this.#pool;
		const isSpoiled = pool?.servers().some(({ connection, root }) => connection.failure || root !== this.#root);
		if (isSpoiled) await pool.stopAll();
		pool?.replaced.clear();
		const entries = [this.#root, this.path].flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)));
		for (const path of entries) if (path !== this.#root) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
		this.#isPoolLent = false;
		this.#isTaken = false;
	}
}
