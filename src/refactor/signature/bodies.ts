// What a change of parameters does inside a declaration: to their uses, and to the docs that tell of them.
//
//     function twice(n) { return 2 * n; }   →   function twice(count) { return 2 * count; }
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { classify, type Hit, isCode, isForReaders, wordsIn } from "../../code/hits.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import { lineOf, type Place } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { danglingUses, type Objection, postpone } from "../objections.ts";
import { isMarkedAsCode } from "../prose.ts";
import { listPlaces } from "../refusals.ts";
import { atStartOfBody, bundleEdits, type HeldParameter } from "./bundles/body.ts";
import { type Declared, nameIn, scopeOf, spelledBy } from "./declarations.ts";
import { type Change, namesBoundBy } from "./model.ts";
import type { NewSlot, Slot } from "./slots.ts";
import { textIn } from "./slots.ts";

const TAG = /(@param\s+(\{[^}]*\}\s*)?\[?|:(param|type)\s+([\w.]+\s+)?\**)$/;

/** One declaration whose parameters change. */
interface Body {
	view: View;
	link: ServerLink;
	change: Change;
	declaration: Declared;
	force: boolean;
	/** The parameters and the body. */
	scope: Span;
	/** The scope with the comment above it. */
	extent: Span;
}

/**
 * Refuses, unless forced, a parameter that goes while it is used, and a name that would capture another. `dropped` are
 * the arguments in its file that the change removes.
 */
export async function bodyEdits(
	view: View,
	change: Change,
	declaration: Declared,
	dropped: readonly Span[],
	force: boolean,
): Promise<Splice[]> {
	const body = await bodyOf(view, change, declaration, force);
	const splices: Splice[] = [];
	for (const [was, parameter] of declaration.own) {
		const slot = change.fresh.find((each) => each.was === was);
		const name = slot?.name ? nameIn(declaration, slot) : "";
		const keepsName = slot && (name === parameter.label || (slot.isKept === true && !(parameter.name && slot.name)));
		if (keepsName) continue;
		const docs = parameter.name ? (await hitsOf(body, parameter.label)).filter((hit) => isForReaders(view, hit)) : [];
		if (name && parameter.name) {
			splices.push(...(await renameParameter(body, parameter, name, docs)));
			continue;
		}
		const isHeld = change.fresh.some((each) => each.name && each.bundle?.fields.some((field) => field.slot === was));
		if (!isHeld) await refuseRemainingUses(body, parameter, dropped);
		if (!slot) splices.push(...docs.flatMap((hit) => tagRemoval(hit) ?? []));
	}
	for (const slot of spelledBy(change, declaration)) await refuseCapture(body, slot);
	return [...splices, ...(await fieldEdits(body, dropped))];
}

/** The insertions come last, since one may stand where a read is replaced. */
async function fieldEdits(body: Body, dropped: readonly Span[]): Promise<Splice[]> {
	const { view, change, declaration } = body;
	const reads: Splice[] = [];
	const statements: string[] = [];
	for (const { bundle, name, label } of change.fresh) {
		if (!bundle || !name) continue;
		const held: HeldParameter[] = [];
		for (const field of bundle.fields) {
			const parameter = declaration.own.get(field.slot);
			if (parameter && !parameter.name && parameter.binds)
				throw new Refusal(`An override takes \`${field.slot.label}\` apart in a pattern. Give it a name there first.`);
			if (!parameter?.name) continue;
			const uses = await usesOfName(body, parameter.name, (hit) => !isForReaders(view, hit));
			held.push({ field, parameter, uses: uses.filter((hit) => !dropped.some((span) => holds(span, hit))) });
		}
		const edits = await bundleEdits(view, declaration, label, bundle, held);
		reads.push(...edits.reads);
		statements.push(...edits.statements);
	}
	const { bundles } = change.rules;
	return bundles ? [...reads, ...(await atStartOfBody(view, declaration, bundles, statements))] : [];
}

async function bodyOf(view: View, change: Change, declaration: Declared, force: boolean): Promise<Body> {
	const link = (await serverFor(view, declaration.source)) as ServerLink;
	const scope = scopeOf(declaration);
	const part = (await symbolNamedAt(view, declaration))?.parts.find((each) => holds(each, declaration));
	const extent = { start: part?.commentStart ?? scope.start, end: scope.end };
	return { view, link, change, declaration, force, scope, extent };
}

function hitsOf({ view, declaration, extent }: Body, name: string): Promise<Hit[]> {
	const words = wordsIn(view, declaration.source, name).filter((word) => holds(extent, word));
	return classify(view, words);
}

async function usesOfName(body: Body, name: Span, counts: (hit: Hit) => boolean = isCode): Promise<Hit[]> {
	const { source } = body.declaration;
	const hits = (await hitsOf(body, textIn(source, name))).filter((hit) => counts(hit) && hit.start !== name.start);
	if (hits.length === 0) return [];
	const { places } = await body.link.references({ source, ...name });
	const isUse = ({ start }: Hit) => places.some((place) => place.source.path === source.path && place.start === start);
	return hits.filter((hit) => holds(body.scope, hit) && isUse(hit) && (hit.role !== "key" || hit.isShorthand));
}

function refuseAt({ view, force }: Body, places: Place[], cause: string, advice: string): void {
	if (!force && places.length > 0)
		throw new WriteRefusal(`${cause}:\n${listPlaces(view, places)}\n${advice}, or pass \`force\`.`);
}

async function renameParameter(body: Body, parameter: Slot, newName: string, docs: Hit[]): Promise<Splice[]> {
	const { label } = parameter;
	if (parameter.isField) throw new Refusal(`\`${label}\` is also a member of its class. Rename it with rename_symbol.`);
	const uses = await usesOfName(body, parameter.name as Span);
	const places = [...uses, ...docs.filter((hit) => isMarkedAsCode(hit) || tagStart(hit) !== undefined)];
	const isInDefault = (hit: Hit) => holds(body.declaration.signature.parameters, hit);
	refuseAt(
		body,
		places.filter(isInDefault),
		`another parameter's default uses \`${label}\``,
		"Rename it with rename_symbol",
	);
	return places
		.filter((hit) => !isInDefault(hit))
		.map(({ start, end, isShorthand }) => ({ start, end, text: isShorthand ? `${label}: ${newName}` : newName }));
}

/** A name may go if a new parameter binds it again, or if all its uses go too. */
async function refuseRemainingUses(body: Body, parameter: Slot, dropped: readonly Span[]): Promise<void> {
	const { fresh } = body.change;
	const { source, own, names } = body.declaration;
	const isAdded = ({ was }: NewSlot) => !was || !own.get(was)?.name || !was.name;
	const rebound = fresh.filter((slot) => !names.has(slot) && (slot.binds || isAdded(slot))).flatMap(namesBoundBy);
	const removed = [...own].filter(([old]) => !fresh.some(({ was }) => was === old)).map(([, each]) => each);
	const leaving = [...removed, ...dropped];
	for (const bound of parameter.binds ?? [parameter.name ?? []].flat()) {
		const name = textIn(source, bound);
		if (rebound.includes(name)) continue;
		const uses = (await usesOfName(body, bound)).filter((hit) => !leaving.some((span) => holds(span, hit)));
		if (body.force || uses.length === 0) continue;
		const refuse = (places: Place[]) =>
			refuseAt(body, places, `\`${name}\` cannot be removed, as it is used`, "Remove those uses first");
		const objection: Objection = async (sequel) => refuse(await danglingUses(sequel, uses));
		if (!postpone(body.view, objection)) refuse(uses);
	}
}

/** A new name must not hide one that the body takes from outside, and a renamed parameter must not meet a local. */
async function refuseCapture(body: Body, slot: NewSlot): Promise<void> {
	const { link, declaration, scope } = body;
	const { source, signature, own, extra } = declaration;
	const oldNames = [...own.values(), ...extra].flatMap(namesBoundBy);
	const names = slot.binds ? namesBoundBy(slot) : [nameIn(declaration, slot)];
	const isRenamed = (slot.was !== undefined || slot.bundle !== undefined) && !slot.binds;
	const isVariable = (hit: Hit) => holds(signature.body, hit) && (hit.role === "plain" || Boolean(hit.isShorthand));
	const isOuter = (place: Place) => place.source.path !== source.path || !holds(scope, place);
	for (const name of names.filter((each) => each && !oldNames.includes(each))) {
		const hits = (await hitsOf(body, name)).filter(
			(hit) => isVariable(hit) || (isRenamed && hit.role === "declaration"),
		);
		const definitions = await Promise.all(hits.map((hit) => link.definitions(hit)));
		const captured = hits.filter((_, index) => isRenamed || definitions[index]?.places.some(isOuter));
		if (slot.value !== name)
			refuseAt(body, captured, `\`${name}\` already means something else in the body`, "Choose another name");
	}
}

/** Where the tag or the entry begins that documents a parameter, if the word is the name in one. */
function tagStart({ source, start, end }: Place): number | undefined {
	const lineStart = source.lines.startOf(source.lines.lineAt(start));
	const before = source.text.slice(lineStart, start);
	const isEntry = /^\s+\**$/.test(before) && /^( ?\([^)\n]*\))? ?:/.test(source.text.slice(end, end + 200));
	const at = isEntry ? before.search(/\S|$/) : before.search(TAG);
	return at < 0 ? undefined : lineStart + at;
}

/** The tag goes with the lines that are indented below it. */
function tagRemoval(word: Place): Splice | undefined {
	const start = tagStart(word);
	const { text, lines } = word.source;
	if (start === undefined) return undefined;
	const first = lineOf(word);
	const column = start - lines.startOf(first);
	let last = first;
	while (last < lines.count && lines.textOf(last + 1).search(/[^\s*]/) > column) last++;
	const end = lines.startOf(last) + lines.textOf(last).length;
	const closer = text.slice(start, end).search(/\*\/|"""|'''/);
	const hasOwnLine = /^[\s*]*$/.test(text.slice(lines.startOf(first), start));
	if (closer >= 0 || !hasOwnLine) return { start, end: closer < 0 ? end : start + closer, text: "" };
	return { start: lines.startOf(first), end: lines.startOf(last + 1), text: "" };
}
