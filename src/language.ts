// What the operations need to know about a language. This file is also the manual for adding one:
//
// 1. Make a folder under `languages/` whose `index.ts` exports a `Language`, and list it in `languages/index.ts`.
//    Its key is the name that `fallback/heuristics/file-types.ts` gives its files. Move in what it has already: its entry in
//    `languages/others.ts`, and its grammar from `fallback/grammars/`.
// 2. Start from `UNKNOWN_LANGUAGE`. Search, outlines, edits by symbol, undo and the check already work with that.
// 3. Add the parts below in any order. Each says what happens without it, which is never a silent wrong result.
//
// `languages/go/` is a whole example of moderate size, and `languages/c/` one that leaves parts out.
// Code that reads syntax trees goes in the folder's `syntax/`, and runs in the parser's process: see `code/parser.ts`.
// The language's server is described apart, in `servers/profiles/`.

import type { Occurrence, SyntaxProblem } from "../fallback/declarations.ts";
import type { Difference } from "../fallback/formatting/compare.ts";
import type { LookupSyntax } from "../fallback/syntax/lookups/syntax.ts";
import type { PathSyntax } from "../fallback/syntax/paths/syntax.ts";
import type { Span } from "../text/lines.ts";
import type { DependencyRules } from "./changes/dependents/rules.ts";
import type { Draft, Move } from "./changes/draft.ts";
import type { Gap } from "./code/gaps.ts";
import type { Hit } from "./code/hits.ts";
import type { Place, Source } from "./code/source.ts";
import type { CodeSymbol } from "./code/symbols.ts";
import type { DeclarationFiles, Search, Verdict } from "./code/uses/search.ts";
import type { MemberFlows } from "./code/uses/shapes.ts";
import type { Uses } from "./code/uses.ts";
import type { View } from "./code/view.ts";
import type { MovedValue, StatedType } from "./refactor/code-action/bare-numbers.ts";
import type { ExtractionRules } from "./refactor/extract/rules.ts";
import type { ModuleSystem } from "./refactor/imports/module-system.ts";
import type { ImportRules } from "./refactor/imports/rules.ts";
import type { InliningRules } from "./refactor/inline/rules.ts";
import type { Layout } from "./refactor/layout/layout.ts";
import type { FileMoves } from "./refactor/move-file/file-moves.ts";
import type { MemberRules } from "./refactor/move-member/rules.ts";
import type { Selection } from "./refactor/move-symbol/driver.ts";
import type { FileMerge, SymbolMove } from "./refactor/move-symbol/request.ts";
import type { Replacement } from "./refactor/server-edits.ts";
import type { SignatureRules } from "./refactor/signature/rules.ts";
import type { UnnamedUses } from "./refactor/unnamed-uses.ts";

export interface Language {
	/** How its text is read. If it is empty, a grammar in `fallback/grammars/` reads it, or else heuristics do. */
	syntax: Syntax;
	/** What its names can be and do. If it is empty, any identifier is a name like any other. */
	names: Names;
	/** The references that its server misses. If it is empty, each place that the server cannot resolve is a gap. */
	references: References;
	/** What a rename needs besides the server's edits. If it is empty, it needs nothing. */
	renames: Renames;
	/** How declarations are placed and indented. Without it, blocks go by braces. */
	layout?: Layout;
	/** What its imports are, and how to write one. Without it, none is added or pruned, and `imports` is refused. */
	imports?: ImportRules;
	/** For a language whose files are modules that run as they load. Without it, no exports or load order are followed. */
	modules?: ModuleSystem;
	/** How a declaration moves. If it is empty, only the text moves, and its users are gaps. */
	symbolMoves: SymbolMoves;
	/** What must follow when a file moves. Without it, the server updates imports, or they are gaps. */
	fileMoves?: FileMoves;
	/** How parameters and arguments are written. Without it, `change_signature` is refused. */
	signatures?: SignatureRules;
	/** How functions are extracted and inlined. Without rules of its own, the server's actions do it. */
	functions?: Functions;
	/** What runs without being named, such as a test or a route. Without it, what nothing names is unused. */
	unnamedUses?: UnnamedUses;
	/** Which files a change can break. Without it, every file of the language is checked. */
	dependencies?: DependencyRules;
}

export const UNKNOWN_LANGUAGE: Language = { syntax: {}, names: {}, references: {}, renames: {}, symbolMoves: {} };

export interface Functions {
	extraction?: ExtractionRules;
	inlining?: InliningRules;
	/** Adds to a server's action what it is known to get wrong, before that is judged. */
	repairAction?(draft: Draft): Promise<void>;
	/** The edits that keep the types of the values of a variable or a call that is inlined. Without it, none is needed. */
	statedTypes?(view: View, values: readonly MovedValue[]): Promise<StatedType[]>;
	/** Whether what a server shows for a variable gives it a type that does something as the variable's scope ends. */
	actsWhenDropped?(view: View, source: Source, shown: string): Promise<boolean>;
	/** Whether what a server shows for a name gives it a type with no NaN, so that `a >= b` is `!(a < b)`. */
	isTotallyOrdered?(shown: string): boolean;
}

export interface Syntax {
	/** The module that exports its `grammar`. */
	grammar?: URL;
	/** How code builds paths and names from strings, as in that grammar. A file that builds none then needs no parse. */
	paths?: PathSyntax;
	lookups?: LookupSyntax;
	/** Its files hold keys and values, so a word in them is never a use of a symbol. */
	isData?: boolean;
	/** Its files run commands, and so name paths and programs outside any string. */
	isScript?: boolean;
	/** The code before and after an expression, where one that stands alone would parse as something else. */
	expressionContext?: [before: string, after: string];
	/** Its grammar reads a macro's arguments as bare tokens, and lists such calls in `macroCalls`. */
	hasTokenMacros?: boolean;
	/** The docs that stand inside a declaration's body. */
	docstringIn?(body: string): string | undefined;
	/** Syntax errors in a file that its grammar accepts. */
	strictProblems?(source: Source): SyntaxProblem[];
	/**
	 * A word's role where a glance at the text leaves no doubt, which spares a parse.
	 * `isBound` says that a server has already called it a use of a top-level name.
	 */
	quickOccurrence?(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined;
	/** The roles of words, in files that mix languages and so have no one grammar. */
	occurrences?(view: View, source: Source, spans: Span[]): Promise<Occurrence[]>;
	/** Compares a formatter's output with its input, where the grammar is not fit to. */
	changeBeyondLayout?(view: View, source: Source, formatted: string): Promise<Difference | undefined>;
}

export interface Names {
	/** `$` is part of a name. */
	dollarJoins?: boolean;
	/** What joins the words of a variable's name, and of a file's or folder's. Without them, capitals and hyphens do. */
	joints?: { name?: string; path?: string };
	/** Why a name cannot be used, if it cannot. */
	invalidName?(name: string, isMember: boolean): string | undefined;
	/** What an import calls a file, where that may be other than its stem: one can stand for its folder. */
	moduleName?(path: string): string;
	/** The path that a file has once it is compiled, by which an import may name it. */
	compiledPath?(path: string): string;
	/** A module offers only what it exports, and may do so under another name or as its default. */
	hasExportLists?: boolean;
	/** A value may be of one of several types, so one use of a member may mean the members of all of them. */
	hasUnions?: boolean;
	/** Functions of one name differ by their parameters. */
	hasOverloads?: boolean;
	/** A symbol may be declared in one file and defined in another. */
	hasPrototypes?: boolean;
	/** A member that the runtime calls by name, where no reference shows it. */
	isCalledByRuntime?(name: string): boolean;
	/** The member that a call of its class runs, where the server does not connect the two. */
	isConstructor?(name: string): boolean;
	/** The parameter that holds the object whose method is called. */
	isReceiver?(name: string): boolean;
	/** A type that others fit by their shape, where that is not the rule. */
	isStructural?(type: CodeSymbol): boolean;
}

/** `code/uses.ts` asks the server, searches for the name, and hands the language each hit that the server has not claimed. */
export interface References {
	/** Judges such a hit. Without an answer, one in code is a gap if it is unresolved. */
	verdict?(hit: Hit, search: Search): Promise<Verdict | undefined>;
	/** False for a hit that cannot be the member, which spares the server a question. */
	mayBeMember?(hit: Hit, search: Search): boolean;
	/** Where types fit by shape: the members that a value flows between. Without it, a rename follows only declared types. */
	memberFlows?: MemberFlows;
	/** Whether a field is declared to hold what cannot be called, so that a call of its name means something else. */
	holdsData?(field: CodeSymbol): boolean;
	/** Those of the files whose projects can hold no value that has the member. Without it, each may. */
	unrelatedFiles?(sources: readonly Source[], search: Search): Promise<Source[]>;
	/** The claimed places that mean something else, where the server is known to err. */
	wronglyClaimed?(search: Search): Promise<Place[]>;
	/** The gaps that no hit shows: where the target is named by another word, or its own name asks for something. */
	otherSpellings?(search: Search): Promise<Gap[]>;
	/** Why a library may call the member where no reference shows it. Completes a sentence that begins with its name. */
	hiddenCaller?(search: Search): Promise<string | undefined>;
	/** What a word is to the target in a file that is no code, if that file is a template. */
	templateVerdict?(word: Place, search: Search): Verdict | undefined | Promise<Verdict | undefined>;
	/** Whether code reads the target as it runs, though the project only describes it and never gives it a value. */
	isProvidedElsewhere?(uses: Uses): Promise<boolean>;
	/** Whether a member is of a kind that no server connects with its overrides. Only a member of that kind overrides it. */
	hasUnlinkedOverrides?(member: CodeSymbol): boolean;
	/** The unclaimed methods that a claimed one overrides, where the server does not lead to them. */
	overriddenBy?(search: Search): Promise<Place[]>;
	/** Where calls in any file may pass a parameter by name. */
	keywordsFor?(search: Search): Promise<Hit[]>;
	/**
	 * The declarations that the full name ending in this word leads to. `unknown`: it leads into the workspace, and then
	 * to a value that cannot be followed. Undefined if it is no full name.
	 */
	declaredAs?(word: Place, search: Search): Promise<Place[] | "unknown" | undefined>;
	/** A place in a comment that the project's tests build and run. */
	isRunAsTest?(place: Place): boolean;
	/** Files that can import this language, and that its server does not read. */
	isForeignFile?(path: string): boolean;
	/** The uses and gaps in those of them whose imports can be read. */
	foreignUses?(search: Search): Promise<{ places: Place[]; gaps: Gap[] }>;
	/** The gaps in the others. */
	foreignGaps?(search: Search): Promise<Gap[]>;
	/** The symbol's declarations in build output, to which its users may resolve. */
	declarationFilesOf?(view: View, symbol: CodeSymbol): Promise<DeclarationFiles>;
	/** The declaration that this one derives from: the source of build output, or the method that it implements. */
	originOf?(view: View, symbol: CodeSymbol): Promise<CodeSymbol | undefined>;
}

export interface Renames {
	/** Whether this rename of a top-level name leaves all types as they are. False if a macro may derive names from it. */
	keepsTypes?(uses: Uses, newName: string): boolean;
	/** Replaces the server's rename where that is wrong. Returns the special edits; every other use just gets the new name. */
	ownRename?(uses: Uses, newName: string): Promise<Replacement[] | undefined>;
	/** The files that go with such a rename. */
	ownRenameMoves?(uses: Uses, newName: string): Promise<Move[]>;
	/** The move that renames what a place names, if that is a module and takes its name from its file. */
	renamedFile?(view: View, place: Place, newName: string): Promise<Move | undefined>;
	/** Whether the place declares the package of its file, which takes its name from its folder. */
	isPackageName?(view: View, place: Place): Promise<boolean>;
	/** The edits for `uses.foreign`, given a view that has all others. */
	renameForeignUses?(uses: Uses, newName: string, after: View): Promise<Replacement[]>;
	/** Why a tool that finds functions by their names would treat this one otherwise. The reason goes on from "it". */
	whyRunsOtherwise?(uses: Uses, newName: string): string | undefined;
	/** Where the name shows outside the code: in a test's snapshot, in a string that prints its own code, or to a framework. */
	outputGaps?(uses: Uses): Promise<Gap[]>;
	/** Where data from outside the program is taken to have one of the renamed members. Its keys keep their old names. */
	outsideDataGaps?(view: View, renamed: readonly Uses[], newNames: readonly string[]): Promise<Gap[]>;
	/** Writes the short form where a new name stands twice, as in `name: name`. The places are in the draft. */
	shortenRenamed?(draft: Draft, renamed: readonly Place[], newName: string): Promise<void>;
	buildOutput?: {
		/** A map leads from the file to its source. A server follows it, and so gives no edits for the file. */
		isMapped(view: View, path: string): boolean;
		/** The places in such files that the next build will rename. */
		renamedIn(view: View, uses: Uses, written: readonly Place[]): Promise<Place[]>;
	};
}

export interface SymbolMoves {
	/** Code may move between languages that give the same name here. */
	family?: string;
	/** Matches the lines that a new file must copy from the head of another to hold code at all. */
	preamble?: RegExp;
	/** Whether a declaration has the same type, and the same errors in its users, at either path. */
	keepsTypes?(view: View, from: string, to: string): Promise<boolean>;
	/**
	 * What goes along with the declarations, and how names keep their meaning: see `move-symbol/driver.ts`. "whole file" makes
	 * it a move of their file. Without an answer, only their text moves.
	 */
	select?(request: SymbolMove): Promise<Selection | "whole file" | undefined>;
	/** The same for all of a file that goes into another, and is then removed. Without it, that is refused. */
	selectFile?(request: FileMerge): Promise<Selection>;
	/** A declaration can stand in a class as it is, so `select` also gets the moves with a position `in:`. */
	nestsInClasses?: boolean;
	/** How a method becomes a function, and a function a method. Without it, such moves are refused. */
	members?: MemberRules;
}
