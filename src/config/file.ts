// One config file, from its bytes to a checked value. Whatever is wrong with it is reported, never thrown.

import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { hasGrammar } from "../../fallback/heuristics/file-types.ts";
import { decode } from "../../text/encoding.ts";
import { Lines } from "../../text/lines.ts";
import { type Finding, type Schema, validate } from "./validate.ts";

export interface ConfigFile {
	/** Fits the schema. Empty if the file cannot be used. */
	value: object;
	problems: string[];
}

const MAX_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const MAX_PROBLEMS = 5;
const FILE_NOT_USED = "the defaults apply in place of this file";
const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof Jsonc.printParseErrorCode>, string>> = {
	InvalidSymbol: 'unexpected text (keys and strings need straight double quotes, "like this"; comments start with //)',
	InvalidNumberFormat: "a number is malformed",
	PropertyNameExpected: "a key in double quotes is expected",
	ValueExpected: "a value is expected",
	ColonExpected: "a colon is expected",
	CommaExpected: "a comma is missing before this point",
	CloseBraceExpected: "a closing } is missing",
	CloseBracketExpected: "a closing ] is missing",
	EndOfFileExpected: "there is more text after the end of the settings",
	UnexpectedEndOfComment: "a comment is not closed",
	UnexpectedEndOfString: "a string is not closed",
	InvalidUnicode: "a backslash in a string must be doubled",
	InvalidEscapeCharacter: "a backslash in a string must be doubled",
	InvalidCharacter: "a string holds a tab or another control character",
};

/** The first of `paths` that exists, with a stamp that changes when it does. */
export function findFile(paths: readonly string[]): { path: string; stamp: string } | undefined {
	for (const path of paths) {
		try {
			const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
			if (stats) return { path, stamp: [path, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() };
		} catch (error) {
			const { code } = error as NodeJS.ErrnoException;
			if (code !== "ENOTDIR") return { path, stamp: `${path},${code}` };
		}
	}
	return undefined;
}

export function readConfigFile(path: string): ConfigFile {
	const unusable = (why: string) => ({ value: {}, problems: [`${path}: ${why}; ${FILE_NOT_USED}`] });
	let bytes: Buffer;
	try {
		const stats = statSync(path);
		if (!stats.isFile())
			return unusable(stats.isDirectory() ? "this is a folder, not a file" : "this is not a plain file");
		if (stats.size > MAX_BYTES) return unusable("the file is larger than 1 MB");
		bytes = readFileSync(path);
	} catch (error) {
		return unusable(`the file cannot be read (${(error as NodeJS.ErrnoException).code})`);
	}
	const text = decode(bytes)?.text;
	if (text === undefined) return unusable("the file is not text (save it as UTF-8)");

	const { value, findings } = parse(text);
	const isUsable = findings.every((finding) => finding.skipped);
	const lines = new Lines(text);
	const problems = findings
		.toSorted((a, b) => Number(a.skipped ?? false) - Number(b.skipped ?? false))
		.slice(0, MAX_PROBLEMS)
		.map(
			({ offset, what }) => `${path}:${lines.lineAt(offset)}: ${what}; ${isUsable ? "it is ignored" : FILE_NOT_USED}`,
		);
	if (findings.length > MAX_PROBLEMS) problems.push(`${path}: and ${findings.length - MAX_PROBLEMS} more`);
	return { value: isUsable ? withLanguageIds(value as { languages?: object }) : {}, problems };
}

/** People write "TypeScript" for the language whose id is `typescript`. */
function withLanguageIds({ languages, ...rest }: { languages?: object }): object {
	if (!languages) return rest;
	const idOf = (name: string) => (hasGrammar(name.toLowerCase()) ? name.toLowerCase() : name);
	return {
		...rest,
		languages: Object.fromEntries(Object.entries(languages).map(([name, each]) => [idOf(name), each])),
	};
}

function parse(text: string): { value: unknown; findings: Finding[] } {
	// Loaded here, as most people have no config file.
	const require = createRequire(import.meta.url);
	const jsonc: typeof Jsonc = require("jsonc-parser");
	const schema: Schema = require("../../refactor.schema.json");
	const malformed = (offset: number, what: string) => ({ value: {}, findings: [{ offset, what }] });

	const deepAt = tooDeepAt(jsonc.createScanner(text, true), text);
	if (deepAt !== undefined) return malformed(deepAt, `values are nested more than ${MAX_DEPTH} deep`);
	const errors: Jsonc.ParseError[] = [];
	const tree = jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
	// Later errors mostly follow from the first.
	const [first] = errors;
	if (first) {
		const what = SYNTAX_ERRORS[jsonc.printParseErrorCode(first.error)] ?? "this is not valid JSON";
		return malformed(Math.min(first.offset, text.trimEnd().length), what);
	}
	return tree ? validate(tree, schema) : { value: {}, findings: [] };
}

/** The parser and everything after it recurse. */
function tooDeepAt(scanner: Jsonc.JSONScanner, text: string): number | undefined {
	const closers: string[] = [];
	while (scanner.getPosition() < text.length) {
		scanner.scan();
		const token = text[scanner.getTokenOffset()];
		if (token === "{" || token === "[") closers.push(token === "{" ? "}" : "]");
		else if (token === closers.at(-1)) closers.pop();
		if (closers.length > MAX_DEPTH) return scanner.getTokenOffset();
	}
	return undefined;
}
