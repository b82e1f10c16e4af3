// The last step of a refactoring: its result is brought into the project's style.
import type { Draft } from "../../changes/draft.ts";
import { Graph } from "../imports/graph.ts";
import { addedLoadFailure, describeFailure } from "../move-symbol/load-order.ts";
import { runFormatters } from "./formatters.ts";
import { importRunsIn, keepImportOrder } from "./import-order.ts";

export async function restyle(draft: Draft): Promise<void> {
	const { base, view } = draft;
	if (!base.call.config.format) return;
	const styled = draft.fork();
	await keepImportOrder(styled);
	await runFormatters(styled);
	const changed = styled.edits.map(({ after }) => after).filter(({ path, text }) => view.readText(path) !== text);
	// Imports run in their order, so sorting them can make a cycle fail.
	for (const [system, sources] of Map.groupBy(changed, (source) => view.languageOf(source).modules)) {
		if (!system) continue;
		const orderIn = async (each: typeof view, path: string) =>
			(await importRunsIn(base, each.read(path))).statements
				.flat()
				.map(({ key }) => key)
				.join();
		const reordered: string[] = [];
		for (const { path } of sources)
			if ((await orderIn(view, path)) !== (await orderIn(styled.view, path))) reordered.push(path);
		if (reordered.length === 0) continue;
		const failure = await addedLoadFailure(new Graph(view, system), styled.view, [], reordered);
		if (failure?.need.isCertain)
			return void base.call.notes.add(
				`Imports were not sorted, nor files formatted: ${describeFailure(base, failure)}.`,
			);
	}
	draft.catchUp(styled);
}
