// The grammar trips over much valid shell, and passes a stray `fi` or `}`. unbash knows the language, so it judges the
// syntax and shows where to simplify the text for the grammar.
import { forEachChild, parse, type SyntaxNode } from "unbash";
import type { SyntaxProblem } from "../../declarations.ts";
import type { Tree } from "../../syntax/grammar.ts";

function walkScript(text: string, visit: (node: SyntaxNode, parent: SyntaxNode | undefined) => boolean): void {
	// Bash itself takes a CR for part of a word, but a checkout on Windows has them.
	const plain = text.replaceAll("\\\r\n", " \\\n").replaceAll("\r", "\n");
	const pending: [SyntaxNode, SyntaxNode?][] = [[parse(plain)]];
	for (let next = pending.pop(); next; next = pending.pop()) {
		const [node, parent] = next;
		// Positions in a script between escaped backticks count in a text of its own.
		if (node.type === "Script" && node.source !== undefined) continue;
		if (visit(node, parent)) forEachChild(node, (child) => pending.push([child, node]));
	}
}

export function problems({ text }: Tree): SyntaxProblem[] {
	const found: SyntaxProblem[] = [];
	walkScript(text, (node) => {
		const errors = node.type === "Script" ? (node.errors ?? []) : [];
		for (const { pos, message } of errors) found.push({ start: pos, end: pos, message });
		if (node.type === "HereDoc" && !node.closing) {
			found.push({ start: node.pos, end: node.end, message: "this here-document does not end" });
		}
		return true;
	});
	return found;
}

/** Patterns, tests and arithmetic become plain words, in which each name keeps its place. */
export function mask(text: string): string {
	const characters = text.split("");
	const put = (start: number, replacement: string) => {
		for (let index = 0; index < replacement.length; index++) characters[start + index] = replacement.charAt(index);
	};
	const flatten = (start: number, end: number) => put(start, text.slice(start, end).replace(/\W/g, "_"));
	walkScript(text, (node, parent) => {
		const { pos, end } = node;
		switch (node.type) {
			case "Word": {
				const isOption = parent?.type === "Command" && /^-\w+$/.test(node.text);
				if (parent?.type === "CaseItem" && (node.parts?.length ?? 0) > 1) {
					flatten(pos, end);
					return false;
				}
				if (node.parts) put(pos, text.slice(pos, end));
				else if (!isOption) flatten(pos, end);
				return true;
			}
			case "Literal":
			case "Glob":
			case "ExtendedGlob":
			case "BraceExpansion":
				if (parent?.type === "Word") flatten(pos, end);
				return false;
			case "ParameterExpansion":
			case "ArithmeticExpansion":
				if (/^\$\{\w+\}$/.test(node.text)) return false;
				flatten(pos, end);
				if (end - pos > 3) {
					put(pos, "${_");
					put(end - 1, "}");
				}
				return false;
			case "ArithmeticCommand":
				flatten(pos, end);
				put(pos, "((_");
				put(end - 2, "))");
				return false;
			case "TestCommand":
				// Its words are put back as they are visited, which leaves a command with arguments.
				if (parent?.type === "Function") return false;
				put(pos, "_".padEnd(end - pos));
				return true;
			case "CaseItem":
				if (node.terminator && text.endsWith(node.terminator, end)) {
					put(end - node.terminator.length, ";;".padEnd(node.terminator.length));
				}
				return true;
			case "For":
				if (/^ +do\b/.test(text.slice(node.name.end, node.name.end + 20))) put(node.name.end, ";");
				return true;
			case "Redirect":
				if (node.operator === "<>") put(text.indexOf("<>", pos), "< ");
				if (parent?.type === "Command" && !parent.name) put(pos, " ".repeat((node.target?.pos ?? pos) - pos));
				return node.target?.text !== "-";
			default:
				return true;
		}
	});
	return characters.join("");
}
