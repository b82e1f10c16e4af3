// How a function that is extracted from TypeScript or JavaScript is written and called.
import type { Entry, ExtractionRules, NewFunction, Target, Writer } from "../../refactor/extract/rules.ts";
import { type Flow, stepsIn } from "../../refactor/flow/flow.ts";
import { whyRunsElsewhere } from "./sent-functions.ts";
import { types } from "./type-texts.ts";

const KEYWORDS = { constant: "const", variable: "let", hoisted: "var" };

const isTyped = (path: string) => /\.[cm]?tsx?$/.test(path);
const annotated = (name: string, type: string | undefined) => (type ? `${name}: ${type}` : name);
const angled = (names: readonly string[]) => (names.length > 0 ? `<${names.join(", ")}>` : "");
const braced = (items: readonly string[]) => `{ ${items.join(", ")} }`;
const indented = (lines: readonly string[], unit: string) => lines.map((line) => unit + line);

export const extraction: ExtractionRules = {
	declaresVariables: true,
	hoistsFunctions: true,
	losesReceiver: true,
	delegatesAsync: true,
	isAwaitedOnReturn: (shown) => /Promise|Thenable/.test(shown),
	whyRunsElsewhere,
	components: { isName: (name) => /^\p{Lu}/u.test(name), reservedProperties: ["key", "ref"] },
	writerFor,
	typesFor: ({ path }) => (isTyped(path) ? types : undefined),
};

/** As most of the file's statements do. One that ends in a brace shows nothing. */
function usesSemicolons({ root, source }: Flow): boolean {
	const statements = stepsIn([root]).filter(({ role }) => role === "statement");
	const endings = statements.map(({ end }) => source.text.charAt(end - 1)).filter((ending) => ending !== "}");
	return endings.filter((ending) => ending === ";").length * 2 >= endings.length;
}

function parameterListOf({ parameters, component }: NewFunction): string {
	const declared = parameters.map(({ name, type }) => annotated(name, type));
	if (!component || parameters.length === 0) return declared.join(", ");
	const type = parameters.some(({ type }) => type) ? `{ ${declared.join("; ")} }` : undefined;
	return annotated(braced(parameters.map(({ name }) => name)), type);
}

function callOf({ name, receiver, typeArguments, parameters, isAsync, isGenerator, component }: NewFunction): string {
	const callee = `${receiver ? "this." : ""}${name}${angled(typeArguments)}`;
	const names = parameters.map((each) => each.name);
	if (component)
		return [`<${callee}`, component.key ?? [], ...names.map((each) => `${each}={${each}}`), "/>"].flat().join(" ");
	const call = `${callee}(${names.join(", ")})`;
	return isGenerator ? `yield* ${call}` : isAsync ? `await ${call}` : call;
}

function headOf(made: NewFunction, path: string): string {
	const { name, form, isAsync, isGenerator, typeParameters } = made;
	const list = parameterListOf(made);
	// In a file with JSX, `<T>` would open an element.
	const generics =
		form === "closure" && path.endsWith("x")
			? typeParameters.map((each) => `${each},`).join(" ")
			: typeParameters.join(", ");
	const signature = annotated(`${angled(generics ? [generics] : [])}(${list})`, made.resultType);
	const async = isAsync ? "async " : "";
	const star = isGenerator ? "*" : "";
	if (form === "closure") return `const ${name} = ${async}${signature} =>`;
	if (form === "function") return `${async}function${star} ${name}${signature}`;
	const access = isTyped(path) && !made.isPublic && !name.startsWith("#") ? "private " : "";
	return `${access}${form === "static method" ? "static " : ""}${async}${star}${name}${signature}`;
}

function writerFor(flow: Flow): Writer {
	const { path } = flow.source;
	const end = usesSemicolons(flow) ? ";" : "";
	// Without semicolons, a line that starts with a bracket would continue the one above it.
	const statement = (code: string) => (!end && /^[([`]/.test(code) ? `;${code}` : code + end);
	const keywordOf = ({ declaration }: Target) => (declaration ? `${KEYWORDS[declaration]} ` : "");
	return {
		absent: "undefined",
		truth(value, isTag): Entry {
			const inferredCode = isTag && isTyped(path) ? `${value} as const` : undefined;
			return { name: "", code: `${value}`, inferredCode, type: isTag ? `${value}` : "boolean" };
		},
		definition: (made, body, indent) =>
			`${indent}${headOf(made, path)} {\n${body}\n${indent}}${made.form === "closure" ? end : ""}`,
		call: callOf,
		inPlaceOf: ({ element, parent }, call) =>
			element && parent?.element && !call.startsWith("<") ? `{${call}}` : undefined,
		inContextOf: (literal, type) => `${literal} satisfies ${type}`,
		statement,
		beforeBracket: end ? "" : ";",
		branch: (test, statements, unit) => [`if (${test}) {`, ...indented(statements, unit), "}"],
		isAbsent: (code, wanted) => `${code} ${wanted ? "===" : "!=="} undefined`,
		not: (call) => (call.startsWith("yield") ? `!(${call})` : `!${call}`),
		isTrue: (code) => code,
		record: (entries) => braced(entries.map(({ name, code }) => (name === code ? name : `${name}: ${code}`))),
		entryOf: (record, name) => `${record}.${name}`,
		declarator: (target) => keywordOf(target) + annotated(target.name, target.type),
		assignment(target, value) {
			// A constant takes the type of its value, and a variable has to hold more.
			const type =
				target.declaration && (target.declaration !== "constant" || value === undefined) ? target.type : undefined;
			return statement(
				`${keywordOf(target)}${annotated(target.name, type)}${value === undefined ? "" : ` = ${value}`}`,
			);
		},
		unpacking(targets, record) {
			const code = `${keywordOf(targets[0] as Target)}${braced(targets.map(({ name }) => name))} = ${record}`;
			return statement(targets[0]?.declaration ? code : `(${code})`);
		},
		block: (statements, unit) => ["{", ...indented(statements, unit), "}"],
	};
}
