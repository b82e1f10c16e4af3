// JSON Schemas that carry the TypeScript type of what they describe.
export interface Schema<Value = unknown> {
	json: Record<string, unknown>;
	isOptional?: boolean;
	/** Never set: it only holds the type. */
	value?: Value;
}

/** As much of JSON Schema as is written here. */
export interface Shape {
	type?: string;
	description?: string;
	enum?: unknown[];
	anyOf?: Shape[];
	items?: Shape;
	properties?: Record<string, Shape>;
	required?: string[];
}

type Fields = Record<string, Schema>;
type OptionalKeys<Given extends Fields> = {
	[Key in keyof Given]: Given[Key]["isOptional"] extends true ? Key : never;
}[keyof Given];
export type ValueOf<Described extends Schema> = NonNullable<Described["value"]>;
type ObjectOf<Given extends Fields> = { [Key in Exclude<keyof Given, OptionalKeys<Given>>]: ValueOf<Given[Key]> } & {
	[Key in OptionalKeys<Given>]?: ValueOf<Given[Key]>;
};

const described = (json: Record<string, unknown>, description?: string) => ({
	json: description ? { ...json, description } : json,
});

export const string = (description?: string): Schema<string> => described({ type: "string" }, description);
export const number = (description?: string): Schema<number> => described({ type: "number" }, description);
export const boolean = (description?: string): Schema<boolean> => described({ type: "boolean" }, description);

export const objectOrJson = (): Schema<object | string> => ({
	json: { anyOf: [{ type: "object" }, { type: "string" }] },
});

export const stringOrNumber = (description?: string): Schema<string | number> =>
	described({ anyOf: [{ type: "string" }, { type: "number" }] }, description);

export function oneOf<const Choice extends string>(choices: Choice[]): Schema<Choice> {
	return { json: { type: "string", enum: choices } };
}

export function list<Item>(item: Schema<Item>, description?: string): Schema<Item[]> {
	return described({ type: "array", items: item.json }, description);
}

export function optional<Value>(schema: Schema<Value>): Schema<Value> & { isOptional: true } {
	return { ...schema, isOptional: true };
}

export function object<Given extends Fields>(fields: Given): Schema<ObjectOf<Given>> {
	const entries = Object.entries(fields);
	const properties = Object.fromEntries(entries.map(([key, { json }]) => [key, json]));
	return {
		json: {
			type: "object",
			properties,
			required: entries.filter(([, field]) => !field.isOptional).map(([key]) => key),
		},
	};
}
