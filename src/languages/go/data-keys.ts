// An exported field is a key in JSON and the like. Unless a tag gives the key, it is the field's name.
//
//     type Config struct{ Host string }      json.Unmarshal(text, &config)

import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { noneIfRejected, type ServerLink } from "../../code/server-link.ts";
import { keyOf, type Place, type Source, textOf } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { isExported } from "./names.ts";
import { dataFactsOf, isGo } from "./packages.ts";
import { definitionOf } from "./references.ts";
import type { DataCall, TaggedField } from "./syntax/data.ts";

/** The formats whose libraries take a field's name where its tag has no key. */
const FORMATS = ["json", "yaml", "xml", "toml", "bson", "mapstructure", "msgpack", "cbor", "db", "form", "csv"];
/** Libraries have one of these in the name of each function that turns a value into data, or back. */
const CODING_WORDS = ["Marshal", "Unmarshal", "Encode", "Decode", "JSON"];

interface PlacedCall extends DataCall {
	source: Source;
}

async function exportedFieldAt(view: View, place: Place): Promise<TaggedField | undefined> {
	if (!isGo(place.source.path) || !isExported(textOf(place))) return undefined;
	return (await dataFactsOf(view, place.source)).fields.find(({ start }) => start === place.start);
}

async function callsNaming(view: View, words: readonly string[]): Promise<PlacedCall[]> {
	const { paths } = await view.containing([...words]);
	const calls: PlacedCall[] = [];
	for (const source of paths.filter(isGo).flatMap((path) => view.tryRead(path) ?? []))
		for (const call of (await dataFactsOf(view, source)).calls)
			if (words.some((word) => call.callee.text.includes(word))) calls.push({ ...call, source });
	return calls;
}

/** The calls of libraries' encoders and decoders, and of the project's functions that hand a value on to those. */
function codingCalls(view: View): Promise<PlacedCall[]> {
	return view.memo("go coding calls", async () => {
		const calls: PlacedCall[] = [];
		for (const call of await callsNaming(view, CODING_WORDS)) {
			const callee = await definitionOf(view, { source: call.source, ...call.callee });
			if (!callee || !view.isOurs(callee.source.path)) calls.push(call);
		}
		const followed = new Set<string>();
		// The loop also reaches the calls that it adds.
		for (const { forwarder } of calls) {
			if (!forwarder || followed.has(forwarder)) continue;
			followed.add(forwarder);
			calls.push(...(await callsNaming(view, [forwarder])).filter(({ callee }) => callee.text === forwarder));
		}
		return calls;
	});
}

/** The names of the types and variables whose values have the field, at any depth. */
async function holdersOf(view: View, link: ServerLink, field: Place): Promise<Set<string>> {
	const holders = new Set<string>();
	const mentions = [field];
	for (const mention of mentions) {
		const { source } = mention;
		const around = (await dataFactsOf(view, source)).declarations.findLast((each) => holds(each, mention));
		if (!around || !(around.isType || mention === field)) continue;
		const name = { source, ...around.name };
		if (holders.has(keyOf(name))) continue;
		holders.add(keyOf(name));
		if (around.isType) mentions.push(...(await link.references(name).catch(noneIfRejected)).places);
	}
	return holders;
}

/** Where each value that a call hands on is declared, and where its type is. */
function originsOf(view: View, link: ServerLink, { source, callee, values }: PlacedCall): Promise<Place[]> {
	return view.memo(`go origins ${source.path} ${callee.start}`, async () => {
		const words = values.map((value) => ({ source, ...value }));
		const questions = words.flatMap((word) => [link.typeDefinitions(word), link.definitions(word)]);
		const answers = await Promise.all(questions.map((question) => question.catch(noneIfRejected)));
		return answers.flatMap(({ places }) => places);
	});
}

/** The first call that encodes or decodes a value which has the field. */
async function codingCallFor(view: View, link: ServerLink, field: Place): Promise<Place | undefined> {
	const calls = await codingCalls(view);
	if (calls.length === 0) return undefined;
	const holders = await holdersOf(view, link, field);
	for (const call of calls) {
		const isDeclaredInCall = call.source.path === field.source.path && holds(call.arguments, field);
		if (isDeclaredInCall || (await originsOf(view, link, call)).some((origin) => holders.has(keyOf(origin))))
			return { source: call.source, ...call.callee };
	}
	return undefined;
}

async function keyGap({ view, link, home, target: { name } }: Uses, newName: string): Promise<Gap | undefined> {
	if (!isExported(newName)) {
		const use = await useAsKey(view, link, home);
		return use ? gapAt(home, `\`${name}\` ${use}, and an unexported field is left out of that`) : undefined;
	}
	const field = await exportedFieldAt(view, home);
	if (!field) return undefined;
	const formats = field.formats.filter((format) => FORMATS.includes(format));
	const keyless = formats.find((format) => !field.tags.some((tag) => tag.format === format && tag.key));
	if (keyless) return gapAt(home, `no \`${keyless}\` tag gives the key of \`${name}\`, so that changes with its name`);
	const call = formats.length === 0 && (await codingCallFor(view, link, home));
	return call ? gapAt(call, `no tag gives the key of \`${name}\`, so it changes in this data`) : undefined;
}

export async function outsideDataGaps(
	_view: View,
	renamed: readonly Uses[],
	newNames: readonly string[],
): Promise<Gap[]> {
	const gaps = await Promise.all(renamed.map((uses, index) => keyGap(uses, newNames[index] as string)));
	return gaps.filter((gap) => gap !== undefined);
}

/** Why a field counts although no code names it, if it is a key in some data. */
export async function useAsKey(view: View, link: ServerLink | undefined, name: Place): Promise<string | undefined> {
	const field = await exportedFieldAt(view, name);
	if (!field || (field.tags.length > 0 && field.tags.every(({ key }) => key === "-"))) return undefined;
	const format = field.formats.find((each) => FORMATS.includes(each));
	if (format) return `is a key in its struct's \`${format}\` data`;
	const call = link && (await codingCallFor(view, link, name));
	return call && `is a key in the data of \`${textOf(call)}\` in ${view.display(call.source.path)}`;
}
