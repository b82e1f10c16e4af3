// Who may use Java code from outside. No manifest tells a library from a program, so all that is public may have users.
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { OutsideUsers } from "../../refactor/unused/rules.ts";

function isPrivate(symbol: CodeSymbol): boolean {
	const { start, name } = firstPart(symbol);
	return !/\b(public|protected)\b/.test(symbol.source.text.slice(start, name.start));
}

export const outside: OutsideUsers = {
	isTestFile: (path) => /(^|\/)test\/|Tests?\.java$/.test(path),
	isPrivate,
	isPublished: (_view, symbol) => !isPrivate(symbol),
	// A constructor runs for a subclass too, and a private one keeps its class from being made.
	isFoundByConvention: (_view, { name, container }) => name === container.at(-1),
};
