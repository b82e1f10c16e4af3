// Arguments that no host has checked against their schema, as those of a step.
import { listedInline } from "../../text/lists.ts";
import { WriteRefusal } from "../refusal.ts";
import { repairArguments } from "./argument-repair.ts";
import type { Definition } from "./definitions/definition.ts";
import type { Schema, Shape } from "./schema.ts";

/** `given` may also be JSON. */
export function checkedArguments(
	schema: Schema,
	given: unknown,
): { args: Record<string, unknown> } | { problem: string } {
	let parsed = given;
	try {
		if (typeof given === "string") parsed = JSON.parse(given);
	} catch (error) {
		return { problem: `the arguments are not JSON (${(error as Error).message}).` };
	}
	const args = repairArguments(schema, parsed) as Record<string, unknown>;
	const problem = problemWith(args, schema.json, "args");
	return problem ? { problem } : { args };
}

/** A string can only be a remark. Any other value may have been meant to hold a write back, and so refuses it. */
export function noteUnknownArguments({ parameters, readOnly }: Definition, args: object): string | undefined {
	const known = Object.keys(parameters.json.properties as object);
	const unknown = unknownIn(args, parameters.json, "");
	const named = (some: typeof unknown) =>
		listedInline(
			some.map(([key]) => `\`${key.slice(0, 40)}\``),
			8,
		);
	const stopping = readOnly ? [] : unknown.filter(([, value]) => typeof value !== "string");
	if (stopping.length > 0)
		throw new WriteRefusal(`this tool does not know ${named(stopping)}. It takes: ${known.join(", ")}.`);
	return unknown.length > 0 ? `Unknown and ignored: ${named(unknown)}.` : undefined;
}

function unknownIn(value: unknown, { items, properties }: Shape, prefix: string): [string, unknown][] {
	if (items && Array.isArray(value)) return value.flatMap((item) => unknownIn(item, items, prefix));
	if (!properties || typeof value !== "object" || value === null) return [];
	return Object.entries(value).flatMap(([key, inner]): [string, unknown][] => {
		if (Object.hasOwn(properties, key)) return unknownIn(inner, properties[key] as Shape, `${prefix}${key}.`);
		return inner === undefined ? [] : [[prefix + key, inner]];
	});
}

function problemWith(
	value: unknown,
	{ type, items, properties = {}, required = [], ...rest }: Shape,
	name: string,
): string | undefined {
	const actual = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
	if (type && actual !== type) return `\`${name}\` must be of type ${type}, not ${actual}.`;
	if (rest.enum && !rest.enum.includes(value)) return `\`${name}\` must be one of ${rest.enum.join(", ")}.`;
	if (items)
		return (value as unknown[]).map((item, index) => problemWith(item, items, `${name}[${index}]`)).find(Boolean);
	const fields = value as Record<string, unknown>;
	const missing = required.find((key) => fields[key] === undefined);
	if (missing) return `\`${missing}\` is missing. It takes: ${Object.keys(properties).join(", ")}.`;
	return Object.entries(properties)
		.map(([key, shape]) => fields[key] !== undefined && problemWith(fields[key], shape, key))
		.find((problem) => typeof problem === "string");
}
