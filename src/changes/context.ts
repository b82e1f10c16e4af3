// The one write path: lock, plan, check on unsaved text, commit. Reads that use a server take their turn here too.
import { type Call, View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { type CheckedPlan, checkPlan } from "./check.ts";
import type { Mutex } from "./mutex.ts";
import { operationOf } from "./operation.ts";
import type { Plan } from "./plan.ts";
import { savedMeanwhile } from "./saved-meanwhile.ts";
import { StaleFiles, type Store } from "./store/store.ts";
import { surroundingsOf } from "./surroundings.ts";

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

	/** Waits for the other calls of this process, since a server holds one view at a time. */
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

	/** Plans, checks and commits under the lock. It starts again if a file that the plan read is saved meanwhile. */
	write<Planned extends Plan>(
		planner: (view: View) => Promise<Planned>,
		options: WriteOptions,
	): Promise<Outcome<Planned>> {
		return this.exclusively(async () => {
			for (let attempt = 1; ; attempt++) {
				const view = new View(this.call);
				const isLast = attempt === MOST_ATTEMPTS;
				try {
					return await this.#commit(view, await currentPlan(view, planner, options, isLast), options);
				} catch (error) {
					if (!(error instanceof StaleFiles)) throw error;
					this.call.notes.clear();
					if (!isLast) continue;
					const files = error.paths.slice(0, 5).map((path) => view.display(path));
					throw new WriteRefusal(`something else keeps changing ${files.join(", ")}. Try again when it is done.`);
				}
			}
		});
	}

	async #commit<Planned extends Plan>(
		view: View,
		checked: CheckedPlan<Planned>,
		{ dryRun = false }: WriteOptions,
	): Promise<Outcome<Planned>> {
		const operation = operationOf(checked.plan.label, checked.plan.draft);
		if (dryRun || operation.steps.length === 0) return { ...checked, applied: false, isDryRun: dryRun };
		const listing = await view.consulted.listing;
		const written = operation.steps.flatMap((step) => (step.kind === "write" ? step.path : []));
		const surroundings = listing && surroundingsOf(view, listing.paths, written);
		this.call.signal?.throwIfAborted();
		await this.store.commit({ ...operation, surroundings });
		return { ...checked, applied: true, isDryRun: false };
	}
}

/** Throws `StaleFiles` if the plan, or its refusal, rests on files that have been saved meanwhile. */
async function currentPlan<Planned extends Plan>(
	view: View,
	planner: (view: View) => Promise<Planned>,
	{ force = false }: WriteOptions,
	isLastAttempt: boolean,
): Promise<CheckedPlan<Planned>> {
	const startedAt = Date.now();
	const throwIfStale = async () => {
		const { paths, essential } = await savedMeanwhile(view, startedAt);
		// A file that keeps changing must not stop all work, unless the plan is sure to depend on it.
		const stale = isLastAttempt ? essential : paths;
		if (stale.length > 0) throw new StaleFiles(stale);
	};
	let checked: CheckedPlan<Planned>;
	try {
		checked = await checkPlan(await planner(view), force);
	} catch (error) {
		if (error instanceof Refusal) await throwIfStale();
		throw error;
	}
	await throwIfStale();
	return checked;
}
