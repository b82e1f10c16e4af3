// Names in strings that Python looks up: beside a receiver, as a type, or as the key of a TypedDict.
import { covering } from "../../../fallback/syntax/node.ts";
import type { Span } from "../../../text/lines.ts";
import { wordsOf } from "../../../text/words.ts";
import { declarationsNamed } from "../../code/declarations.ts";
import { type Hit, hitAt } from "../../code/hits.ts";
import { hoverAt } from "../../code/inspection.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { View } from "../../code/view.ts";
import { scopeOf } from "../../refactor/imports/graph.ts";
import { moduleOf } from "../../refactor/imports/modules.ts";
import { mayHoldModule } from "../unresolved.ts";
import { modules } from "./modules.ts";
import { calleeOf, isBoundIn, isKeyword, receiverAt } from "./receivers.ts";

export const HOLDS_MODULES = /\b(?:import_module|__import__|sys\.modules)\b/;
const REPLACES_ITSELF = /\bsys\.modules\[__name__\](\.__class__)?\s*=(?!=)/;
const READERS = /(^|\.)(getattr|hasattr|getattr_static)$/;
const WRITERS = /(^|\.)(setattr|delattr|__setattr__|patch\.object|spy)$/;
/** Their receiver comes later, if at all. */
const GETTERS = ["attrgetter", "methodcaller"];
const MOCKS = /^(\w*Mock|create_autospec|configure_mock|SimpleNamespace)$/;
const LOOKS_UP_VARIABLE = /\b(?:get|set|has|del)attr\([^,\n]+,\s*\w+\s*[,)]/;
const KEY_METHODS = ["get", "pop", "setdefault"];
/** Their first argument repeats the name of the variable that they are assigned to. */
const NAMED_TYPES = ["TypeVar", "ParamSpec", "TypeVarTuple", "NewType", "NamedTuple", "TypedDict", "TypeAliasType"];

export interface Lookup {
	/** The last identifier of what it is looked up on. */
	receiver?: Span | undefined;
	/** It is looked up in the file's own module. */
	isGlobal?: boolean;
	replaces?: boolean;
}

export function lookupAt(hit: Hit): Lookup | undefined {
	const { call, owner, isQuoted, namespace } = hit;
	if (isKeyword(hit))
		return /(^|\.)patch\.multiple$/.test(call?.callee ?? "") ? { receiver: owner, replaces: true } : undefined;
	if (!isQuoted) return undefined;
	if (namespace) return namespace === "module" ? { isGlobal: true } : { receiver: owner };
	if (!call) return undefined;
	if (GETTERS.includes(calleeOf(hit))) return call.index === 0 || calleeOf(hit) === "attrgetter" ? {} : undefined;
	// With a dotted string for its target, the second argument is the value.
	const isDotted = /["']/.test(hit.source.text[call.arguments[0]?.start ?? 0] ?? "");
	if (call.index !== 1 || isDotted) return undefined;
	if (WRITERS.test(call.callee)) return { receiver: owner, replaces: true };
	return READERS.test(call.callee) ? { receiver: owner } : undefined;
}

export async function lookupVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const lookup = search.isLocal ? undefined : lookupAt(hit);
	if (!lookup) return undefined;
	const { view, link, isMember } = search;
	if (lookup.isGlobal) return !isMember && (await isBoundIn(search, hit.source)) ? "use" : "other";
	const { modules: holders, classes } = await receiverAt(view, link, hit.source, lookup.receiver);
	const unknown = { gap: "looked up by name on a receiver with no known type" };
	if (holders.length > 0) {
		const bound = isMember ? [] : await Promise.all(holders.map((module) => isBoundIn(search, module)));
		return bound.includes(true) ? "use" : "other";
	}
	if (classes.length > 0) return isMember ? byClasses(classes, search) : "other";
	return isMember || (await mayHoldModule(hit, search, HOLDS_MODULES)) ? unknown : "other";
}

/** A base class that lacks the member may still hold an instance of the class that has it. */
export async function byClasses(classes: readonly CodeSymbol[], { view, link, family }: Search): Promise<Verdict> {
	const owners = family?.classes ?? [];
	const supertypeSets = await Promise.all(classes.map((each) => supertypesOf(view, link, each)));
	const inherits = supertypeSets.map((supertypes) => owners.some((owner) => supertypes.has(owner)));
	if (inherits.every(Boolean)) return "use";
	const above = await Promise.all(owners.map((owner) => supertypesOf(view, link, owner)));
	const mayBe = inherits.includes(true) || classes.some((each) => above.some((supertypes) => supertypes.has(each)));
	return mayBe ? { gap: "looked up by name on a receiver that may be of this class" } : "other";
}

export async function quotedNameVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, home, claims, isMember, isLocal } = search;
	const { source, assignedTo } = hit;
	if (isMember || isLocal) return undefined;
	const namesItself = hit.isQuoted && assignedTo && NAMED_TYPES.includes(calleeOf(hit));
	if (namesItself && claims.has({ source, ...assignedTo })) return "use";
	if (hit.isQuotedType) return typeVerdict(hit, search);
	if (!(await mayBeLazyExport(view, hit, home.source))) return undefined;
	// Such a file often imports the same names for type checkers alone, which says what its table means.
	return !hit.call && source !== home.source && (await isBoundIn(search, source)) ? "use" : LAZY_EXPORT;
}

export const LAZY_EXPORT = { gap: "the module's __getattr__ may look it up by this name" };

/** A quoted name in a module that loads its attributes on demand: by a `__getattr__` that it defines or is given, or by its class's. */
export async function mayBeLazyExport(view: View, { source, isQuoted }: Hit, home: Source): Promise<boolean> {
	const { text, path } = source;
	if (!isQuoted || !text.includes(moduleNameOf(view, home.path))) return false;
	if (REPLACES_ITSELF.test(text)) return true;
	if (!text.includes("__getattr__") || !modules.isModulePath(path)) return false;
	return scopeOf(await moduleOf(view, modules, source)).declared.has("__getattr__");
}

async function typeVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, target } = search;
	const { source, receiver } = hit;
	if (target.symbol?.kind === "function") return undefined;
	// A table with a capital letter looks like a generic type.
	const [indexed] = receiver ? (await link.definitions({ source, ...receiver })).places : [];
	if (indexed && view.isOurs(indexed.source.path) && (await symbolNamedAt(view, indexed))?.kind !== "class")
		return undefined;
	if (source.text[hit.start - 1] !== ".") return (await isBoundIn(search, source)) ? "use" : undefined;
	const module = await moduleOf(view, modules, source);
	for (const entry of module.facts.imports) {
		for (const binding of entry.bindings) {
			const access = binding.accesses?.find(({ ends }) => ends.includes(hit.end));
			const specifier =
				access && modules.receiver(entry, binding, access.path.slice(0, access.ends.indexOf(hit.end) - 1));
			const [path] = specifier ? await modules.resolve(view, source.path, [specifier]) : [];
			const holder = path && view.tryRead(path);
			if (holder && (await isBoundIn(search, holder))) return "use";
		}
	}
	return undefined;
}

export async function isTypedDictKey({ view, link, family }: Search): Promise<boolean> {
	const supertypeSets = await Promise.all(family?.classes.map((owner) => supertypesOf(view, link, owner)) ?? []);
	const isTypedDict = ({ source, bases = [] }: CodeSymbol) =>
		bases.some((base) => textOf({ source, ...base }) === "TypedDict");
	return supertypeSets.some((supertypes) => [...supertypes].some(isTypedDict));
}

/** The server gives types only for names, so that of `rows[0]` or `load()` is read from what it shows of the name. */
async function isYieldedOwner({ source, origin }: Hit, { view, link, family }: Search): Promise<boolean> {
	if (!origin) return false;
	const shown = await hoverAt(view, link, { source, ...origin.name });
	const type = (origin.isCall ? /-> (\w+)$/m : /: \w+\[(?:\w+, )?(\w+)(?:, \.\.\.)?\]$/m).exec(shown)?.[1];
	if (!family?.classes.some(({ name }) => name === type)) return false;
	return (await declarationsNamed(view, type as string)).symbols.length === 1;
}

/** A field of a format string, a keyword of a mock that may play the class, or an item of a list that code nearby may look up one by one. */
export async function looseNameVerdict(hit: Hit, { view, family }: Search): Promise<Verdict | undefined> {
	const { source } = hit;
	if (!family?.classes.some(({ name }) => source.text.includes(name))) return undefined;
	if (hit.isFormatField && !hit.isDocstring)
		return { gap: "a field of a format string, whose value may be of this class" };
	if (isKeyword(hit) && MOCKS.test(calleeOf(hit))) return { gap: "a member of a mock that may stand in for its class" };
	if (hit.role !== "string" || !hit.isQuoted || hit.call) return undefined;
	const inside = (await symbolsAround(view, hit)).findLast(({ kind }) =>
		["function", "method", "class"].includes(kind),
	);
	const code = inside ? textOf(extentOf(inside)) : source.text;
	return LOOKS_UP_VARIABLE.test(code) ? { gap: "code nearby looks up names that are held in variables" } : undefined;
}

/** A list that is mostly of its module's own names serves as `__all__` does, in some way that cannot be followed. */
export async function listedNameVerdict(
	hit: Hit,
	{ view, claims, isMember, isLocal }: Search,
): Promise<Verdict | undefined> {
	const { source, assignedTo } = hit;
	if (isMember || isLocal || hit.role !== "string" || !hit.isQuoted || !assignedTo || !claims.touches(source.path))
		return undefined;
	const module = await moduleOf(view, modules, source);
	const statement = module && covering(module.facts.statements, hit);
	if (!module || statement?.start !== assignedTo.start) return undefined;
	const { declared, imported } = scopeOf(module);
	const words = wordsOf(source.text.slice(assignedTo.end, statement.end));
	const own = words.filter((word) => declared.has(word) || imported.has(word));
	const isList = new Set(own).size > 1 && 2 * own.length > words.length && own.includes(textOf(hit));
	return isList ? { gap: "it is in a list of this module's names, by which it may be looked up" } : undefined;
}

export async function keyVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, claims } = search;
	const { source, role, call } = hit;
	if ((!hit.isQuoted && !isKeyword(hit)) || !(await isTypedDictKey(search))) return undefined;
	const { places } = await link.definitions(hit);
	if (places.some((place) => textOf(place) === textOf(hit)))
		return places.some((place) => claims.has(place)) ? "use" : "other";
	if (await isYieldedOwner(hit, search)) return "use";
	const callee = calleeOf(hit);
	const isOfMethod = isKeyword(hit) ? callee === "update" : call?.index === 0 && KEY_METHODS.includes(callee);
	const untyped = { gap: "a key of a dictionary that may be of this type" };
	if (role === "key" && (hit.isQuoted || callee === "dict")) return untyped;
	let name = role === "member" ? hit.receiver : call ? undefined : hit.owner;
	if (call?.name && isOfMethod) name = (await hitAt(view, { source, ...call.name })).receiver;
	else if (isKeyword(hit)) name = call?.name;
	else if (!name && role !== "member") return undefined;
	const { classes } = await receiverAt(view, link, source, name);
	if (classes.length > 0) return (await byClasses(classes, search)) === "use" ? "use" : "other";
	return isKeyword(hit) && !isOfMethod ? "other" : untyped;
}
