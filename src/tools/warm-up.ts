// Does ahead of time what the first lookup in a file's project would have to wait for.
import type { CallContext } from "../changes/context.ts";
import { targetOf } from "../code/locate.ts";
import { referencesTo } from "../code/references.ts";
import { serverFor } from "../code/server-start.ts";
import { outlineOf } from "../code/symbols.ts";

/** A server loads most of a project only when it is asked something, so it is asked for the uses of one declaration. */
export function warmUp(context: CallContext, file: string): Promise<void> {
	return context.read(async (view) => {
		const source = view.read(view.resolve(file));
		const [link, { symbols }] = await Promise.all([serverFor(view, source), outlineOf(view, source)]);
		if (!link) return;
		link.open(source);
		const symbol = symbols.find(({ container }) => container.length === 0);
		if (symbol) await referencesTo(view, targetOf(symbol));
		link.prepareCheck([{ source }]);
		// The check of the first edit reads the file's interface, for which the parser's process may have to load a compiler.
		await Promise.all([link.errors({ source }), view.languageOf(source).dependencies?.interfaceOf(view, source)]);
	});
}
