// How a function that is extracted from Python is written, called and annotated.
import { wordsOf } from "../../../text/words.ts";
import type { ExtractionRules, Returned, TypeRules, Writer } from "../../refactor/extract/rules.ts";
import { type Flow, variablesNamed } from "../../refactor/flow/flow.ts";
import { isAssignedAt } from "../../refactor/flow/region.ts";

const tupleOf = (items: readonly string[]) => (items.length === 1 ? `(${items[0]},)` : items.join(", "));

const writer: Writer = {
	absent: "None",
	truth(value, isTag) {
		// A `Literal` would need an import. Without a type, the checker infers the tags.
		return { name: "", code: value ? "True" : "False", type: isTag ? undefined : "bool" };
	},
	definition({ name, form, receiver, isAsync, typeParameters, parameters, resultType }, body, indent) {
		const typed = parameters.map(({ name, type }) => (type ? `${name}: ${type}` : name));
		const list = [receiver ?? [], typed].flat().join(", ");
		const generics = typeParameters.length > 0 ? `[${typeParameters.join(", ")}]` : "";
		const decorator = form === "static method" ? `${indent}@classmethod\n` : "";
		const result = resultType ? ` -> ${resultType}` : "";
		return `${decorator}${indent}${isAsync ? "async " : ""}def ${name}${generics}(${list})${result}:\n${body}`;
	},
	call({ name, receiver, parameters, isAsync, isGenerator }) {
		const call = `${receiver ? `${receiver}.` : ""}${name}(${parameters.map(({ name }) => name).join(", ")})`;
		return isGenerator ? `yield from ${call}` : isAsync ? `await ${call}` : call;
	},
	// A `yield` is bare only as a whole statement or as the value of an assignment.
	statement: (code) => code.replace(/^return (yield from .*)/, "return ($1)"),
	branch: (test, statements, unit) => [
		`if ${test.startsWith("yield ") ? `(${test})` : test}:`,
		...statements.map((statement) => unit + statement),
	],
	isAbsent: (code, wanted) => `${code} is ${wanted ? "" : "not "}None`,
	not: (call) => `not ${call}`,
	isTrue: (code) => `${code} is True`,
	record: (entries) => tupleOf(entries.map(({ code }) => code)),
	entryOf: (record, _, index) => `${record}[${index}]`,
	assignment: ({ name }, value) => `${name} = ${value}`,
	unpacking: (targets, record, skipped) =>
		`${tupleOf(targets.map(({ name }) => name))} = ${record}${skipped > 0 ? `[${skipped}:]` : ""}`,
	sharing(variables) {
		const byKeyword = Map.groupBy(variables, ({ isTopLevel }) => (isTopLevel ? "global" : "nonlocal"));
		return [...byKeyword].map(([keyword, some]) => `${keyword} ${some.map(({ name }) => name).join(", ")}`);
	},
};

const unquoted = (type: string) => /^(["'])([^"']*)\1$/.exec(type)?.[2] ?? type;
const isQuoted = (type: string) => unquoted(type) !== type;

/** A narrower type is written only in the words of the annotation, which are known to be in scope. */
const choose: TypeRules["choose"] = ({ annotation = "", declared, narrowed }) => {
	if (/\b(Final|ClassVar)\b/.test(annotation)) return undefined;
	if (narrowed === undefined || narrowed === declared || /^Literal\[/.test(narrowed)) return annotation;
	const known = new Set([
		...wordsOf(annotation),
		"list",
		"dict",
		"set",
		"tuple",
		"str",
		"bytes",
		"int",
		"float",
		"bool",
	]);
	const isPlain = /^[\w[\], ]+$/.test(narrowed) && wordsOf(narrowed).every((word) => known.has(word));
	// A name that the annotation takes from a module is not in scope by itself.
	const isQualified = wordsOf(narrowed).some((word) => annotation.includes(`.${word}`));
	return isPlain && !isQualified ? narrowed : undefined;
};

const hasLazyAnnotations = (flow: Flow) => variablesNamed(flow, "annotations", 0).some(({ kind }) => kind === "import");

/** An annotation is evaluated where its function is defined, which is above the class or the function that had it. */
const fitted: TypeRules["fitted"] = (type, flow, topLevel, isMethod) => {
	const words = wordsOf(type.replace(/\.\w+/g, ""));
	if (!isMethod && wordsOf(type).includes("Self")) return undefined;
	const isLocal = (word: string) =>
		flow.variables.some(
			({ name, kind, scope, isTopLevel }) =>
				name === word &&
				!isTopLevel &&
				["class", "import"].includes(kind) &&
				scope.start >= topLevel.start &&
				scope.end <= topLevel.end,
		);
	if (words.some(isLocal)) return undefined;
	const variables = words.flatMap((word) => variablesNamed(flow, word, 0).filter(({ isTopLevel }) => isTopLevel));
	const isReady = variables.every((variable) => isAssignedAt(variable, topLevel) === "always");
	return isReady || hasLazyAnnotations(flow) || /["']/.test(type) ? type : `"${type.replace(/\s*\n\s*/g, " ")}"`;
};

function typeOfWay({ entries, isRecord }: Returned): string | undefined {
	const types = entries.map(({ type }) => type);
	if (types.includes(undefined)) return undefined;
	return isRecord ? `tuple[${types.join(", ")}]` : (types[0] ?? "None");
}

const resultOf: TypeRules["resultOf"] = (ways, { isGenerator }) => {
	const members = [...new Set(ways.map(typeOfWay))];
	if (isGenerator || members.includes(undefined)) return undefined;
	if (members.length === 0) return "NoReturn";
	const [only, ...others] = members as string[];
	if (others.length === 0) return only;
	const types = members.filter((member) => member !== "None") as string[];
	const union = types.map(unquoted).join(" | ");
	const optional = /\bNone$|\bOptional\[/.test(union) ? union : `${union} | None`;
	if (!types.some(isQuoted)) return optional;
	return /["']/.test(optional) ? undefined : `"${optional}"`;
};

const types: TypeRules = {
	typeIn: (shown, name) => shown.split(`) ${name}: `)[1]?.trim(),
	memberTypeIn: (shown) => shown.slice(shown.indexOf(": ") + 2),
	outcomeIn: (shown) => (/-> (NoReturn|Never)\)?\s*$/.test(shown) ? "never returns" : undefined),
	overlooksEnd: ({ isAnnotated }) => !isAnnotated,
	ownTypes: new Map([["NoReturn", "typing"]]),
	choose,
	returnedBy: (annotation, { isGenerator }) =>
		isGenerator || /Type(Guard|Is)\[/.test(annotation) ? undefined : annotation,
	fitted,
	typeParameter: (declaration) => declaration,
	resultOf,
};

export const extraction: ExtractionRules = { passesReceiver: true, writerFor: () => writer, typesFor: () => types };
