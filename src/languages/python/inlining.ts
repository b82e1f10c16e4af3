// Inlining in Python.
import { EffectTable } from "../../refactor/effects/table.ts";
import { indented, unitOf } from "../../refactor/inline/code.ts";
import type { InliningRules } from "../../refactor/inline/rules.ts";
import { ask } from "./parser.ts";

export const inlining: InliningRules = {
	tidy: (view, source, groups) => ask(view, "tidyParentheses", source.text, groups),
	repeatable: new EffectTable(
		{
			pure: {
				"": "abs bool callable chr hasattr isinstance issubclass len ord repr round str super type",
				math: "ceil cos fabs floor hypot isfinite isinf isnan sin",
				os: "path.basename path.dirname path.join path.normpath",
				re: "compile escape",
				typing: "cast",
			},
		},
		{ readers: "endswith isdigit lower lstrip rstrip startswith strip upper" },
	),
	making: new EffectTable({}, { readers: "partition rpartition rsplit split splitlines" }),
	callbackTakers: ["filter", "map", "max", "min", "sort", "sorted", "sub"],
	inspectors: ["count", "get", "index", "items", "keys", "values"],
	plainTypes: ["int", "float", "str", "bytes", "bool"],
	// Any operator may work on a list, and a test asks whether it is empty.
	looksInside: () => true,
	mayMake({ kind, name }, { operator, arePlain }) {
		if (kind === "load") return name === undefined && operator.includes(":") && !arePlain[0];
		// A list can be multiplied by a number, and be joined only with another.
		return operator === "*"
			? arePlain.includes(false)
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
			and: "and",
			not: "not ",
			lambda: (parameters, body) => `${`lambda ${parameters.join(", ")}`.trim()}: ${body}`,
			when: (test, body) => `if ${test}${block(body)}`,
			nestedElse: (clauses) => (/^elif\b/.test(clauses) ? `else${block(clauses.slice("el".length))}` : undefined),
			withElse: (statement, body, isChained) => `${statement}\n${isChained ? `el${body}` : `else${block(body)}`}`,
			leaveLoop: "break",
			rest: (items) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`,
		};
	},
};
