// Keeps each name's meaning across a move. What the names mean is noted before it; afterwards, each one that means
// something else gets an import or a qualifier. A file's names are known again by their order.

import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { lineOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { dotted, fileOf, filesOfPackage, isTest, type JavaFile, lastOf, qualifierOf, typesAround } from "./files.ts";
import { importSplices, spelt, type Wanted } from "./import-section.ts";
import { looksLikeType } from "./names.ts";
import { type Kind, lookUp, type Meaning, meaningsOf, typeNamed } from "./scope.ts";
import type { Import } from "./syntax/facts.ts";
import type { Name, Word } from "./syntax/names.ts";

/** What moves. */
export interface Renaming {
	/** By the old full name of a type, the new. What is inside the type follows. */
	types: ReadonlyMap<string, string>;
	/** The same for a field or a method, if a word of this name stands for one that moves. */
	memberIn?(
		file: JavaFile,
		name: Name,
		meanings: Meaning[],
	): { fullName: string; kind: Kind; length: number } | undefined;
}

export interface BoundName {
	/** Where the name stood. */
	file: JavaFile;
	name: Name;
	/** Of its first word or words, with the full name that it is going to have. Absent if it is unknown. */
	meaning: Meaning | undefined;
	/** How many words follow those. */
	rest: number;
}

export function renamed({ types }: Renaming, fullName: string): string {
	for (let prefix = fullName; prefix; prefix = qualifierOf(prefix))
		if (types.has(prefix)) return types.get(prefix) + fullName.slice(prefix.length);
	return fullName;
}

export async function bindingsOf(view: View, file: JavaFile, renaming: Renaming): Promise<BoundName[]> {
	const bindings: BoundName[] = [];
	for (const name of file.names) {
		const all = await meaningsOf(view, file, name);
		const old = all.findLast(({ kind, fullName }) => kind === "type" && renaming.types.has(fullName)) ?? all[0];
		const isType = old?.kind === "type";
		const owner = old && !isType ? renamed(renaming, qualifierOf(old.fullName)) : "";
		const fullName = old && (isType ? renamed(renaming, old.fullName) : dotted(owner, lastOf(old.fullName)));
		const member = renaming.memberIn?.(file, name, all);
		const meaning: Meaning | undefined = member
			? { via: old?.via === "local" ? "scope" : (old?.via ?? "scope"), declaration: all.at(-1)?.declaration, ...member }
			: old && { ...old, fullName: fullName as string };
		bindings.push({ file, name, meaning, rest: name.words.length - (meaning?.length ?? 1) });
	}
	return bindings;
}

/** The imports of what has moved. One that the file's package now makes needless goes. */
export function followImports(file: JavaFile, renaming: Renaming, old: JavaFile): Splice[] {
	const path = (entry: Import) => renamed(renaming, entry.path);
	const isSibling = (entry: Import) =>
		!entry.isStatic && !entry.isWildcard && qualifierOf(path(entry)) === file.package;
	const stale = file.imports.filter(
		(entry) => path(entry) !== entry.path || (isSibling(entry) && file.package !== old.package),
	);
	const fresh = stale.filter((entry) => !isSibling(entry) && path(entry).includes("."));
	return importSplices(
		file,
		fresh.map((entry) => ({ ...entry, path: path(entry) })),
		stale,
	);
}

/** Writes names in one file, and collects the imports that this takes. */
class Qualifier {
	readonly added: Wanted[] = [];
	readonly #view: View;
	readonly #file: JavaFile;
	readonly #bindings: readonly BoundName[];

	constructor(view: View, file: JavaFile, bindings: readonly BoundName[]) {
		[this.#view, this.#file, this.#bindings] = [view, file, bindings];
	}

	/** Whether the last word alone stands for it, if need be by a new import. */
	async #isInScope(at: Name, kind: Kind, fullName: string, mayImport: boolean): Promise<boolean> {
		const word = lastOf(fullName);
		const now = await lookUp(this.#view, this.#file, at, kind, word);
		if (now?.via === "local" || now?.via === "scope") return now.fullName === fullName;
		const [imported] = this.added.filter(({ path, isWildcard }) => !isWildcard && lastOf(path) === word);
		if (imported && (imported.path === fullName || kind !== "method")) return imported.path === fullName;
		if (now?.fullName === fullName) return true;
		if (kind === "method" && this.#file.imports.some(({ path }) => path === fullName)) return true;
		const isFixed = typeof now?.via === "object" ? !now.via.isWildcard : now?.declaration?.file === this.#file;
		// A name that is served as it is keeps its meaning; so does one that only a library's wildcard can explain.
		const isClaimed = this.#bindings.some(
			({ name, meaning }) =>
				name.words[0]?.text === word && (meaning ? meaning.fullName === now?.fullName : !now && !name.isInDoc),
		);
		if (!mayImport || at.isInDoc || (kind !== "method" && (isFixed || isClaimed)) || !fullName.includes("."))
			return false;
		this.added.push({ path: fullName, isStatic: kind !== "type", isWildcard: false });
		return true;
	}

	async type(at: Name, fullName: string, isImported = false): Promise<string> {
		const declaration = await typeNamed(this.#view, this.#file, fullName);
		const isNested = Boolean(declaration?.owner);
		if (await this.#isInScope(at, "type", fullName, isImported || !isNested)) return lastOf(fullName);
		return isNested ? dotted(await this.type(at, qualifierOf(fullName)), lastOf(fullName)) : fullName;
	}

	/** What takes the place of the words that stand for it. */
	async text(at: Name, { kind, fullName, via, length, declaration }: Meaning, isLast: boolean): Promise<string> {
		const isImported = typeof via === "object" && length === 1;
		if (kind === "type") return via === "full name" ? fullName : this.type(at, fullName, isImported);
		const owner = qualifierOf(fullName);
		const word = lastOf(fullName);
		const mark = (isLast && at.memberMark) || ".";
		const isAtHome = typesAround(this.#file, at).some((type) => type.fullName === owner);
		if (
			mark !== "::" &&
			(isAtHome || isImported) &&
			(await this.#isInScope(at, kind, fullName, isImported && !isAtHome))
		)
			return (mark === "#" && at.words.length > 1 ? "#" : "") + word;
		const self = isAtHome && declaration?.isStatic === false && !at.isInDoc ? ".this" : "";
		return (via === "full name" ? owner : await this.type(at, owner)) + self + mark + word;
	}
}

/** The file's wildcard imports whose names cannot be listed. */
async function libraryWildcards(view: View, file: JavaFile): Promise<Import[]> {
	const isLibrary = async ({ path }: Import) =>
		!(await typeNamed(view, file, path)) && (await filesOfPackage(view, path, file)).length === 0;
	const all = file.imports.filter(({ isWildcard }) => isWildcard);
	return (await Promise.all(all.map(async (entry) => ((await isLibrary(entry)) ? entry : [])))).flat();
}

/** The wildcards that may explain a name which nothing else does. */
export async function wildcardsFor(view: View, { file, name }: BoundName): Promise<Import[]> {
	const word = name.words[0]?.text ?? "";
	const isBare = name.kind !== "type" && name.words.length === 1;
	const all = await view.memo(`java wildcards ${file.source.path}`, () => libraryWildcards(view, file));
	if (isBare) return all.filter(({ isStatic }) => isStatic);
	return looksLikeType(word) ? all : [];
}

async function refuseUnreachable({ base, view }: Draft, { file: old, name }: BoundName, file: JavaFile, type: string) {
	const declaration = await typeNamed(view, file, type);
	const isInTests = declaration && isTest(view, declaration.file.source.path) && !isTest(view, file.source.path);
	const isUnnamed = !declaration && file.package && looksLikeType(type);
	if (!isInTests && !isUnnamed) return;
	const where = `${base.display(old.source.path)}:${lineOf({ ...name, source: old.source })}`;
	const why = isInTests ? "among the tests" : "in the default package";
	throw new WriteRefusal(`${where} needs \`${lastOf(type)}\`, which would be ${why}, out of its reach.`);
}

async function rebindFile(draft: Draft, file: JavaFile, bindings: readonly BoundName[], isFirstRound: boolean) {
	const { view, base } = draft;
	if (file.names.length !== bindings.length)
		throw new WriteRefusal(`${view.display(file.source.path)} would not parse as it did before the move.`);
	const qualifier = new Qualifier(view, file, bindings);
	const splices: Splice[] = [];
	const pairs = bindings.map((binding, index) => ({ binding, name: file.names[index] as Name }));
	// Javadoc adds no import, and may lean on one that code does.
	for (const { binding, name } of pairs.sort((a, b) => Number(a.name.isInDoc ?? 0) - Number(b.name.isInDoc ?? 0))) {
		const length = name.words.length - binding.rest;
		let wanted = binding.meaning;
		if (wanted?.via === "local" || (isFirstRound && wanted?.kind !== "type")) continue;
		const all = await meaningsOf(view, file, name);
		const now = all.find((each) => each.length === length);
		if (!wanted) {
			const wildcards = await wildcardsFor(base, binding);
			if (!now || name.isInDoc) qualifier.added.push(...(name.isInDoc ? [] : wildcards));
			if (!now || name.isInDoc || wildcards.length === 0) continue;
			if (wildcards.length > 1)
				throw new WriteRefusal(
					`\`${lastOf(now.fullName)}\` in ${view.display(binding.file.source.path)} would come to mean ${now.fullName}. Import it by name first.`,
				);
			wanted = {
				...now,
				fullName: dotted(wildcards[0]?.path ?? "", lastOf(now.fullName)),
				via: wildcards[0] as Import,
			};
		}
		const owner = wanted.kind === "type" ? wanted.fullName : qualifierOf(wanted.fullName);
		if (!isFirstRound && wanted.declaration && !name.isInDoc) await refuseUnreachable(draft, binding, file, owner);
		if (now?.fullName === wanted.fullName || (name.isInDoc && !wanted.declaration && wanted.kind !== "type")) continue;
		if (wanted.fullName.includes("<")) continue;
		const text = await qualifier.text(name, wanted, binding.rest === 0);
		const isBareMember = name.memberMark === "#" && name.words.length === 1;
		const start = name.start - Number(isBareMember && text.includes("#"));
		const end = (name.words[length - 1] as Word).end;
		if (text !== file.source.text.slice(start, end)) splices.push({ start, end, text });
	}
	return [...importSplices(file, qualifier.added, []), ...splices];
}

/** `bindings` are by the files' paths in the draft, each in the order that its names have there. */
export async function rebind(draft: Draft, bindings: ReadonlyMap<string, readonly BoundName[]>): Promise<void> {
	// What a class inherits is known only once its bases are in reach again.
	for (const isFirstRound of [true, false]) {
		const edits = [...bindings].map(async ([path, own]) => {
			const file = await fileOf(draft.view, draft.read(path));
			return { source: file.source, splices: await rebindFile(draft, file, own, isFirstRound) };
		});
		draft.editAll(await Promise.all(edits));
	}
}

/** The imports that some name needs, or may. */
async function neededImports(view: View, file: JavaFile): Promise<Set<string>> {
	const needed = new Set<string>();
	for (const name of file.names) {
		const [meaning] = await meaningsOf(view, file, name);
		if (typeof meaning?.via === "object") needed.add(spelt(meaning.via));
		// Several static imports may each give an overload.
		const overloads = name.kind === "call" && typeof meaning?.via === "object" ? file.imports : [];
		for (const entry of overloads.filter(({ isStatic }) => isStatic)) {
			const word = name.words[0]?.text;
			const type = await typeNamed(view, file, entry.isWildcard ? entry.path : qualifierOf(entry.path));
			const offers = type ? type.members.some((member) => member.name.text === word) : true;
			if (offers && (entry.isWildcard || lastOf(entry.path) === word)) needed.add(spelt(entry));
		}
		if (!meaning)
			for (const entry of await wildcardsFor(view, { file, name, meaning, rest: 0 })) needed.add(spelt(entry));
	}
	return needed;
}

/** The imports that the file needed before, and no longer does. `suspects` are of packages that may be gone. */
export async function orphansIn(
	base: View,
	old: JavaFile,
	view: View,
	file: JavaFile,
	renaming: Renaming,
	suspects: readonly Import[] = [],
): Promise<Import[]> {
	const before = await neededImports(base, old);
	const after = await neededImports(view, file);
	const former = old.imports.filter((entry) => before.has(spelt(entry)));
	const followed = new Set(former.map((entry) => spelt({ ...entry, path: renamed(renaming, entry.path) })));
	const isGone = async (entry: Import) =>
		suspects.includes(entry) && (await filesOfPackage(view, entry.path, file)).length === 0;
	const gone = await Promise.all(file.imports.map(isGone));
	return file.imports.filter(
		(entry, index) =>
			gone[index] || ((followed.has(spelt(entry)) || suspects.includes(entry)) && !after.has(spelt(entry))),
	);
}
