// How TypeScript and JavaScript pass arguments.

import { gapAt } from "../../code/gaps.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import type { SignatureRules } from "../../refactor/signature/rules.ts";
import { textIn } from "../../refactor/signature/slots.ts";
import { bundles } from "./bundles.ts";
import { functionTypes } from "./function-types.ts";
import { objectsIn } from "./object-values.ts";
import { waiting } from "./waiting.ts";

const CALLBACKS = "map flatMap filter forEach find findLast findIndex some every reduce sort toSorted then catch".split(
	" ",
);

const typeOfLiteral = (value: string) =>
	/^(true|false)$/.test(value)
		? "boolean"
		: /^-?\d/.test(value)
			? "number"
			: /^["'`]/.test(value)
				? "string"
				: "unknown";

export const signatures: SignatureRules = {
	probe: (parameters) => `class A { probe(${parameters}) {} }\n`,
	returnsMark: ": ",
	bundles,
	omitted: "undefined",
	objectsIn,
	mayTakeFewer: true,
	fitsByShape: true,
	adapt(parameter, { body }, { path }) {
		const [name, type, value] = [parameter.name, parameter.type, parameter.default].map((span) =>
			textIn(parameter, span),
		);
		if (!name || parameter.kind !== "plain") return undefined;
		if (/\.[cm]?jsx?$/.test(path)) return value ? `${name} = ${value}` : name;
		// Only an implementation may have a default, or declare a member.
		if (body || !(value || parameter.isField)) return undefined;
		return `${name}${parameter.isOptional ? "?" : ""}: ${type || typeOfLiteral(value ?? "")}`;
	},
	allArguments: "arguments",
	// A library's decorator mostly records metadata, which moves with the parameters. The project's own may wrap the method.
	async unseenCalls(view, _link, declaration) {
		const symbol = await symbolNamedAt(view, declaration);
		const own = symbol && (await resolvedDecoratorsOf(view, symbol)).find(({ isOwn }) => isOwn);
		return own ? [gapAt(declaration, `its decorator \`${own.callee}\` may read the arguments in their old order`)] : [];
	},
	invokers: { call: 1, apply: undefined, bind: undefined },
	binders: ["bind"],
	async: waiting,
	functionTypes,
	isCallback: (callee) => CALLBACKS.includes(callee),
	isInspector: (callee) => ["describe", "toBeInstanceOf", "toThrow", "toThrowError"].includes(callee),
	lambda: (parameters, body) => `(${parameters.join(", ")}) => ${body}`,
	constructors: { isOne: (name) => name === "constructor", own: ["this", "constructor"], inherited: "super" },
};
