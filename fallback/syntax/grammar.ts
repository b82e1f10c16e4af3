// How one language is described. Lists of nodes hold selectors (see `matches`), unless they say "types".

import type { Span } from "../../text/lines.ts";
import type { Argument, Parameter } from "../calls.ts";
import type { Kind, Occurrence, Role, SyntaxProblem } from "../declarations.ts";
import type { Shape } from "../formatting/essence.ts";
import type { FlowSyntax } from "./flow/builder.ts";
import type { LookupSyntax } from "./lookups/syntax.ts";
import type { Node, ParsedText } from "./node.ts";
import type { PathSyntax } from "./paths/syntax.ts";

export interface Tree extends ParsedText {
	grammar: Grammar;
}

/** Where a node stands. */
export interface Scope {
	container: string[];
	/** The innermost declaration around it, and the scope that this stands in. */
	owner?: FoundDeclaration;
	outer?: Scope;
	/** Inside a function or an expression. */
	isLocal: boolean;
	/** Directly among the members of `owner`, or at the top of the file. */
	isMember: boolean;
}

/** What a rule says of one declaration. */
export interface FoundDeclaration {
	/** A function among the members of a class, an interface, an enum or a type becomes a method. */
	kind: Kind;
	name: Span;
	/** The name, where it is not the text of `name`: a key without its quotes. */
	label?: string;
	/** Names between the scope and this: a Go receiver, `A` in C++'s `A::f`, `M` in Lua's `M.f`. */
	qualifier?: string[];
	/** The declaring node, if not the one that the rule matched. Wrappers and attributes are added to it. */
	node?: Node;
	/** Where it starts, if that is before the node: at Elixir's `@doc`. */
	start?: number;
	/** Where its head starts, if node types cannot tell: Ruby's `private def f` is a call. */
	headStart?: number;
	/** Where it ends, if that is after the node: a `;` or, in Dart, a body that is the next sibling. */
	end?: number;
	body?: Node;
	/** The node that holds its members; by default the body of a class, an interface, an enum, a type or a module. */
	members?: Node;
	/** Nodes beside the matched one that hold its locals: a body in Dart, further equations in Haskell. */
	locals?: Node[];
	/** A variable's value, which the signature shows if it is short. */
	value?: Span;
	/** Where the signature goes on after the name, if not straight after it. */
	signatureStart?: number;
	parameterCount?: number;
	bases?: Span[];
	/** Its share of a statement that declares several names. */
	declarator?: Span;
	/** The scope that it belongs to, if not the one that it stands in: `self.x` belongs to the class. */
	scope?: Scope;
	isLocal?: boolean;
	/** Declares the name only if nothing else in its scope does. */
	isAssignment?: boolean;
	/** Gives its members a container but is no symbol itself: a Rust `impl`. */
	isContainerOnly?: boolean;
	/** For the grammar's own `joins`: `overload`, `accessor`. */
	tag?: string;
}

/** What has no name is dropped. */
export type Candidate = Omit<FoundDeclaration, "name"> & { name: Span | undefined };

/** A bare kind reads the fields `name`, `body` and `parameters`. Variables, constants and properties in functions are dropped. */
export type Rule = Kind | ((node: Node, scope: Scope, tree: Tree) => Candidate | Candidate[] | undefined);

export interface Grammar {
	/** The module path of the compiled grammar. */
	wasm: string;
	/** Rewrites valid syntax that the grammar lacks. Keeps the length and the line breaks. */
	mask?(text: string): string;
	/** The same after a first parse, for what only a tree can tell from code. */
	remask?: (text: string, hasErrors: boolean, parse: (text: string) => Node) => string;
	/** Corrects, in place, what the grammar groups wrongly with no error. */
	regroup?(root: Node, text: string): void;
	/** Types; by default `comment`. */
	comments?: string[];
	/** The type of a token that counts as a blank, and that the grammar keeps all the same. The tree leaves it out. */
	blank?: string;
	/** Types of string literals. */
	strings: string[];
	/** Types inside a string literal that are text, not code. */
	stringParts?: string[];
	isDocstring?(string: Node): boolean;
	/** Comments that speak of the whole file, besides a shebang and a licence. */
	directive?: RegExp;
	/** Errors that the grammar accepts. */
	problems?(tree: Tree): SyntaxProblem[];
	/** `problems` finds them all, so the errors in the tree do not count. */
	ignoresErrors?: boolean;

	/** By node type. */
	declarations: Record<string, Rule>;
	/** Types that may stand between a scope and its members, besides wrappers. What is inside any other is local. */
	transparent?: string[];
	/** Types that wrap one declaration and are part of it: `export`, `template<...>`. */
	wrappers?: string[];
	/** Types of decorators and attributes, whether inside a declaration or siblings before it. */
	attributes?: string[];
	/** Types that come before a declaration's head. */
	modifiers?: string[];
	/** Blocks go by indentation, so the comments at the end of one are part of it. */
	isIndented?: boolean;
	/** What a block must hold if it has nothing else. */
	emptyStatement?: string;
	/** Where a line may continue the one before it, what keeps the two apart. */
	separator?: string;
	/** Whether the language wants parentheses around an expression that the grammar accepts where it stands. */
	needsParentheses?(node: Node): boolean;
	/** Selectors of what stands for any number of items of a list. Without them, the spreads of `calls` do. */
	spreads?: string[];
	/** The calls whose arguments the grammar reads as bare tokens, outer ones first. */
	macroCalls?(tree: Tree): MacroCall[];
	/** Whether `next` is a further part of the symbol whose latest part is `previous`. They have one name and scope. */
	joins?(previous: FoundDeclaration, next: FoundDeclaration): boolean;

	/** Without it, signatures cannot be changed. */
	calls?: CallSyntax;
	/** Without it, nothing is extracted or inlined, and what a server's refactoring does cannot be judged. */
	flow?: FlowSyntax;
	/** Without it, the head of a file is found by heuristics. */
	header?: HeaderRules;
	/** Without them, paths and names that code puts together are not seen. */
	paths?: PathSyntax;
	lookups?: LookupSyntax;
	/** Without it, a formatter's output is compared with its input only by its words and symbols. */
	formatting?: LayoutRules;

	/** A word's role by selector. Without an entry it is a declaration if a rule finds it as a name, else plain. */
	roles?: Record<string, Role>;
	/** By type, the fields of a member access: the receiver's and the member's. */
	accesses?: Record<string, [receiver: string, member: string]>;
	/** What is called, constructed, or used as a tag or a decorator. */
	callees?: string[];
	/** Types of import statements, whose words all have that role. */
	imports?: string[];
	/** The comment that tells a linter to keep an unused import. It is sorted along with that. */
	keptImportMark?: string;
	/** What the tables cannot say of a word. `node` is the smallest around it. */
	occurrence?(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined;
	/** The facts beyond its role: what it is a key, an argument or an export of. */
	form?(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined;
}

export interface MacroCall {
	/** All that stands before its tokens. */
	name: Span;
	/** With their brackets. */
	tokens: Span;
}

export type ParameterNode = Omit<Parameter, "default"> & { default?: Node };

/** How one grammar writes functions and calls. Lists hold selectors. */
export interface CallSyntax {
	/** The node with the `parameters` that a name declares, if that may be other than its parent. */
	callable?(name: Node): Node | undefined;
	parameter(node: Node, tree: Tree): ParameterNode | ParameterNode[];
	/** The nodes of a parameter list, where some have no name in the grammar. */
	entries?(list: Node): Node[];
	/** Where that is not a field of the callable. */
	body?(callable: Node): Node | undefined;
	returns(callable: Node): Span | undefined;
	decorators?(callable: Node): Node[];
	/** The expression around a word, if that gives the class of the method's receiver. */
	ownClass?(word: Node, tree: Tree): Node | undefined;
	isTested?(value: Node, tree: Tree): boolean;
	/** See `Site.holder`. */
	holder?(whole: Node, tree: Tree): { name: Node; isConstant: boolean } | undefined;
	/** What is called, in a node that has `arguments`. */
	callees: string[];
	/** What stands for the same function as its parent. */
	qualified?: string[];
	applied?: string[];
	/** Types whose contents only a type checker reads. */
	types?: string[];
	spreads?: Record<string, Argument["kind"]>;
	/** The type of an argument with a `name` and a `value`. */
	keyword?: string;
	/** Types whose evaluation may do anything, and those whose contents run only later. */
	acts: string[];
	deferred: string[];
	/** Names that are given a new value. */
	writes: string[];
	/** The type of a macro's arguments, which are bare tokens. */
	tokens?: string;
	/** Types that hold text which was kept from the parser. */
	macros?: string[];
}

export interface HeaderRules {
	isHeader(node: Node, tree: Tree): boolean;
	/** Matches the start of a statement that runs the file, so that nothing below it is defined in time. */
	entryPoint?: RegExp;
}

/** Gives the parts of a node. `read` gives those of any node below it. */
export type Reader = (node: Node, tree: Tree, read: (node: Node) => Shape[]) => Shape[] | undefined;

export interface LayoutRules {
	/** Nodes that a formatter may add or drop, as `type` or `parent_type>type`. */
	optional: string[];
	/** By node type. Without an entry or an answer, a node's parts are its children. */
	readers: Record<string, Reader>;
	/** One entry for each thing that a statement imports. Undefined for a node that has to stay as it is. */
	importsOf?(node: Node, tree: Tree): string[] | undefined;
	/** Imports run where they stand, so none may move past other code. */
	runsImportsInPlace?: boolean;
}
