// The languages known by extension. Each is its blocks, its comments and strings, and how its declarations begin.
import { type Dialect, keywords, type Rule, rule } from "./dialect.ts";

// Type arguments, three deep. Each `<` has one possible partner, so a failed match does not try others.
const inAngles = (inner: string) => `<(?:[^<>;(){}=\\n]${inner})*>`;
const ARGUMENTS = inAngles(`|${inAngles(`|${inAngles("")}`)}`);
const TYPE = String.raw`WORD(?:(?:\.|::)WORD)*(?:${ARGUMENTS}(?:::WORD)?|!?\([\w,=*\x20>]*\))?(?:\[[\w,]*\])*\??`;
const TYPES = `(?:${ARGUMENTS} )?(?:${TYPE}(?: ?[*&]+ ?| )){0,5}${TYPE}(?: ?[*&]+\\s*|[\\x20\\t]*\\n[\\x20\\t]*| )`;
const OWNER = "(?:(?<owner>WORD(?:::WORD)*)(?:<[\\w,\\x20]*>)?::)?";
const CALLABLE = "(?<name>operator ?(?:\\(\\)|[^\\w\\s(]{1,3})|~?WORD)(?= ?(?:<[\\w,\\x20]*>)?\\()";

const assigned = (operator: string): Rule =>
	rule("variable", new RegExp(`NAME(?= ?(?:${operator})(?![=~>]))`), { place: "member", isAssignment: true });
export const ASSIGNED = assigned("=|:=|:[^=\\n]+=");
export const TYPED_FUNCTION = rule("function", new RegExp(`${TYPES}${OWNER}${CALLABLE}`), { place: "member" });
export const BARE_FUNCTION = rule("function", new RegExp(`${OWNER}${CALLABLE}`), { place: "member", isBare: true });
export const RECEIVER = rule(
	"method",
	/(?:func|fn) ?\((?:WORD ){0,2}[*&]?(?<owner>WORD)(?:\[[^\]\n]*\])?\) ?NAME(?= ?[([])/,
);
export const SCRIPT_MEMBERS = [
	rule("function", /(?!new )(?:async )?(?:[gs]et |\* ?)?(?<name>#?WORD|\[[\w.]+\])(?=\?? ?[(<])/, { place: "type" }),
	rule("property", /(?<name>#?WORD|\[[\w.]+\])(?=[?!]? ?[:=;])/, { place: "type" }),
];
const TYPED_DATA = rule("variable", new RegExp(`${TYPES}NAME(?= ?(?:\\[\\w*\\] ?)*[=;,]|\\s*\\{\\s*[gs]et\\b)`), {
	place: "member",
});
const TYPED = [TYPED_FUNCTION, BARE_FUNCTION, TYPED_DATA];
const C_RULES = [
	rule("scope", /(?:extern "+|namespace)(?=\s*\{)/),
	rule("type", /typedef (?=(?:struct|union|enum)\b[\w\s]*\{)(?<name>\w+)/),
	rule("type", /typedef [^;(){}]*(?:\([\w\x20*]*?\bNAME(?=\) ?\()|\b(?<alias>\w+)(?= ?(?:\[\w*\])?;))/),
	rule("type", /using NAME(?= ?=)/),
	rule(
		undefined,
		/(?<keyword>class|struct|union|enum|namespace)(?: class| struct)? (?:[A-Z_]+ (?!final))?(?:(?<owner>WORD)::)?NAME(?=(?: final)?\s*[{:<])/,
	),
	...TYPED,
];
const GROUP = rule("group", /(?<keyword>const|var|type)(?= ?\()/);
const DASHED = "[\\w:.#-]+";
const MARKED = "WORD[?!]?(?:=(?=\\())?|[-+*/<=>[\\]%&|^~!]{1,3}";

const braces = (literals: string, ...rules: Rule[]): Dialect => ({ blocks: "braces", literals, rules });
const indent = (literals: string, ...rules: Rule[]): Dialect => ({ blocks: "indent", literals, rules });
export const ended = (literals: string, ...rules: Rule[]): Dialect => ({
	blocks: "end",
	literals,
	rules,
	opens:
		/^(?:(?:local|private|public|export|abstract|mutable) )?(?:if|unless|for|parfor|while|until|case|switch|try|begin|let|quote|function|def|macro|sub|proc|class|classdef|struct|enum|module|methods|properties|arguments)\b(?! ?=)|\b(?:do|begin)(?: ?\|[^|]*\|)?$|\bfunction ?\([^()]*\)$|= (?:if|case|unless)\b/,
	closes: /^end(?:if|for|while|switch|function|def|class|module|sub|proc)?\b(?! ?=)/,
	continues: /^(?:rescue|ensure|else|catch|after)\b/,
});
/** For languages whose `end` names what it ends, so that other blocks need no counting. */
const named = (words: string, closes: RegExp, dialect: Dialect): Dialect => ({
	...dialect,
	opens: new RegExp(
		`^(?!end|exit|.*\\b(?:declare|mustoverride|delegate)\\b)(?:[\\w()*=]+ ){0,4}?(?:${words})!? +(?!procedure)[\\w<]`,
		"i",
	),
	closes,
	continues: /^contains\b/i,
});

const script = (literals: string) =>
	braces(
		`${literals}// /* " '? \` regex`,
		rule("scope", /(?:global|module "+)(?= ?\{)/),
		keywords("function class interface enum type namespace module const let var"),
		...SCRIPT_MEMBERS,
	);
const fortran = (literals: string) =>
	named(
		"function|subroutine|module|program",
		/^end(?: ?(?:function|subroutine|module|program|type)\b|$)/i,
		ended(
			`${literals} "raw 'raw`,
			rule(undefined, /(?!end\b)(?:[\w*]+(?:\([^()\n]*\))? ){0,4}?(?<keyword>function|subroutine) NAME/i),
			rule(undefined, /(?<keyword>module|program) (?!procedure)NAME/i),
			rule("class", /type(?: ?(?:,[^:\n]*)?:: ?| (?!is\b))NAME/i),
			rule("constant", /[^:\n]*\bparameter\b[^:\n]*:: ?NAME/i, { place: "member" }),
		),
	);
const styles = (literals: string): Dialect => ({
	...braces(
		`${literals} " '`,
		rule("function", /@(?:mixin|function|keyframes) (?<name>[\w-]+)/),
		rule("variable", /(?<name>(?:\$|--|@)[\w-]+)(?=:)/, { place: "top" }),
		rule("scope", /@(?:media|supports|layer|container)\b(?=[^;{}]*\{)/),
		rule("class", /(?<name>[^@\s;{},](?:[^\n;{},]*[^\s;{},])?)(?=\s*(?:,[^;{}]*)?(?<!#)\{)/),
	),
	hasNoPrefixes: true,
});
export const OBJECTIVE_C: Dialect = {
	...braces(
		`// /* #if " 'c`,
		rule("class", /@(?:interface|implementation) NAME/),
		rule("interface", /@protocol NAME\b(?! ?[;,])/),
		rule("property", /@property\b[^;\n]*\bNAME(?= ?;)/),
		rule("method", /[-+] ?\([^\n:;{]*?\) ?NAME/, { place: "member" }),
		...C_RULES,
	),
	hasNoPrefixes: true,
};

// biome-ignore format: one entry per language
const DIALECTS: Record<string, () => Dialect> = {
	"ts tsx mts cts js jsx mjs cjs typescript javascript": () => script(""),
	"vue svelte": () => script("script markup "),
	"c h cpp cc cxx c++ hpp hh hxx ipp tpp inl cu cuh ino glsl hlsl metal": () => braces(`// /* #if R" " 'c`, ...C_RULES),
	"mm": () => OBJECTIVE_C,
	"java": () => braces(`// /* """ " 'c`, rule("interface", /@interface NAME/), keywords("class interface enum record"), ...TYPED),
	"cs csx csharp vala": () => ({ ...braces(`// /* #if """raw @" " 'c`, keywords("class interface enum record struct namespace"), ...TYPED, rule("property", new RegExp(`${TYPES}NAME(?=\\s*\\{)`), { place: "type" })), hasBracketAttributes: true }),
	"dart": () => braces(`// /* """ ''' r' "$ '`, keywords("class mixin enum extension var"), rule("function", /(?:[\w<>?,]+ )?get NAME/, { place: "member" }), rule("function", /(?:factory )?[A-Z]\w*\.NAME(?=\()/, { place: "type" }), ...TYPED, ASSIGNED),
	"groovy gradle gvy jenkinsfile": () => braces(`// /* """ ''' "$ ' regex`, keywords("class interface enum trait"), rule("function", /task NAME/), rule("variable", /def NAME(?= ?=)/), ...TYPED),
	"d di": () => braces(`// /* /+ r" "+ 'c \`raw`, rule("constant", /enum (?:WORD )?NAME(?= ?=)/), keywords("class struct interface union enum template alias"), ...TYPED),
	"sol": () => braces(`// /* " '`, keywords("contract library interface struct enum function modifier event error"), rule("function", /(?<name>constructor|receive|fallback)(?= ?\()/), TYPED_DATA),
	"rs rust": () => braces(`// /*/* r#" "+ 'c`, rule("scope", /impl\b(?: ?<[^{;]*?>)? (?:[^{;]*? for )?&?(?:WORD::)*NAME/), rule("function", /(?:const )?(?:async )?(?:unsafe )?(?:extern (?:"+ )?)?fn NAME/), rule("function", /macro_rules! NAME/), keywords("struct enum union trait type mod const"), rule("variable", /(?:mut )?NAME(?=: )/, { place: "top" }), rule("property", /NAME(?=: )/, { place: "type" })),
	"go": () => braces(`// /* " 'c \`raw`, RECEIVER, GROUP, rule(undefined, /type NAME(?=(?:\[[^\]\n]*\])? (?<keyword>struct|interface)\b)/), keywords("func type const var"), rule("function", /NAME(?=\()/, { place: "type" }), rule("property", /NAME(?= [\w*[])/, { place: "type" })),
	"v vsh": () => braces(`// /* "$ ' \`raw`, RECEIVER, GROUP, keywords("fn struct interface enum union type const")),
	"odin jai": () => braces(`// /*/* " 'c \`raw`, rule(undefined, /NAME(?= ?:: ?(?:#\w+ )?(?<keyword>proc|struct|enum|union)\b)/), rule("constant", /NAME(?= ?::)/), ASSIGNED),
	"zig": () => braces(`// \\\\ " 'c`, rule(undefined, /const NAME(?= = (?:packed |extern )?(?<keyword>struct|enum|union)\b)/), keywords("fn const var")),
	"swift": () => braces(`// /*/* #" """ "\\(`, rule("function", /class func NAME/), rule("variable", /class var NAME/), keywords("func class struct enum protocol actor extension typealias let var"), rule("function", /(?<name>init|deinit|subscript)(?=[?!]? ?[({<])/, { place: "type" })),
	"kt kts kotlin": () => braces(`// /*/* """raw "$ 'c`, rule("scope", /companion object(?= ?\{)/), rule("interface", /fun interface NAME/), rule("constant", /const val NAME/), keywords("fun class interface object enum typealias val var"), rule("function", /(?<name>constructor)(?=\()/, { place: "type" })),
	"scala sc sbt": () => braces(`// /*/* """raw " 'c`, rule("class", /case (?:class|object) NAME/), keywords("def class trait object enum type val var")),
	"php phtml": () => braces(`<? ?> // /* php# <<< "+ '+`, keywords("function class interface trait enum const"), rule("property", /(?:[\w?|\\]+ )?\$NAME/, { place: "type" })),
	"pl pm t perl": () => ({ ...braces(`pod __END__ _# << s/// m< q{ %w regex \\ $x "+ '+`, keywords("sub"), rule("module", /package (?<name>[\w:]+)/), rule("constant", /use constant NAME/), rule("variable", /(?:my|our) [$@%]NAME/)), overrun: /\nsub \w/, hasNoPrefixes: true }),
	"r": () => braces(`# "+ '+ \`raw`, rule("function", /(?<name>[\w.]+)(?= ?(?:<<?-|=)\s*(?:function|\\) ?\()/), rule("variable", /(?<name>[\w.]+)(?= ?(?:<-|=(?!=)))/, { place: "top", isAssignment: true })),
	"sh bash zsh ksh bats": () => braces(`_# << \\ $' "$( 'raw+`, keywords("function", "", DASHED), rule("function", /(?<name>[\w:.-]+)(?= ?\( ?\))/), assigned("=")),
	"ps1 psm1": () => ({ ...braces(`<# _# @here "\` 'raw+`, rule(undefined, /(?<keyword>function|filter|class|enum) (?:\w+:)?(?<name>[\w-]+)/i), rule("function", /NAME(?= ?\()/, { place: "type" }), rule("variable", /\$(?:\w+:)?NAME(?= ?=)/, { place: "member", isAssignment: true })), hasBracketAttributes: true }),
	"proto thrift": () => braces(`// /* " '`, keywords("message struct enum service rpc"), rule("property", /(?!option )(?:(?:repeated|optional|required) )?(?:map<[^>\n]*>|[\w.]+) NAME(?= ?=)/, { place: "type" })),
	"graphql graphqls gql": () => ({ ...braces(`# """ "`, rule("property", /NAME(?= ?[:(])/, { place: "type" }), rule("class", /(?:extend )?type NAME/), keywords("interface input enum union scalar query mutation subscription fragment")), hasNoPrefixes: true }),
	"tf tfvars hcl": () => braces(`# // /* << "$`, rule("class", /(?:resource|data) "(?<owner>"+)" "(?<name>"+)"/), rule("variable", /(?:variable|output) "(?<name>"+)"/), rule("module", /(?:module|provider) "(?<name>"+)"/), rule("scope", /locals(?= ?\{)/), { ...ASSIGNED, place: "top" }),
	"css pcss": () => styles("/*"),
	"scss less": () => styles("/* css//"),
	"py pyi pyw pyx bzl star mojo python": () => indent(`# """ ''' " '`, keywords("def class"), rule("type", /type NAME(?= ?[=[])/), ASSIGNED, rule("property", /NAME(?=: \S)/, { place: "type" })),
	"gd": () => indent(`# """ " '`, keywords("func class enum signal const var")),
	"nim nims nimble": () => ({ ...indent(`#[ # """raw r" " 'c`, keywords("proc func method iterator template macro converter type const let var", "", "WORD|`[^`\\n]+`")), hasSections: true }),
	"coffee": () => ({ ...indent(`### # """ ''' "# '+ regex`, keywords("class"), rule("function", /@?NAME(?= ?[=:] ?(?:\([^()\n]*\) ?)?[-=]>)/), assigned("=")), hasNoPrefixes: true }),
	"hs elm purs haskell": () => ({ ...indent(`{- -- " 'c`, rule("type", /type (?:alias|family) NAME/), rule("interface", /class (?:[^=\n]*=> ?)?NAME/), keywords("data newtype type"), rule("function", /(?!(?:module|import|instance|infix[lr]?|deriving|foreign|port)\b)(?<name>[a-z_][\w']*)(?= ?::? |[^=\n]*=|[^\n]*\n\s+[|:=])/, { place: "member" })), hasClauses: true, hasNoPrefixes: true }),
	"ml mli fs fsi fsx": () => ({ ...indent(`(* // """ "+ 'c`, rule("function", /(?:let|and)(?: (?:rec|inline|private|mutable))* (?!(?:rec|inline|private|mutable|open)\b)(?<name>[a-z][\w']*)(?= (?:[^\s=:]|= fun))/), rule("constant", /(?:let|val)(?: (?:rec|inline|private|mutable))* (?!open\b)(?<name>[a-z][\w']*)/), rule("method", /(?:member|method) (?:\w+\.)?NAME/), rule(undefined, /(?<keyword>type|module|exception|class) (?:type |'\w+ |\([^()\n]*\) )?NAME/)), continues: /^(?:\||end\b|;;|\{|struct\b|sig\b)/, hasBracketAttributes: true }),
	"rb rake gemspec cr ruby": () => ended(`pod __END__ # << %w regex $x ?c "# '+`, keywords("def macro class module struct enum", "", MARKED), rule("constant", /(?<name>[A-Z]\w*)(?= ?=[^=~])/, { place: "member" })),
	"ex exs elixir": () => ({ ...ended(`?c # """ ''' %w "# '`, rule(undefined, /(?<keyword>defmodule|defprotocol|defimpl) (?<name>[\w.]+)/), keywords("defp? defmacrop? defguardp? defdelegate", "", MARKED)), opens: /\bdo$|\bfn\b.*->$/, hasClauses: true, hasNoPrefixes: true }),
	"lua luau": () => ended(`--[[ -- [[ " '`, keywords("function"), rule("function", /(?:(?<owner>WORD(?:\.WORD)*)\.)?NAME(?= ?= ?function\b)/), assigned("=")),
	"jl": () => ended(`#= # """ "$( 'c`, rule("type", /(?:primitive )?type NAME/), keywords("function macro struct module const", "", "WORD!?"), rule("function", /(?:(?<owner>WORD)\.)?(?<name>WORD!?)(?=\([^\n]*\)(?:::\S+)?(?: where [^=\n]+?)? ?=(?!=))/, { place: "member" }), assigned("=")),
	"m": () => ({ ...ended(`%{ % _# "raw '?`, rule("function", /function (?:(?:\[[^\]\n]*\]|WORD) ?= ?)?(?:[gs]et\.)?NAME/), rule("class", /classdef (?:\([^()\n]*\) ?)?NAME/)), mayOmitEnd: true }),
	"fish": () => ended(`_# \\ "+ '+`, keywords("function", "", DASHED)),
	"vim vimrc": () => named("fu|fun|func|function|def", /^end(?:f|fu|fun|func|function|def)\b/, ended(`vim" " 'raw`, rule("function", /(?:fu(?:n|nc|nction)?|def)!? (?:[sg]:|<SID>)?(?:(?<owner>WORD)\.)?(?<name>[\w#]+)(?= ?\()/), rule("variable", /let [sg]:(?<name>[\w#]+)(?= ?=)/, { place: "top", isAssignment: true }))),
	"vb vbs bas cls": () => named("sub|function|class|module|structure|interface|enum|namespace", /^end +(?:sub|function|class|module|structure|interface|enum|namespace|property|type)\b/i, ended(`vb' "raw`, keywords("sub function property class module structure interface enum namespace const dim", "i"))),
	"f90 f95 f03 f08": () => fortran("!"),
	"f for f77": () => fortran("fixed !"),
	"pas pp dpr lpr": () => ({ ...ended(`// (* { 'raw`, rule("function", /(?:class )?(?:procedure|function|constructor|destructor) (?:(?<owner>WORD)\.)?NAME/i), rule(undefined, /(?:type )?NAME(?= ?= ?(?:packed )?(?<keyword>class|record|interface|object)\b(?! of))/i)), opens: undefined, closes: /^end\b(?!\.)/i, continues: /^(?:var|const|type|label|begin|asm|strict|private|protected|public|published)\b/i, hasSections: true }),
};

const MAKERS = new Map(
	Object.entries(DIALECTS).flatMap(([keys, make]) => keys.split(" ").map((key) => [key, make] as const)),
);
const made = new Map<() => Dialect, Dialect>();

/** By extension, or by the name of a language that has a grammar. Patterns are built on first use. */
export function dialectNamed(key: string): Dialect | undefined {
	const make = MAKERS.get(key);
	if (make && !made.has(make)) made.set(make, make());
	return make && made.get(make);
}
