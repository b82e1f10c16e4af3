/** Lets calls run one at a time, in the order that they came. A call that is aborted leaves the queue at once. */
export class Mutex {
	#last: Promise<unknown> = Promise.resolve();

	async take<Result>(run: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
		signal?.throwIfAborted();
		const previous = this.#last;
		const { promise: done, resolve: finish } = Promise.withResolvers<void>();
		this.#last = previous.then(() => done);
		const { promise: aborted, reject } = Promise.withResolvers<never>();
		const abort = () => reject(signal?.reason);
		signal?.addEventListener("abort", abort);
		try {
			await Promise.race([previous, aborted]).finally(() => signal?.removeEventListener("abort", abort));
			return await run();
		} finally {
			finish();
		}
	}
}
