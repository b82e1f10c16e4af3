// pytest and unittest find tests by how their names begin.
import { basename } from "node:path";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { Uses } from "../../code/uses.ts";
import { CONFTEST, fixtureOf, isTestFile } from "./fixtures.ts";

/** Undefined for what no runner finds by its name. A subclass of a test case is found whatever it is called. */
function prefixFor(symbol: CodeSymbol): string | undefined {
	const { source, kind, isLocal, bases = [] } = symbol;
	if (isLocal || !isTestFile(source.path) || basename(source.path) === CONFTEST) return undefined;
	if (kind === "class") return bases.length === 0 ? "Test" : undefined;
	return (kind === "function" || kind === "method") && !fixtureOf(symbol) ? "test" : undefined;
}

export function whyRunsOtherwise({ target: { symbol } }: Uses, newName: string): string | undefined {
	const prefix = symbol && prefixFor(symbol);
	if (!prefix || symbol.name.startsWith(prefix) === newName.startsWith(prefix)) return undefined;
	return newName.startsWith(prefix)
		? `would be run as a test under the name \`${newName}\``
		: `is run as a test, which \`${newName}\` would not be`;
}
