// Structured results as MCP clients take them. Several show the model nothing else, and one ends on a message over 10 MB.
import { LONGEST_REPLY } from "../../tools/reply.ts";
import type { Schema, Shape } from "../../tools/schema.ts";

/** Only the type of each field. A tool list is sent to the model whole, and the manual has the rest. */
export function outlineOf({ json }: Schema): Schema {
	const fields = Object.entries((json as Shape).properties ?? {}).map(([key, { type }]) => [key, { type }]);
	return { json: { type: "object", properties: Object.fromEntries(fields), required: ["text"] } };
}

/** `text` comes first. The lists share the room of one reply, and `cut` says how many items each of the longer ones had. */
export function fitted({ text, ...rest }: Record<string, unknown>): Record<string, unknown> {
	const lists = Object.entries(rest).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
	const cut: Record<string, string> = {};
	let room = LONGEST_REPLY;
	// The shortest first, so that what they leave goes to the others.
	for (const [index, [key, items]] of lists.sort((a, b) => a[1].length - b[1].length).entries()) {
		const { kept, size } = firstThatFit(items, room / (lists.length - index));
		room -= size;
		rest[key] = kept;
		if (kept.length < items.length) cut[key] = `the first ${kept.length} of ${items.length}`;
	}
	return { text, ...(Object.keys(cut).length > 0 && { cut }), ...rest };
}

function firstThatFit(items: readonly unknown[], room: number): { kept: unknown[]; size: number } {
	const kept: unknown[] = [];
	let size = 0;
	for (const item of items) {
		const { length } = JSON.stringify(item);
		if (size + length > room) break;
		kept.push(item);
		size += length + 1;
	}
	return { kept, size };
}
