// What a path means. Rust's modules say so without types, also in macros and under a `cfg` that is off.

import { hasAttribute, type Import, isBlock, isWithin, type Module, parentId, selfOf } from "./crates.ts";
import { isCapitalised, isPrimitive, STANDARD_CRATES } from "./names.ts";
import type { Item, Namespace, Word } from "./syntax/facts.ts";

export interface Target {
	/** As for a module; a value's ends in `()` and a macro's in `!`. Another crate's begins with `::`, an unbound name's with `?`. */
	id: string;
	module?: Module | undefined;
	item?: Item | undefined;
	/** The module that declares the item. */
	owner?: Module | undefined;
	/** A module that was read does not have the name. */
	isMissing?: boolean;
}

/** How a scope comes to have a name. With no holder, it is a keyword, a crate, or a part of what is not read. */
export interface ResolvedName {
	target: Target;
	holder?: Module;
	/** The import that names it; absent for a declaration. */
	through?: Import;
	/** The globs that pass it on, the nearest first. */
	globs?: Import[];
	/** It is a macro that is in scope because it stands above. */
	isTextual?: boolean;
}

const VALUES = ["fn", "const", "static"];
const imported = new WeakMap<Import, ResolvedName[][]>();

export const idOf = (owner: Module, { kind, name }: Item): string =>
	`${owner.id}::${name?.text}${kind === "macro" ? "!" : VALUES.includes(kind) ? "()" : ""}`;
export const isExportedMacro = (item: Item | undefined): boolean => Boolean(item && hasAttribute(item, "macro_export"));
export const isForeign = ({ id }: Target): boolean => id.startsWith("::");
export const isUnbound = ({ id }: Target): boolean => id.startsWith("?");

const plain = (id: string, module?: Module): ResolvedName => ({ target: { id, module } });
const isIn = ({ kind }: Item, namespace?: Namespace) =>
	!namespace ||
	(kind === "struct" && namespace === "value") ||
	namespace === (kind === "macro" ? "macro" : VALUES.includes(kind) ? "value" : "type");

/** The id of the module in which a visibility holds; empty if it holds everywhere. */
export function reachOf(visibility: string, id: string): string {
	const own = id.replace(/(::\{\})+$/, "");
	const [root = ""] = id.split("::");
	if (visibility === "pub") return "";
	const steps = visibility.slice(visibility.indexOf("(") + 1, -1).replace(/^\s*in\s/, "");
	return steps.split("::").reduce((at, written) => {
		const step = written.trim();
		return step === "crate"
			? root
			: step === "super"
				? parentId(at)
				: ["", "self"].includes(step)
					? at
					: `${at}::${step}`;
	}, own);
}

/** `idFor` gives the ids that modules are about to have. */
export function isVisible(binding: ResolvedName, from: string, idFor = (id: string) => id): boolean {
	const { holder, through, globs = [], target, isTextual } = binding;
	if (!holder || isTextual || (!through && isExportedMacro(target.item))) return true;
	const visibility = (through?.use ?? target.item)?.visibility.text ?? "pub";
	const sees = (text: string, { id }: Module) => isWithin(reachOf(text, idFor(id)), from);
	return sees(visibility, holder) && globs.every(({ use, module }) => sees(use.visibility.text, module));
}

function declared(owner: Module, item: Item): ResolvedName[] {
	if (item.kind === "crate") {
		const name = item.origin?.text ?? "";
		const module = name === "self" ? owner.crate.root : owner.crate.externs.get(name)?.root;
		return [{ holder: owner, target: { id: module?.id ?? `::${name}`, module, item, owner } }];
	}
	const module = owner.children.find(({ declaration }) => declaration === item);
	return [{ holder: owner, target: { id: idOf(owner, item), module, item, owner } }];
}

export const targetsOf = (entry: Import): Target[] => {
	const steps = stepsOfImport(entry);
	const last = steps.at(-1) ?? [];
	const seen = last.filter((binding) => isVisible(binding, entry.module.id));
	return (seen.length > 0 ? seen : last).map(({ target }) => target);
};

/** What a module declares or imports by name. */
export function namedIn(holder: Module, name: string, namespace?: Namespace): ResolvedName[] {
	const own = holder.items.filter((item) => item.name?.text === name && item.kind !== "macro" && isIn(item, namespace));
	const exporters = !holder.parent && (namespace ?? "macro") === "macro" ? holder.crate.modules : [];
	const macros = exporters.flatMap((each) =>
		each.items.flatMap((item) => (item.name?.text === name && isExportedMacro(item) ? declared(each, item) : [])),
	);
	const imports = holder.imports
		.filter((entry) => entry.name === name)
		.flatMap((through) => targetsOf(through).map((target) => ({ target, holder, through })))
		.filter(({ target: { item, module } }) =>
			module ? (namespace ?? "type") === "type" : !item || isIn(item, namespace),
		);
	const all = [...own.flatMap((item) => declared(holder, item)), ...macros, ...imports];
	// Nothing tells the namespace of a foreign name. Beside a declaration that is always there, it is in another.
	const isTaken = namespace && own.some((item) => !hasAttribute(item, "cfg"));
	return isTaken ? all.filter(({ target }) => target.item) : all;
}

function globbedIn(module: Module, name: string, namespace: Namespace | undefined, seen: Set<Module>): ResolvedName[] {
	seen.add(module);
	return module.imports
		.filter((entry) => entry.name === "*")
		.flatMap((glob) =>
			targetsOf(glob).flatMap(({ id, module: other, item }): ResolvedName[] => {
				if (!other) {
					const isVariant = item?.members.some((member) => member.name.text === name);
					return isVariant ? [{ ...plain(`${id}::${name}`), holder: module, globs: [glob] }] : [];
				}
				return (seen.has(other) ? [] : lookUp(other, name, namespace, seen))
					.filter((binding) => isVisible(binding, module.id))
					.map((binding) => ({ ...binding, globs: [glob, ...(binding.globs ?? [])] }));
			}),
		);
}

export function lookUp(module: Module, name: string, namespace?: Namespace, seen = new Set<Module>()): ResolvedName[] {
	const named = namedIn(module, name, namespace);
	return named.length > 0 ? named : globbedIn(module, name, namespace, seen);
}

/** A `macro_rules!` is in scope below itself, and with `#[macro_use]` below its module too. */
function macrosAbove(module: Module, name: string, offset: number, climbs = true): ResolvedName[] {
	for (const item of module.items.toReversed()) {
		if (item.start > offset) continue;
		if (item.kind === "macro" && item.name?.text === name)
			return declared(module, item).map((binding) => ({ ...binding, isTextual: true }));
		const inner = item.end <= offset && module.children.find(({ declaration }) => declaration === item);
		const isOpen =
			inner && [item, ...(inner.scope === 0 ? [inner.file] : [])].some((each) => hasAttribute(each, "macro_use"));
		const found = isOpen ? macrosAbove(inner, name, Number.POSITIVE_INFINITY, false) : [];
		if (found.length > 0) return found;
	}
	return climbs && module.parent ? macrosAbove(module.parent, name, module.declaration?.start ?? offset) : [];
}

function crateNamed({ crate }: Module, name: string): ResolvedName[] {
	const item = crate.root.items.find((each) => each.kind === "crate" && each.name?.text === name);
	if (item) return declared(crate.root, item).map(({ target }) => plain(target.id, target.module));
	const root = crate.externs.get(name)?.root;
	return crate.externs.has(name) || STANDARD_CRATES.includes(name) ? [plain(root?.id ?? `::${name}`, root)] : [];
}

function firstStep(
	scope: Module,
	{ text, start }: Word,
	namespace: Namespace | undefined,
	isImport: boolean,
): ResolvedName[] {
	const { root, owner } = scope.crate;
	const own = selfOf(scope);
	if (["crate", "$crate"].includes(text) || (text === "" && owner.isEdition2015)) return [plain(root.id, root)];
	if (text === "") return [plain("")];
	if (text === "self") return [plain(own.id, own)];
	if (text === "super") return nextStep({ id: own.id, module: own }, text);
	const above = namespace === "macro" || (isImport && !namespace) ? macrosAbove(scope, text, start) : [];
	if (above.length > 0 && !(isImport && owner.isEdition2015)) return above;
	const crates = namespace === "type" || isImport ? crateNamed(scope, text) : [];
	let at: Module | undefined = isImport && owner.isEdition2015 ? root : scope;
	for (; at; at = isBlock(at) ? at.parent : undefined) {
		const found = isImport && crates.length > 0 ? namedIn(at, text, namespace) : lookUp(at, text, namespace);
		if (found.length > 0) return found;
	}
	return crates.length > 0 ? crates : [plain(`?${text}`)];
}

function nextStep({ id, module }: Target, name: string, namespace?: Namespace): ResolvedName[] {
	if (!module) return [plain(`${id}::${name}`)];
	const parent = module.parent && selfOf(module.parent);
	const found = name === "super" ? (parent ? [plain(parent.id, parent)] : []) : lookUp(module, name, namespace);
	if (found.length > 0) return found;
	const crates = !module.parent && module.crate.owner.isEdition2015 ? crateNamed(module, name) : [];
	return crates.length > 0 ? crates : [{ target: { id: `${id}::${name}`, isMissing: true } }];
}

/** For each segment, what it may mean: several things, where `cfg` or the namespace chooses. */
export function stepsOf(
	scope: Module,
	segments: readonly Word[],
	namespace?: Namespace,
	isImport = false,
): ResolvedName[][] {
	const steps: ResolvedName[][] = [];
	for (const [index, word] of segments.entries()) {
		const wanted = index === segments.length - 1 ? namespace : "type";
		const last = steps.at(-1);
		const crates = last?.[0]?.target.id === "" ? crateNamed(scope, word.text) : [];
		const next = last?.flatMap(({ target }) => nextStep(target, word.text, wanted));
		steps.push(crates.length > 0 ? crates : (next ?? firstStep(scope, word, wanted, isImport)));
	}
	return steps;
}

export function stepsOfImport(entry: Import): ResolvedName[][] {
	if (!imported.has(entry)) {
		// While it is being resolved, an import offers nothing.
		imported.set(entry, []);
		const isModule = entry.name === "*" || entry.tree.segments.at(-1)?.text === "self";
		imported.set(entry, stepsOf(entry.module, entry.segments, isModule ? "type" : undefined, true));
	}
	return imported.get(entry) as ResolvedName[][];
}

export const mayBeVariable = (name: string): boolean => !isCapitalised(name) && !isPrimitive(name);
