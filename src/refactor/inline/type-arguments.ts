// What the type parameters that a function's code names stand for at one call.
import type { Splice } from "../../../text/splices.ts";
import { contains, type Variable } from "../flow/flow.ts";
import { variableAt } from "../flow/substitution.ts";
import type { Binding } from "./arguments.ts";
import { Uninlinable } from "./code.ts";
import type { FunctionDefinition } from "./definition.ts";
import type { Site } from "./site.ts";

export function typeArgumentEdits(definition: FunctionDefinition, site: Site, bindings: readonly Binding[]): Splice[] {
	const { variables, root, body } = definition;
	const { types } = site.writer;
	const parameters = variables.filter(({ kind, scope }) => kind === "type parameter" && contains(scope, root));
	return parameters.flatMap((parameter, index) => {
		const mentions = parameter.mentions.filter((mention) => contains(body, mention));
		if (mentions.length === 0) return [];
		const written = site.typeArguments?.[index];
		const type = written ? site.code.cut(written) : inferred(parameter, definition, site, bindings);
		if (!type || !types)
			throw new Uninlinable(
				`its code names the type parameter \`${parameter.name}\`. Write the call's type arguments first`,
			);
		return mentions.map(({ start, end }) => ({ start, end, text: types.operand(type) }));
	});
}

/** The type that an argument shows, where its parameter is declared with the type parameter. */
function inferred(
	{ name, mentions }: Variable,
	{ code }: FunctionDefinition,
	site: Site,
	bindings: readonly Binding[],
) {
	if (site.typeArguments) return undefined;
	for (const { parameter, given, collected } of bindings) {
		const declared = parameter?.type;
		const variable = given[0]?.kind === "read" && !collected ? given[0].variable : undefined;
		if (!declared || !variable || !mentions.some((mention) => contains(declared, mention))) continue;
		const actual = variable.annotation && site.code.textOf(variable.annotation);
		// The caller passes on a value whose type is written the same, with a type of its own by that name.
		if (actual === code.textOf(declared) && variableAt(site.code.flow, name, site.use, true)) return name;
		if (code.textOf(declared) === name) return actual ?? site.writer.types?.of(variable.name);
	}
	return undefined;
}
