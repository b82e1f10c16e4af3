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
	inspectors: ["count", "get", "index", "items", "keys", "values"],
	plainTypes: ["int", "float", "str", "bytes", "bool"],
	// Any operator may work on a list, and a test asks whether it is empty.
	looksInside: () => true,
	itemsMayFail: true,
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
			unless: (test, body) => `if not ${test}${block(body)}`,
			withElse: (statement, body, isChained) => `${statement}\n${isChained ? `el${body}` : `else${block(body)}`}`,
			rest: (items) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`,
		};
	},
};
