// Inlining in TypeScript and JavaScript.

import { withoutBracketed } from "../../../text/brackets.ts";
import { wordsOf } from "../../../text/words.ts";
import { EffectTable } from "../../refactor/effects/table.ts";
import { indented, unitOf } from "../../refactor/inline/code.ts";
import type { InliningRules } from "../../refactor/inline/rules.ts";
import { isTyped } from "./members.ts";
import { modules } from "./modules.ts";
import { ask } from "./parser.ts";
import { typeArgumentsIn } from "./type-texts.ts";

const MATH = "abs ceil floor round trunc sign min max pow sqrt hypot log log2 log10 exp sin cos tan atan2";
const MATH_CALLS = MATH.replace(/\w+/g, "Math.$&");
const COLLECTION_TYPE = /^(readonly |(Readonly)?(Array|Map|Set)<|\[|string$)|^[^|]*\[\]$|^\(.*\)\[\]$/s;
const PLAIN_TYPES = ["string", "number", "boolean", "bigint"];
const LITERAL_TYPE = /^("[^"]*"|'[^']*'|-?[\d.]+|true|false|null|undefined)$/;

const isImmutable = (type: string) => PLAIN_TYPES.includes(type) || LITERAL_TYPE.test(type);

/** Only the flags `g` and `y` make a regular expression remember where it stopped. */
const isStatelessPattern = (code: string) => /^\/.*\/[dimsuv]*$/.test(code);

/** A union counts only if all of its types but the absent ones do. */
function isShownAs(...names: string[]) {
	const fits = (type: string) => [...names, "null", "undefined"].includes(type.trim());
	return (type: string) => withoutBracketed(type.replaceAll("=>", ""), "<", ">").split("|").every(fits);
}

export const inlining: InliningRules = {
	tidy: (view, source, groups) => ask(view, "tidyParentheses", view.languageId(source) as string, source.text, groups),
	repeatable: new EffectTable(
		{
			pure: {
				"": `Array.isArray Boolean Number Object.hasOwn Object.is String isFinite isNaN parseFloat parseInt
					Object.getPrototypeOf Object.prototype.hasOwnProperty Object.prototype.toString
					${MATH_CALLS}`,
				path: "basename dirname extname isAbsolute join normalize",
			},
		},
		{
			readers: `charAt charCodeAt endsWith hasOwnProperty includes indexOf lastIndexOf padEnd padStart startsWith substring toFixed
				toLowerCase toUpperCase trim trimEnd trimStart`,
		},
	),
	making: new EffectTable(
		{ pure: { "": "Object.entries Object.keys Object.values" } },
		{ readers: "concat slice split" },
	),
	converting: new EffectTable({ pure: { "": `Boolean Number String parseFloat parseInt ${MATH_CALLS}` } }),
	stateless: new EffectTable({
		pure: {
			"": `BigInt Date Error JSON.parse JSON.stringify Math.random RangeError SyntaxError TypeError
				decodeURIComponent encodeURIComponent performance.now process.cwd`,
			path: "relative resolve",
			process: "cwd",
		},
	}),
	constants: new EffectTable({
		pure: { "": "Array.prototype Function.prototype Math Number Object String.prototype Symbol" },
	}),
	collections: {
		isLiteral: (code) => code.startsWith("[") || code === "{}",
		constructors: new EffectTable({ pure: { "": "Map Object.entries Object.keys Object.values Set" } }),
		scanners: new EffectTable({ pure: { "": "Array.isArray Object.entries Object.keys Object.values" } }),
		counters: new EffectTable({}),
		inspectors: ["at", "get", "has", "includes", "indexOf", "join", "length", "size"],
		sizes: ["length", "size"],
		views: [],
		mutators: ["add", "delete", "push", "set", "unshift"],
		testsIdentity: ({ name = "" }) => ["===", "!==", "==", "!="].includes(name),
	},
	iteration: {
		isCollectionType: (type) => COLLECTION_TYPE.test(type),
		collecting: new EffectTable(
			{ pure: { "": "Array Array.from Array.of Map Object.entries Object.fromEntries Object.keys Object.values Set" } },
			{ readers: "concat flat reverse slice sort split toReversed toSorted" },
		),
		// An iterator has `map` and `filter` too.
		wrapping: new EffectTable({}, { readers: "entries filter flatMap keys map matchAll values" }),
		inspectors: ["at", "join"],
		views: ["entries", "keys", "values"],
	},
	builtInTypes: [
		{
			isShownAs: isShownAs("Map", "ReadonlyMap", "ReadonlySet", "Set", "WeakMap", "WeakSet"),
			readers: ["get", "has"],
			stateless: [],
		},
		{
			isShownAs: isShownAs("string"),
			replacers: { names: ["replace", "replaceAll"], position: 2 },
			readers: ["at", "codePointAt", "localeCompare"],
			stateless: ["normalize", "repeat"],
		},
		{ isShownAs: () => false, isLiteral: isStatelessPattern, readers: ["test"], stateless: ["exec"] },
		{ isShownAs: isShownAs("Date"), readers: ["getTime"], stateless: ["toISOString"] },
		{ isShownAs: isShownAs("Promise"), readers: [], stateless: ["catch", "finally", "then"] },
	],
	callbackTakers: wordsOf(`catch every filter finally find findIndex findLast findLastIndex flatMap forEach map
		queueMicrotask reduce reduceRight setInterval setTimeout some sort then toSorted`),
	takesCallbackAt: (taker, place) => place === 1 || (taker === "then" && place === 2),
	searching: new EffectTable({}, { readers: "every find findIndex findLast findLastIndex some" }),
	collecting: new EffectTable({}, { readers: "filter flatMap map" }),
	unknownTypes: ["any"],
	plainTypes: PLAIN_TYPES,
	isImmutableType: (type) => type.split("|").every((each) => isImmutable(each.trim())),
	givesPlain: () => true,
	// A template, which has no operator, turns an object into text.
	looksInside: ({ kind, name }) => kind === "compute" && (name === undefined || name === "in"),
	isStatelessLiteral: isStatelessPattern,
	moduleNames: ["import.meta", "__dirname", "__filename", "module", "exports", "this"],

	hasLiveImports: (module) => modules.importForm?.(module) === "import",
	bindsAtCall: true,
	hasFunctionExpressions: true,
	functionNameMember: "name",
	awaitsResult: true,
	writerFor(source) {
		const end = /;\s*$/m.test(source.text) ? ";" : "";
		const block = (body: string) => (body === "" ? "{}" : `{\n${indented(body, unitOf(source))}\n}`);
		const types = {
			annotated: (name: string, type: string) => `${name}: ${type}`,
			cast: (value: string, type: string) => `${value} as ${type}`,
			of: (name: string) => `typeof ${name}`,
			argumentsIn: typeArgumentsIn,
			operand: (type: string) => (/^[\w$.]+(<[^<>]*>)?(\[\])*$/.test(type) ? type : `(${type})`),
		};
		return {
			nothing: "undefined",
			separator: end === "" ? ";" : undefined,
			statement: (code) => code + end,
			declaration: (target, value, isReassigned) =>
				`${isReassigned ? "let" : "const"} ${target}${value === undefined ? "" : ` = ${value}`}${end}`,
			conditional: (test, consequence, alternative) => `${test} ? ${consequence} : ${alternative}`,
			not: "!",
			isAbsent: (name) => `${name} === null || ${name} === undefined`,
			always: "true",
			exit: {
				around: (label, body) => `${label}: ${block(body)}`,
				jump: (label) => `break ${label}${end}`,
				passesLoops: true,
			},
			lambda: (parameters, body) => `(${parameters.join(", ")}) => ${body}`,
			when: (test, body) => `if (${test}) ${block(body)}`,
			withElse: (statement, body, isChained) =>
				`${statement}${/^\s*\}$/.test(statement.split("\n").at(-1) ?? "") ? " " : "\n"}else ${isChained ? body : block(body)}`,
			rest: (items) => `[${items.join(", ")}]`,
			block,
			types: isTyped(source.path) ? types : undefined,
			defaults: {
				expression: (value, fallback) => `${value} === undefined ? ${fallback} : ${value}`,
				declaration: (target, value, fallback) => [`[${target} = ${fallback}]`, `[${value}]`],
			},
		};
	},
};
