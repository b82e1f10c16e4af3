// The uses that a server leaves out, and those that no name shows.

import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, isCode } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import { textOf } from "../../code/source.ts";
import { firstPart } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { expressionAt, flowOf, stepsIn } from "../../refactor/flow/flow.ts";
import type { UnnamedUses } from "../../refactor/unnamed-uses.ts";
import { takesSame } from "./access.ts";
import { serviceGaps } from "./boundary.ts";
import { activeAnnotation } from "./effects.ts";
import {
	type Declaration,
	declarationAt,
	fileOf,
	isJava,
	type JavaFile,
	labelOf,
	placeOf,
	qualifierOf,
	typesAround,
} from "./files.ts";
import { isLibrarys, overridesCompiled } from "./libraries.ts";
import { possibleConstructors, possibleMeanings, variableAt } from "./receivers.ts";
import { isComponentUse } from "./records.ts";
import { documentedType, meaningsOf, supertypesOf, typeNamed } from "./scope.ts";
import type { Name } from "./syntax/names.ts";
import { constantGaps, instantiationGaps, renumberedBy } from "./unwritten-names.ts";

/** What the runtime calls or reads by name, with how many parameters it has. */
const SOUGHT: Record<string, number> = {
	...{ toString: 0, hashCode: 0, equals: 1, clone: 0, finalize: 0, serialVersionUID: 0, serialPersistentFields: 0 },
	...{ readObject: 1, writeObject: 1, readObjectNoData: 0, readResolve: 0, writeReplace: 0 },
};
const OVERRIDES = "overrides a method of a library, which may call it";
const LOOKS_UP =
	/^(get(Declared)?(Method|Field)|find(Virtual|Static|Special|Getter|Setter|(Static)?VarHandle)|newUpdater|valueOf|[gs]etField|invokeMethod|extracting|hasProperty|hasFieldOrProperty\w*)$/;
/** Annotations of JUnit and TestNG whose strings name a member. */
const NAMES_MEMBER = /^(MethodSource|FieldSource|EnumSource|EnabledIf|DisabledIf|Test)$/;

/** What the first words of a Javadoc reference stand for. */
export async function documented(
	view: View,
	file: JavaFile,
	name: Name,
	length: number,
): Promise<Declaration | undefined> {
	const meanings = await meaningsOf(view, file, name);
	const word = name.words[length - 1]?.text;
	const isMember = name.memberMark && length === name.words.length;
	const found = meanings.find((each) => each.length === length)?.declaration;
	const { parameters } = name;
	if (!isMember || (found && !parameters)) return found;
	const type = found?.owner ?? (length > 1 ? meanings.at(-1)?.declaration : documentedType(file, name));
	const types = type ? [type, ...(await supertypesOf(view, type)).types] : [];
	const isCallable = ({ kind, name }: Declaration) =>
		name.text === word && (kind === "method" || kind === "constructor");
	return types
		.flatMap(({ members }) => members)
		.find((each) => isCallable(each) && (!parameters || takesSame(each, parameters)));
}

/** A server finds these only now and then. */
async function docVerdict(hit: Hit, { view, claims }: Search): Promise<Verdict | undefined> {
	const file = await fileOf(view, hit.source);
	const name = file.names.find((each) => each.isInDoc && holds(each, hit));
	const meant =
		name && (await documented(view, file, name, name.words.findIndex(({ start }) => start === hit.start) + 1));
	const named = meant?.kind === "constructor" ? meant.owner : meant;
	return named && (claims.has(placeOf(named)) ? "use" : "other");
}

/** A server resolves little in the arguments of a method that it cannot find, and no import of several overloads. */
async function scopeVerdict(hit: Hit, file: JavaFile, { view, home, claims }: Search): Promise<Verdict | undefined> {
	const word = textOf(hit);
	const entry = file.imports.find((each) => holds(each, hit));
	if (entry) {
		const owner =
			entry.isStatic && !entry.isWildcard ? await typeNamed(view, file, qualifierOf(entry.path)) : undefined;
		const members = owner?.members.filter(({ name }) => name.text === word) ?? [];
		if (members.length > 0) return members.every((each) => claims.has(placeOf(each))) ? "use" : "other";
		return (await typeNamed(view, file, entry.path)) || owner ? undefined : "other";
	}
	const own = await declarationAt(view, home);
	const isField = own?.kind === "field" && own.keyword !== "component";
	if (isField && hit.isCall) return "other";
	const meant = await possibleMeanings(view, hit);
	if (!meant) return undefined;
	const ours = meant.filter((each) => claims.has(placeOf(each)));
	return ours.length === 0 ? "other" : ours.length === meant.length ? "use" : undefined;
}

/** Where the server cannot resolve a call of a constructor, it leads to the class. */
async function constructorVerdict(hit: Hit, own: Declaration, { view, link }: Search): Promise<Verdict | undefined> {
	const found = await Promise.all((await link.definitions(hit)).places.map((place) => declarationAt(view, place)));
	if (!own.owner || found.some((each) => each?.kind === "constructor")) return undefined;
	if (!(await possibleMeanings(view, hit))?.includes(own.owner)) return undefined;
	const possible = await possibleConstructors(view, hit, own.owner);
	if (!possible.includes(own)) return "other";
	return possible.length === 1 ? "use" : { gap: "the server could not tell which constructor this calls" };
}

export async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, home, isMember, isLocal } = search;
	if (!isJava(hit.source.path)) return undefined;
	// The folders in an import's path resolve to nothing, and no variable or member is among them.
	if (
		hit.role === "import" &&
		(isLocal || isMember) &&
		hit.source.text[hit.end] === "." &&
		(await declarationAt(view, home))?.kind !== "type"
	)
		return "other";
	if (isLocal) {
		const variable = search.unresolved.has(hit) ? variableAt(await fileOf(view, hit.source), hit.start) : undefined;
		return variable && (hit.source === home.source && variable.nameStart === home.start ? "use" : "other");
	}
	if (await isComponentUse(hit, search)) return "use";
	if (hit.role === "comment") return docVerdict(hit, search);
	const file = await fileOf(view, hit.source);
	if (isCode(hit)) {
		const own = hit.isCall ? await declarationAt(view, home) : undefined;
		const built = own?.kind === "constructor" ? await constructorVerdict(hit, own, search) : undefined;
		if (built || !search.unresolved.has(hit)) return built;
		return (await scopeVerdict(hit, file, search)) ?? ((await isLibrarys(view, hit)) ? "other" : undefined);
	}
	const string = file.strings.find((each) => holds(each, hit));
	const isWhole = string && textOf({ ...string, source: hit.source }) === `"${textOf(hit)}"`;
	if (!isMember || !isWhole) return undefined;
	const owner = (await declarationAt(view, home))?.owner;
	if (string.taker === "MethodSource")
		return typesAround(file, hit)[0] === owner ? "use" : { gap: "JUnit looks it up by this name" };
	return (string.isInAnnotation ? NAMES_MEMBER : LOOKS_UP).test(string.taker)
		? { gap: "it may be looked up by this string" }
		: undefined;
}

async function overridden(view: View, method: Declaration): Promise<Declaration[]> {
	if (method.kind !== "method" || method.isStatic || !method.owner) return [];
	return (await supertypesOf(view, method.owner)).types
		.flatMap(({ members }) => members)
		.filter(
			(each) =>
				each.kind === "method" &&
				each.access !== "private" &&
				each.name.text === method.name.text &&
				takesSame(each, method.parameters),
		);
}

async function calledByName(view: View, declaration: Declaration): Promise<string | undefined> {
	const { name, kind, parameters, annotations, modifiers, owner } = declaration;
	if (kind === "method" && name.text === "main" && parameters.length < 2 && (parameters[0] ?? "String") === "String")
		return "starts the program";
	if (Object.hasOwn(SOUGHT, name.text) && SOUGHT[name.text] === parameters.length)
		return "is looked for by the runtime under that name";
	if (modifiers.some(({ text }) => text === "native")) return "is bound to native code by its name";
	const isAccessor = owner?.members.some((each) => each.keyword === "component" && each.name.text === name.text);
	const family = [declaration, ...(await overridden(view, declaration))];
	const overrides = annotations.includes("Override") || family.length > 1;
	return overrides && !isAccessor && family.every((each) => each.annotations.includes("Override"))
		? OVERRIDES
		: undefined;
}

/** `@Override` may be left out. */
async function mayOverrideLibrary(view: View, { kind, isStatic, access, annotations, owner }: Declaration) {
	const isOpen = kind === "method" && !isStatic && ["public", "protected"].includes(access);
	return isOpen && !annotations.includes("Override") && owner && (await supertypesOf(view, owner)).hasLibraryBase;
}

export async function hiddenCaller({ view, link, home }: Search): Promise<string | undefined> {
	const declaration = await declarationAt(view, home);
	const why = declaration && (await calledByName(view, declaration));
	if (why || !declaration || !(await mayOverrideLibrary(view, declaration))) return why;
	return (await overridesCompiled(link, placeOf(declaration))) ? OVERRIDES : undefined;
}

export async function otherSpellings({ view, home, claims }: Search): Promise<Gap[]> {
	const declaration = await declarationAt(view, home);
	if (!declaration) return [];
	const { kind, owner, name, annotations } = declaration;
	if (kind === "type") return serviceGaps(view, new Map([[declaration.fullName, ""]]));
	if (kind === "constructor") return instantiationGaps(view, declaration);
	if (declaration.keyword === "constant") return constantGaps(view, declaration);
	const variants = owner?.members.filter((each) => each.kind === "method" && each.name.text === name.text) ?? [];
	if (variants.length > 1 && variants.some((each) => each.annotations.includes("MethodSource")))
		return [gapAt(home, "@MethodSource may find a test's arguments by its name")];
	const isUncalled = annotations.length === 0 && claims.size === 1 && (await mayOverrideLibrary(view, declaration));
	return isUncalled ? [gapAt(home, "nothing here calls it, and it may override a method of a library")] : [];
}

async function unnamedUse(view: View, declaration: Declaration): Promise<string | undefined> {
	const annotation = await activeAnnotation(view, declaration);
	if (annotation) return `may be run or read by a framework, for its annotation @${annotation}`;
	const [base] = await overridden(view, declaration);
	if (base) return `overrides \`${labelOf(base)}\``;
	for (const member of declaration.members) {
		if (member.name.text !== "main" && !(await activeAnnotation(view, member))) continue;
		const why = await unnamedUse(view, member);
		if (why) return `has \`${member.name.text}\`, which ${why}`;
	}
	return calledByName(view, declaration);
}

/** A call of a library is taken to do no more than give the value. */
async function isSetByOwnCode(view: View, { file, computed }: Declaration): Promise<boolean> {
	if (!computed) return false;
	const { source } = file;
	const flow = await flowOf(view, source);
	const value = flow && expressionAt(flow, computed);
	if (!value) return false;
	for (const { kind, isNew, parts } of stepsIn([value], false)) {
		const [callee] = parts;
		if (kind !== "call" || isNew || !callee) continue;
		const link = await serverFor(view, source);
		const answer = await link?.definitions({ source, start: callee.start, end: callee.end });
		if (answer?.places.some((place) => view.isOurs(place.source.path))) return true;
	}
	return false;
}

export const unnamedUses: UnnamedUses = {
	async ofSymbol(view, symbol) {
		const declaration = await declarationAt(view, { source: symbol.source, ...firstPart(symbol).name });
		if (
			declaration?.kind === "constructor" &&
			declaration.owner?.members.filter(({ kind }) => kind === "constructor").length === 1
		)
			return "keeps its class from getting a default constructor";
		if (declaration && (await isSetByOwnCode(view, declaration)))
			return "gets its value from a method of the project, which may do something";
		const next = declaration?.keyword === "constant" && (await renumberedBy(view, declaration));
		if (next) return `gives \`${next.name.text}\`, which follows it, its number`;
		return declaration && unnamedUse(view, declaration);
	},
	async ofFile(view, source) {
		for (const type of (await fileOf(view, source)).declarations.filter(({ owner, isLocal }) => !owner && !isLocal)) {
			const why = await unnamedUse(view, type);
			if (why) return why;
		}
		return undefined;
	},
};
