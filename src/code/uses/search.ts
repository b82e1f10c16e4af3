// The state of one search for uses, and what a language adds to it.
import { isInside } from "../../../system/paths.ts";
import type { Gap } from "../gaps.ts";
import type { Hit, Mentions } from "../hits.ts";
import type { Target } from "../locate.ts";
import type { ServerLink } from "../server-link.ts";
import type { Place } from "../source.ts";
import type { CodeSymbol } from "../symbols.ts";
import type { View } from "../view.ts";
import type { Claims } from "./claims.ts";
import type { Family } from "./overrides.ts";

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
	mirrors: Mirrors;
	/** Only where the server does not connect overrides. */
	family?: Family;
	/** The hits in code for which the server knows no definition. */
	unresolved: Set<Hit>;
}

/** What a place that no server claims is to the target. */
export type Verdict = "use" | "prose" | "other" | { gap: string; imports?: boolean };

/** Declarations that stand in for the target's. Their users resolve to them, and so look unrelated to it. */
export interface Mirrors {
	/** The symbol's name in each file that mirrors it. */
	places: Place[];
	/** The package whose build writes `outputs`. */
	packageFolder?: string;
	/** Folders of build output: never edited, and stale until the package is built again. */
	outputs: string[];
	/** Output that declares the name, where nothing tells whether it came from this symbol or from a namesake. */
	doubtful: Set<string>;
}

export const isOutput = ({ outputs }: Mirrors, { source }: Place): boolean =>
	outputs.some((folder) => isInside(folder, source.path));

declare module "../language.ts" {
	interface Language {
		/** Judges a hit that no server claims. Without an answer, one in code is a gap if it is unresolved. */
		verdict?(hit: Hit, search: Search): Promise<Verdict | undefined>;
		/** The claimed places that mean something else, where the server is known to err. */
		wronglyClaimed?(search: Search): Promise<Place[]>;
		/** Why a library may call the member where no reference shows it. Completes a sentence that begins with its name. */
		hiddenCaller?(search: Search): Promise<string | undefined>;
		/** The unclaimed methods that a claimed one overrides, where the server does not lead to them. */
		overriddenBy?(search: Search): Promise<Place[]>;
		/** False for a hit that cannot be the member, which spares the server a question. */
		mayBeMember?(hit: Hit, search: Search): boolean;
		/** Where calls in any file may pass a parameter by name. */
		keywordsFor?(search: Search): Promise<Hit[]>;
		/** The gaps in the files for which `isForeignFile` holds. */
		foreignGaps?(search: Search): Promise<Gap[]>;
		/** The gaps that no hit shows: where the target is named by another word, or its own name asks for something. */
		otherSpellings?(search: Search): Promise<Gap[]>;
		/** The uses and gaps in those of them whose imports can be read. */
		foreignUses?(search: Search): Promise<{ places: Place[]; gaps: Gap[] }>;
		mirrorsOf?(view: View, symbol: CodeSymbol): Promise<Mirrors>;
		/** The declaration that this one derives from: the source of build output, or the method that it implements. */
		originOf?(view: View, symbol: CodeSymbol): Promise<CodeSymbol | undefined>;
	}
}
