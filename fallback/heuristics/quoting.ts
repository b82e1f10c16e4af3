// A new path, written so that the text around it still reads it as one path.
import { basename } from "node:path";
import type { Lines } from "../../text/lines.ts";
import type { Splice } from "../../text/splices.ts";
import { languageOf } from "./file-types.ts";

interface Replacement extends Splice {
	source: { path: string; text: string; lines: Lines };
}

const SPECIAL = /[^\p{L}\p{M}\p{N}_.@+~/-]/gu;
const PLAIN_START = /^[\p{L}\p{M}\p{N}_.@+/-]*/u;
const BEFORE_URL = /(\]\(<?|^\s*\[[^\]]+\]:\s*<?|\b(href|src)=["']|\burl\(\s*["']?)[^\s"'()]*$/;
const MAKEFILE = /^(GNU)?makefile$|\.(mk|make)$/i;
const SHELL_FILE = /^(Dockerfile|Containerfile|Procfile|justfile)|\.(zsh|ksh)$/i;
const COMMAND_KEY = /^(run|cmds?|commands?|entry|(\w+_)?scripts?|(before_)?install)$/;

/** The characters that mean more than themselves in some kind of text. */
export const specialsIn = (path: string): string[] => path.match(SPECIAL) ?? [];

export const percentEncoded = (path: string): string =>
	path.replace(/[ "'()#%?<>`]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

/** Undefined where no spelling is sure to be read as the path. */
export function quotedInPlace(
	edit: Replacement,
	kind: "code" | "comment" | "config" | "docs" | "record",
): Splice | undefined {
	const { source, text } = edit;
	const old = specialsIn(source.text.slice(edit.start, edit.end));
	// Whatever protects the old path protects the same characters in the new one.
	if (specialsIn(text).every((character) => old.includes(character))) return edit;
	const line = source.lines.lineAt(edit.start);
	const before = source.text.slice(source.lines.startOf(line), edit.start);
	const after = source.text.slice(edit.end, source.lines.endOf(line));
	if (BEFORE_URL.test(before)) return { ...edit, text: percentEncoded(text) };
	if (kind === "comment" || (kind !== "code" && /^\s*#/.test(before))) return edit;
	if (kind === "docs") return isInShellBlock(edit) ? inShell(edit, before, after) : edit;

	const name = basename(source.path);
	const language = languageOf(source.path, source.text);
	if (language === "bash" || SHELL_FILE.test(name)) {
		// The word in a variable is split again wherever that is used without quotes.
		return /\w=[^\s]*$/.test(before) && !/\s-[\w-]+=\S*$/.test(before) && /\s/.test(text)
			? undefined
			: inShell(edit, before, after);
	}
	if (MAKEFILE.test(name)) {
		// Make has no quotes for its own targets and variables.
		const word = before.startsWith("\t") ? inShell(edit, before, after) : undefined;
		return word && { ...word, text: word.text.split("$").join("$$") };
	}
	if (language === "yaml") return inYaml(edit, before, after);
	const script = name === "package.json" && isInScripts(edit) && /.*"\s*:\s*"(.*)$/.exec(before);
	if (script) {
		const word = inShell(edit, (script[1] as string).replaceAll('\\"', '"'), after);
		return word && { ...word, text: JSON.stringify(word.text).slice(1, -1) };
	}
	return asWholeValue(edit, before, after);
}

function isInScripts({ source, start }: Replacement): boolean {
	return /"scripts"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*"(?:[^"\\]|\\.)*$/.test(source.text.slice(0, start));
}

function isInShellBlock({ source, start }: Replacement): boolean {
	const fence = source.text
		.slice(0, start)
		.match(/^\s*```.*/gm)
		?.at(-1);
	return /```(sh|bash|zsh|shell|console)\b/.test(fence ?? "");
}

/** `before` is the command up to the path. */
function inShell(edit: Replacement, before: string, after: string): Replacement | undefined {
	const open = before.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/g, "").match(/["']/g) ?? [];
	// A quoted string with more words in it may be a command that is read once again.
	if (open.length > 1 || (open[0] && /\s/.test(before.slice(before.lastIndexOf(open[0]))))) return undefined;
	if (open[0] && isGlob(edit, after)) return undefined;
	if (open[0] === "'") return { ...edit, text: edit.text.replaceAll("'", "'\\''") };
	if (open[0] === '"') return { ...edit, text: edit.text.replace(/["$`\\]/g, "\\$&") };
	const lead = /(?<![^\s=])\.\/$/.exec(before)?.[0] ?? "";
	const rest = PLAIN_START.exec(after)?.[0] ?? "";
	const word = lead + edit.text + rest;
	// Double quotes also serve on Windows.
	const text = /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
	return { ...edit, start: edit.start - lead.length, end: edit.end + rest.length, text };
}

function inYaml(edit: Replacement, before: string, after: string): Replacement | undefined {
	const [, indent = "", key, value = ""] = /^([\s-]*)(?:([\w-]+):\s+)?(.*)$/.exec(before) ?? [];
	const parent = key ? undefined : parentLine(edit, indent.length);
	const isCommand = COMMAND_KEY.test(key ?? /([\w-]+):/.exec(parent ?? "")?.[1] ?? "");
	if (!isCommand)
		return / #|: |^\W/.test(edit.text) && !/["']/.test(value) ? undefined : asWholeValue(edit, before, after);
	const word = inShell(edit, value, after);
	if (/[|>][+-]?\s*$/.test(parent ?? "")) return word;
	// Outside a block, YAML reads quotes at the start of a value, and ends the value at these.
	if (/^["'[]/.test(value) || / #|: /.test(edit.text)) return undefined;
	const isFirst = value === "" || value === "./";
	if (!isFirst || !word) return word;
	const rest = edit.source.text.slice(word.end, edit.end + after.length).trimEnd();
	return rest.includes(" #")
		? undefined
		: { ...word, end: word.end + rest.length, text: JSON.stringify(word.text + rest) };
}

/** The nearest line above that is indented less, and ends in a key or opens a block. */
function parentLine(place: Replacement, indent: number): string | undefined {
	for (let line = place.source.lines.lineAt(place.start) - 1; line > 0; line--) {
		const text = place.source.lines.textOf(line);
		if (text.search(/\S/) < indent && /:\s*([|>][+-]?)?\s*$/.test(text)) return text;
	}
	return undefined;
}

const isGlob = ({ text }: Replacement, after: string) => /^[^\s"']*\*/.test(after) && /[()[\]{}?!]/.test(text);

/** A string or a setting that holds the path and nothing else. Among other words, it may be part of a command. */
function asWholeValue(edit: Replacement, before: string, after: string): Replacement | undefined {
	if (isGlob(edit, after)) return undefined;
	const quote = /(["'`])[^\s"'`]*$/.exec(before)?.[1];
	if (!quote) return /^\s*(- |[\w-]+: )\S*$/.test(before) && /^\S*\s*$/.test(after) ? edit : undefined;
	const isAlone = /^[^\s"'`]*(["'`])/.exec(after)?.[1] === quote;
	return isAlone && !edit.text.includes(quote) && !/\\|\$?\{/.test(edit.text) ? edit : undefined;
}
