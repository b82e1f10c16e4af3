// What a change of parameters does inside a declaration: to their uses, and to the docs that tell of them.
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { classify, type Hit, isCode, isForReaders, wordsIn } from "../../code/hits.ts";
import { type ServerLink, serverFor } from "../../code/server-link.ts";
import { lineOf, type Place } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { isMarkedAsCode } from "../prose.ts";
import { listPlaces } from "../refusals.ts";
import { type Declared, nameIn } from "./declarations.ts";
import { type Change, namesBoundBy, textIn } from "./model.ts";

const TAG = /(@param\s+(\{[^}]*\}\s*)?\[?|:(param|type)\s+([\w.]+\s+)?\**)$/;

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
	const { source, signature, own } = declaration;
	const link = (await serverFor(view, source)) as ServerLink;
	const scope = { start: signature.parameters.start, end: signature.body?.end ?? signature.parameters.end };
	const part = (await symbolNamedAt(view, declaration))?.parts.find((each) => holds(each, declaration));
	const extent = { start: part?.commentStart ?? scope.start, end: scope.end };
	const hitsOf = (name: string) =>
		classify(
			view,
			wordsIn(view, source, name).filter((word) => holds(extent, word)),
		);
	const isVariable = (hit: Hit) => holds(signature.body, hit) && (hit.role === "plain" || Boolean(hit.isShorthand));
	const usesOf = async (name: Span) => {
		const hits = (await hitsOf(textIn(source, name))).filter((hit) => isCode(hit) && hit.start !== name.start);
		const { places } = hits.length > 0 ? await link.references({ source, ...name }) : { places: [] };
		const isUse = ({ start }: Hit) =>
			places.some((place) => place.source.path === source.path && place.start === start);
		return hits.filter((hit) => holds(scope, hit) && isUse(hit) && (hit.role !== "key" || hit.isShorthand));
	};
	const refuse = (cause: string, places: Place[], advice: string) => {
		if (!force && places.length > 0)
			throw new WriteRefusal(`${cause}:\n${listPlaces(view, places)}\n${advice}, or pass \`force\`.`);
	};

	const splices: Splice[] = [];
	const added = change.fresh.filter(({ was }) => !was || !own.get(was)?.name || !was.name);
	const rebound = change.fresh.flatMap((slot) => (slot.binds || added.includes(slot) ? namesBoundBy(slot) : []));
	const oldNames = [...own.values(), ...declaration.extra].flatMap(namesBoundBy);
	for (const [was, mine] of own) {
		const slot = change.fresh.find((each) => each.was === was);
		const name = slot?.name ? nameIn(declaration, slot) : "";
		if (slot && (name === mine.label || (slot.isKept === true && !(mine.name && slot.name)))) continue;
		const docs = mine.name ? (await hitsOf(mine.label)).filter((hit) => isForReaders(view, hit)) : [];
		if (name && mine.name) {
			if (mine.isField)
				throw new Refusal(`\`${mine.label}\` is also a member of its class. Rename it with rename_symbol.`);
			const places = [
				...(await usesOf(mine.name)),
				...docs.filter((hit) => isMarkedAsCode(hit) || tagStart(hit) !== undefined),
			];
			const outside = places.filter((hit) => !holds(signature.parameters, hit));
			refuse(
				`another parameter's default uses \`${mine.label}\``,
				places.filter((hit) => !outside.includes(hit)),
				"Rename it with rename_symbol",
			);
			splices.push(
				...outside.map(({ start, end, isShorthand }) => ({
					start,
					end,
					text: isShorthand ? `${mine.label}: ${name}` : name,
				})),
			);
			continue;
		}
		for (const bound of (mine.binds ?? [mine.name ?? []].flat()).filter(
			(each) => !rebound.includes(textIn(source, each)),
		)) {
			const isLeaving = (hit: Hit) =>
				[...own].some(([old, each]) => holds(each, hit) && !change.fresh.some((one) => one.was === old));
			const uses = (await usesOf(bound)).filter((hit) => !isLeaving(hit) && !dropped.some((span) => holds(span, hit)));
			refuse(`\`${textIn(source, bound)}\` cannot be removed, as it is used`, uses, "Remove those uses first");
		}
		if (!slot) splices.push(...docs.flatMap((hit) => tagRemoval(hit) ?? []));
	}
	for (const slot of change.fresh) {
		const name = nameIn(declaration, slot);
		for (const each of (slot.binds ? namesBoundBy(slot) : [name]).filter((one) => one && !oldNames.includes(one))) {
			const isRenamed = slot.was !== undefined && !slot.binds;
			const hits = (await hitsOf(each)).filter((hit) => isVariable(hit) || (isRenamed && hit.role === "declaration"));
			const definitions = await Promise.all(hits.map((hit) => link.definitions(hit)));
			const isOuter = (place: Place) => place.source.path !== source.path || !holds(scope, place);
			const captured = hits.filter((_, index) => isRenamed || definitions[index]?.places.some(isOuter));
			if (slot.value !== each)
				refuse(`\`${each}\` already means something else in the body`, captured, "Choose another name");
		}
	}
	return splices;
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
