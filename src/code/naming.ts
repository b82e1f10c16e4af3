// How a name in a call matches declarations.
import { stemOf } from "../../system/paths.ts";
import { type CodeSymbol, extentOf, firstPart } from "./symbols.ts";
import type { View } from "./view.ts";

const SEPARATOR = /::|[./#]/g;

export interface SymbolEntry {
	name: string;
	qualifiedName: string;
	kind: string;
	file: string;
	line: number;
	endLine: number;
}

/** Whether `query` is the symbol's name, after any number of its innermost containers. Names may hold separators. */
export function isNamed({ name, container }: Pick<CodeSymbol, "name" | "container">, query: string): boolean {
	if (!query.endsWith(name)) return false;
	let rest = query.slice(0, query.length - name.length);
	for (const outer of container.toReversed()) {
		if (rest === "") return true;
		// `Cart#total` may also mean the private name `#total`.
		const qualifier = rest.replace(/(::|[./#])$/, "");
		if (qualifier === rest && !name.startsWith("#")) return false;
		if (!qualifier.endsWith(outer)) return unified(outer).endsWith(`.${unified(qualifier)}`);
		rest = qualifier.slice(0, qualifier.length - outer.length);
	}
	return rest === "";
}

const unified = (name: string) => name.replace(SEPARATOR, ".");

/** The last word of a query: what any file that declares it must contain. */
export function lastWordOf(query: string): string {
	return query.split(SEPARATOR).findLast((piece) => piece !== "") ?? query;
}

export function entryOf(view: View, symbol: CodeSymbol): SymbolEntry {
	const { name, qualifiedName, kind, source } = symbol;
	const extent = extentOf(symbol);
	const line = source.lines.lineAt(extent.start);
	const endLine = source.lines.lastLineOf(extent);
	return { name, qualifiedName, kind, file: view.display(source.path), line, endLine };
}

export function describeSymbol(view: View, symbol: CodeSymbol): string {
	const { kind, qualifiedName, line } = entryOf(view, symbol);
	const { start, end, signature } = firstPart(symbol);
	const head = symbol.source.text.slice(start, Math.min(end, start + 400)).split(/[\r\n]/)[0] ?? "";
	const shown = head.length <= 100 && head.includes(signature) ? head.replace(/\s*[{:]$/, "") : signature;
	return `${kind} ${qualifiedName}, line ${line}: ${shown}`;
}

/** What an import calls the file. */
export const moduleNameOf = (view: View, path: string): string =>
	view.languageOf({ path }).names.moduleName?.(path) ?? stemOf(path);
