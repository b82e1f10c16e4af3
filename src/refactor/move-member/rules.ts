// What a language adds to a move out of a class or into one.
import type { Signature } from "../../../fallback/calls.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { classify, type Hit, isCode } from "../../code/hits.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";

/** A function or a method, with the signature of each of its parts and the words of its code. */
export interface Callable {
	view: View;
	symbol: CodeSymbol;
	signatures: Signature[];
	words: Hit[];
}

export interface MemberRules {
	/** It is used on its class, and needs no object. */
	isStatic(member: CodeSymbol): boolean;
	/** Why it cannot leave its place: the end of a sentence that begins with its name. `owner` is its class. */
	obstacle(callable: Callable, owner: CodeSymbol | undefined): Promise<string | undefined>;
	/** The same for a function in another: what it takes from there without naming a variable, or gets anew on each call. */
	nestingObstacle(callable: Callable): string | undefined;
	usesReceiver(method: Callable): boolean;
	/** A call through the class gives the object as its first argument. */
	passesReceiver?: boolean;
	/** The edits, but for the name, that make a function of it. With `owner`, its receiver becomes the first parameter. */
	asFunction(callable: Callable, owner: CodeSymbol | undefined): Splice[];
	/** The edits that make a static method of a function that `asFunction` has shaped. */
	asStatic(symbol: CodeSymbol): Splice[];
	/** A word that would mean something else in a base or a subclass. */
	tiesToClass(word: Hit): boolean;
	/** If the hit may ask whether an object has the method: the classes of that object, or none if they are not known. */
	presenceTest(hit: Hit, search: Search): Promise<CodeSymbol[] | undefined>;
	/** Why the files may not export what they do after the draft, if they may not. */
	exportObstacle?(draft: Draft, paths: readonly string[]): Promise<string | undefined>;
	/** With the blank lines that follow it. */
	emptyClass(name: string): string;
	/** The receiver that stands for the base class. */
	isBase(receiver: string): boolean;
}

/** Those in comments and strings are left out. */
export async function wordsOf(view: View, { source, parts }: CodeSymbol): Promise<Hit[]> {
	const words = parts.flatMap(({ start, end }) =>
		[...source.text.slice(start, end).matchAll(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu)].map(({ index, 0: word }) => ({
			source,
			start: start + index,
			end: start + index + word.length,
		})),
	);
	return (await classify(view, words)).filter(isCode);
}
