// The other files in which an edit may cause errors: those that use what it touches.

import type { Span } from "../../text/lines.ts";
import { wordOffsets } from "../../text/words.ts";
import type { Draft, FileEdit } from "../changes/draft.ts";
import { moduleNameOf } from "../code/language.ts";
import { targetOf } from "../code/locate.ts";
import { hasServer } from "../code/server-choice.ts";
import { referenceServerFor, type ServerLink, serverFor } from "../code/server-link.ts";
import type { Source } from "../code/source.ts";
import { type CodeSymbol, outlineOf } from "../code/symbols.ts";
import { canCheckEveryFile } from "../code/uses/quirks.ts";
import { usesOf } from "../code/uses.ts";
import type { View } from "../code/view.ts";
import { keepsItsType } from "./same-type.ts";

const MOST_SYMBOLS_TO_ASK_ABOUT = 8;

export async function affectedBy(draft: Draft, edits: readonly FileEdit[]): Promise<Source[]> {
	const { base: view } = draft;
	const served = edits.filter(({ source }) => hasServer(view, view.languageId(source)) && view.isFile(source.path));
	const touched: Awaited<ReturnType<typeof touchedBy>>[] = [];
	// One by one, as a server holds either the old text or the new.
	for (const edit of served) touched.push(await touchedBy(draft, edit, served.length <= MOST_SYMBOLS_TO_ASK_ABOUT));
	const symbols = touched.flatMap((file) => file.symbols);
	const isFew = symbols.length <= MOST_SYMBOLS_TO_ASK_ABOUT;
	const users: Source[] = [];
	for (const symbol of isFew ? symbols : []) {
		const link = await referenceServerFor(view, symbol.source);
		if (link) users.push(...(await usesOf(view, link, targetOf(symbol))).places.map(({ source }) => source));
	}
	// Where there is too much to ask about, or the edit is to imports and exports: whatever names the module or a symbol.
	const modules = served
		.filter((_, index) => !isFew || touched[index]?.isOutside)
		.map(({ source }) => moduleNameOf(view, source.path));
	// A member's user need name neither its owner nor its module.
	const named = isFew ? [] : symbols.filter(({ name, source }) => !view.languageOf(source).isCalledByRuntime?.(name));
	const names = [...new Set([...modules, ...named.map(({ name }) => name)])];
	if (names.length > 0) {
		const { paths, incomplete } = await view.containing(names);
		if (incomplete) view.call.notes.add(`Not every user was checked: ${incomplete}`);
		const languages = new Set(await Promise.all(served.map(({ source }) => serverFor(view, source))));
		const read = paths.filter((path) => [...languages].some((link) => link?.reads({ path })));
		const sources = read.flatMap((path) => view.tryRead(path) ?? []);
		users.push(...sources.filter(({ text }) => names.some((name) => wordOffsets(text, name).length > 0)));
	}
	return [...new Set(users)];
}

/** Undefined where checking them all would take too long. */
export async function everyFile(view: View, link: ServerLink): Promise<Source[] | undefined> {
	if (!canCheckEveryFile(link)) return undefined;
	return (await view.files()).filter((path) => link.reads({ path })).flatMap((path) => view.tryRead(path) ?? []);
}

/** A member added to a type, or a changed constructor, shows where the type is used; any other member where it is. */
async function touchedBy(draft: Draft, { source, splices }: FileEdit, comparesTypes: boolean) {
	const { base: view } = draft;
	const { isCalledByRuntime } = view.languageOf(source);
	const all = (await outlineOf(view, source)).symbols.filter(({ isLocal }) => !isLocal);
	const symbols = new Set<CodeSymbol>();
	const overlaps = ({ parts }: CodeSymbol, { start, end }: Span) =>
		parts.some((part) => part.start < end && start < part.end);
	let isOutside = false;
	for (const { start, end } of splices) {
		const overlapping = all.filter((symbol) => overlaps(symbol, { start, end }));
		const inner = overlapping.filter(
			(symbol) => !overlapping.some(({ container }) => container.length > symbol.container.length),
		);
		const needsOwner = inner.some(({ name, kind }) => kind !== "method" || isCalledByRuntime?.(name));
		for (const symbol of needsOwner ? overlapping : inner) symbols.add(symbol);
		isOutside ||= overlapping.length === 0 && start < end;
	}
	for (const symbol of comparesTypes && symbols.size <= MOST_SYMBOLS_TO_ASK_ABOUT ? [...symbols] : [])
		if (
			await keepsItsType(
				draft,
				symbol,
				splices.filter((splice) => overlaps(symbol, splice)),
			)
		)
			symbols.delete(symbol);
	return { symbols: [...symbols], isOutside };
}
