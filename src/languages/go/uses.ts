// The uses that a server for one build leaves out, and those that no name shows.
import { dirname } from "node:path";
import type { Span } from "../../../text/lines.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, isCode, wordsIn } from "../../code/hits.ts";
import { noneIfRejected, type ServerLink } from "../../code/server-link.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import { type CodeSymbol, firstPart, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { builtNameGaps } from "../built-names.ts";
import { conditionsOf } from "./constraints.ts";
import { isExported } from "./names.ts";
import { dataFactsOf, fileOf, filesIn, type GoFile, isGo, isTest, packageOf } from "./packages.ts";
import { definitionOf, isField, referencesIn } from "./references.ts";
import type { DataCall } from "./syntax/data.ts";

/** Methods that libraries look for in any value, with how many parameters they have. They need not be loaded, nor name the interface. */
const SOUGHT: Record<string, number> = {
	...{ Error: 0, Unwrap: 0, Is: 1, As: 1, String: 0, GoString: 0, Format: 2, LogValue: 0 },
	...{ MarshalJSON: 0, MarshalText: 0, MarshalBinary: 0, MarshalYAML: 0, MarshalXML: 2, GobEncode: 0 },
	...{ UnmarshalJSON: 1, UnmarshalText: 1, UnmarshalBinary: 1, UnmarshalYAML: 1, UnmarshalXML: 2, GobDecode: 1 },
};

const IN_TEMPLATE = "a template may look it up by name";

/** `{{.Title}}` or `{{range $row.Items}}`. */
function isInTemplate(word: Place): boolean {
	const before = word.source.text.slice(Math.max(0, word.start - 200), word.start);
	return isExported(textOf(word)) && /\{\{[^}]*\.$/.test(before);
}

async function stringVerdict(hit: Hit, { view }: Search): Promise<Verdict | undefined> {
	if (isInTemplate(hit)) return { gap: IN_TEMPLATE };
	const quoted = { start: hit.start - 1, end: hit.end + 1 };
	const isLookup = ({ callee, arguments: given }: DataCall) =>
		callee.text.endsWith("ByName") && given.start === quoted.start - 1 && given.end === quoted.end + 1;
	const { calls } = await dataFactsOf(view, hit.source);
	return calls.some(isLookup) ? { gap: "it may be looked up by this string" } : undefined;
}

/** The templates that stand in files of their own, whatever their ending. */
function templateGaps({ view, mentions, target }: Search): Gap[] {
	return mentions.sources
		.filter((source) => !isGo(source.path) && ["code", "config"].includes(textKindOf(view, source)))
		.flatMap((source) => wordsIn(view, source, target.name))
		.filter(isInTemplate)
		.map((word) => gapAt(word, IN_TEMPLATE));
}

/** The server relates no method to one of an interface that is written in place: `v.(interface{ Flush() })`. */
async function isInUnnamedInterface(view: View, place: Place): Promise<boolean> {
	if (!view.isOurs(place.source.path)) return false;
	const { members } = await fileOf(view, place.source);
	if (!members.some(({ start, declares }) => start === place.start && declares === "interface method")) return false;
	const symbol = await symbolNamedAt(view, place);
	return !symbol || symbol.isLocal === true;
}

/** It does count the calls through such an interface, though they could not change without it. */
export async function wronglyClaimed({ view, claims, target: { symbol } }: Search): Promise<Place[]> {
	if (symbol?.kind !== "method" || symbol.isLocal) return [];
	const wrong: Place[] = [];
	for (const [source, places] of Map.groupBy(claims.all(), (place) => place.source)) {
		if (!view.isOurs(source.path)) continue;
		const namesakes = wordsIn(view, source, symbol.name);
		const answers = await Promise.all(namesakes.map((word) => isInUnnamedInterface(view, word)));
		const unnamed = new Set(namesakes.filter((_, index) => answers[index]).map(keyOf));
		for (const place of unnamed.size > 0 ? places : []) {
			const definition = await definitionOf(view, place);
			if (definition && unnamed.has(keyOf(definition))) wrong.push(place);
		}
	}
	return wrong;
}

export async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const {
		view,
		link,
		home,
		target: { symbol, name },
		claims,
		isMember,
	} = search;
	if (!isCode(hit)) return isMember && hit.role === "string" ? stringVerdict(hit, search) : undefined;
	if (!symbol || symbol.isLocal || name === "init") return undefined;
	if (symbol.kind === "method" && (await isInUnnamedInterface(view, hit)))
		return { gap: "a value may be tested for this interface, which the method may satisfy" };
	const file = await fileOf(view, hit.source);
	const declaring = await fileOf(view, home.source);
	const isConstrained = ({ source, constraint }: GoFile) => conditionsOf(source.path, constraint).length > 0;
	if (!isConstrained(file) && !isConstrained(declaring)) return undefined;
	const own = await packageOf(view, declaring);
	const isVariant = async (place: Place | undefined) =>
		place !== undefined &&
		own.files.some(({ source }) => source.path === place.source.path) &&
		(await symbolNamedAt(view, place))?.qualifiedName === symbol.qualifiedName;
	if (await isVariant(hit)) return "use";
	if (isMember) {
		if (await isVariant(await definitionOf(view, hit))) return "use";
		const related = hit.role === "declaration" && symbol.kind === "method" ? await implementationsOf(link, hit) : [];
		return related.some((place) => claims.has(place))
			? { gap: "it shares an interface with it in another build" }
			: undefined;
	}
	const reference = (await referencesIn(view, file)).references.find(
		(each) => each.end === hit.end && each.name === name,
	);
	if (!reference || !(reference.via ? reference.via.path === own.path : own.files.includes(file))) return "other";
	if (reference.written.mayBeField && search.unresolved.has(hit)) return undefined;
	return (await isField(view, reference)) ? "other" : "use";
}

const implementationsOf = async (link: ServerLink, place: Place) =>
	(await link.implementations(place).catch(noneIfRejected)).places;

/** The interfaces that a method helps its type to satisfy. */
export async function interfacesOf(view: View, link: ServerLink, method: CodeSymbol): Promise<CodeSymbol[]> {
	if (method.kind !== "method" || !firstPart(method).body) return [];
	const places = await implementationsOf(link, { source: method.source, ...firstPart(method).name });
	const around = await Promise.all(places.map((place) => symbolsAround(view, place)));
	return around.flatMap((symbols) => symbols.findLast(({ kind }) => kind === "interface") ?? []);
}

export async function hiddenCaller({
	view,
	link,
	target: { symbol, name },
	home,
}: Search): Promise<string | undefined> {
	if (symbol?.kind !== "method" || !isExported(name)) return undefined;
	const isPublic = ({ source, name }: CodeSymbol) =>
		!view.isOurs(source.path) && isExported(name) && !/[\\/](internal|vendor)[\\/]/.test(source.path);
	const foreign = (await interfacesOf(view, link, symbol)).find(isPublic);
	if (foreign)
		return `satisfies ${(await fileOf(view, foreign.source)).name?.text}.${foreign.name}, through which a library may call it`;
	const isSought = Object.hasOwn(SOUGHT, name) && SOUGHT[name] === firstPart(symbol).parameterCount;
	return isSought && view.isOurs(home.source.path) ? "is a method that libraries look for by its name" : undefined;
}

/** `go test` fails on an example that is named after nothing. `names` are as `T` or `T_Method`. */
export async function exampleGaps(
	view: View,
	folder: string,
	names: ReadonlySet<string>,
	goesAlong?: (file: GoFile, span: Span) => boolean,
): Promise<Gap[]> {
	const tests = names.size > 0 ? (await filesIn(view, folder)).filter(({ source }) => isTest(source.path)) : [];
	return tests.flatMap((file) =>
		file.declarations.flatMap(({ names: [name] }) => {
			const [first = "", second] = name?.text.startsWith("Example") ? name.text.slice("Example".length).split("_") : [];
			const isAbout = name && (names.has(first) || names.has(`${first}_${second}`)) && !goesAlong?.(file, name);
			return isAbout
				? gapAt({ ...name, source: file.source }, `\`${name.text}\` is named after it, and \`go test\` checks that`)
				: [];
		}),
	);
}

export async function otherSpellings(search: Search): Promise<Gap[]> {
	const { symbol } = search.target;
	if (!symbol || symbol.isLocal || !isExported(symbol.name)) return [];
	const names = new Set([symbol.qualifiedName.replace(".", "_")]);
	return [
		...(await exampleGaps(search.view, dirname(symbol.source.path), names)),
		...(await builtNameGaps(search)),
		...(search.isMember ? templateGaps(search) : []),
	];
}
