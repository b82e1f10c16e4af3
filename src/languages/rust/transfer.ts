// A move within a crate, as what it does to the ids of items and modules.

import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { FileEdit } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Crate, homeOf, isLibrary, isWithin, type Module, parentId } from "./crates.ts";
import { isExportedMacro, type Target, targetsOf } from "./resolution.ts";
import type { Item } from "./syntax/facts.ts";

export interface Transfer {
	view: View;
	/** A path by which the crates are found, before and after. */
	origin: string;
	crates: Crate[];
	/** The new id of each item or module that moves or is renamed. */
	ids: Map<string, string>;
	/** The old ids that stay valid, as a `use` is left behind. */
	aliased: Set<string>;
	/** The code that leaves its module, and how many paths stand above it where it lands. */
	code?: { from: Module; to: string; items: Item[]; pathsAbove: number };
}

export function idAfter({ ids }: Transfer, id: string): string {
	for (let head = id; head; head = parentId(head)) if (ids.has(head)) return ids.get(head) + id.slice(head.length);
	return id;
}

export const isCarried = ({ code }: Transfer, scope: Module, span: Span): boolean =>
	code?.from === homeOf(scope) && code.items.some((item) => holds(item, span));

/** The id that the scope of some code will have. */
export function scopeAfter(transfer: Transfer, scope: Module, span: Span): string {
	const { code } = transfer;
	return code && isCarried(transfer, scope, span)
		? code.to + scope.id.slice(code.from.id.length)
		: idAfter(transfer, scope.id);
}

export const nameOf = (id: string): string => id.slice(id.lastIndexOf("::") + 2).replace(/\(\)$|!$/, "");

/** The full path of what has this id now, as a crate has to write it. */
export function spell(id: string, { item }: Target, from: Crate): string[] {
	const [root = "", ...rest] = id.replace(/\(\)$|!$/, "").split("::");
	if (root === "" || root.startsWith("?")) return [root.slice(1), ...rest].filter(Boolean);
	const name = root === from.root.id ? "crate" : [...from.externs].find(([, crate]) => crate?.root.id === root)?.[0];
	return [name ?? "", ...(isExportedMacro(item) ? rest.slice(-1) : rest)];
}

/** Whether another crate can name the module by its own path. */
export const isPublic = ({ crate, parent, declaration }: Module): boolean =>
	parent ? declaration?.visibility.text === "pub" && isPublic(parent) : isLibrary(crate);

/** Whether a `pub use` passes on all the module's names, or a module that leads to them. */
export function isPassedOn(module: Module): boolean {
	return module.crate.modules
		.flatMap(({ imports }) => imports)
		.filter(({ use }) => isLibrary(module.crate) && use.visibility.text === "pub")
		.some((entry) => targetsOf(entry).some((target) => target.module && isWithin(target.id, module.id)));
}

/** Gathers edits. A file that is in several crates gets the same from each, and takes it once. */
export class Edits {
	readonly #byFile = new Map<Source, Map<string, Splice>>();

	add(source: Source, ...splices: Splice[]): void {
		for (const { start, end, text } of splices) {
			const known = this.#byFile.get(source) ?? new Map<string, Splice>();
			// Removals of neighbouring lines may share a blank line.
			const other = text
				? undefined
				: [...known].find(([, each]) => !each.text && each.start < end && start < each.end);
			if (other) known.delete(other[0]);
			const span = { start: Math.min(start, other?.[1].start ?? start), end: Math.max(end, other?.[1].end ?? end) };
			this.#byFile.set(source, known.set(`${span.start} ${span.end} ${text}`, { ...span, text }));
		}
	}

	get all(): FileEdit[] {
		return [...this.#byFile].map(([source, splices]) => ({ source, splices: [...splices.values()] }));
	}
}
