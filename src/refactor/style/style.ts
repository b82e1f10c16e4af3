// The last step of a refactoring: its result is brought into the project's style.
import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import { Graph } from "../imports/graph.ts";
import { addedLoadFailure, describeFailure, reordersCycle } from "../move-symbol/load-order.ts";
import { runFormatters } from "./formatters.ts";
import { importRunsIn, keepImportOrder } from "./import-order.ts";

/** `origin` is the file from which new files got their code. */
export async function restyle(draft: Draft, origin?: Source): Promise<void> {
	const { base, view } = draft;
	if (!base.call.config.format) return;
	const styled = draft.fork();
	await keepImportOrder(styled);
	await runFormatters(styled, origin);
	const changed = styled.edits.map(({ after }) => after).filter(({ path, text }) => view.readText(path) !== text);
	// Imports run in their order, so sorting them can make a cycle fail.
	for (const [system, sources] of Map.groupBy(changed, (source) => view.languageOf(source).modules)) {
		if (!system) continue;
		const graph = new Graph(view, system);
		const orderIn = async (source: Source) => (await importRunsIn(base, source)).imports.flatMap(system.specifiersOf);
		const orders = await Promise.all(sources.map((each) => Promise.all([view.read(each.path), each].map(orderIn))));
		const reordered: string[] = [];
		for (const [index, { path }] of sources.entries()) {
			const [old = [], fresh = []] = orders[index] ?? [];
			if (old.join() !== fresh.join() && (await reordersCycle(graph, path, old, fresh))) reordered.push(path);
		}
		if (reordered.length === 0) continue;
		const failure = await addedLoadFailure(graph, styled.view, [], reordered);
		if (failure)
			return void base.call.notes.add(
				`Imports were not sorted, nor files formatted: ${describeFailure(base, failure)}.`,
			);
	}
	draft.catchUp(styled);
}
