// What Java's names mean, and how one that has lost its meaning in a move gets it back: by an import where its simple name
// is free, and otherwise by a qualifier.
//     tax(1)    becomes    Rates.tax(1), with `import shop.Rates;`

import type { Splice } from "../../../text/splices.ts";
import type { Draft, FileEdit } from "../../changes/draft.ts";
import { lineOf, type Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { lostUsesIn } from "../../refactor/imports/orphans.ts";
import type { Followed, NameRules, Speller } from "../../refactor/meanings/meanings.ts";
import { WriteRefusal } from "../../refusal.ts";
import { dotted, fileOf, filesOfPackage, isTest, type JavaFile, lastOf, qualifierOf } from "./files.ts";
import { importOf, importSplices, sectionOf } from "./import-section.ts";
import { neededImports, scopeOf, wildcardsFor } from "./imports.ts";
import { looksLikeType } from "./names.ts";
import { type BoundName, Qualifier } from "./qualifier.ts";
import { type Kind, type Meaning, meaningsOf, typeNamed } from "./scope.ts";
import type { Import } from "./syntax/facts.ts";
import type { Name, Word } from "./syntax/names.ts";

/** What moves. */
export interface Renaming {
	/** By the old full name of a type, the new. What is inside the type follows. */
	types: ReadonlyMap<string, string>;
	/** The new full name of a field or a method that moves, if a word of this name stands for one. */
	memberIn?(
		file: JavaFile,
		name: Name,
		meanings: Meaning[],
	): { fullName: string; kind: Kind; length: number } | undefined;
}

export function renamed({ types }: Renaming, fullName: string): string {
	for (let prefix = fullName; prefix; prefix = qualifierOf(prefix))
		if (types.has(prefix)) return types.get(prefix) + fullName.slice(prefix.length);
	return fullName;
}

async function meaningAfter(view: View, { file, name }: JavaReference, renaming: Renaming): Promise<BoundName> {
	const all = await meaningsOf(view, file, name);
	const old = all.findLast(({ kind, fullName }) => kind === "type" && renaming.types.has(fullName)) ?? all[0];
	const member = renaming.memberIn?.(file, name, all);
	let meaning: Meaning | undefined;
	if (member) {
		const via = !old || old.via === "local" ? "scope" : old.via;
		meaning = { via, declaration: all.at(-1)?.declaration, ...member };
	} else if (old?.kind === "type") meaning = { ...old, fullName: renamed(renaming, old.fullName) };
	else if (old)
		meaning = { ...old, fullName: dotted(renamed(renaming, qualifierOf(old.fullName)), lastOf(old.fullName)) };
	return { file, name, meaning, rest: name.words.length - (meaning?.length ?? 1) };
}

interface JavaReference extends Place {
	file: JavaFile;
	name: Name;
}

/** A move as far as names are concerned. */
export interface JavaMove {
	view: View;
	renaming: Renaming;
	/** The files whose names may be affected. */
	files: readonly JavaFile[];
	pathAfter?(path: string): string;
	/** Whether the move may have taken the last class of a package. */
	isEmptied?(draft: Draft, name: string): boolean;
}

export function nameRulesFor(move: JavaMove): NameRules<JavaReference, BoundName> {
	const { view: base, renaming, files } = move;
	return {
		units: files.map(({ source }) => source.path),
		unitAfter: move.pathAfter,
		async referencesIn(view, path) {
			const source = view.tryRead(path);
			const file = source && (await fileOf(view, source));
			return file?.names.map((name) => ({ source: file.source, start: name.start, end: name.end, file, name }));
		},
		meaningOf: (reference) => meaningAfter(base, reference, renaming),
		// What a class inherits is known only once its bases are in reach again, so types are spelt first.
		mostRounds: 2,
		speller: async (view, references, round) => spellerFor(base, view, references, round === 0),
		unusedImports: (draft) => editsForEach(draft, files, (file, old) => pruneImports(move, draft, file, old)),
	};
}

/** Edits to those of the files that the draft still has, each as it is there. */
export async function editsForEach(
	draft: Draft,
	files: readonly JavaFile[],
	splicesFor: (file: JavaFile, old: JavaFile) => Splice[] | Promise<Splice[]>,
): Promise<FileEdit[]> {
	const { view } = draft;
	const edits = files.map(async (old) => {
		const source = view.tryRead(draft.pathAfter(old.source.path));
		return source ? { source, splices: await splicesFor(await fileOf(view, source), old) } : [];
	});
	return (await Promise.all(edits)).flat();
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

async function refuseUnreachable(base: View, view: View, { file: old, name }: BoundName, file: JavaFile, type: string) {
	const declaration = await typeNamed(view, file, type);
	const isInTests = declaration && isTest(view, declaration.file.source.path) && !isTest(view, file.source.path);
	const isUnnamed = !declaration && file.package && looksLikeType(type);
	if (!isInTests && !isUnnamed) return;
	const where = `${base.display(old.source.path)}:${lineOf({ ...name, source: old.source })}`;
	const why = isInTests ? "among the tests" : "in the default package";
	throw new WriteRefusal(`${where} needs \`${lastOf(type)}\`, which would be ${why}, out of its reach.`);
}

function spellerFor(
	base: View,
	view: View,
	references: Followed<JavaReference, BoundName>[],
	isForTypes: boolean,
): Speller<JavaReference, BoundName> {
	const qualifiers = new Map<JavaFile, Qualifier>();
	for (const [file, own] of Map.groupBy(references, ({ reference }) => reference.file)) {
		const boundNames = own.map(({ meaning }) => meaning);
		qualifiers.set(file, new Qualifier(view, file, boundNames));
	}
	return {
		needsNextRound: isForTypes,
		// Javadoc adds no import, and may lean on one that code does.
		comesLast: ({ name }) => Boolean(name.isInDoc),
		async spell({ reference: { file, name }, meaning: bound }) {
			if (bound.meaning?.via === "local" || (isForTypes && bound.meaning?.kind !== "type")) return undefined;
			const qualifier = qualifiers.get(file) as Qualifier;
			const length = name.words.length - bound.rest;
			const found = (await meaningsOf(view, file, name)).find((each) => each.length === length);
			const wanted = bound.meaning ?? (await libraryMeaning(base, bound, found, qualifier));
			if (!wanted) return undefined;
			const owner = wanted.kind === "type" ? wanted.fullName : qualifierOf(wanted.fullName);
			if (!isForTypes && wanted.declaration && !name.isInDoc) await refuseUnreachable(base, view, bound, file, owner);
			const isUnknownInDoc = name.isInDoc && !wanted.declaration && wanted.kind !== "type";
			if (found?.fullName === wanted.fullName || isUnknownInDoc || wanted.fullName.includes("<")) return undefined;
			const text = await qualifier.text(name, wanted, bound.rest === 0);
			const isBareMember = name.memberMark === "#" && name.words.length === 1;
			const start = name.start - Number(isBareMember && text.includes("#"));
			const { end } = name.words[length - 1] as Word;
			return text === file.source.text.slice(start, end) ? undefined : { source: file.source, start, end, text };
		},
		imports: async () =>
			[...qualifiers].map(([file, { added }]) => ({ section: sectionOf(file), added: added.map(importOf) })),
	};
}

/**
 * A name that nothing explained may have come from a library's wildcard. That import goes along with it, unless the name
 * would be `found` to mean something else: the result then says what it has to mean.
 */
async function libraryMeaning(
	base: View,
	bound: BoundName,
	found: Meaning | undefined,
	qualifier: Qualifier,
): Promise<Meaning | undefined> {
	if (bound.name.isInDoc) return undefined;
	const wildcards = await wildcardsFor(base, bound.file, bound.name);
	const [wildcard] = wildcards;
	if (!found) qualifier.added.push(...wildcards);
	if (!found || !wildcard) return undefined;
	const word = lastOf(found.fullName);
	if (wildcards.length > 1)
		throw new WriteRefusal(
			`\`${word}\` in ${base.display(bound.file.source.path)} would come to mean ${found.fullName}. Import it by name first.`,
		);
	return { ...found, fullName: dotted(wildcard.path, word), via: wildcard };
}

/** Removes the imports that the move has left without a use, and the wildcards of packages that it has emptied. */
async function pruneImports(move: JavaMove, draft: Draft, file: JavaFile, old: JavaFile): Promise<Splice[]> {
	const { view } = draft;
	const suspects = file.imports.filter(({ path, isWildcard }) => isWildcard && move.isEmptied?.(draft, path));
	if (suspects.length === 0 && !draft.changeOf(old.source.path)) return [];
	// An old import is found again by the path that it has after the move.
	const followed = old.imports.map((entry) => ({ ...entry, path: renamed(move.renaming, entry.path) }));
	const oldScope = { ...scopeOf(move.view, old), section: sectionOf({ ...old, imports: followed }) };
	const { orphans } = await lostUsesIn(scopeOf(view, file), [oldScope]);
	const dropped = file.imports.filter(({ start }) => orphans.some(({ entry }) => entry.start === start));
	for (const entry of suspects) {
		const isGone = (await filesOfPackage(view, entry.path, file)).length === 0;
		if (isGone || !(await neededImports(view, file)).includes(entry)) dropped.push(entry);
	}
	return importSplices(file, [], dropped);
}
