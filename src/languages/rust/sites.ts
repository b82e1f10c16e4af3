// The paths, fields and methods that a module's code names, with those in the macros that it calls.

import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Place } from "../../code/source.ts";
import { conditionsIn, conditionsOf, homeOf, type Module } from "./crates.ts";
import { isPrimitive, PRELUDE, STANDARD_MACROS } from "./names.ts";
import { isUnbound, mayBeVariable, type ResolvedName, stepsOf, type Target } from "./resolution.ts";
import type { Access, Item, Namespace, Path } from "./syntax/facts.ts";

export interface Site extends Place {
	scope: Module;
	path: Path;
	namespace: Namespace | undefined;
	steps: ResolvedName[][];
	/** The path is in a macro's body, and the place is that of the macro's call, where it is resolved. */
	isExpanded: boolean;
}

/** It is written at `word`, and has to be allowed in `scope`, at its own span. */
export interface MemberUse extends Span {
	scope: Module;
	access: Access;
	word: Place;
}

const known = new WeakMap<Module, Site[]>();

export const targetsAt = ({ steps }: Site): Target[] => steps.at(-1)?.map(({ target }) => target) ?? [];

function siteOf(scope: Module, path: Path, call?: Span): Site {
	const isVariable = path.segments.length === 1 && mayBeVariable(path.segments[0]?.text ?? "");
	const namespace = path.namespace ?? (isVariable ? "value" : undefined);
	const { start, end } = call ?? path;
	const steps = stepsOf(scope, call ? path.segments.map((word) => ({ ...word, start })) : path.segments, namespace);
	return { source: scope.file.source, start, end, scope, path, namespace, steps, isExpanded: call !== undefined };
}

/** Without those of the modules and blocks in it, and without variables. */
export function sitesIn(module: Module): Site[] {
	if (!known.has(module)) {
		const paths = module.file.paths.filter(({ scope, isLocal }) => scope === module.scope && !isLocal);
		known.set(
			module,
			paths.map((path) => siteOf(module, path)),
		);
	}
	return known.get(module) as Site[];
}

/** The macros of ours that a call runs, at any depth. */
function macrosRunBy(call: Site): Map<Item, Module> {
	const macros = new Map<Item, Module>();
	const enter = (site: Site) => {
		for (const { item, owner } of targetsAt(site)) if (item?.kind === "macro" && owner) macros.set(item, owner);
	};
	// A call in a macro's body runs only where that macro is called.
	const isInBody = () => call.scope.items.some((item) => item.kind === "macro" && holds(item, call));
	if (call.namespace === "macro" && !isInBody()) enter(call);
	for (const [item, { file }] of macros)
		for (const path of file.paths)
			if (path.namespace === "macro" && holds(item, path)) enter(siteOf(call.scope, path, call));
	return macros;
}

/** A macro's body names items as if it stood at the call. */
export function expansionOf(call: Site): Site[] {
	return [...macrosRunBy(call)].flatMap(([item, { file, crate }]) =>
		file.paths
			.filter((path) => holds(item, path) && !path.isLocal)
			.filter(({ segments }) => crate === call.scope.crate || segments[0]?.text !== "$crate")
			.map((path) => siteOf(call.scope, path, call)),
	);
}

export const expandedSitesIn = (module: Module): Site[] =>
	sitesIn(module).flatMap((site) => [site, ...expansionOf(site)]);

export function memberUsesIn(scope: Module): MemberUse[] {
	const use = (access: Access, { file: { source } }: Module, { start, end }: Span) => ({
		...{ start, end, scope, access },
		word: { source, start: access.start, end: access.end },
	});
	const expanded = sitesIn(scope).flatMap((call) =>
		[...macrosRunBy(call)].flatMap(([item, owner]) =>
			owner.file.accesses.flatMap((access) => (holds(item, access) ? use(access, owner, call) : [])),
		),
	);
	const own = scope.file.accesses.filter((access) => access.scope === scope.scope);
	return [...own.map((access) => use(access, scope, access)), ...expanded];
}

/** Its first name is no variable, and none that the crate or the prelude is known to have. */
export function isFree({ steps, path, namespace, source }: Site): boolean {
	const first = steps[0]?.[0];
	const name = path.segments[0]?.text ?? "";
	if (!first || !isUnbound(first.target) || PRELUDE.has(name) || isPrimitive(name) || name === "Self") return false;
	if (steps.length > 1) return true;
	if (namespace === "macro") return !STANDARD_MACROS.includes(name);
	return !mayBeVariable(name) || (path.namespace ? !path.isFixed : source.text[path.end] === "(");
}

/** The `cfg`s under which it is built. */
export const conditionsAt = (site: Site): string[] => [
	...conditionsOf(site.scope),
	...conditionsIn(homeOf(site.scope).items.find((item) => holds(item, site))?.attributes ?? []),
];

/** What an impl is for, or what it implements. */
export function namedByImpl(module: Module, end: number | undefined): Target[] {
	return sitesIn(module).flatMap((site) => (site.end === end ? targetsAt(site) : []));
}
