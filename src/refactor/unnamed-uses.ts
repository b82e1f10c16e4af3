// Code that runs or counts without being named is never unused.
import type { Gap } from "../code/gaps.ts";
import type { Source } from "../code/source.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { WriteRefusal } from "../refusal.ts";
import type { OutsideUsers } from "./unused/rules.ts";

export interface Convention {
	/** Completes a sentence that begins with the name. */
	why: string;
	/** The tool asks for the name that it is declared with, and not for an alias, a default export or any name at all. */
	isOwnName: boolean;
	/** The tool reads the file's text, and does not follow an import. */
	isReadAsText?: boolean;
}

export const conventionFor = async (view: View, symbol: CodeSymbol | undefined): Promise<Convention | undefined> =>
	symbol?.container.length === 0 && !symbol.isLocal
		? view.languageOf(symbol.source).unnamedUses?.byName?.(view, symbol)
		: undefined;

/** Each answer completes a sentence that begins with the name. */
export interface UnnamedUses {
	ofSymbol(view: View, symbol: CodeSymbol): Promise<string | undefined>;
	/** How a tool takes a top-level declaration from its file, which then has to go on offering it. */
	byName?(view: View, symbol: CodeSymbol): Promise<Convention | undefined>;
	/** `removed` is the file itself, or the folder that goes with it. */
	ofFile?(view: View, source: Source, removed: string): string | undefined | Promise<string | undefined>;
	/** What a tool knows the file as, if it goes by the path, such as "the Django command `sync`". */
	knownAs?(view: View, file: Pick<Source, "path" | "text">): string | undefined;
	/** Whether the file records a past state of the program, as a migration does, and so keeps the names of that time. */
	isRecord?(path: string): boolean;
	/** Without it, `find_unused` and `cascade` are refused. */
	outside?: OutsideUsers;
}

function refuse(name: string, why: string | undefined): void {
	if (why)
		throw new WriteRefusal(`\`${name}\` ${why}, so a delete may change behaviour. Pass \`force\` if that is meant.`);
}

export async function refuseUnnamedUse(view: View, symbol: CodeSymbol): Promise<void> {
	refuse(symbol.qualifiedName, await view.languageOf(symbol.source).unnamedUses?.ofSymbol(view, symbol));
}

export async function refuseUnnamedFile(view: View, source: Source, removed: string): Promise<void> {
	const { unnamedUses } = view.languageOf(source);
	const known = unnamedUses?.knownAs?.(view, source);
	const why = (await unnamedUses?.ofFile?.(view, source, removed)) ?? (known && `is loaded as ${known}`);
	refuse(view.display(source.path), why);
}

/** Where a tool would know a file as something else, or no longer load it, once it is at the path `to`. */
export function changedRoleGaps(before: View, after: View, source: Source, to: string): Gap[] {
	const { knownAs } = before.languageOf(source).unnamedUses ?? {};
	const old = knownAs?.(before, source);
	const fresh = old && knownAs?.(after, { path: to, text: source.text });
	if (fresh === old) return [];
	const reason = fresh
		? `it was ${old} and becomes ${fresh}: what asks for the old one is not updated`
		: `it is no longer loaded as ${old}`;
	return [{ path: source.path, line: 1, reason }];
}
