import { classify } from "../../code/hits.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { whyHidden } from "../refusals.ts";
import { keptAliveBy } from "../unused/cascade.ts";
import { type Searched, search, usageOf } from "./usage.ts";

/** What only the named code keeps alive. Whatever the server finds in use all the same stays, and keeps what it uses. */
export async function searchCascade(view: View, named: readonly Searched[]): Promise<Searched[]> {
	const symbols = named.map(({ symbol }) => symbol);
	const staying = new Set<CodeSymbol>();
	const known = new Map<CodeSymbol, Searched>();
	for (;;) {
		const along: Searched[] = [];
		for (const symbol of await keptAliveBy(view, symbols, staying)) {
			const searched = known.get(symbol) ?? (await search(view, symbol, true));
			known.set(symbol, searched);
			along.push(searched);
		}
		const removed = [...named, ...along].flatMap(({ declarations }) => declarations);
		const before = staying.size;
		for (const each of along) if (await mustStay(view, each, removed)) staying.add(each.symbol);
		if (staying.size === before) return along;
	}
}

async function mustStay(view: View, searched: Searched, removed: readonly CodeSymbol[]): Promise<boolean> {
	if (!searched.uses || whyHidden(searched.uses)) return true;
	const { users, gaps } = await usageOf(view, searched, removed, false);
	return gaps.length > 0 || (await classify(view, users)).some(({ role, exported }) => role !== "import" && !exported);
}
