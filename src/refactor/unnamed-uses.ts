// Code that runs or counts without being named is never unused.
import type { Source } from "../code/source.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { WriteRefusal } from "../refusal.ts";
import type { OutsideUsers } from "./unused/rules.ts";

/** Each answer completes a sentence that begins with the name. */
export interface UnnamedUses {
	ofSymbol(view: View, symbol: CodeSymbol): Promise<string | undefined>;
	/** `removed` is the file itself, or the folder that goes with it. */
	ofFile?(view: View, source: Source, removed: string): string | undefined | Promise<string | undefined>;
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
	refuse(view.display(source.path), await view.languageOf(source).unnamedUses?.ofFile?.(view, source, removed));
}
