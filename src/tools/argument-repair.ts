// Models mix up the argument names of similar tools. Repairing that here keeps the schemas strict.
import type { Schema, Shape } from "./schema.ts";

const FILE = ["file", "path", "filePath", "file_path", "filename"];
const NAME = ["symbol", "name", "symbolName", "symbol_name", "functionName", "function", "oldName", "old_name"];

/** For each argument, what it is often called instead. */
const TYPOS: Record<string, string[]> = {
	file: FILE,
	path: FILE,
	from: [...FILE, "source", "oldPath", "fromFile"],
	to: ["target", "destination", "newPath", "toFile"],
	symbol: NAME,
	name: [...NAME, "query"],
	scope: FILE,
	files: [...FILE, "paths", "glob"],
	excludeFiles: ["exclude"],
	content: ["code", "text", "newContent"],
	text: ["content"],
	find: ["search", "oldText", "old_string", "pattern"],
	replace: ["replacement", "newText", "new_string"],
	regexQuery: ["regex", "pattern", "query", "find"],
	replaceString: ["replace", "replacement"],
	replacement: ["replace", "replaceString", "rewrite"],
	newName: ["to"],
	parameters: ["params"],
	args: ["arguments", "input"],
	tool: ["name"],
};

/** These mean something when they are empty. */
const MAY_BE_EMPTY = ["replaceString", "replacement", "params_num"];

function meansEmpty(name: string, others: ReadonlyMap<string, unknown>): boolean {
	if (name === "text") return others.has("action");
	if (name === "parameters") return String(others.get("async")) !== "true";
	return MAY_BE_EMPTY.includes(name);
}

function isEmpty(value: unknown): boolean {
	return typeof value === "object" && value !== null
		? Object.values(value).every(isEmpty)
		: value === 0 || value === "" || value === null;
}

const squeezed = (name: string) => name.replace(/[_-]/g, "").toLowerCase();

export const repairArguments = ({ json }: Schema, args: unknown): unknown => repairObject(args, json);

function repairObject(args: unknown, { properties = {}, required = [] }: Shape): unknown {
	if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
	// Some models send null for every argument that they leave out.
	const given = new Map(Object.entries(args).filter(([, value]) => value !== null));
	for (const [name, property] of Object.entries(properties)) {
		const isTypo = (other: string) =>
			!Object.hasOwn(properties, other) && (squeezed(other) === squeezed(name) || TYPOS[name]?.includes(other));
		const key = given.has(name) ? name : [...given.keys()].find(isTypo);
		if (key === undefined) continue;
		const value = repairValue(given.get(key), property);
		given.delete(key);
		// Some providers make every argument required, and a model then fills in the ones that it does not mean.
		const isMeant = required.includes(name) || meansEmpty(name, given);
		if (isMeant || !isEmpty(value)) given.set(name, value);
	}
	return Object.fromEntries(given);
}

function repairValue(value: unknown, property: Shape): unknown {
	const { items, properties } = property;
	const list = items && (typeof value === "string" ? listOf(value) : value);
	if (items && Array.isArray(list)) return list.map((item) => repairValue(item, items));
	if (typeof value !== "string") return properties ? repairObject(value, property) : value;
	if (properties?.code) return { code: value };
	if (property.type === "number" && /^\d+$/.test(value)) return Number(value);
	if (property.type === "boolean" && /^(true|false)$/.test(value)) return value === "true";
	return property.enum ? value.toLowerCase() : value;
}

/** One entry, or a list that was sent as its JSON. */
function listOf(text: string): unknown {
	try {
		return /^\s*\[\s*["{]/.test(text) ? JSON.parse(text) : [text];
	} catch {
		return [text];
	}
}
