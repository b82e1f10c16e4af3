import { applySplices, type Splice } from "../../text/splices.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { field } from "../syntax/node.ts";
import { keyOf } from "./keys.ts";

const STRING = /"(?:[^"\\\n]|\\.)*"?/.source;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/.source;
const TOKEN = new RegExp(`${STRING}|${COMMENT}|[^\\s"/,:[\\]{}]+|\\S`, "g");

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-json.wasm",
	mask,
	strings: ["string"],
	stringParts: ["string_content", "escape_sequence"],
	declarations: { pair: (node, _scope, tree) => keyOf(field(node, "key"), field(node, "value"), tree) },
	transparent: ["object", "array"],
};

/** The grammar lacks trailing commas, and a plus sign in an exponent. */
function mask(text: string): string {
	let comma = -1;
	let previous = "";
	const splices: Splice[] = [];
	const put = (at: number, character: string) => splices.push({ start: at, end: at + 1, text: character });
	for (const { 0: token, index } of text.matchAll(TOKEN)) {
		if (token.startsWith("/")) continue;
		if (comma >= 0 && "]}".includes(token)) put(comma, " ");
		if (/^[-\d.]+e\+\d+$/i.test(token)) put(index + token.indexOf("+"), "-");
		comma = token === "," && !"[{,".includes(previous) ? index : -1;
		previous = token;
	}
	return applySplices(text, splices);
}
