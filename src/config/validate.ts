// Checks a parsed file against refactor.schema.json, which is the only statement of what a config may hold.
import type { Node } from "jsonc-parser";

/** The part of JSON Schema that ours uses. */
export interface Schema {
	type?: "object" | "array" | "string" | "number" | "boolean";
	enum?: unknown[];
	/** Of plain values only. */
	anyOf?: Schema[];
	properties?: Record<string, Schema>;
	additionalProperties?: Schema | false;
	items?: Schema;
	minItems?: number;
	minLength?: number;
	pattern?: string;
	exclusiveMinimum?: number;
	maximum?: number;
	examples?: unknown[];
}

export interface Finding {
	offset: number;
	what: string;
	/** One key was left out, and the rest of the file holds. */
	skipped?: boolean;
}

/** Objects in the value have no prototype and no `__proto__` key. */
export function validate(tree: Node, root: Schema): { value: unknown; findings: Finding[] } {
	const findings: Finding[] = [];

	function read(node: Node, schema: Schema, path: string): unknown {
		if (!fits(node, schema)) {
			const example = schema.examples ? `, such as ${JSON.stringify(schema.examples[0])}` : "";
			const hint = node.type === "string" ? suggest(node.value, schema.enum ?? []) : undefined;
			const what = `${path ? quote(path) : "the file"} must be ${expectation(schema)}${example}`;
			findings.push({ offset: node.offset, what: hint ? `${what} (did you mean "${hint}"?)` : what });
			return undefined;
		}
		if (node.type === "object") return readObject(node, schema, path);
		if (node.type === "array")
			return node.children?.map((item, at) => read(item, schema.items ?? {}, `${path}[${at}]`));
		return node.value;
	}

	function readObject(node: Node, { properties = {}, additionalProperties = {} }: Schema, path: string): object {
		const result: Record<string, unknown> = Object.create(null);
		const offsets = new Map<string, number>();
		for (const { children, offset } of node.children ?? []) {
			const [{ value: key }, value] = children as [Node, Node];
			const keyPath = path ? `${path}.${key}` : key;
			const schema = Object.hasOwn(properties, key) ? properties[key] : key !== "__proto__" && additionalProperties;
			if (!schema) {
				findings.push({ offset, what: `unknown key ${quote(keyPath)}${advice(key, properties, root)}`, skipped: true });
				continue;
			}
			const earlier = offsets.get(key);
			if (earlier !== undefined) {
				findings.push({ offset: earlier, what: `${quote(keyPath)} is set again further on`, skipped: true });
			}
			offsets.set(key, offset);
			result[key] = read(value, schema, keyPath);
		}
		return result;
	}

	return { value: read(tree, root, ""), findings };
}

function fits(node: Node, schema: Schema): boolean {
	if (schema.anyOf) return schema.anyOf.some((choice) => fits(node, choice));
	if (schema.enum) return schema.enum.includes(node.value);
	if (schema.type === undefined) return true;
	if (schema.type !== node.type) return false;
	const { minItems = 0, minLength = 0, pattern = "", exclusiveMinimum = -Infinity, maximum = Infinity } = schema;
	if (node.type === "array") return (node.children?.length ?? 0) >= minItems;
	if (node.type === "string") return node.value.length >= minLength && new RegExp(pattern, "u").test(node.value);
	if (node.type === "number") return node.value > exclusiveMinimum && node.value <= maximum;
	return true;
}

function expectation(schema: Schema): string {
	if (schema.anyOf) return schema.anyOf.map(expectation).join(" or ");
	if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" or ");
	if (schema.type === "array") return schema.minItems ? "a list that is not empty" : "a list";
	if (schema.pattern) return "a string of the right form";
	if (schema.type === "string") return schema.minLength ? "a string that is not empty" : "a string";
	if (schema.type === "number") return `a number above ${schema.exclusiveMinimum} and up to ${schema.maximum}`;
	return schema.type === "boolean" ? "true or false, without quotes" : "an object";
}

/** For an unknown key: the key that was probably meant, else the section that has it, else the choices. */
function advice(key: string, properties: Record<string, Schema>, root: Schema): string {
	const known = Object.keys(properties).filter((name) => name !== "$schema");
	if (known.length === 0) return "";
	const meant = suggest(key, known);
	if (meant) return ` (did you mean "${meant}"?)`;
	const homes = Object.entries(root.properties ?? {}).filter(([, section]) =>
		Object.hasOwn(section.properties ?? {}, key),
	);
	return homes[0] ? ` (did you mean "${homes[0][0]}.${key}"?)` : ` (the keys here are ${known.join(", ")})`;
}

function suggest(given: string, choices: readonly unknown[]): string | undefined {
	const typed = given.slice(0, 40).toLowerCase();
	return choices
		.map(String)
		.map((choice) => ({ choice, distance: editDistance(typed, choice.toLowerCase()) }))
		.filter(
			({ choice, distance }) =>
				distance <= Math.ceil(choice.length / 3) || (typed.length > 3 && choice.startsWith(typed)),
		)
		.sort((a, b) => a.distance - b.distance)[0]?.choice;
}

function editDistance(from: string, to: string): number {
	let row = Array.from({ length: to.length + 1 }, (_, at) => at);
	for (const [index, letter] of from.split("").entries()) {
		const next = [index + 1];
		for (let at = 0; at < to.length; at++) {
			const replace = row[at] as number;
			const remove = row[at + 1] as number;
			const insert = next[at] as number;
			next.push(Math.min(replace + (letter === to[at] ? 0 : 1), remove + 1, insert + 1));
		}
		row = next;
	}
	return row[to.length] as number;
}

function quote(path: string): string {
	return JSON.stringify(path.length > 80 ? `${path.slice(0, 80)}…` : path);
}
