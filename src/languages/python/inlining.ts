// Inlining in Python.

import { withoutBracketed } from "../../../text/brackets.ts";
import { wordsOf } from "../../../text/words.ts";
import { EffectTable } from "../../refactor/effects/table.ts";
import { indented, unitOf } from "../../refactor/inline/code.ts";
import type { InliningRules } from "../../refactor/inline/rules.ts";
import { patchesOn } from "./move-strings.ts";
import { ask } from "./parser.ts";

const COLLECTION_TYPES = wordsOf(`Collection Dict FrozenSet List Mapping Sequence Set Tuple
	bytes deque dict frozenset list range set str tuple`);
const PLAIN_TYPES = ["int", "float", "str", "bytes", "bool"];

/** The types of a union, without `None`. */
function alternativesOf(type: string): string[] {
	const union = /^(?:\w+\.)?Optional\[(.*)\]$/s.exec(type)?.[1] ?? type;
	return union.split("|").flatMap((each) => (each.trim() === "None" ? [] : each.trim()));
}

const isString = (literal: string) => literal.endsWith('"') || literal.endsWith("'");

const classesIn = (type: string) => alternativesOf(withoutBracketed(type, "[", "]"));

/** A union counts only if all of its types but `None` do. */
function isShownAs(...names: string[]) {
	return (type: string) => classesIn(type).every((each) => names.includes(each));
}

export const inlining: InliningRules = {
	tidy: (view, source, groups) => ask(view, "tidyParentheses", source.text, groups),
	repeatable: new EffectTable(
		{
			pure: {
				"": "abs bool callable chr hasattr isinstance issubclass len ord repr round str super type",
				inspect: "isclass iscoroutinefunction isfunction isgeneratorfunction ismethod ismodule",
				math: "ceil cos fabs floor hypot isfinite isinf isnan sin",
				os: "path.basename path.dirname path.join path.normpath",
				re: "compile escape",
				typing: "cast",
			},
		},
		{
			readers: `capitalize casefold endswith expandtabs isalnum isalpha isdigit isidentifier islower isoformat isspace
				isupper ljust lower lstrip removeprefix removesuffix rfind rjust rstrip startswith strftime strip
				total_seconds upper zfill`,
		},
	),
	making: new EffectTable(
		{ pure: { io: "BytesIO StringIO", itertools: "chain" } },
		{ readers: "partition rpartition rsplit split splitlines" },
	),
	converting: new EffectTable({ pure: { "": "bool callable chr float hasattr int isinstance len ord repr str" } }),
	stateless: new EffectTable({
		pure: {
			"": "divmod float format getattr hash hex id int range",
			datetime: "date.today datetime.now timedelta",
			json: "dumps loads",
			os: "environ.get getcwd getenv path",
			re: "findall fullmatch match search split",
			time: "monotonic perf_counter time",
		},
	}),
	constants: new EffectTable({
		pure: {
			ast: "*",
			errno: "*",
			math: "*",
			operator: "*",
			os: "linesep path pathsep sep",
			re: "*",
			string: "*",
			typing: "*",
		},
	}),
	collections: {
		isLiteral: () => true,
		constructors: new EffectTable({ pure: { "": "dict list set sorted" } }),
		scanners: new EffectTable({
			pure: { "": "all any bool dict frozenset isinstance len list print repr set sorted str sum tuple" },
		}),
		counters: new EffectTable({ pure: { "": "bool len" } }),
		inspectors: ["count", "get", "index"],
		sizes: [],
		views: ["items", "keys", "values"],
		mutators: ["add", "append", "clear", "discard", "insert"],
		testsIdentity: ({ name = "" }) => wordsOf(name).includes("is"),
	},
	iteration: {
		isCollectionType: (type) => COLLECTION_TYPES.includes(wordsOf(type.split("[")[0] ?? "").at(-1) ?? ""),
		collecting: new EffectTable(
			{ pure: { "": "dict dir frozenset list range set sorted tuple vars" } },
			{ readers: "findall items keys partition rpartition rsplit split splitlines values" },
		),
		wrapping: new EffectTable({ pure: { "": "enumerate reversed zip" } }),
		consuming: new EffectTable({ pure: { "": "all any frozenset list set sorted sum tuple" } }, { readers: "join" }),
		inspectors: [],
		views: ["items", "keys", "values"],
	},
	builtInTypes: [
		{
			isShownAs: isShownAs("str", "bytes"),
			isLiteral: isString,
			readers: ["count", "find", "replace"],
			stateless: ["decode", "encode", "format", "index"],
		},
		{
			isShownAs: isShownAs("DefaultDict", "Dict", "OrderedDict", "defaultdict", "dict"),
			readers: ["get"],
			stateless: [],
		},
		{ isShownAs: isShownAs("Match"), readers: [], stateless: ["end", "group", "groups", "span", "start"] },
		{
			isShownAs: isShownAs("Pattern"),
			replacers: { names: ["sub"], position: 1 },
			readers: [],
			stateless: ["findall", "fullmatch", "match", "search", "split"],
		},
	],
	items: {
		hooks: ["__getitem__", "__missing__"],
		growingTypes: ["DefaultDict", "defaultdict"],
		mappingTypes: ["Dict", "Mapping", "MutableMapping", "dict"],
		classesIn,
	},
	callbackTakers: ["filter", "map", "max", "min", "sort", "sorted", "sub"],
	takesCallbackAt: (taker, place) => [1, "key", "repl"].includes(place) || (taker === "sub" && place === 2),
	resources: new EffectTable({
		pure: {
			mmap: "mmap",
			socket: "create_connection create_server socket",
			tempfile: "NamedTemporaryFile SpooledTemporaryFile TemporaryDirectory TemporaryFile",
		},
	}),
	constructionHooks: ["__new__", "__setattr__", "__del__"],
	patchesOn,
	unknownTypes: ["Any", "Unknown"],
	plainTypes: PLAIN_TYPES,
	isImmutableType: (type) => alternativesOf(type).every((each) => PLAIN_TYPES.includes(each)),
	// A class may have any other operator give what it likes.
	givesPlain: ({ name = "" }) => ["format", "not", "is", "is not", "in", "not in"].includes(name),
	// Any other operator may work on a list, and a test asks whether it is empty.
	looksInside: ({ name, isTuple }) => !isTuple && name !== "is" && name !== "is not",
	mayMake({ kind, name }, { operator, arePlain, literals }) {
		if (kind === "load") return name === undefined && operator.includes(":") && !arePlain[0];
		// A list can be multiplied by a number, and be joined only with another.
		return operator === "*"
			? arePlain.includes(false) && !literals.some(isString)
			: ["+", "-", "|", "&", "^"].includes(operator) && !arePlain.includes(true);
	},
	mayFail: ({ kind, name, isImplicit, parts }, { operator }) =>
		kind === "load"
			? name === undefined && !isImplicit && !operator.includes(":")
			: ["/", "//", "%"].includes(operator) && parts[1]?.kind !== "literal",
	moduleNames: ["__name__", "__file__", "__package__", "__doc__", "__spec__", "__path__", "globals"],
	receiverDecorators: ["staticmethod", "classmethod", "property"],

	sharesDefaults: true,
	hasFunctionScope: true,
	writerFor(source) {
		const block = (body: string) => `:\n${indented(body, unitOf(source))}`;
		return {
			nothing: "None",
			statement: (code) => code,
			declaration: (target, value) => (value === undefined ? undefined : `${target} = ${value}`),
			conditional: (test, consequence, alternative) => `${consequence} if ${test} else ${alternative}`,
			not: "not ",
			always: "True",
			exit: { around: (_, body) => `while True${block(body)}`, jump: () => "break", passesLoops: false },
			keywords: (entries) => `{${entries.map(([name, value]) => `"${name}": ${value}`).join(", ")}}`,
			lambda: (parameters, body) => `${`lambda ${parameters.join(", ")}`.trim()}: ${body}`,
			when: (test, body) => `if ${test}${block(body)}`,
			nestedElse: (clauses) => (/^elif\b/.test(clauses) ? `else${block(clauses.slice("el".length))}` : undefined),
			withElse: (statement, body, isChained) => `${statement}\n${isChained ? `el${body}` : `else${block(body)}`}`,
			leaveLoop: "break",
			rest: (items) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`,
		};
	},
};
