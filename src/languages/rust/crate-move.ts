// A move within a crate, as what it does to the ids of items and modules.

import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { View } from "../../code/view.ts";
import { type Crate, homeOf, isLibrary, isWithin, type Module, parentId } from "./crates.ts";
import { isExportedMacro, type Target, targetsOf } from "./resolution.ts";
import type { Item } from "./syntax/facts.ts";

export interface CrateMove {
	view: View;
	/** A path by which the crates are found, before and after. */
	origin: string;
	crates: Crate[];
	/** The new id of each item or module that moves or is renamed. */
	ids: Map<string, string>;
	/** The old ids that stay valid, as a `use` is left behind. */
	aliased: Set<string>;
	/** The code that leaves its module. */
	code?: { from: Module; to: string; items: Item[] };
}

export function idAfter({ ids }: CrateMove, id: string): string {
	for (let head = id; head; head = parentId(head)) if (ids.has(head)) return ids.get(head) + id.slice(head.length);
	return id;
}

export const isMoved = ({ code }: CrateMove, scope: Module, span: Span): boolean =>
	code?.from === homeOf(scope) && code.items.some((item) => holds(item, span));

/** The id that the scope of some code will have. */
export function scopeAfter(move: CrateMove, scope: Module, span: Span): string {
	const { code } = move;
	return code && isMoved(move, scope, span) ? code.to + scope.id.slice(code.from.id.length) : idAfter(move, scope.id);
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
