// After a move, each name that has lost its meaning is imported, or written in full where the name is taken.

import { holds } from "../../../text/spans.ts";
import { EditSet } from "../../refactor/meanings/edit-set.ts";
import type { Speller } from "../../refactor/meanings/meanings.ts";
import { listPlaces } from "../../refactor/refusals.ts";
import type { Replacement } from "../../refactor/server-edits.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type CrateMove, idAfter, isMoved, nameOf, spell } from "./crate-move.ts";
import { type Crate, conditionsIn, conditionsOf, homeOf, isWithin, type Module, modulesOf, selfOf } from "./crates.ts";
import { beside, importOf, type NewImport, sectionOf } from "./import-section.ts";
import { PRELUDE } from "./names.ts";
import {
	idOf,
	isExportedMacro,
	isUnbound,
	isVisible,
	lookUp,
	namedIn,
	type ResolvedName,
	stepsOf,
	type Target,
	targetsOf,
} from "./resolution.ts";
import { conditionsAt, isFree, type Site } from "./sites.ts";
import { codeBoundFor, isNeededBy, traitsIn } from "./traits.ts";
import { type FollowedSite, meansTheSame } from "./verify.ts";

interface Need {
	module: Module;
	name: string;
	binding: ResolvedName;
	/** The `cfg`s of the code that needs it. */
	conditions: string[];
}

/** As its old import had it, if that works here: it may go through a re-export. */
function pathFor(move: CrateMove, { target, through, globs }: ResolvedName, module: Module): string[] {
	const id = idAfter(move, target.id);
	const first = globs?.[0] ?? through;
	const segments = [...(first?.segments ?? []), ...(globs ? [{ start: 0, end: 0, text: nameOf(id) }] : [])];
	const steps = stepsOf(module, segments, undefined, true);
	const works =
		steps[0]?.every(({ holder }) => !holder) &&
		!["self", "super"].includes(segments[0]?.text ?? "") &&
		steps.at(-1)?.some((each) => each.target.id === id) &&
		steps.every((step) => step.some((each) => isVisible(each, module.id) && each.holder !== module));
	if (works) return segments.map(({ text }) => text);
	const path = spell(id, target, module.crate);
	const isShadowed =
		id.startsWith("::") && lookUp(module, path[0] ?? "", "type").some((each) => each.target.id !== `::${path[0]}`);
	return isShadowed ? ["", ...path] : path;
}

function importFor(move: CrateMove, { module, name, binding, conditions }: Need): NewImport {
	const { target, through, globs = [] } = binding;
	const path = pathFor(move, binding, module);
	const attributes = [through?.use, ...globs.map(({ use }) => use), target.item].flatMap(
		(each) => each?.attributes ?? [],
	);
	const all = new Set([...conditionsIn(attributes), ...conditionsOf(target.owner), ...conditions]);
	return {
		path: path.join("::") + (path.at(-1) === name ? "" : ` as ${name}`),
		attributes: [...all].filter((each) => !conditionsOf(module).includes(each)),
	};
}

/** What an unbound name has to be called where another takes its place. */
function fullNameOf({ id }: Target, { crate: { root } }: Module): string | undefined {
	const path = PRELUDE.get(id.slice(1));
	const isBare = root.file.attributes.some((each) => each.includes("no_std"));
	return path && `${isBare ? "core" : "std"}::${path}`;
}

/** The traits whose methods some code calls, and that its new surroundings lack. */
async function lostTraits(move: CrateMove, after: readonly Crate[]): Promise<Need[]> {
	const needs: Need[] = [];
	const byId = Map.groupBy(modulesOf(after), ({ id }) => id);
	for (const [home, scopes] of Map.groupBy(modulesOf(move.crates), homeOf)) {
		const destinations = [idAfter(move, home.id), ...(move.code?.from === home ? [move.code.to] : [])];
		for (const id of new Set(destinations)) {
			const variants = byId.get(id) ?? [];
			const module = variants[0];
			const kept = new Set(variants.flatMap((each) => traitsIn(each)).map(({ target }) => target.id));
			const isLeaving = ({ target, globs }: ResolvedName) =>
				globs && move.ids.has(target.id) && !move.aliased.has(target.id);
			const inBlocks = scopes.flatMap((scope) => (scope === home ? [] : traitsIn(scope).filter(isLeaving)));
			for (const binding of [...traitsIn(home), ...inBlocks].filter(
				({ target }) => !kept.has(idAfter(move, target.id)),
			)) {
				if (!module || !(await isNeededBy(move.view, binding, codeBoundFor(move, scopes, id)))) continue;
				const isGlob = binding.through?.name === "*";
				const name = nameOf(binding.target.id);
				const isTaken = lookUp(module, name).length > 0 || binding.through?.name === "_" || PRELUDE.has(name);
				needs.push({ module, name: isTaken && !isGlob ? "_" : name, binding, conditions: [] });
			}
		}
	}
	return needs;
}

/** What a macro's call declares can be neither seen nor made visible. */
export function refuseGeneratedNames(move: CrateMove, sites: readonly Site[]): void {
	const doubtful = sites.filter((site) => {
		const home = homeOf(site.scope);
		const name = site.path.segments[0]?.text;
		if (!isFree(site) || site.namespace === "macro" || !isMoved(move, site.scope, site)) return false;
		const calls = home.items.filter((item) => item.kind === "call" && !isMoved(move, home, item));
		const isSure =
			site.path.namespace !== undefined && !site.path.isFixed && !site.isExpanded && site.steps.length === 1;
		const hasOpenGlob = traitsIn(home).some(({ through }) => through?.name === "*");
		const isNamed = home.file.paths.some(
			(path) => path.segments[0]?.text === name && calls.some((call) => holds(call, path)),
		);
		return (isSure && !hasOpenGlob) || isNamed;
	});
	if (doubtful.length > 0)
		throw new WriteRefusal(
			`nothing that can be read declares \`${doubtful[0]?.path.segments[0]?.text}\`, so it cannot be imported. A macro may make it:\n${listPlaces(move.view, doubtful)}\nPass \`force\`, and import it by hand.`,
		);
}

/** Gives a path to a macro that has none. */
function offerMacro(
	move: CrateMove,
	after: readonly Crate[],
	{ item, id }: Target,
	edits: EditSet,
): Module | undefined {
	if (item?.kind !== "macro" || isExportedMacro(item)) return undefined;
	for (const module of modulesOf(after)) {
		const own = module.items.find((each) => idOf(module, each) === idAfter(move, id));
		if (!own) continue;
		const name = nameOf(id);
		const { source } = module.file;
		const code = [...conditionsIn(own.attributes).map((each) => `#[${each}]`), `pub(crate) use ${name};`].join("\n");
		if (namedIn(module, name, "macro").length === 0) edits.add(source, beside(source, own, "after", code));
		return module;
	}
	return undefined;
}

const isUnboundAt = ({ steps }: Site) => steps[0]?.every(({ target }) => isUnbound(target)) ?? false;
const firstNameOf = ({ reference }: FollowedSite) => reference.path.segments[0]?.text;

export function spellerFor(move: CrateMove, after: readonly Crate[], sites: FollowedSite[]): Speller<Site, Site> {
	const edits = new EditSet();
	const needs: Need[] = [];
	const byName = Map.groupBy(sites, firstNameOf);
	return {
		spell(followed) {
			const { meaning: old, reference: site } = followed;
			const module = selfOf(site.scope);
			const name = firstNameOf(followed);
			const isLost = isUnboundAt(site) && !isUnboundAt(old);
			if (!name || (!isLost && meansTheSame(move, followed))) return undefined;
			const bindings = old.steps[0] ?? [];
			const offering = isLost && bindings[0] && offerMacro(move, after, bindings[0].target, edits);
			const mayImport = isLost && old.steps.length === site.steps.length;
			if (!mayImport || isTaken(move, module, old, byName.get(name) ?? []))
				return writtenInFull(move, followed, isLost || !meansTheSame(move, followed, 0));
			if (offering !== module)
				needs.push(...bindings.map((binding) => ({ module, name, binding, conditions: conditionsAt(site) })));
			return undefined;
		},
		async imports() {
			const all = withTraits(needs, await lostTraits(move, after));
			return [...Map.groupBy(all, (need) => need.module)].map(([module, own]) => ({
				section: sectionOf(module),
				added: own.flatMap((need) => importUnlessInherited(move, need, all)).map(importOf),
			}));
		},
		declarationEdits: edits,
	};
}

/** Whether an import into the module would also reach code that means another thing by the name. */
function isTaken(move: CrateMove, module: Module, old: Site, namesakes: readonly FollowedSite[]): boolean {
	const wanted = { ...old, steps: mapped(move, old) };
	return namesakes.some(({ meaning: other, reference: { scope } }) => {
		const takesAll = () => scope.imports.some((glob) => targetsOf(glob).some((each) => each.module === module));
		const isReached = selfOf(scope) === module || (isUnboundAt(other) && takesAll());
		return isReached && !meansTheSame(move, { meaning: other, reference: wanted }, 0);
	});
}

/** Where a later step than the first fails, all up to the last item is written anew. */
function writtenInFull(move: CrateMove, followed: FollowedSite, isFirstWrong: boolean): Replacement | undefined {
	const { meaning: old, reference: site } = followed;
	const module = selfOf(site.scope);
	const index = isFirstWrong ? 0 : old.steps.findLastIndex((step) => step.some(({ holder }) => holder));
	const binding = old.steps[index]?.[0];
	const [first] = site.path.segments;
	const last = site.path.segments.at(index - old.steps.length);
	if (!binding || !first || !last || site.isExpanded || site.path.isFixed) return undefined;
	const text = isUnbound(binding.target)
		? fullNameOf(binding.target, module)
		: pathFor(move, binding, module).join("::");
	return text ? { source: site.source, start: first.start, end: last.end, text } : undefined;
}

/** A trait that is also needed by name is imported once, and under no condition. */
function withTraits(named: readonly Need[], traits: readonly Need[]): Need[] {
	const isAmong = (all: readonly Need[], { module, binding }: Need) =>
		all.some((other) => other.module === module && other.binding.target.id === binding.target.id);
	return [
		...named.map((need) => (isAmong(traits, need) ? { ...need, conditions: [] } : need)),
		...traits.filter((need) => !isAmong(named, need)),
	];
}

/** The import has the `cfg`s that all its uses in the module share. */
function importUnlessInherited(move: CrateMove, need: Need, all: readonly Need[]): NewImport[] {
	const same = all.filter(({ name, binding }) => name === need.name && binding.target.id === need.binding.target.id);
	if (same.some((other) => isInherited(need.module, other))) return [];
	const conditions = need.conditions.filter((each) =>
		same.every((other) => other.module !== need.module || other.conditions.includes(each)),
	);
	return [importFor(move, { ...need, conditions })];
}

const mapped = (move: CrateMove, { steps }: Site): ResolvedName[][] =>
	steps.map((step) => step.map((binding) => ({ target: { id: idAfter(move, binding.target.id) } })));

/** `use super::*` brings what the parent imports. */
const isInherited = (module: Module, { module: other, conditions }: Need) =>
	other !== module &&
	conditions.length === 0 &&
	isWithin(other.id, module.id) &&
	module.imports.some((entry) => entry.name === "*" && targetsOf(entry).some((target) => target.module === other));
