// The errors that the host's own edits add. A check that takes long is not waited for, and its findings are kept for later.

import { count } from "../../text/lists.ts";
import { checkPlan } from "../changes/check.ts";
import type { CallContext } from "../changes/context.ts";
import { listErrors } from "../code/errors.ts";
import { planMadeEdits } from "../refactor/made-edits.ts";
import { gapEntries, listGaps } from "../refactor/refusals.ts";
import { unawaitedCalls } from "../refactor/signature/async/unawaited.ts";

interface Check {
	done: Promise<void>;
	/** Set once it is done. */
	result?: { findings: string; texts: Map<string, string> };
}

export class EditWatch {
	/** Each file's text before the edits that have not been reported on. */
	readonly #formerTexts = new Map<string, string>();
	/** The path of each edit that has begun and not ended. */
	readonly #running = new Map<string, string>();
	#latest: Check | undefined;

	begin(context: CallContext, id: string, file: string): void {
		const view = context.viewWithoutServers();
		const path = view.resolve(file);
		if (!view.isOurs(path)) return;
		// With nothing under way, what is left is from an edit that never ran.
		if (!this.#latest && this.#running.size === 0) this.#formerTexts.clear();
		this.#running.set(id, path);
		if (!this.#formerTexts.has(path)) this.#formerTexts.set(path, view.readText(path) ?? "");
	}

	/** Resolves when the check is done, and never rejects. It covers any earlier one that is still unreported. */
	end(context: CallContext, id: string): Promise<void> {
		if (!this.#running.delete(id)) return Promise.resolve();
		const texts = new Map<string, string>();
		const run = context.read(async (view) => {
			if (this.#latest !== check) return "";
			for (const path of this.#formerTexts.keys()) texts.set(path, view.readText(path) ?? "");
			const plan = planMadeEdits(view, this.#formerTexts);
			const unawaited = listGaps(gapEntries(view, await unawaitedCalls(plan.draft)), 12);
			const { newErrors } = await checkPlan(plan, true);
			const errors = newErrors.length > 0 && `${count(newErrors.length, "new error")}:\n${listErrors(newErrors, 12)}`;
			return [errors, unawaited].filter(Boolean).join("\n");
		});
		const finish = (findings: string) => {
			check.result = { findings, texts };
		};
		const check: Check = { done: run.then(finish, () => finish("")) };
		this.#latest = check;
		return check.done;
	}

	/** Edits that began and were never run. */
	forgetRunning(): void {
		this.#running.clear();
	}

	/** Empty if there are none, or none yet. Each finding is given once. */
	takeFindings(): string {
		const result = this.#latest?.result;
		if (!result) return "";
		this.#latest = undefined;
		const busy = new Set(this.#running.values());
		for (const [path, text] of result.texts)
			if (busy.has(path)) this.#formerTexts.set(path, text);
			else this.#formerTexts.delete(path);
		return result.findings;
	}
}
