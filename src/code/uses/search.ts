// The state of one search for uses, and what a language adds to it.
import { isInside } from "../../../system/paths.ts";
import type { Hit, Mentions } from "../hits.ts";
import type { Target } from "../locate.ts";
import type { ServerLink } from "../server-link.ts";
import type { Place, Source } from "../source.ts";
import type { CodeSymbol } from "../symbols.ts";
import type { View } from "../view.ts";
import type { Claims } from "./claims.ts";

export interface Search {
	view: View;
	link: ServerLink;
	target: Target;
	/** The target's first place. */
	home: Hit;
	isMember: boolean;
	isLocal: boolean;
	/** The files that hold the name. */
	mentions: Mentions;
	claims: Claims;
	declarationFiles: DeclarationFiles;
	/** Only where the server does not connect overrides. */
	family?: Family;
	/** The hits in code for which the server knows no definition. */
	unresolved: Set<Hit>;
	/** Files that hold the name and cannot use the member. The server is not asked about them, as it would load their projects. */
	unrelated: Set<Source>;
}

/** What a place that no server claims is to the target. */
export type Verdict = "use" | "prose" | "other" | { gap: string; imports?: boolean; isUntyped?: boolean };

/** Declarations that stand in for the target's. Their users resolve to them, and so look unrelated to it. */
export interface DeclarationFiles {
	/** The symbol's name in each file that declares it again. */
	places: Place[];
	/** The package whose build writes `outputs`. */
	packageFolder?: string;
	/** Folders of build output: never edited, and stale until the package is built again. */
	outputs: string[];
	/** Output that declares the name, where nothing tells whether it came from this symbol or from a namesake. */
	doubtful: Set<string>;
}

export const isOutput = ({ outputs }: DeclarationFiles, { source }: Place): boolean =>
	outputs.some((folder) => isInside(folder, source.path));

export interface Family {
	/** Declarations of the member in related classes. */
	places: Place[];
	/** The classes that declare it. */
	classes: CodeSymbol[];
	/** A dependency's class that one of them inherits the member from. */
	inheritedFrom?: CodeSymbol;
}
