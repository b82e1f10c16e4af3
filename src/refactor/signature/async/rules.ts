// What a language adds to making a function async.
import type { FunctionHead, WaitingFacts } from "../../../../fallback/waiting.ts";
import type { ServerLink } from "../../../code/server-link.ts";
import type { Place, Source } from "../../../code/source.ts";
import type { CodeSymbol } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import type { LibraryName } from "../../effects/table.ts";

export interface AsyncRules {
	factsOf(view: View, source: Source): Promise<WaitingFacts>;
	/** `await` takes a plain value too, and an async function that returns a promise gives that promise's value. */
	awaitsAnyValue?: boolean;
	waitsAtTopLevel?(view: View, source: Source): Promise<boolean>;
	/** Whether the function of this name gives a promise as it is, so that `async` changes nothing for its callers. */
	returnsPromise?(view: View, link: ServerLink, name: Place): Promise<boolean>;
	/** Those of the functions that are handed to something whose type lets them return a promise. */
	allowedByType?(view: View, places: readonly Place[]): Promise<Place[]>;
	/** Whether a library that would await this callback has it signal its end through a parameter instead. */
	takesDone?(taker: LibraryName, callback: FunctionHead): boolean;
	/** Why what runs the function without naming it would not await it. Completes a sentence that begins with its name. */
	whyNotAwaited?(view: View, link: ServerLink, symbol: CodeSymbol): Promise<string | undefined>;
	/** The methods of a mock that set its result, each with the one that sets a promised result, and those that set its body. */
	mocks?: { resultSetters: ReadonlyMap<string, string>; bodySetters: readonly string[] };
	/** How an async function declares that it gives this type. */
	resultType?(type: string): string;
}
