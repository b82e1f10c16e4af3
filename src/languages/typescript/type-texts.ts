// Types as text: read from what a server shows of a name, and put together for a new function.
import { withSlashes } from "../../../system/paths.ts";
import type { Returned, TypeRules } from "../../refactor/extract/rules.ts";

/** A server shortens a long type, and names only one of several overloads. */
const NOT_WHOLE = /\.\.\.(?![\p{ID_Start}_$[{(])|\(\+\d+ overloads?\)/u;
const STRING = /^"(\\.|[^"\\])*"/;
const OPENERS = "([{<";
const CLOSERS = ")]}>";

/** The offset of the first of `marks` at or after `from` that is in no brackets, or -1. */
function outermost(text: string, marks: readonly string[], from = 0): number {
	let depth = 0;
	for (let at = from; at < text.length; at++) {
		const character = text.charAt(at);
		if (depth === 0 && marks.some((mark) => text.startsWith(mark, at))) return at;
		if (character === '"') at += (STRING.exec(text.slice(at))?.[0].length ?? 1) - 1;
		else if (OPENERS.includes(character)) depth++;
		else if (CLOSERS.includes(character) && text[at - 1] !== "=") depth--;
	}
	return -1;
}

/** On one line, or undefined if the server has left something out. */
function whole(shown: string): string | undefined {
	const text = shown
		.replace(/\s*\n\s*/g, " ")
		.replaceAll("; }", " }")
		.trim();
	return text === "" || NOT_WHOLE.test(text) ? undefined : text;
}

/** From `const a: T`, `(parameter) a: T` or `function a(b: T): U`. */
function typeIn(shown: string, name: string): string | undefined {
	const code = whole(shown)?.replace(/^(\([\w ]+\) )?((const|let|var|using|await using|function) )?/, "");
	if (!code?.startsWith(name)) return undefined;
	const rest = code.slice(name.length).replace(/^\?/, "");
	const colon = outermost(rest, [": "]);
	if (colon < 0) return undefined;
	const type = rest.slice(colon + 2);
	return colon === 0 ? type : `${rest.slice(0, colon)} => ${type}`;
}

function resultIn(shown: string): string | undefined {
	const code = whole(shown)?.replace(/^\([\w ]+\) /, "") ?? "";
	const colon = outermost(code, [": "]);
	if (colon < 0) return undefined;
	const type = code.slice(colon + 2);
	// A constant that holds an arrow function shows the function's type.
	return code.startsWith("const ") ? type.slice(outermost(type, ["=> "]) + 3) : type;
}

/** From `function a<T>(b: T): U` or `const a: <T>(b: T) => U`, where a call has given `T` its value. */
export function typeArgumentsIn(shown: string): string[] | undefined {
	const code = shown.replace(/^\([\w ]+\) /, "");
	const opening = outermost(code, ["<", "("]);
	const closing = outermost(code, ["("], opening);
	const list = code[opening] === "<" && closing > 0 ? whole(code.slice(opening + 1, closing - 1)) : undefined;
	return list === undefined ? undefined : itemsOf(list);
}

function itemsOf(list: string, separator = ", "): string[] {
	const at = outermost(list, [separator]);
	return at < 0 ? [list] : [list.slice(0, at), ...itemsOf(list.slice(at + separator.length), separator)];
}

const isAbsent = (type: string) => type === "null" || type === "undefined";
const isLiteral = (type: string) => /^(true|false|-?[\d.]+|"[^"]*")$/.test(type);
const widened = (literal: string) => (literal.startsWith('"') ? "string" : /\d/.test(literal) ? "number" : "boolean");

const choose: TypeRules["choose"] = ({ variable, annotation, declared, narrowed = declared }) => {
	const addsUndefined = declared?.endsWith("| undefined") && !annotation?.includes("undefined");
	const isAsDeclared = narrowed === declared || (declared === "boolean" && narrowed !== undefined);
	if (annotation && isAsDeclared && !addsUndefined) return annotation;
	// A constant has the type of its one value, which says more than a parameter needs.
	const isOwnLiteral =
		narrowed &&
		isLiteral(narrowed) &&
		!annotation &&
		(variable.kind === "constant" ? narrowed === declared : declared === "boolean");
	return isOwnLiteral ? widened(narrowed) : (narrowed ?? annotation);
};

const returnedBy: TypeRules["returnedBy"] = (annotation, { isAsync, isGenerator }) => {
	if (isGenerator || annotation.startsWith("asserts ")) return undefined;
	if (outermost(annotation, [" is "]) >= 0) return "boolean";
	return isAsync ? /^Promise<(.*)>$/s.exec(annotation)?.[1]?.trim() : annotation;
};

function typeOfWay({ entries, isRecord }: Returned, isAlone: boolean): string | undefined {
	const [first] = entries;
	if (!first) return isAlone ? "void" : "undefined";
	if (entries.some(({ type }) => type === undefined)) return undefined;
	if (isRecord) return `{ ${entries.map(({ name, type }) => `${name}: ${type}`).join("; ")} }`;
	const type = first.type as string;
	return !isAlone && outermost(type, ["=>", " extends "]) >= 0 ? `(${type})` : type;
}

const resultOf: TypeRules["resultOf"] = (ways, { isAsync, isGenerator }) => {
	const members = new Set(
		ways.map((way) => typeOfWay(way, ways.every(({ entries }) => entries.length === 0) || ways.length === 1)),
	);
	if (isGenerator || members.has(undefined)) return undefined;
	const hasUndefined = [...members].some((member) => member?.endsWith("| undefined"));
	const ordered = [...members].filter((member) => member !== "undefined");
	const type = [...ordered, ...(members.has("undefined") && !hasUndefined ? ["undefined"] : [])].join(" | ") || "never";
	return isAsync ? `Promise<${type}>` : type;
};

export const types: TypeRules = {
	writesInferred: true,
	typeIn,
	resultIn,
	memberTypeIn: resultIn,
	mayBeAbsent: (type) => itemsOf(type, " | ").some(isAbsent),
	assertion(declared = "", narrowed) {
		const present = itemsOf(declared, " | ").filter((type) => !isAbsent(type));
		const isOnlyPresent = narrowed === undefined || narrowed === present.join(" | ");
		return isOnlyPresent ? { text: "!", isPostfix: true } : { text: ` as ${narrowed}`, isPostfix: false };
	},
	outcomeIn(shown) {
		const [first] = resultIn(shown)?.split(" ") ?? [];
		return first === "never" ? "never returns" : first === "asserts" ? first : undefined;
	},
	overlooksEnd: ({ isAwaited, isBeforeFinally }) => isAwaited || isBeforeFinally,
	choose,
	returnedBy,
	resultOf,
	guarding: (name, type, when) => `${when === "returns" ? "asserts " : ""}${name} is ${type}`,
	libraryAt(path) {
		const [first = "", second = ""] = withSlashes(path).split("/node_modules/").at(-1)?.split("/") ?? [];
		if (first === "@types") return second === "node" ? undefined : second.replace(/^(.*)__/, "@$1/");
		return first.startsWith("@") ? `${first}/${second}` : first || undefined;
	},
	// A default would have to come last.
	typeParameter: (declaration) => declaration.slice(0, outermost(`${declaration} = `, [" = "])),
};
