// What a language adds to pointing uses at another declaration, and to keeping an old name alive.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Hit } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { Entry } from "../imports/module-system.ts";

/** A top-level name of a file, and the members that lead on from it. */
export interface Destination {
	path: string;
	name: string;
	members: string[];
}

export interface RedirectRules {
	/** An import may stand in a function, where one at the top would fail. */
	delaysImports?: boolean;
	/** Lets other modules import a name of this one's scope as `entry.local`. */
	addExport(draft: Draft, path: string, entry: Entry): Promise<void>;
	/** For a full name in text that ends in `hit`: its span, and its text once the code is redirected. */
	fullName?(
		view: View,
		hit: Hit,
	): Promise<(Span & { spell(after: View, to: Destination): Promise<string> }) | undefined>;
	/** The module's list of public names: whether a word is an entry of it, and the edits that drop or add one. */
	publicList?: {
		has(hit: Hit): boolean;
		without(source: Source, word: Span): Splice[];
		with(source: Source, word: Span, name: string): Splice;
	};
	/** A member called `name` that stands for the method; undefined where none would be sound. */
	memberAlias(method: CodeSymbol, owner: CodeSymbol, name: string): string | undefined;
}
