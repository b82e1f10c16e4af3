// What a language adds to the change of a signature.

import type { Signature, Written } from "../../../fallback/calls.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import type { ServerLink } from "../../code/server-link.ts";
import type { Place, Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { AsyncRules } from "./async/rules.ts";
import type { BundleRules } from "./bundles/rules.ts";
import type { FunctionTypeRules } from "./function-types/rules.ts";
import type { Entry } from "./lists.ts";
import type { ObjectValue, ParameterChange } from "./slots.ts";

/** The name in a declaration, with what follows it. */
export interface NamedSignature extends Place {
	signature: Signature;
}

export interface SignatureRules {
	/** A file that declares a function named `probe` with these parameters. */
	probe(parameters: string): string;
	/** What stands between the parameters and the result's type. */
	returnsMark: string;
	/** An argument can be given by name, with this between the name and the value. */
	keywordMark?: string;
	/** The argument that makes a parameter take its default. */
	omitted?: string;
	/** The objects in the `value` for a parameter of a function in `source`. Without this, they are written as given. */
	objectsIn?(view: View, source: Source, parameter: string, value: string): Promise<ObjectValue | undefined>;
	/** A function may take fewer parameters than the one that it stands for. */
	mayTakeFewer?: boolean;
	/** A new parameter as this declaration must write it, where that differs: with no default, say, or no type. */
	adapt?(parameter: Written, signature: Signature, source: Source): string | undefined;
	/** All declarations must have the same types, and a default stands only in a prototype, if there is one. */
	repeatsTypes?: boolean;
	/** A type may stand for another that has the same members. */
	fitsByShape?: boolean;
	/** A call that fits another overload as well may go there, with no error. */
	overloadsCompete?: boolean;
	/** What an empty list of parameters holds. */
	noParameters?(language: string | undefined): string;
	/** A use under another word is a macro that expands to a call, and not a call itself. */
	hasNoAliases?: boolean;
	/** Why its calls cannot be found. Completes a sentence that begins with its name. */
	whyFixed?(symbol: CodeSymbol): string | undefined;
	/** The name by which a body reads its arguments without naming them. */
	allArguments?: string;
	/** The function by which a body reads its variables, each under its name. */
	allVariables?: string;
	/** Where the declaration is given arguments, or its arguments are read, with no call in the code. */
	unseenCalls?(view: View, link: ServerLink, declaration: NamedSignature, keepsPositions: boolean): Promise<Gap[]>;
	/** Updates a list of the parameters' types that stands apart from them. `entries` are the declaration's new parameters. */
	updateTypeList?(draft: Draft, declaration: NamedSignature, entries: Entry[], change: ParameterChange): Promise<void>;
	/** Members of a function that call it, by how many arguments come before its own; undefined for those that do later. */
	invokers?: Record<string, number | undefined>;
	/** Those of them that only give another function. */
	binders?: string[];
	/** Without it, `fields` is refused. */
	bundles?: BundleRules;
	/** Without it, `async` is refused. */
	async?: AsyncRules;
	/** Without it, a function type cannot be named, and a function that is declared with one is changed alone. */
	functionTypes?: FunctionTypeRules;
	/** Whether a method, called through its class, is given its receiver as the first argument. */
	takesReceiver?(signature: Signature): boolean;
	/** The same, where the way that a call is written tells it. */
	isGivenReceiver?(call: Place, signature: Signature): boolean;
	/** Whether a callee uses a function at once, whichever it is, or only looks at a class. */
	isCallback?(callee: string): boolean;
	isInspector?(callee: string): boolean;
	/** A function written in place. */
	lambda?(parameters: string[], body: string): string;
	constructors?: {
		isOne(name: string, className: string): boolean;
		/** The words that stand for the class in its own methods, and for its constructor in that of a subclass. */
		own: string[];
		inherited: string;
		/** Other members that are called with a constructor's arguments. */
		sharers?: string[];
		/** Where a class has several, or does not inherit them: the declaration and the calls of this one. */
		callsOf?(
			view: View,
			link: ServerLink,
			member: CodeSymbol,
			type: CodeSymbol,
		): Promise<{ places: Place[]; gaps: Gap[] }>;
	};
	/** Adds its own edits to a draft that has all others, or refuses it. */
	finish?(draft: Draft, declarations: readonly Place[], force: boolean, change: ParameterChange): Promise<void>;
}
