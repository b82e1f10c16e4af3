// Models mix up the argument names of similar tools. Repairing that here keeps the schemas strict.
import type { Schema } from "./schema.ts";

const FILE = ["file", "path", "filePath", "file_path", "filename"];
const NAME = ["symbol", "name", "symbolName", "symbol_name", "functionName", "function", "oldName", "old_name"];

/** For each argument, what it is often called instead. */
const SLIPS: Record<string, string[]> = {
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
	newName: ["to"],
};

interface Property {
	type: string;
	enum?: string[];
}

const squeezed = (name: string) => name.replaceAll("_", "").toLowerCase();

export function repairArguments({ json }: Schema, args: unknown): unknown {
	if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
	const properties = json.properties as Record<string, Property>;
	// Some models send null for every argument that they leave out.
	const given = new Map(Object.entries(args).filter(([, value]) => value !== null));
	for (const [name, property] of Object.entries(properties)) {
		const isSlip = (other: string) =>
			!Object.hasOwn(properties, other) && (squeezed(other) === squeezed(name) || SLIPS[name]?.includes(other));
		const key = given.has(name) ? name : [...given.keys()].find(isSlip);
		if (key === undefined) continue;
		const value = given.get(key);
		given.delete(key);
		given.set(name, repairValue(value, property));
	}
	return Object.fromEntries(given);
}

function repairValue(value: unknown, property: Property): unknown {
	if (typeof value !== "string") return value;
	if (property.type === "array") return listOf(value);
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
