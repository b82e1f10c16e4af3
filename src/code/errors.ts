// A file's errors, by its server or by its grammar.

import { listed } from "../../text/lists.ts";
import type { CheckedFile, ServerLink } from "./server-link.ts";
import type { Place, Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import type { View } from "./view.ts";

export interface CodeError extends Place {
	/** Errors of one kind share it. */
	code: string;
	message: string;
	isSyntax: boolean;
}

export interface ErrorEntry {
	file: string;
	line: number;
	message: string;
}

const LONGEST_MESSAGE = 400;

/** Undefined if the server does not say. */
export async function compilerErrors(link: ServerLink, file: CheckedFile): Promise<CodeError[] | undefined> {
	const { source } = file;
	return (await link.errors(file))?.map((diagnostic) => {
		const { message } = diagnostic as { message: string | { value: string } };
		return {
			source,
			...source.lines.spanOf(diagnostic.range),
			code: String(diagnostic.code ?? ""),
			message: (typeof message === "string" ? message : message.value).replace(/\s*\n\s*/g, " "),
			isSyntax: link.profile.isSyntaxError?.(diagnostic) ?? false,
		};
	});
}

/** Undefined if there is no grammar. A grammar also flags valid syntax that it does not know. */
export async function grammarErrors(view: View, source: Source): Promise<CodeError[] | undefined> {
	const { analyzer } = view.workspace;
	const problems = await byGrammar(view, source, (language) => analyzer.problems(language, source.text, view.signal));
	const all = problems?.length === 0 ? (view.languageOf(source).syntax.strictProblems?.(source) ?? []) : problems;
	return all?.map((problem) => ({ source, ...problem, code: "syntax", isSyntax: true }));
}

export function errorEntry(view: View, { source, start, message }: CodeError): ErrorEntry {
	const shown = message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message;
	return { file: view.display(source.path), line: source.lines.lineAt(start), message: shown };
}

export function listErrors(errors: readonly ErrorEntry[], most = 20): string {
	return listed(
		errors.map(({ file, line, message }) => `${file}:${line}: ${message}`),
		most,
	);
}
