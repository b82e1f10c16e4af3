// The old parameters and the new, and which continues which.
import type { Parameter, Signature, Written } from "../../../fallback/calls.ts";
import { sitesAt } from "../../code/sites.ts";
import { createSource, type Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { bundleOf } from "./bundles/bundle.ts";
import type { SignatureRules } from "./rules.ts";
import { type NewSlot, type ParameterChange, type Reference, type Slot, textIn } from "./slots.ts";

export interface ParameterRequest {
	code: string;
	was?: string | number;
	value?: string;
	/** The old parameters that it holds. */
	fields?: string[];
}

export interface Change extends ParameterChange {
	rules: SignatureRules;
}

const BARE_NAME = /^(?:\*{1,2}|\.{3})?([\p{ID_Start}_$][\p{ID_Continue}$]*)$/u;
const OLD_ARGUMENT = /\$([\p{ID_Continue}$]+)/gu;

export const isMarker = ({ kind }: Parameter): boolean => kind.endsWith("marker");
export const namesBoundBy = (slot: Slot): string[] => slot.binds?.map((name) => textIn(slot, name)) ?? [slot.label];

function withAccess<Each extends Written & { label: string }>(all: Each[], rules: SignatureRules): (Each & Slot)[] {
	const lastByPosition = all.findIndex(({ kind }) => kind === "position marker");
	const firstByName = all.findIndex(({ kind }) => kind === "keyword marker" || kind === "rest");
	return all.map((each, index) => ({
		...each,
		byPosition: each.kind === "plain" && (firstByName < 0 || index < firstByName),
		byName: each.kind === "plain" && rules.keywordMark !== undefined && index > lastByPosition,
	}));
}

/** Without the receiver. */
export function slotsOf({ text }: Source, { parameters }: Signature, rules: SignatureRules): Slot[] {
	const own = parameters.items.filter(({ kind }) => kind !== "receiver");
	return withAccess(
		own.map((each) => ({ ...each, text, label: textIn({ text }, each.name) })),
		rules,
	);
}

export async function parsed(view: View, like: Source, rules: SignatureRules, code: string): Promise<Written> {
	const source = createSource(like.path, rules.probe(code), "utf8", true);
	const start = source.text.indexOf("probe");
	const [site] = await sitesAt(view, [{ source, start, end: start + "probe".length }]);
	const problems = await byGrammar(view, source, (id) =>
		view.workspace.analyzer.problems(id, source.text, view.signal),
	);
	const [parameter, ...more] = site?.signature?.parameters.items ?? [];
	const isWhole = parameter && textIn(source, parameter) === code;
	if (isWhole && more.length === 0 && (problems?.length === 0 || isMarker(parameter)))
		return { ...parameter, text: source.text };
	throw new Refusal(`\`${code}\` is not one parameter. Give each in an entry of its own, as the language writes it.`);
}

export async function referencesIn(view: View, like: Source, value = ""): Promise<Reference[]> {
	const all = [...value.matchAll(OLD_ARGUMENT)].map(({ 0: whole, 1: name = "", index }) => ({
		start: index,
		end: index + whole.length,
		name,
	}));
	// Not every grammar takes `$` in a name.
	const code = value.replace(OLD_ARGUMENT, "_$1");
	const occurrences = await byGrammar(view, like, (id) =>
		view.workspace.analyzer.occurrences(id, `${code};`, all, view.signal),
	);
	return all.filter((_, index) => !["string", "comment"].includes(occurrences?.[index]?.role ?? ""));
}

export async function changeOf(
	view: View,
	source: Source,
	signature: Signature,
	rules: SignatureRules,
	requested: readonly ParameterRequest[] | undefined,
): Promise<Change> {
	const old = slotsOf(source, signature, rules);
	const requests = requested ?? old.map((slot): ParameterRequest => ({ code: textIn(slot, slot) }));
	const real = old.filter((slot) => !isMarker(slot));
	const known = `The old parameters are: ${real.map((slot) => slot.label || textIn(slot, slot)).join(", ") || "none"}`;
	const named = (name: string | number) =>
		/^\d+$/.test(`${name}`)
			? real[Number(name) - 1]
			: real.find(({ label }) => label === (BARE_NAME.exec(`${name}`)?.[1] ?? name));
	const receiver = signature.parameters.items.find(({ kind }) => kind === "receiver");
	const claimed = new Set(requests.map(({ was }) => was !== undefined && named(was)));

	const fresh: Omit<NewSlot, "byPosition" | "byName">[] = [];
	for (const { code: given, was: name, value, fields = [] } of requests) {
		const code = given.trim();
		if (receiver && [receiver, receiver.name].some((span) => textIn(source, span) === code)) continue;
		if (name !== undefined && !named(name))
			throw new Refusal(`\`was\` is \`${name}\`, which is no parameter. ${known}.`);
		const references = await referencesIn(view, source, value);
		if (fields.length > 0) {
			const unknown = fields.find((field) => !named(field));
			if (unknown !== undefined) throw new Refusal(`\`fields\` has \`${unknown}\`, which is no parameter. ${known}.`);
			const parameter = await parsed(view, source, rules, code);
			const held = fields.flatMap((field) => named(field) ?? []).sort((a, b) => a.start - b.start);
			const bundle = await bundleOf(view, rules, { source, parameter, held, hasValue: value !== undefined });
			fresh.push({ ...parameter, label: textIn(parameter, parameter.name), value, references, bundle });
			continue;
		}
		const continued = (label: string) =>
			name !== undefined ? named(name) : [named(label)].find((slot) => !claimed.has(slot));
		const bare = BARE_NAME.exec(code)?.[1];
		const isFree = (slot: Slot) =>
			name === undefined ? !claimed.has(slot) && !fresh.some(({ was }) => was === slot) : slot === named(name);
		const same = real.find((slot) => textIn(slot, slot) === code && isFree(slot));
		const kept = (bare && continued(bare)) || same;
		if (kept && (kept === same || (kept.name && (bare === code || kept.kind !== "plain")))) {
			fresh.push({ ...kept, label: (kept.name && bare) || kept.label, was: kept, value, references, isKept: true });
			continue;
		}
		const written = await parsed(view, source, rules, code);
		const label = textIn(written, written.name);
		fresh.push({ ...written, label, was: isMarker(written) ? undefined : continued(label || code), value, references });
	}
	for (const [index, { label, was, references, kind }] of fresh.entries()) {
		const duplicate = fresh
			.slice(0, index)
			.find((other) => (was && other.was === was) || (label && other.label === label));
		if (duplicate)
			throw new Refusal(`\`${was && duplicate.was === was ? was.label : label}\` is given twice in \`parameters\`.`);
		if (was && was.kind !== kind && references.length === 0)
			throw new Refusal(
				`\`${label}\` takes its arguments in another way than before. Give it a \`value\`, or another name.`,
			);
	}
	const taken = fresh.flatMap(({ was, bundle }) => bundle?.fields.map(({ slot }) => slot) ?? was ?? []);
	const twice = taken.find((slot, index) => taken.indexOf(slot) < index);
	if (twice) throw new Refusal(`\`${twice.label}\` is given twice in \`parameters\` and \`fields\`.`);
	for (const slot of fresh)
		if (slot.value) slot.objects = await rules.objectsIn?.(view, source, textIn(slot, slot), slot.value);
	return { rules, old, fresh: withAccess(fresh, rules) };
}

/** The old parameters that a value reads, as `$name`. */
export const readBy = ({ old }: Change, { references }: NewSlot): Slot[] =>
	references.flatMap(({ name }) => old.find(({ label }) => label === name) ?? []);
