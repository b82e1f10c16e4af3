// Arguments that no host has checked against their schema, as those of a step.
import type { Schema } from "./schema.ts";
import { repairArguments } from "./slips.ts";

interface Shape {
	type?: string;
	enum?: unknown[];
	items?: Shape;
	properties?: Record<string, Shape>;
	required?: string[];
}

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
