// What the type parameters that a function's code names stand for at one call.

import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor } from "../../code/server-start.ts";
import { lineOf, type Place, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { contains, type Variable } from "../flow/flow.ts";
import { variableAt } from "../flow/substitution.ts";
import type { Binding } from "./arguments.ts";
import { Uninlinable } from "./code.ts";
import type { FunctionDefinition } from "./definition.ts";
import type { InliningRules } from "./rules.ts";
import type { Site } from "./site.ts";

/** The type arguments that the server infers for the calls in one file, by their lines. */
export async function inferredTypeArguments(
	view: View,
	rules: InliningRules,
	uses: readonly Place[],
): Promise<Map<number, string[]>> {
	const entries = uses.map(async (use): Promise<[number, string[]][]> => {
		const { types } = rules.writerFor(use.source);
		const link = types && (await serverFor(view, use.source));
		const inferred = link && types.argumentsIn(await shownCodeAt(view, link, nameIn(use)));
		return inferred ? [[lineOf(use), inferred]] : [];
	});
	return new Map((await Promise.all(entries)).flat());
}

/** A mark takes the place of a name with its qualifiers. */
function nameIn(place: Place): Place {
	const { source, start, end } = place;
	return { source, start: start + textOf(place).lastIndexOf(".") + 1, end };
}

export const typeParametersOf = ({ variables, root }: FunctionDefinition): Variable[] =>
	variables.filter(({ kind, scope }) => kind === "type parameter" && contains(scope, root));

/** The edits for the type parameters that a span of the function names. */
export function typeArgumentEdits(
	definition: FunctionDefinition,
	site: Site,
	bindings: readonly Binding[],
	span: Span,
): Splice[] {
	const { types } = site.writer;
	return typeParametersOf(definition).flatMap((parameter, index) => {
		const mentions = parameter.mentions.filter((mention) => contains(span, mention));
		if (mentions.length === 0) return [];
		const type = site.typeArguments?.[index] ?? inferred(parameter, definition, site, bindings);
		if (!type || !types)
			throw new Uninlinable(
				`its code names the type parameter \`${parameter.name}\`. Write the call's type arguments first`,
				"type arguments",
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
