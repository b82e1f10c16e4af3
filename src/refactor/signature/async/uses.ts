// The declarations, calls and other uses of a function, as they matter to awaiting it.
import type { CallHead, FunctionHead, WaitingFacts } from "../../../../fallback/waiting.ts";
import { type Gap, gapAt } from "../../../code/gaps.ts";
import { isForReaders } from "../../../code/hits.ts";
import { targetOf } from "../../../code/locate.ts";
import type { ServerLink } from "../../../code/server-link.ts";
import type { SiteHit } from "../../../code/sites.ts";
import { type Place, type Source, textOf } from "../../../code/source.ts";
import { symbolNamedAt } from "../../../code/symbols.ts";
import { textKindOf } from "../../../code/text-kinds.ts";
import { declarationOf, type Uses, usesOf } from "../../../code/uses.ts";
import type { View } from "../../../code/view.ts";
import { UNSPELT, unspeltUses } from "../../imports/namespaces.ts";
import { callersAt } from "../callers.ts";
import type { SignatureRules } from "../rules.ts";
import { isReplaced, onlyNames } from "../sites.ts";
import type { AsyncRules } from "./rules.ts";

export type Head = FunctionHead & Place;
export type Call = CallHead & Place;

export interface Project {
	view: View;
	link: ServerLink;
	signatures: SignatureRules;
	rules: AsyncRules;
}

export interface FunctionUses {
	uses: Uses;
	/** With its overloads, its overrides and the members that it implements. */
	declarations: Head[];
	calls: Call[];
	/** Where it is handed on without being called. */
	values: Place[];
	/** Where a string names it, as the target of a mock does. */
	named: Place[];
	/** Where config names it, as an entry point does. */
	inConfig: Place[];
	gaps: Gap[];
}

interface FileFacts {
	functions: Head[];
	/** By where they end. */
	calls: Map<number, Call>;
}

const known = new WeakMap<Source, FileFacts>();

export async function factsOf(view: View, rules: AsyncRules, source: Source): Promise<FileFacts> {
	if (!known.has(source)) {
		const facts = placed(source, await rules.factsOf(view, source));
		if (!known.has(source)) known.set(source, facts);
	}
	return known.get(source) as FileFacts;
}

const placed = (source: Source, { functions, calls }: WaitingFacts): FileFacts => ({
	functions: functions.map((head) => ({ ...head, source })),
	calls: new Map(calls.map((call) => [call.end, { ...call, source }])),
});

export async function headNamedAt(view: View, rules: AsyncRules, { source, start }: Place): Promise<Head[]> {
	return (await factsOf(view, rules, source)).functions.filter(({ name }) => name?.start === start);
}

export async function functionUses(project: Project, name: Place, untyped?: boolean): Promise<FunctionUses> {
	const { view, link, signatures, rules } = project;
	const symbol = await symbolNamedAt(view, name);
	const target = symbol ? targetOf(symbol) : { name: textOf(name), places: [name] };
	const declared = symbol ? await declarationOf(view, link, target) : target;
	const uses = await usesOf(view, link, declared, { untyped, byShape: true });
	const { sites, named, gaps } = await callersAt(view, signatures, [name, ...uses.places], uses.gaps);
	const inConfig = uses.inText.filter((hit) => textKindOf(view, hit.source) !== "code" && !isForReaders(view, hit));
	const found: FunctionUses = { uses, declarations: [], calls: [], values: [], named, inConfig, gaps };
	for (const site of sites) await sortSite(project, site, found);
	for (const place of await unspeltUses(uses))
		gaps.push(gapAt(place, `${UNSPELT}: a call through that is not awaited`));
	if (!rules.awaitsAnyValue)
		gaps.push(...named.map((place) => gapAt(place, "it is named in a string: a stand-in for it must be async too")));
	return found;
}

async function sortSite({ view, signatures, rules }: Project, site: SiteHit, found: FunctionUses): Promise<void> {
	const { source, member } = site;
	const heads = await headNamedAt(view, rules, site);
	if (heads.length > 0) {
		found.declarations.push(...heads);
		return;
	}
	const isInvoker = member !== undefined && Object.hasOwn(signatures.invokers ?? {}, member.name);
	const list = site.call ?? (isInvoker && !signatures.binders?.includes(member.name) ? member.call : undefined);
	const call = list && (await factsOf(view, rules, source)).calls.get(list.end);
	// What is put in the function's place needs no change if its plain result can be awaited.
	const isAwaitableStandIn = isReplaced(site) && rules.awaitsAnyValue;
	const isTaken = site.isDestructured && site.isShorthand;
	if (call) found.calls.push(call);
	else if (isAwaitableStandIn) return;
	else if (list || isInvoker || !(isTaken || (await onlyNames(view, signatures, site))))
		found.values.push({ source, ...site.whole });
}
