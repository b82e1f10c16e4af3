import { classify, wordsIn } from "../../code/hits.ts";
import { keyOf, textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import type { Replacement } from "../../refactor/server-edits.ts";
import { type Link, linksIn, loadComponents, originOf, variableUses } from "./links.ts";
import { isWithin, markupIn } from "./markup.ts";

export async function renameInComponents(uses: Uses, newName: string, after: View): Promise<Replacement[]> {
	const { view, foreign, target } = uses;
	const named = new Set(foreign.filter((place) => textOf(place) === target.name).map(keyOf));
	const { components, graph } = await loadComponents(after, [...new Set(foreign.map(({ source }) => source))]);
	// A default export, or an alias on the way, may go on offering the old name.
	const isLost = (link: Link) => (originOf(graph, link)?.members.length ?? 1) > 0;
	const links = components.flatMap(linksIn).filter((link) => named.has(keyOf(link)) && isLost(link));
	return (await Promise.all(links.map((link) => renamed(view, link, newName)))).flat();
}

async function renamed(view: View, link: Link, newName: string): Promise<Replacement[]> {
	const { source, start, end, entry, binding, access } = link;
	const name = textOf(link);
	const swap = { source, start, end, text: newName };
	if (access) {
		const isShorthand = access.pattern && !/^\s*["']?\s*:/.test(source.text.slice(end, access.pattern.entry.end));
		return [isShorthand ? { ...swap, text: `${newName}: ${name}` } : swap];
	}
	if (!binding.isListed) return [];
	if (end < binding.end) return [binding.local === newName ? { ...swap, end: binding.end } : swap];
	if (entry.form !== "export" && (await isPlainVariable(view, link, newName)))
		return [swap, ...variableUses(link).map((place) => ({ ...place, text: newName }))];
	return [{ ...swap, text: entry.form === "require" ? `${newName}: ${name}` : `${newName} as ${name}` }];
}

/** Only the scripts use it, never as a key or an export too, and the new name means nothing here yet. */
async function isPlainVariable(view: View, link: Link, newName: string): Promise<boolean> {
	const { source } = link;
	const name = textOf(link);
	const uses = variableUses(link);
	const { scripts, names } = markupIn(source);
	const isTaken = wordsIn(view, source, newName).length > 0 || names.some((each) => each.name === newName);
	if (isTaken || newName.startsWith("$")) return false;
	if (!uses.every((use) => isWithin(scripts, use) && textOf(use) === name)) return false;
	const starts = new Set(uses.map(({ start }) => start));
	const hits = await classify(view, wordsIn(view, source, name));
	return hits.every(({ start, role, isShorthand, exported, isSpecifier }) =>
		starts.has(start) ? !isShorthand && !exported : start === link.start || isSpecifier || role === "member",
	);
}
