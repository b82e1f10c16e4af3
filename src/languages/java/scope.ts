// What a name means where it stands, by Java's rules of scope. Of a library, only what an import says is known.

import { holds } from "../../../text/spans.ts";
import type { View } from "../../code/view.ts";
import {
	type Declaration,
	dotted,
	filesOfPackage,
	type JavaFile,
	lastOf,
	qualifierOf,
	topTypes,
	typesAround,
} from "./files.ts";
import { JAVA_LANG, looksLikeType } from "./names.ts";
import type { Import } from "./syntax/facts.ts";
import type { Name } from "./syntax/names.ts";

export type Kind = "type" | "field" | "method";

export interface Meaning {
	kind: Kind;
	fullName: string;
	/** `scope`: a member of a type around it. `implied`: in its package, or in java.lang. */
	via: "local" | "scope" | "implied" | "full name" | Import;
	/** Absent if a library declares it. */
	declaration?: Declaration | undefined;
	/** How many of the name's words stand for it. */
	length: number;
}

const sharedStart = (a: string, b: string) => [...a].findIndex((character, index) => character !== b[index]) >>> 0;

/** Two modules may declare one name. The nearer is meant. */
async function topType(view: View, from: JavaFile, packageName: string, name: string) {
	const files = await filesOfPackage(view, packageName, from);
	const byName = view.memo("java types", () => new Map<JavaFile[], Map<string, Declaration[]>>());
	if (!byName.has(files))
		byName.set(
			files,
			Map.groupBy(files.flatMap(topTypes), (type) => type.name.text),
		);
	const nearness = ({ file }: Declaration) => sharedStart(file.source.path, from.source.path);
	return byName
		.get(files)
		?.get(name)
		?.toSorted((a, b) => nearness(b) - nearness(a))[0];
}

/** The top-level type of the workspace that a full name begins with. */
async function leadingType(view: View, from: JavaFile, words: readonly string[]) {
	for (let length = 2; length <= words.length; length++) {
		const declaration = await topType(view, from, dotted(...words.slice(0, length - 1)), words[length - 1] ?? "");
		if (declaration) return { declaration, length };
	}
	return undefined;
}

export function typeNamed(view: View, from: JavaFile, fullName: string): Promise<Declaration | undefined> {
	return view.memo(`java type ${fullName} ${from.source.path}`, async () => {
		const words = fullName.split(".");
		const bare = from.package ? undefined : await topType(view, from, "", words[0] ?? "");
		const top = bare ? { declaration: bare, length: 1 } : await leadingType(view, from, words);
		const step = (type: Declaration | undefined, word: string) =>
			type?.members.find(({ kind, name }) => kind === "type" && name.text === word);
		return top && words.slice(top.length).reduce(step, top.declaration);
	});
}

export interface Supertypes {
	/** The workspace's types that it inherits from, the nearest first. */
	types: Declaration[];
	hasLibraryBase: boolean;
}

/** `open` are the types whose bases are being looked up: broken code may inherit from itself. */
export async function supertypesOf(
	view: View,
	type: Declaration,
	open: readonly Declaration[] = [],
): Promise<Supertypes> {
	const known = view.memo("java supertypeSets", () => new Map<Declaration, Supertypes>());
	if (known.has(type)) return known.get(type) as Supertypes;
	const supertypes: Supertypes = { types: [], hasLibraryBase: false };
	if (open.includes(type)) return supertypes;
	const { file } = type;
	const bases: (Declaration | undefined)[] = [];
	for (const start of type.bases) {
		const name = file.names.find((each) => each.start >= start);
		bases.push(name && (await meaningsOf(view, file, name, [...open, type])).at(-1)?.declaration);
	}
	// The body of an enum's constant extends the enum.
	if (type.name.text === "" && bases.length === 0) bases.push(typesAround(file, type)[1]);
	for (const base of bases) {
		const above = base && (await supertypesOf(view, base, [...open, type]));
		supertypes.types.push(...(base && above ? [base, ...above.types] : []));
		supertypes.hasLibraryBase ||= above?.hasLibraryBase ?? true;
	}
	if (open.length === 0) known.set(type, supertypes);
	return supertypes;
}

/** Its own or inherited. */
export async function memberOf(
	view: View,
	type: Declaration,
	kind: Kind,
	word: string,
	open: readonly Declaration[] = [],
) {
	const isIt = (member: Declaration) => member.kind === kind && member.name.text === word;
	const isInherited = ({ access, file }: Declaration) =>
		access !== "private" && (access !== "package" || file.package === type.file.package);
	return (
		type.members.find(isIt) ??
		(await supertypesOf(view, type, open)).types.flatMap(({ members }) => members.filter(isIt)).find(isInherited)
	);
}

export async function lookUp(
	view: View,
	file: JavaFile,
	at: { start: number },
	kind: Kind,
	word: string,
	open: readonly Declaration[] = [],
): Promise<Meaning | undefined> {
	const found = (via: Meaning["via"], declaration?: Declaration, fullName = declaration?.fullName ?? word) => ({
		...{ kind, fullName, via, declaration },
		length: 1,
	});
	const isLocal = file.locals.some(
		(each) => each.name === word && each.isType === (kind === "type") && holds(each, at),
	);
	if (isLocal && kind !== "method")
		return found(
			"local",
			file.declarations.findLast((each) => each.isLocal && each.name.text === word && each.start <= at.start),
		);
	for (const type of typesAround(file, at)) {
		const member = await memberOf(view, type, kind, word, open);
		if (member) return found("scope", member);
	}
	const through = async (entry: Import) => {
		const qualifier = entry.isWildcard ? entry.path : qualifierOf(entry.path);
		const type = await typeNamed(view, file, qualifier);
		if (type) return { type, declaration: await memberOf(view, type, kind, word, open) };
		return { declaration: kind === "type" && !entry.isStatic ? await topType(view, file, qualifier, word) : undefined };
	};
	const imports = file.imports.filter(({ isStatic }) => isStatic || kind === "type");
	for (const entry of imports.filter(({ path, isWildcard }) => !isWildcard && lastOf(path) === word)) {
		const { type, declaration } = await through(entry);
		if (declaration) return found(entry, declaration);
		if (!type || (kind !== "type" && !type.members.some(({ name }) => name.text === word)))
			return found(entry, undefined, entry.path);
	}
	const own = topTypes(file).find(({ name }) => name.text === word);
	const sibling = kind === "type" && (own ?? (await topType(view, file, file.package, word)));
	if (sibling) return found("implied", sibling);
	for (const entry of imports.filter(({ isWildcard }) => isWildcard)) {
		const { declaration } = await through(entry);
		if (declaration && declaration.access !== "private" && (!entry.isStatic || declaration.isStatic))
			return found(entry, declaration);
	}
	return kind === "type" && JAVA_LANG.has(word) ? found("implied", undefined, `java.lang.${word}`) : undefined;
}

/** The type whose members a `#` in Javadoc names: the one that it documents, or that it stands in. */
export function documentedType(file: JavaFile, name: Name): Declaration | undefined {
	const next = file.declarations.find(({ start }) => start > name.start);
	return next?.kind === "type" ? next : typesAround(file, name)[0];
}

async function headOf(
	view: View,
	file: JavaFile,
	name: Name,
	open: readonly Declaration[],
): Promise<Meaning | undefined> {
	const words = name.words.map(({ text }) => text);
	const find = (kind: Kind) => lookUp(view, file, name, kind, words[0] ?? "", open);
	if (name.kind === "call") return find("method");
	if (name.memberMark === "#" && words.length === 1) {
		const at = documentedType(file, name)?.body ?? name;
		const member = (kind: Kind) => lookUp(view, file, at, kind, words[0] ?? "");
		return (name.parameters ? undefined : await member("field")) ?? member("method");
	}
	const variable = name.kind === "value" ? await find("field") : undefined;
	if (variable || (name.kind === "value" && words.length === 1)) return variable;
	const type = await find("type");
	if (type) return type;
	const path = name.memberMark ? words.slice(0, -1) : words;
	const top = await leadingType(view, file, path);
	if (top) return { ...top, kind: "type", fullName: top.declaration.fullName, via: "full name" };
	const length = path.findIndex(looksLikeType) + 1;
	return length > 1
		? { kind: "type", fullName: dotted(...path.slice(0, length)), via: "full name", length }
		: undefined;
}

/** What its first words mean, and then each member that the next word names. Empty if that is unknown. */
export async function meaningsOf(view: View, file: JavaFile, name: Name, open: readonly Declaration[] = []) {
	const meanings: Meaning[] = [];
	for (let last = await headOf(view, file, name, open); last; ) {
		meanings.push(last);
		const type = last.kind === "type" && last.declaration;
		const word = name.words[last.length];
		const length = last.length + 1;
		if (!type || !word) break;
		const mark = length === name.words.length ? name.memberMark : undefined;
		const inDoc: Kind[] = name.parameters ? ["method"] : ["field", "method"];
		const kinds: Kind[] =
			mark === "#" ? inDoc : mark ? ["method"] : name.kind === "type" ? ["type"] : ["field", "type"];
		const { via } = last;
		last = undefined;
		for (const kind of kinds) {
			const declaration = await memberOf(view, type, kind, word.text, open);
			if (declaration) last ??= { kind, fullName: declaration.fullName, via, declaration, length };
		}
	}
	return meanings;
}
