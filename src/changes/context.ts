// The one write path: lock, plan, check on unsaved text, commit. Reads that use a server take their turn here too.
import { type Call, View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { type CheckedPlan, checkPlan } from "./check.ts";
import type { Mutex } from "./mutex.ts";
import { operationOf } from "./operation.ts";
import type { Plan } from "./plan.ts";
import { StaleFiles, type Store } from "./store/store.ts";

const MOST_ATTEMPTS = 4;

export interface WriteOptions {
	dryRun?: boolean;
	force?: boolean;
}

export interface Outcome<Planned extends Plan = Plan> extends CheckedPlan<Planned> {
	applied: boolean;
	isDryRun: boolean;
}

/** One tool call's access to the code. */
export class CallContext {
	readonly call: Call;
	readonly store: Store;
	readonly #mutex: Mutex;

	constructor(call: Call, store: Store, mutex: Mutex) {
		this.call = call;
		this.store = store;
		this.#mutex = mutex;
	}

	/** A view that waits for nobody, and so must not ask a server: one may hold another call's unsaved text. */
	viewWithoutServers(): View {
		return new View(this.call);
	}

	read<Result>(run: (view: View) => Promise<Result>): Promise<Result> {
		const end = () => {
			this.call.isOver = true;
			this.call.workspace.pool.stopTransient();
		};
		return this.#mutex.take(() => run(new View(this.call)).finally(end), this.call.signal);
	}

	/** Also keeps other processes out. */
	exclusively<Result>(run: (view: View) => Promise<Result>): Promise<Result> {
		return this.read((view) => this.store.exclusively(() => run(view), this.call.signal));
	}

	write<Planned extends Plan>(
		planner: (view: View) => Promise<Planned>,
		options: WriteOptions,
	): Promise<Outcome<Planned>> {
		return this.exclusively(async () => {
			for (let attempt = 1; ; attempt++) {
				const view = new View(this.call);
				const checked = await checkPlan(await planner(view), options.force ?? false);
				const operation = operationOf(checked.plan.label, checked.plan.draft);
				const outcome = { ...checked, applied: false, isDryRun: options.dryRun ?? false };
				if (options.dryRun || operation.steps.length === 0) return outcome;
				this.call.signal?.throwIfAborted();
				try {
					await this.store.commit(operation);
					return { ...outcome, applied: true };
				} catch (error) {
					if (!(error instanceof StaleFiles)) throw error;
					if (attempt < MOST_ATTEMPTS) continue;
					const files = error.paths.slice(0, 5).map((path) => view.display(path));
					throw new Refusal(
						`Nothing was written: something else keeps changing ${files.join(", ")}. Try again when it is done.`,
					);
				}
			}
		});
	}
}
