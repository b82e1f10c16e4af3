// What becomes of each place that uses the function: a call is rewritten, and a function that is handed on is judged.

import type { Argument, List } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { ServerLink } from "../../code/server-link.ts";
import type { SiteHit } from "../../code/sites.ts";
import type { Source } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { resolve } from "../effects/resolution.ts";
import { Graph } from "../imports/graph.ts";
import { type CallText, type Given, Unwritable } from "./binding.ts";
import { keepsCalls, rewriteCall } from "./calls.ts";
import { type Declared, nameIn } from "./declarations.ts";
import { type Entry, printList, type Rewriter } from "./lists.ts";
import { type Change, isMarker } from "./model.ts";
import type { SignatureRules } from "./rules.ts";
import { textIn } from "./slots.ts";

export interface FunctionUse {
	site: SiteHit;
	/** With how many arguments come before the function's own. */
	call?: { list: List<Argument>; skipped: number };
	/** The code that takes its place, where it is another function that is handed to the type which changes. */
	wrapper?: string;
	/** It hands the function on, and the compiler rejects that with the new parameters. */
	mayWrap?: boolean;
}

export interface Context {
	view: View;
	link: ServerLink;
	change: Change;
	/** The target is the first. */
	declarations: Declared[];
	isMember: boolean;
	isConstructor: boolean;
}

/** Undefined where nothing is called, now or later. */
export async function useAt(context: Context, site: SiteHit): Promise<FunctionUse | undefined> {
	const { view, link, change, declarations, isConstructor } = context;
	const { invokers = {}, takesReceiver } = change.rules;
	const { source, call, member, receiver } = site;
	if (call) {
		// An open override passes on whatever it was given.
		const around = declarations.find(
			({ source: { path }, signature: { body }, isOpen }) => isOpen && path === source.path && holds(body, site),
		);
		const own = around?.extra.map((slot) => textIn(slot, slot).split(":")[0]) ?? [];
		if (call.items.length > 0 && call.items.every((item) => own.includes(textIn(source, item)))) return undefined;
		if (change.rules.isGivenReceiver?.(site, (declarations[0] as Declared).signature))
			return { site, call: { list: call, skipped: 1 } };
		const mayBeUnbound = receiver && !site.hasOwnReceiver && takesReceiver?.((declarations[0] as Declared).signature);
		const holders = mayBeUnbound ? (await link.definitions({ source, ...receiver })).places : [];
		const types = await Promise.all(holders.map((place) => symbolNamedAt(view, place)));
		const isUnbound = types.some((type) => type && ["class", "interface", "enum", "type"].includes(type.kind));
		const isOwnName = !isConstructor || change.rules.constructors?.inherited === textIn(source, site);
		return { site, call: { list: call, skipped: Number(isUnbound && isOwnName) } };
	}
	if (member && Object.hasOwn(invokers, member.name)) {
		const skipped = invokers[member.name];
		return { site, call: member.call && skipped !== undefined ? { list: member.call, skipped } : undefined };
	}
	if (site.holder && site.isType) return { site };
	return site.holder?.isConstant || (await onlyNames(view, change.rules, site)) ? undefined : { site };
}

/** Whether the use puts something else in the function's place, by an assignment or as the key of an object. */
export const isReplaced = (site: SiteHit): boolean =>
	Boolean(site.isAssigned) || (site.role === "key" && !site.isShorthand && !site.isDestructured);

/** Whether a use that is no call imports, exports or looks at the function, and does not hand it on. */
export async function onlyNames(view: View, rules: SignatureRules, site: SiteHit): Promise<boolean> {
	const isImported = site.isDestructured ? site.isShorthand : site.whole.start === site.start;
	const isPassedOn = site.role === "import" ? site.alias || isImported : site.exported !== undefined;
	const isLookedAt = site.isType || site.isTested || (await isInspected(view, rules, site));
	return Boolean(site.member || isPassedOn || isLookedAt);
}

/** A function of the project may do anything with its argument, even if it has the name of one that only looks. */
async function isInspected(view: View, rules: SignatureRules, { source, passedTo }: SiteHit): Promise<boolean> {
	if (!passedTo || !rules.isInspector?.(passedTo)) return false;
	const system = view.languageOf(source).modules;
	const graph = system && (await new Graph(view, system).load([source.path]));
	const module = graph?.modules.get(source.path);
	return (
		!graph || !module || resolve(graph, module, { name: passedTo, path: [] }).every(({ kind }) => kind === "library")
	);
}

function callText({ change, declarations }: Context, textOf: (span: Span) => string): CallText {
	const declaring = (keyword: string | undefined) =>
		declarations.find(({ own }) => [...own.values()].some(({ label, byName }) => byName && label === keyword));
	return {
		textOf,
		slotNamed: (keyword) => [...(declaring(keyword)?.own ?? [])].find(([, { label }]) => label === keyword)?.[0],
		keywordFor(slot, old) {
			const names = new Set(declarations.map((each) => nameIn(each, slot)));
			if (old === undefined && names.size > 1 && change.rules.keywordMark)
				throw new Unwritable(`\`${slot.label}\` would be passed by name, and an override has another name for it`);
			return nameIn(declaring(old) ?? (declarations[0] as Declared), slot);
		},
	};
}

/** Returns what the caller must look at, and the arguments that go. */
export function rewriteUse(context: Context, use: FunctionUse, file: Rewriter): { caution?: string; dropped?: Span[] } {
	const { site, call, wrapper } = use;
	if (wrapper) {
		file.replace(site, wrapper);
		return {};
	}
	if (!call) return { caution: handOn(context, use, file) };
	const { list, skipped } = call;
	if (list.items.slice(0, skipped).some(({ kind }) => kind !== "plain"))
		throw new Unwritable("a spread hides its receiver");
	const first = list.items.slice(0, skipped);
	const given = list.items.slice(skipped);
	const qualifier = context.isMember ? "" : textIn(site.source, { start: site.whole.start, end: site.start });
	const text = { ...callText(context, (span) => file.textOf(span)), qualifier };
	const { entries, caution } = rewriteCall(context.change, given, text);
	const all = [...first.map((item) => ({ text: file.textOf(item), item })), ...entries];
	if (!areSame(all, list.items, (span) => file.textOf(span))) file.replace(list, printList(site.source, list, all));
	return { caution, dropped: given.filter((item) => !entries.some(({ reads }) => reads.includes(item))) };
}

const areSame = (entries: readonly Entry[], items: readonly Given[], textOf: CallText["textOf"]) =>
	entries.length === items.length &&
	entries.every(({ text, item }, index) => item === items[index] && item && text === textOf(item));

/** Whether a call with these arguments needs no change, even if the first of them is its receiver. */
export function staysAsItIs(context: Context, source: Source, items: readonly Given[]): boolean {
	const { change, declarations, isMember } = context;
	const textOf = (span: Span) => textIn(source, span);
	const mayPassReceiver = isMember && change.rules.takesReceiver?.((declarations[0] as Declared).signature);
	try {
		return (mayPassReceiver ? [items, items.slice(1)] : [items]).every((given) =>
			areSame(rewriteCall(change, given, callText(context, textOf)).entries, given, textOf),
		);
	} catch (error) {
		if (error instanceof Unwritable) return false;
		throw error;
	}
}

/** A callback is wrapped in a function with the old parameters. Anything else may be compared, stored or called in any way. */
function handOn(context: Context, { site, mayWrap }: FunctionUse, file: Rewriter): string | undefined {
	const { change } = context;
	const isCalledAtOnce = Boolean(change.rules.isCallback?.(site.passedTo ?? ""));
	const count = site.isApplied ? 1 : isCalledAtOnce ? change.old.length : undefined;
	// Where a function may take fewer parameters than it is given arguments, a new one would get the next, such as an index.
	const mayGetMore = change.rules.mayTakeFewer && isCalledAtOnce && change.fresh.length > change.old.length;
	if (keepsCalls(change, count) && !mayGetMore && !mayWrap) return undefined;
	if (site.holder) return "calls by this name are rewritten, but it may hold another function or be called unnamed";
	if (isReplaced(site)) return "what is put in its place here may have the old parameters";
	if (site.isInMacro) throw new Unwritable("it is in a macro, where calls are not rewritten");
	if (site.isApplied) throw new Unwritable("it is applied here without a list of arguments");
	const wrapper = isCalledAtOnce || mayWrap ? wrapperFor(context, site, file) : undefined;
	if (!wrapper) return "it is used as a value here: whatever calls that has the old parameters in mind";
	file.replace(site.whole, wrapper);
	return isCalledAtOnce
		? undefined
		: "it is wrapped here to keep its type: the wrapper is a new function, with no name and no `this`";
}

/** A function with the old parameters that calls the new one. Undefined if none can be written. */
function wrapperFor(context: Context, site: SiteHit, file: Rewriter): string | undefined {
	const { change, isMember } = context;
	const { lambda } = change.rules;
	const old = change.old.filter((slot) => !isMarker(slot));
	const isPlain = old.every(({ byPosition, isOptional, label }) => byPosition && !isOptional && label);
	const mentioned = [
		file.textOf(site.whole),
		...change.fresh.map(({ value = "" }) => value.replace(/\$\w+/g, "")),
	].join(" ");
	const captures = old.some(({ label }) => mentioned.split(/\W+/).includes(label));
	if (!lambda || isMember || site.member || !isPlain || captures) return undefined;
	const items = old.map((_, start) => {
		const span = { start, end: start + 1 };
		return { ...span, commentStart: start, kind: "plain", value: { ...span, effect: "none", isAtom: true } } as const;
	});
	const { entries } = rewriteCall(
		change,
		items,
		callText(context, ({ start }) => old[start]?.label ?? ""),
	);
	const used = old.slice(
		0,
		change.rules.mayTakeFewer
			? Math.max(-1, ...entries.flatMap(({ reads }) => reads.map(({ start }) => start))) + 1
			: undefined,
	);
	const body = `${file.textOf(site.whole)}(${entries.map(({ text }) => text).join(", ")})`;
	return lambda(
		used.map(({ label }) => label),
		body,
	);
}

export const isHandedOn = ({ call, wrapper }: FunctionUse): boolean => !call && !wrapper;
